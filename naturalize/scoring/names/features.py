"""Turn a variable's neighbourhood into hashed features and candidate names.

Training and linting both call :func:`encode`. Nothing in it reads the variable's own name.
The low two bits of a feature say what it depends on, so that training can hide each kind.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from heapq import nlargest
from zlib import crc32

import numpy as np

from naturalize.scoring.names.variants import nouns, numbers, variants
from naturalize.scoring.store import Array
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.habits import Habit, Habits
from naturalize.semantic.name_graph import Cue, Edge, NameGraph, Neighbourhood, Variable
from naturalize.text.words import camel, singular, split

EXTRACTOR = 1
"""Raise this with any change to features, paths or cues: weights match one version."""

KNOWN, OBSERVED, PROFILE, PAIRWISE = range(4)
"""From properties, types and literals; from the file's other names; from the profile; and from
the label of a neighbour in the graph."""

VISIBLE, NEIGHBOURS_ONLY, ALONE = range(3)
"""How much of the file's other names a prediction may use."""

MOST_EDGES = 16

_HIGH = 0xFFFFFFFC
_NAMES_A_CUE = 3
_COMPOUND_ROLES = ("from", "by", "literal", "each", "type", "stored", "into", "parameter")
_PREFIXES = ("is", "new", "old", "current")
_SUFFIXES = ("id", "name", "list", "index", "value", "data")


@dataclass(slots=True)
class Encoded:
    context: list[int] = field(default_factory=list)
    candidates: dict[str, list[int]] = field(default_factory=dict)
    habits: dict[str, float] = field(default_factory=dict)
    """The share of the project's like variables that have each name."""


@lru_cache(maxsize=1 << 16)
def digest(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def feature(text: str, kind: int = KNOWN) -> int:
    return digest(text) & _HIGH | kind


def rows_of(known: Array, features: Array) -> Array:
    """Each feature's position in the sorted ``known`` plus one, or 0 when it is not there."""
    places = np.searchsorted(known, features, side="right")
    return places * (known[places - 1] == features) if len(known) else places


@lru_cache(maxsize=1 << 15)
def _lexeme(label: str) -> tuple[bytes, tuple[bytes, ...], tuple[int, ...]]:
    """The label, its words by place, and its words whatever their role."""
    words = split(label)[-4:]
    placed = [f"~{word}" for word in words[:-1]] + [f"${word}" for word in words[-1:]]
    bare = tuple(digest(f"*{singular(word)}") & _HIGH for word in words)
    return label.encode(errors="replace"), tuple(word.encode() for word in placed), bare


def encode(
    graph: NameGraph,
    variable: Variable,
    near: Neighbourhood,
    habits: Habits,
    observed: bool = True,
    unknown: Collection[Declaration] = (),
) -> Encoded:
    """With ``observed`` off, names that the file declares are no evidence, as in minified code.

    Nor are the names of ``unknown``, which are inferred together with this one.
    """
    if unknown and observed:
        variable = replace(variable, cues=[c for c in variable.cues if c.about not in unknown])
        near = near._replace(links=[link for link in near.links if link.about not in unknown])
    context = {digest(shape) & _HIGH for shape, _ in near.shapes}
    candidates: dict[str, list[int]] = {}
    done: set[tuple[str, str]] = set()
    for path, role, label, about, _ in near.links:
        kind = KNOWN if about is None or about.kind == "field" else OBSERVED
        if kind and not observed:
            continue
        whole, placed, bare = _lexeme(label)
        context.add(crc32(whole, digest(path)) & _HIGH | kind)
        if not role or (role, label) in done:
            continue
        done.add((role, label))
        seed = digest(role)
        for word in placed:
            context.add(crc32(word, seed) & _HIGH | kind)
        for number in bare:
            context.add(number | kind)
        # A sibling far up the tree is only ever copied whole or by its last words.
        built = variants(label)
        seed = digest(path) if path.count("^") < 3 else seed
        for name, way in built if path.count("^") < 4 else built[:3]:
            candidates.setdefault(name, []).append(crc32(way, seed) & _HIGH | kind)
    encoded = Encoded(sorted(context), candidates)
    _add_compounds(variable, near, encoded, observed)
    if observed:
        _add_alike(graph, variable, encoded, unknown)
        if habits.tables:
            _add_habits(variable, habits, encoded)
    return encoded


def glance(graph: NameGraph, variable: Variable) -> set[int]:
    """The cheapest of the context features, none of which depends on another local's name."""
    context = {digest(shape) & _HIGH for shape in graph.first_shapes(variable)}
    for role, label, about, _ in variable.cues:
        if about is None or about.kind not in ("local", "parameter"):
            kind = KNOWN if about is None or about.kind == "field" else OBSERVED
            context.add(crc32(label.encode(errors="replace"), digest(role)) & _HIGH | kind)
    return context


def _add_compounds(variable: Variable, near: Neighbourhood, into: Encoded, observed: bool) -> None:
    """Names made of two labels, such as ``userId`` from ``user.getId()``."""
    parts: list[tuple[str, tuple[str, ...], int]] = []
    start = variable.binding.start
    labels = [(c.role, c.label, c.about) for r in _COMPOUND_ROLES if (c := variable.cue(r))][:3]
    labels += [
        ("owner", link.label, link.about)
        for link in near.links
        if link.offset == start and link.role.endswith("valueo")
    ][:1]
    for role, label, about in labels:
        kind = KNOWN if about is None or about.kind == "field" else OBSERVED
        if observed or not kind:
            for number, words in enumerate(nouns(label.partition("<")[0])):
                parts.append((f"{role}{number}", words, kind))
    for role, words, kind in parts:
        modifier = (*words[:-1], singular(words[-1]))
        for other_role, other_words, other_kind in parts:
            if role[:-1] != other_role[:-1] and modifier[-1] != singular(other_words[-1]):
                way = feature(f"{role}+{other_role}", kind | other_kind)
                into.candidates.setdefault(camel(modifier + other_words[-1:]), []).append(way)
    for role, words, kind in [part for part in parts if part[0][:-1] != "type"][:1]:
        modifier = (*words[:-1], singular(words[-1]))
        for prefix in _PREFIXES:
            way = feature(f"{prefix}+{role}", kind)
            into.candidates.setdefault(camel((prefix, *words)), []).append(way)
        for suffix in _SUFFIXES:
            way = feature(f"{role}+{suffix}", kind)
            into.candidates.setdefault(camel((*modifier, suffix)), []).append(way)


def _add_alike(
    graph: NameGraph, variable: Variable, into: Encoded, unknown: Collection[Declaration]
) -> None:
    """What the file calls variables that share this one's cues."""
    candidates = into.candidates
    likeness: dict[Variable, float] = {}
    for cue, others in graph.alike(variable, unknown):
        counts: dict[str, int] = {}
        for other, _ in others:
            counts[other.name] = counts.get(other.name, 0) + 1
            weight = 0.2 if cue.role == "declared" else 1 + 1 / len(others)
            likeness[other] = likeness.get(other, 0) + weight
        for name in nlargest(_NAMES_A_CUE, counts, key=counts.__getitem__):
            way = f"like {cue.role} {_share(counts[name], len(others))}"
            candidates.setdefault(name, []).append(feature(way, OBSERVED))
    ranked = nlargest(5, likeness, key=likeness.__getitem__)
    for rank, other in enumerate(ranked):
        overlap = int(6 * likeness[other] / (len(variable.cues) + len(other.cues)))
        way = f"most like {rank} {min(int(likeness[other]), 6)} {overlap}"
        candidates.setdefault(other.name, []).append(feature(way, OBSERVED))
    for other in ranked[:2]:
        for word in split(other.name)[-2:]:
            into.context.append(feature(f"like ~{word}", OBSERVED))
    in_file = graph.name_counts
    unseen = [binding.name for binding in unknown] or [variable.name]
    for name, features in candidates.items():
        if count := in_file.get(name, 0) - unseen.count(name):
            features.append(feature(f"in file {min(count, 8).bit_length()}", OBSERVED))


def _add_habits(variable: Variable, habits: Habits, into: Encoded) -> None:
    candidates, table = into.candidates, habits.table("names")
    into.context.append(feature("with a profile", PROFILE))
    for cue in variable.cues:
        if counts := table.get(cue.key):
            total = sum(counts.values())
            for name in nlargest(_NAMES_A_CUE + 1, counts, key=counts.__getitem__):
                way = f"habit {cue.role} {_share(counts[name], total)}"
                candidates.setdefault(name, []).append(feature(way, PROFILE))
                into.habits[name] = max(into.habits.get(name, 0), counts[name] / (total + 2))
    in_project = table.get("any", {})
    for name, features in candidates.items():
        if count := in_project.get(name):
            features.append(feature(f"in project {min(count, 32).bit_length()}", PROFILE))


def name_habits(graph: NameGraph) -> Iterator[Habit]:
    """What :func:`encode` later looks up in a profile."""
    for variable in graph.variables:
        if variable.binding.kind in ("local", "parameter"):
            yield "names", "any", variable.name
            for cue in filter(_is_habit, variable.cues):
                yield "names", cue.key, variable.name


def _is_habit(cue: Cue) -> bool:
    return cue.role != "literal" and (cue.role != "declared" or cue.label.endswith("catch"))


def _share(count: int, total: int) -> str:
    return f"{min(count, 8).bit_length()} {4 * count // total}"


def relation_features(edge: Edge) -> tuple[int, int]:
    return feature(edge.path), feature(f"role {edge.role}")


def number_feature(edge: Edge, plural_here: bool) -> int:
    """For two neighbours that are the singular and the plural of one name."""
    return feature(f"number {edge.path} {edge.first == plural_here}", PAIRWISE)


def number_candidates(edge: Edge, other_name: str) -> Iterator[tuple[str, int]]:
    one, many = numbers(other_name)
    if one or many:
        yield one or many, number_feature(edge, bool(many))
