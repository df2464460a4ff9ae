"""Two variables that have each other's names. Neither can be renamed alone, so they are inferred
together."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.scoring.crf.inference import best_assignment, marginals
from naturalize.scoring.names.features import VISIBLE
from naturalize.scoring.names.joint import joint_field
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.scopes import Scope

_NAMING_ROLES = frozenset({"type", "from", "each", "stored", "by", "literal"})
_USING_ROLES = frozenset({"callback", "member"})
_FURTHEST = 24
_BLOCK = 256
# What a swap must gain at a glance to be looked into, and what plain spelling adds to that.
_LEAST_GLANCE, _SUSPECT, _SPELLED = 0.8, 3.3, 2.5
# People almost never swap two names, so the model's word alone is far from enough.
_LOG_PRIOR = -10.0
# A swap stops a commit only when each one's code spells all of the other's name.
_SUREST, _SUREST_UNSPELLED = 0.97, 0.85
# Below this a name is merely unknown to the model, which is no evidence against it.
_UNKNOWN = -13.0
_MOST_LOSS = 2.0
_LEAST_FIT = log(0.01)


class Swap(NamedTuple):
    first: Variable
    second: Variable
    probability: float


def swaps(names: Names) -> Iterator[Swap]:
    found = [swap for pair in suspects(names) if (swap := _weigh(names, *pair))]
    settled: set[Variable] = set()
    for swap in sorted(found, key=lambda swap: -swap.probability):
        if settled.isdisjoint(swap[:2]):
            settled.update(swap[:2])
            yield swap


def suspects(names: Names) -> Iterator[tuple[Variable, Variable]]:
    """Each variable is looked into with its two likeliest partners at most."""
    functions: dict[Scope | None, list[Variable]] = {}
    for variable in names.chosen:
        if variable.is_local and not variable.imposed:
            functions.setdefault(variable.binding.scope.function, []).append(variable)
    variables = [v for members in functions.values() if len(members) > 1 for v in members]
    ranked = [
        entry
        for start in range(0, len(variables), _BLOCK)
        for entry in _glance(names, variables[start : start + _BLOCK + _FURTHEST])
    ]
    tries = dict.fromkeys(variables, 0)
    for gain, first, second in sorted(ranked, key=lambda entry: -entry[0]):
        if gain >= _SUSPECT and max(tries[first], tries[second]) < 2 and _may_swap(first, second):
            tries[first] += 1
            tries[second] += 1
            yield first, second


def _may_swap(first: Variable, second: Variable) -> bool:
    # The order of a callback's parameters differs from library to library.
    if first.cue("callback") and second.cue("callback"):
        return False
    # Neither two cryptic names nor `hash` and `h` are any better for being exchanged.
    short, long = sorted((first.name.lower(), second.name.lower()), key=len)
    return len(long) > 2 and not long.startswith(short) and not long.endswith(short)


def _glance(names: Names, block: list[Variable]) -> Iterator[tuple[float, Variable, Variable]]:
    """Pairs of one function, with what a swap gains by a rough model and by plain spelling."""
    spelled = names.model.speller.embed([variable.name for variable in block])
    scores = names.model.glances(names.graph, block) @ spelled.T
    gains = scores - scores.diagonal()[:, None]
    gains += gains.T
    hopeful = gains > _LEAST_GLANCE
    for first, second in _spelling_each_other(block):
        # The rough model knows whole labels only, and so nothing of a project's own.
        hopeful[first, second], gains[first, second] = True, max(gains[first, second], 0)
    owners = np.array([id(variable.binding.scope.function) for variable in block])
    for first, second in np.argwhere((hopeful & (owners[:, None] == owners))[:_BLOCK]).tolist():
        if first < second <= first + _FURTHEST:
            pair = block[first], block[second]
            yield float(gains[first, second]) + _SPELLED * _spelling_gain(*pair), *pair


def _spelling_each_other(block: list[Variable]) -> Iterator[tuple[int, int]]:
    """Pairs in which each one's code has no word of its own name, and has one of the other's."""
    offers = {place: _offered(variable, variable) for place, variable in enumerate(block)}
    own = [stems(variable.name) for variable in block]
    odd = [place for place, offered in offers.items() if offered and not offered & own[place]]
    for number, first in enumerate(odd):
        for second in odd[number + 1 : number + _FURTHEST]:
            if offers[first] & own[second] and offers[second] & own[first]:
                yield first, second


def _offered(variable: Variable, other: Variable) -> set[str]:
    """What is made from ``other`` spells that one's name, and rightly so."""
    return {
        word
        for role, label, about, _ in variable.cues
        if role in _NAMING_ROLES and about is not other.binding
        for word in stems(label)
    }


def _spelling_gain(first: Variable, second: Variable) -> float:
    """How much more of the two names their code would spell if they were exchanged: -2 to 2."""
    gain = 0.0
    for variable, other in ((first, second), (second, first)):
        offered = _offered(variable, other)
        # Any use that spells the present name speaks for keeping it.
        used = {w for cue in variable.cues if cue.role in _USING_ROLES for w in stems(cue.label)}
        gain += _fit(other.name, offered) - _fit(variable.name, offered | used)
    return gain


def _fit(name: str, offered: set[str]) -> float:
    words = stems(name)
    return len(words & offered) / len(words) if words else 0


def _scores(names: Names, variable: Variable, other: Variable) -> tuple[float, float]:
    """Of its own name and of the other's, with both hidden."""
    near, hidden = names.graph.neighbourhood(variable), (variable.binding, other.binding)
    (belief,) = names.model.beliefs(names.graph, [variable], [near], names.habits, VISIBLE, hidden)
    own, theirs = (max(belief.log_probability(v.name), _UNKNOWN) for v in (variable, other))
    return own, theirs


def _weigh(names: Names, first: Variable, second: Variable) -> Swap | None:
    # A name that fits neither variable is a bad name, not half of a swap.
    fits = []
    for variable, other in ((first, second), (second, first)):
        own, theirs = _scores(names, variable, other)
        if own - theirs > _MOST_LOSS:
            return None
        fits.append(theirs)
    if max(fits) < _LEAST_FIT:
        return None
    labels = [first.name, second.name]
    field = joint_field(names.model, names.graph, [first, second], [labels, labels], names.habits)
    field.distinct = [[0, 1]]
    field.unary = [np.maximum(scores, _UNKNOWN) for scores in field.unary]
    spelled = _spelling_gain(first, second)
    field.unary[0][1] += _LOG_PRIOR + _SPELLED * spelled
    is_swapped = best_assignment(field) == [1, 0]
    surest = _SUREST if spelled >= 2 else _SUREST_UNSPELLED
    return Swap(first, second, surest * float(marginals(field)[0][1])) if is_swapped else None
