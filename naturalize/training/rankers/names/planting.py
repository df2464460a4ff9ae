"""Names degraded as people degrade them. Every new name is drawn from the corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log
from random import Random
from typing import NamedTuple

from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import number_by_usage
from naturalize.analysis.names.spellings import SAYS, TELLING, is_short
from naturalize.analysis.names.surprise import renumbered
from naturalize.analysis.names.use_features import naming_facts
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.semantic.habits import Habits
from naturalize.semantic.library import ValueKind
from naturalize.semantic.name_graph import Variable
from naturalize.text.spelling import consonants
from naturalize.text.words import camel, split, stems

_SHARE = 0.2
_MOST = 10
_PLAIN_NAME, _PLAIN_KIND, _PLAIN_NUMBER = log(0.3), 0.7, 2


@dataclass(frozen=True)
class Stock:
    """``poor`` are names that labellers called cryptic or vague, once for each project, and
    ``vague`` those of the second kind.

    ``by_kind`` are the corpus's names for each kind of value, and ``words`` those of its text.
    """

    poor: Sequence[str]
    vague: Sequence[str]
    by_kind: dict[ValueKind, Sequence[str]]
    words: Sequence[str]

    @cached_property
    def modifiers(self) -> dict[tuple[str, ...], list[str]]:
        """The first words that stand before each rest of a name."""
        found: dict[tuple[str, ...], list[str]] = {}
        for first, *rest in (split(name) for names in self.by_kind.values() for name in names):
            if rest:
                found.setdefault(tuple(rest), []).append(first)
        return found


class Planted(NamedTuple):
    name: str
    way: str


class _Site(NamedTuple):
    names: Names
    variable: Variable
    stock: Stock
    random: Random


def _poor(site: _Site) -> str:
    name = site.random.choice(site.stock.poor)
    # Whether a name's own initial will do is for the labels to say.
    is_initial = is_short(name) and name[0] in [word[0] for word in split(site.variable.name)]
    return "" if is_initial or _is_brief(site.variable) else name


def _vague(site: _Site) -> str:
    """A catch-all that suits its kind of value, as `arr` does an array."""
    kind, drawn = value_kind(site.variable), site.random.choices(site.stock.vague, k=12)
    weights = [
        site.names.spellings.of(name).chance_of(kind or "object") ** 2 + 1e-6 for name in drawn
    ]
    return "" if _is_brief(site.variable) else site.random.choices(drawn, weights)[0]


def _shortened(site: _Site) -> str:
    words, random = split(site.variable.name), site.random
    cuts = [random.choice([consonants(word)[:5], word[: random.randint(1, 5)]]) for word in words]
    name = camel(cuts) if random.random() < 0.6 else "".join(cuts)
    is_known = all(map(site.names.lexicon.is_frequent, split(name)))
    return "" if is_known or len(name) < 3 or _is_brief(site.variable) else name


def _numbered(site: _Site) -> str:
    """A number that tells it from nothing, or from a name that was taken."""
    name = site.variable.name
    is_series = any(f"{name}{n}" in site.names.graph.name_counts for n in range(4))
    return "" if is_series else name + site.random.choice("112")


def _is_brief(variable: Variable) -> bool:
    return variable.binding.lines < 3 or len(variable.binding.uses) < 2


def _unrelated(site: _Site) -> str:
    kinds = list(site.stock.by_kind.values())
    name = site.random.choice(site.random.choice([site.stock.words, site.random.choice(kinds)]))
    return name if site.names.spellings.of(name).is_readable and _is_plain(site) else ""


def _wrong_kind(site: _Site) -> str:
    """A name that plainly says another kind of value."""
    kind = value_kind(site.variable) or ("object" if _is_plain(site) else None)
    others = [other for other in site.stock.by_kind if other not in (kind, "object", "function")]
    for other in site.random.choices(others, k=8) if kind and others else ():
        name = site.random.choice(site.stock.by_kind[other])
        spelling = site.names.spellings.of(name)
        is_noun = spelling.is_readable and not spelling.features["is a participle"]
        if is_noun and spelling.chance_of(other) > _PLAIN_KIND:
            return name
    return ""


def _is_plain(site: _Site) -> bool:
    """A reader sees that a name is wrong only where the code shows what the variable holds."""
    names, variable = site.names, site.variable
    (belief,) = names.model.predict(names.graph, [variable], Habits())
    return belief.log_probability(variable.name) > _PLAIN_NAME


def _after_its_call(site: _Site) -> str:
    """``getUsers = await find()``: named for what was done, and not for what came of it."""
    value, doers = site.variable.binding.value, site.stock.by_kind.get("function")
    is_result = value and value.kind in ("call", "array")
    if not value or not is_result or not doers or value_kind(site.variable) == "function":
        return ""
    for words in map(split, [value.name, *site.random.choices(doers, k=6)]):
        name = camel([*words[:1], *split(site.variable.name)])
        if (
            len(words) > 1
            and site.names.spellings.of(name).features["names a function"] > _PLAIN_KIND
        ):
            return name
    return ""


def _wrong_number(site: _Site) -> str:
    spelling, kind = site.names.spellings.of(site.variable.name), value_kind(site.variable)
    is_plain = kind in (None, "collection") if spelling.is_plural else kind in (None, "object")
    is_shown = number_by_usage(site.names.spellings.use, site.variable) > _PLAIN_NUMBER
    is_plain = is_plain and (kind == "collection" or is_shown or _is_plain(site))
    name = renumbered(site.variable.name)
    return name if is_plain and site.names.lexicon.is_frequent(split(name)[-1]) else ""


def _siblings(site: _Site) -> str:
    """``lastName`` for ``firstName``, as a paste leaves it."""
    words = split(site.variable.name)
    others = site.stock.modifiers.get(words[1:]) if _is_spelled(site.variable) else None
    if not others:
        return ""
    drawn = sorted({site.random.choice(others) for _ in range(12)} - {words[0]})
    relatedness = site.names.model.relatedness
    closest = max(drawn, key=lambda other: relatedness(other, words[0]), default=words[0])
    return camel([closest, *words[1:]])


def _is_spelled(variable: Variable) -> bool:
    return any(stems(variable.name) <= stems(fact.label) for fact in naming_facts(variable))


def _from_the_file(site: _Site) -> str:
    other = site.random.choice(site.names.chosen).name
    return other if site.names.spellings.of(other).is_readable and _is_plain(site) else ""


_WAYS: dict[str, tuple[Callable[[_Site], str], float]] = {
    "poor": (_poor, 6),
    "vague": (_vague, 9),
    "shortened": (_shortened, 8),
    "numbered": (_numbered, 1),
    "unrelated": (_unrelated, 4),
    "wrong kind": (_wrong_kind, 3),
    "after its call": (_after_its_call, 10),
    "wrong number": (_wrong_number, 6),
    "a sibling's": (_siblings, 8),
    "from the file": (_from_the_file, 2),
}
POOR_WAYS = frozenset({"poor", "vague", "shortened", "numbered"})
_UNLIKE = frozenset({"poor", "vague", "unrelated", "wrong kind", "from the file"})


def degraded(names: Names, stock: Stock, random: Random) -> dict[Variable, Planted]:
    """New names for some of the file's good ones."""
    good = [variable for variable in names.chosen if _is_good(names, variable)]
    planted = _swap(good, random) if random.random() < 0.4 else {}
    random.shuffle(good)
    for variable in good[: min(_MOST, round(len(good) * _SHARE + 0.5))]:
        for way in random.choices(list(_WAYS), [weight for _, weight in _WAYS.values()], k=4):
            name = _WAYS[way][0](_Site(names, variable, stock, random))
            if variable in planted or not name or name == variable.name:
                continue
            is_new = all(name != other.name for other in planted.values())
            is_alike = way in _UNLIKE and stems(name) & stems(variable.name)
            if is_new and not is_alike and not names.graph.is_taken(variable, name):
                # People repeat their faults.
                twins = [v for v in good if v.name == variable.name and random.random() < 0.5]
                for each in (variable, *twins[:3]):
                    if each not in planted and not names.graph.is_taken(each, name):
                        planted[each] = Planted(name, way)
    return planted


def _swap(good: Sequence[Variable], random: Random) -> dict[Variable, Planted]:
    """Two that are declared one after the other, and best two of one type."""
    pairs = [
        (one.binding.type == other.binding.type, random.random(), one, other)
        for one, other in pairwise(filter(_is_spelled, good))
        if one.binding.scope is other.binding.scope and stems(one.name) != stems(other.name)
    ]
    if not pairs:
        return {}
    *_, one, other = max(pairs)
    return {one: Planted(other.name, "swapped"), other: Planted(one.name, "swapped")}


def _is_good(names: Names, variable: Variable) -> bool:
    spelling = names.spellings.of(variable.name)
    return (
        spelling.is_readable
        and variable.name.isalpha()
        and variable.name[0].islower()
        and spelling.features[SAYS] > TELLING
        and bool(variable.binding.uses)
        and not variable.is_also_a_key
    )
