"""Two variables that have each other's names. Neither can be renamed alone, so they are inferred
together."""

from collections.abc import Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

from naturalize.core.document import Scope
from naturalize.core.names import Variable
from naturalize.core.words import singular, split
from naturalize.rules.names.analysis import Names
from naturalize.scoring.crf.inference import best_assignment, marginals
from naturalize.scoring.names.features import VISIBLE
from naturalize.scoring.names.joint import joint_field

_NAMING_ROLES = frozenset({"type", "from", "each", "stored", "by", "literal"})
_MOST_PARTNERS = 3
# People almost never swap two names, so the model's word alone is far from enough.
_LOG_PRIOR = -8.5
_LEAST_GAIN = 3.0
_MOST_LOSS = 2.0
_LEAST_FIT = log(0.005)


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


def suspects(names: Names) -> list[tuple[Variable, Variable]]:
    """Pairs in which the first one's code spells the second's name, and neither's its own."""
    functions: dict[Scope, list[Variable]] = {}
    for variable in names.chosen:
        if variable.is_local and not variable.imposed and variable.binding.scope.function:
            functions.setdefault(variable.binding.scope.function, []).append(variable)
    crowded = (variables for variables in functions.values() if len(variables) > 1)
    return list(dict.fromkeys(pair for variables in crowded for pair in _pairs(variables)))


def _pairs(variables: list[Variable]) -> Iterator[tuple[Variable, Variable]]:
    offers = {variable: _offered(variable) for variable in variables}
    fits = {variable: _fit(variable.name, offers[variable]) for variable in variables}
    doubtful = [variable for variable in variables if fits[variable] < 1]
    by_word: dict[str, list[Variable]] = {}
    for variable in doubtful:
        for word in _stems(variable.name):
            by_word.setdefault(word, []).append(variable)
    for variable in doubtful:
        offered = offers[variable]
        for word in sorted(offered & by_word.keys()):
            for other in by_word[word][:_MOST_PARTNERS]:
                fit, their_fit = _fit(other.name, offered), _fit(variable.name, offers[other])
                is_better = fit > fits[variable] and their_fit >= fits[other]
                if is_better and fit + their_fit - fits[variable] - fits[other] >= 1:
                    yield variable, other


@lru_cache(maxsize=1 << 15)
def _stems(label: str) -> frozenset[str]:
    return frozenset([singular(word) for word in split(label) if word.isalpha()])


def _offered(variable: Variable) -> set[str]:
    words: set[str] = set()
    for role, label, about, _ in variable.cues:
        # A copy of a local is never named like that local.
        if role in _NAMING_ROLES and (about is None or about.kind != "local" or role == "each"):
            words |= _stems(label)
    return words


def _fit(name: str, offered: set[str]) -> float:
    words = _stems(name)
    return len(words & offered) / len(words) if words else 0


def _weigh(names: Names, first: Variable, second: Variable) -> Swap | None:
    model, graph, labels = names.model, names.graph, [first.name, second.name]
    near, both = graph.neighbourhood(first), (first.binding, second.binding)
    (belief,) = model.beliefs(graph, [first], [near], names.habits, VISIBLE, both)
    fit = belief.log_probability(second.name)
    if fit < _LEAST_FIT or fit - belief.log_probability(first.name) < _LEAST_GAIN:
        return None
    field = joint_field(model, graph, [first, second], [labels, labels], names.habits)
    field.distinct = [[0, 1]]
    DEBUG.append(
        (
            first,
            second,
            (field.unary[0][0], field.unary[1][1]),
            (field.unary[0][1], field.unary[1][0]),
            field.score([1, 0]) - field.score([0, 1]),
        )
    )
    # A name that fits neither variable is a bad name, not half of a swap.
    if field.unary[1][1] - field.unary[1][0] > _MOST_LOSS:
        return None
    field.unary[0][1] += _LOG_PRIOR
    is_swapped = best_assignment(field) == [1, 0]
    return Swap(first, second, float(marginals(field)[0][1])) if is_swapped else None


DEBUG: list = []
