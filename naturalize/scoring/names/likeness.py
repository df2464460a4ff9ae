"""Candidates from the rest of the file: like variables, near ones, and its properties and keys."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import lru_cache
from heapq import nlargest

from naturalize.scoring.names.hashing import KNOWN, NOTE, OBSERVED, EncodedVariable, feature, share
from naturalize.scoring.names.variants import by_analogy
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Labels, NameGraph, Variable
from naturalize.text.words import split

_NAMES_A_FACT = 3
_WINDOW = 20
_MOST_NEAR = 10
_LABELS_BEFORE, _LABELS_AFTER = 5, 12
_TERSE = 3
_USUALLY_TERSE = 0.25
_LABELS = [[feature(f"label {n} {far}", NOTE) for far in range(10)] for n in range(6)]
_SLIGHT = frozenset({"declared", "slot", "starts"})
_ANALOGOUS = frozenset({"from", "by", "literal", "type", "stored", "into", "each", "of"})


def add_alike(
    graph: NameGraph, variable: Variable, into: EncodedVariable, unknown: Collection[Declaration]
) -> None:
    """What the file calls variables that share this one's facts."""
    likeness: dict[Variable, float] = {}
    facts = variable.all_facts
    for fact in facts:
        if not (others := graph.sharers(variable, fact, unknown)):
            continue
        counts: dict[str, int] = {}
        weight = 0.3 if fact.role in _SLIGHT else 1 + 1 / len(others)
        for other, _ in others:
            counts[other.name] = counts.get(other.name, 0) + 1
            likeness[other] = likeness.get(other, 0) + weight
        for name in sorted(counts, key=counts.__getitem__, reverse=True)[:_NAMES_A_FACT]:
            into.propose(name, f"like {fact.role} {share(counts[name], len(others))}", OBSERVED)
        nearest, theirs = others[0]
        into.propose(nearest.name, f"nearest like {fact.role} {theirs.role}", OBSERVED)
    ranked = nlargest(5, likeness, key=likeness.__getitem__)
    for rank, other in enumerate(ranked):
        overlap = int(
            6 * likeness[other] / (len(facts) + len(other.facts) + len(other.minor_facts))
        )
        way = f"most like {rank} {min(int(likeness[other]), 6)} {overlap}"
        into.propose(other.name, way, OBSERVED)
    for other in ranked[:2]:
        for word in split(other.name)[-2:]:
            into.context.append(feature(f"like ~{word}", OBSERVED))
    beside = graph.variables[max(0, variable.index - 1) : variable.index + 2]
    for other in dict.fromkeys(ranked[:3] + beside):
        if other is not variable and other.binding not in unknown:
            rank = ranked.index(other) if other in ranked else -1
            _add_analogies(variable, other, f"{rank} {other in beside}", into, unknown)


def _add_analogies(
    variable: Variable,
    other: Variable,
    how: str,
    into: EncodedVariable,
    unknown: Collection[Declaration],
) -> None:
    """Beside ``yearColumn = find("year")``, ``find("month")`` gives ``monthColumn``."""
    theirs = {fact.role: fact for fact in reversed(other.all_facts)}
    for fact in variable.all_facts:
        model = theirs.pop(fact.role, None) if fact.role in _ANALOGOUS else None
        if model is None or model.about is variable.binding or model.about in unknown:
            continue
        if name := by_analogy(other.name, model.name, fact.name):
            into.propose(name, f"analogy {fact.role}", OBSERVED)
            into.propose(name, f"analogy with {how}", OBSERVED)


def add_near_variables(
    graph: NameGraph,
    variable: Variable,
    into: EncodedVariable,
    unknown: Collection[Declaration],
    barred: Collection[str],
) -> None:
    index = variable.index
    window = graph.variables[max(0, index - _WINDOW) : index + _WINDOW + 1]
    window.sort(key=lambda other: abs(other.index - index))
    names = [other.name for other in window[1:] if other.binding not in unknown]
    terse = sum(len(name) <= _TERSE for name in names)
    into.terseness = (terse - _USUALLY_TERSE * len(names)) / (len(names) + 4)
    for name in [name for name in dict.fromkeys(names) if name not in barred][:_MOST_NEAR]:
        into.propose(name, "near variable", OBSERVED)


def note_namesakes(
    graph: NameGraph,
    variable: Variable,
    into: EncodedVariable,
    unknown: Collection[Declaration],
    barred: Collection[str],
) -> None:
    """How well the variables that already have a candidate's name resemble this one."""
    index, variables, keys = variable.index, graph.variables, graph.fact_keys(variable)
    type_ = variable.fact("type")
    for name in into.candidates.keys() & graph.by_name.keys():
        if name in barred:
            continue
        places = graph.by_name[name]
        before, after = bisect_left(places, index), bisect_right(places, index)
        count, nearest, most, best = 0, 64, -1, variable
        for place in places[max(0, before - 3) : before] + places[after : after + 3]:
            if (other := variables[place]).binding not in unknown:
                count += 1
                nearest = min(nearest, abs(place - index))
                if (common := len(keys & graph.fact_keys(other))) > most:
                    most, best = common, other
        if count:
            theirs = type_ and best.fact("type")
            typed = type_.label == theirs.label if type_ and theirs else None
            into.candidates[name] += (
                _note("namesakes", count, nearest.bit_length()),
                _note("namesake", variable.binding.kind, best.binding.kind, typed),
                _note(
                    "shared", min(most, 5), min(len(keys), 7), min(len(graph.fact_keys(best)), 7)
                ),
            )


@lru_cache(maxsize=1 << 12)
def _note(*parts: object) -> int:
    return feature(" ".join(map(str, parts)), OBSERVED | NOTE)


def add_near_labels(labels: Labels, variable: Variable, into: EncodedVariable) -> None:
    """A file calls its variables what it calls its properties and keys."""
    here = bisect_left(labels.offsets, variable.binding.node.start)
    for place in range(max(0, here - _LABELS_BEFORE), min(len(labels.names), here + _LABELS_AFTER)):
        if role := labels.roles[place]:
            into.propose(labels.names[place], f"near {role} {(place - here) // 4}", KNOWN)


def note_labels(labels: Labels, variable: Variable, into: EncodedVariable) -> None:
    here = bisect_left(labels.offsets, variable.binding.node.start)
    for name in into.candidates.keys() & labels.places.keys():
        places = labels.places[name]
        middle = bisect_left(places, here)
        distance = min(
            abs(places[middle - 1] - here), abs(places[middle % len(places)] - here), 256
        )
        into.candidates[name].append(
            _LABELS[min(len(places), 16).bit_length()][distance.bit_length()]
        )
