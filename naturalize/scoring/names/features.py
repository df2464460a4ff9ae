"""Turn a variable's neighbourhood into hashed features and candidate names.

Training and linting both call :func:`encode`. Nothing in it reads the variable's own name.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache

from naturalize.scoring.names import likeness
from naturalize.scoring.names.composition import end_words
from naturalize.scoring.names.hashing import (
    DECLARED,
    NOTE,
    OBSERVED,
    PAIRWISE,
    PROFILE,
    EncodedVariable,
    digest,
    feature,
    kind_of,
    share,
)
from naturalize.scoring.names.variants import nouns, numbers, variants, without_size
from naturalize.semantic.declarations import LOCALS, Declaration
from naturalize.semantic.habits import ANY, NAMES, Habit, Habits, commonest_first
from naturalize.semantic.name_graph import (
    TYPE_ARGUMENT_MARK,
    WITHIN,
    Edge,
    Fact,
    Link,
    NameGraph,
    Neighbourhood,
    Variable,
    position_mark,
)
from naturalize.semantic.type_names import without_arguments
from naturalize.text.verbs import setter_of
from naturalize.text.words import camel, singular, split

EXTRACTOR = 2
"""Raise this with any change to features, paths or facts: weights match one version."""

VISIBLE, ALONE = range(2)
"""Training hides the names of all other locals from some examples, and tells the model so.

That teaches it to do without them. Every prediction is ``VISIBLE``.
"""

MOST_EDGES = 16

_NAMES_A_HABIT = 4
_COMPOUND_ROLES = ("from", "by", "literal", "each", "type", "stored", "into", "parameter")
_PREFIXES = ("is", "new", "old", "current")
_SUFFIXES = ("id", "name", "list", "index", "value", "data")
_HABITUAL = {*_COMPOUND_ROLES, "callback", "member", "after", "before", "part", "attribute"} - {
    "literal"
}

# Where a word of a candidate stands near the variable: a set of these, as bits.
_DECLARATION, _USE, _SURROUNDINGS, _FAR = 1, 2, 4, 8
_LAST_WORD, _FIRST_WORD = (
    [feature(f"{word} word {places}", DECLARED | NOTE) for places in range(16)]
    for word in ("last", "first")
)


def encode(
    graph: NameGraph,
    variable: Variable,
    near: Neighbourhood,
    habits: Habits,
    barred: Collection[str],
    unknown: Collection[Declaration] = (),
) -> EncodedVariable:
    """The names of ``unknown``, which are inferred together with this one, are no evidence."""
    links = near.links
    if unknown:
        variable = variable.with_only(lambda fact: fact.about not in unknown)
        links = [link for link in links if link.about not in unknown]
    encoded = EncodedVariable()
    words = _add_links(variable, near, links, encoded)
    _add_compounds(variable, links, encoded)
    likeness.add_near_labels(graph.labels(), variable, encoded)
    likeness.add_alike(graph, variable, encoded, unknown)
    likeness.add_near_variables(graph, variable, encoded, unknown, barred)
    if habits.tables:
        _add_habits(variable, habits, encoded)
    likeness.note_namesakes(graph, variable, encoded, unknown, barred)
    likeness.note_labels(graph.labels(), variable, encoded)
    for name, ways in encoded.candidates.items():
        first, last = _ends(name)
        ways.append(_LAST_WORD[words.get(last, 0)])
        if first:
            ways.append(_FIRST_WORD[words.get(first, 0)])
    return encoded


@lru_cache(maxsize=1 << 16)
def _ends(name: str) -> tuple[str, str]:
    last, first, _ = end_words(name)
    return singular(first), singular(last or name)


class _Lexeme:
    """What features need of a label, worked out once."""

    __slots__ = ("bare", "built", "dropped", "placed", "words")

    def __init__(self, label: str) -> None:
        words = split(label)[-4:]
        self.words = tuple(map(singular, words))
        self.placed = [digest(f"~{w}") for w in words[:-1]] + [digest(f"${w}") for w in words[-1:]]
        self.bare = [digest(f"*{word}") for word in self.words]
        self.built = [(name, digest(way)) for name, way in variants(label)]
        lost = {"tail": split(label)[:1], "front": words[-1:]}
        self.dropped = [
            (name, digest(f"{how} without {lost[how]}"))
            for name, way in variants(label)
            if (how := without_size(way)) in lost
        ]


_lexeme = lru_cache(maxsize=1 << 15)(_Lexeme)


@lru_cache(maxsize=1 << 15)
def _whole(label: str) -> int:
    return digest(f"={label}")


def _labelled(path: str, label: str, kind: int) -> int:
    """The context feature of a whole label at the end of a path."""
    return digest(path) ^ _whole(label) | kind


def _add_links(
    variable: Variable, near: Neighbourhood, links: list[Link], into: EncodedVariable
) -> dict[str, int]:
    """Returns where each word of the labels stands."""
    context = {digest(shape) for shape, _ in near.shapes}
    for edge in near.edges[:MOST_EDGES]:
        context.add(digest(f"edge {edge.role} {edge.first} {edge.other.binding.kind}"))
    candidates, start = into.candidates, variable.binding.node.start
    words: dict[str, int] = {}
    done: set[tuple[str, str]] = set()
    for path, role, label, about, offset, faint in links:
        kind = kind_of(about)
        context.add(_labelled(path, label, kind))
        if not role or (role, label) in done:
            continue
        done.add((role, label))
        lexeme, seed, route = _lexeme(label), digest(role) | kind, digest(path) | kind
        context.update([seed ^ word for word in lexeme.placed], [w | kind for w in lexeme.bare])
        for name, way in lexeme.built[:3] if faint else lexeme.built:
            if name in candidates:
                candidates[name] += seed ^ way, route
            else:
                candidates[name] = [seed ^ way, route]
        if not faint:
            for name, way in lexeme.dropped:
                candidates[name].append(way | kind)
        if kind != OBSERVED:
            place = _DECLARATION if offset == start else _USE
            place = _FAR if faint else _SURROUNDINGS if WITHIN in role else place
            for word in lexeme.words:
                words[word] = words.get(word, 0) | place
    into.context += sorted(context)
    return words


def glance(graph: NameGraph, variable: Variable) -> set[int]:
    """The cheapest of the context features, none of which depends on another local's name."""
    context = set(map(digest, graph.first_shapes(variable)))
    for fact in variable.facts:
        if not fact.spells_a_local:
            context.add(_labelled(fact.role, fact.label, kind_of(fact.about)))
    return context


def _add_compounds(variable: Variable, links: list[Link], into: EncodedVariable) -> None:
    """Names made of two labels, such as ``userId`` from ``user.getId()``."""
    facts = [fact for role in _COMPOUND_ROLES if (fact := variable.fact(role))][:3]
    facts += [fact for fact in variable.minor_facts if fact.role in ("attribute", "tag", "of")][:2]
    labels = [(fact.role, without_arguments(fact.label), fact.about) for fact in facts]
    arguments = [link for link in links if link.role.endswith(TYPE_ARGUMENT_MARK)]
    labels += [("element", link.label, link.about) for link in arguments[:1]]
    parts = [
        (role, number, words, (*words[:-1], singular(words[-1])), kind_of(about))
        for role, label, about in labels
        for number, words in enumerate(nouns(label))
    ]
    for role, number, _, modifier, kind in parts:
        for other_role, other_number, other_words, other_modifier, other_kind in parts:
            if role != other_role and not other_number and modifier[-1] != other_modifier[-1]:
                name = camel(modifier + other_words[-1:])
                into.propose(name, f"{role}{number}+{other_role}", max(kind, other_kind))
    for role, _, words, modifier, kind in [part for part in parts if part[0] != "type"][:1]:
        for prefix in _PREFIXES:
            into.propose(camel((prefix, *words)), f"{prefix}+{role}", kind)
        for suffix in _SUFFIXES:
            into.propose(camel((*modifier, suffix)), f"{role}+{suffix}", kind)
    minor = {fact.role: fact.label for fact in variable.minor_facts}
    if minor.get("part", "").endswith(position_mark(1)) and "follows" in minor:
        into.propose(setter_of(minor["follows"]), "setter", OBSERVED)


def _add_habits(variable: Variable, habits: Habits, into: EncodedVariable) -> None:
    table, summaries = habits.table(NAMES), habits.derived(_summaries)
    into.context.append(feature("with a profile", PROFILE))
    for fact in variable.all_facts:
        if (_is_habit(fact) or fact.role == "returned") and (counts := table.get(fact.key)):
            if fact.key not in summaries:
                total = sum(counts.values())
                # By name among equals: the table's order may be the doing of this very file.
                best = commonest_first(counts)[:_NAMES_A_HABIT]
                summaries[fact.key] = [(name, share(counts[name], total)) for name in best]
            for name, how_often in summaries[fact.key]:
                into.propose(name, f"habit {fact.role} {how_often}", PROFILE)
                into.propose(name, f"habit {how_often}", PROFILE)
    for name, ways in into.candidates.items():
        if count := habits.rough_count(NAMES, ANY, name):
            ways.append(feature(f"in project {min(count, 32).bit_length()}", PROFILE | NOTE))


def _summaries(_: Habits) -> dict[str, list[tuple[str, str]]]:
    """Each key's commonest names, filled in as they are asked for."""
    return {}


def name_habits(graph: NameGraph) -> Iterator[Habit]:
    """What :func:`encode` later looks up in a profile."""
    for variable in graph.variables:
        if variable.binding.kind in LOCALS:
            yield NAMES, ANY, variable.name
            for fact in filter(_is_habit, variable.all_facts):
                yield NAMES, fact.key, variable.name


def _is_habit(fact: Fact) -> bool:
    if fact.role == "declared":
        return fact.label.endswith("catch")
    return fact.role in _HABITUAL


def known_edges(near: Neighbourhood, unknown: Collection[Declaration]) -> list[Edge]:
    """Those that the model reads, to variables whose names it is given."""
    return [edge for edge in near.edges[:MOST_EDGES] if edge.other.binding not in unknown]


def relation_features(edge: Edge) -> tuple[int, int]:
    return feature(edge.path), feature(f"role {edge.role}")


def number_feature(edge: Edge, plural_here: bool) -> int:
    """For two neighbours that are the singular and the plural of one name."""
    return feature(f"number {edge.path} {edge.first == plural_here}", PAIRWISE)


def number_candidates(edge: Edge, other_name: str) -> Iterator[tuple[str, int]]:
    one, many = numbers(other_name)
    if one or many:
        yield one or many, number_feature(edge, bool(many))
