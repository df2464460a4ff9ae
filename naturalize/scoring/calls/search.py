"""Fill holes with the calls that make all the histories through them likeliest together."""

from collections.abc import Callable, Sequence
from math import log
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from naturalize.scoring.activations import softmax

T = TypeVar("T")

_BEAM = 3
_MOST_CALLS = 3
_EXTENDED = 3
_SEQUELS = 10
_ANOTHER_CALL = log(0.02)
"""Most holes stand for one call, so a further one must earn its place."""


class Gap(NamedTuple):
    """Where ``hole`` lies in the history of the variable at ``position`` of those it names."""

    hole: int
    position: int


class Option(NamedTuple, Generic[T]):
    """One call: the word it adds for each variable of its hole, and its log prior."""

    words: tuple[str, ...]
    prior: float
    call: T


class Thread(NamedTuple):
    """One object's paths through the holes. ``score`` gives sentences their log probabilities."""

    paths: Sequence[Sequence[str | Gap]]
    score: Callable[[Sequence[tuple[str, ...]]], Sequence[float]]


Filling = tuple[Option[T], ...]


def fill(
    options: Sequence[Sequence[Option[T]]], threads: Sequence[Thread]
) -> list[list[tuple[Filling[T], float]]]:
    """For each hole, its fillings and their probabilities, given the best for the other holes."""
    beam: list[tuple[float, list[Filling[T]]]] = [(0.0, [()] * len(options))]
    # One hole has no others to agree with.
    for hole, choices in enumerate(options if len(options) > 1 else ()):
        grown = [
            (total + gain, [*state[:hole], filling, *state[hole + 1 :]])
            for total, state in beam
            for filling, gain in _ranked(hole, choices, state, threads)[:_BEAM]
        ]
        beam = sorted(grown, key=lambda item: -item[0])[:_BEAM] or beam
    best = beam[0][1]
    rankings: list[list[tuple[Filling[T], float]]] = []
    # The beam chose each filling without seeing the later ones.
    for hole, choices in enumerate(options):
        rankings.append(_ranked(hole, choices, best, threads))
        best[hole] = rankings[-1][0][0] if rankings[-1] else ()
    return [_normalised(ranking) for ranking in rankings]


def _ranked(
    hole: int, choices: Sequence[Option[T]], state: Sequence[Filling[T]], threads: Sequence[Thread]
) -> list[tuple[Filling[T], float]]:
    """Fillings, best first, with what each gains over leaving the hole empty."""
    found = latest = _gains(hole, [(choice,) for choice in choices], state, threads)
    sequels = [filling[0] for filling, _ in found[:_SEQUELS]]
    for _ in range(_MOST_CALLS - 1):
        stems = [filling for filling, _ in latest[:_EXTENDED]]
        longer = [(*stem, option) for stem in stems for option in sequels if option not in stem]
        latest = _gains(hole, longer, state, threads)
        found = found + latest
    return sorted(found, key=lambda item: -item[1])


def _gains(
    hole: int,
    fillings: Sequence[Filling[T]],
    state: Sequence[Filling[T]],
    threads: Sequence[Thread],
) -> list[tuple[Filling[T], float]]:
    totals = [
        sum(o.prior for o in filling) + _ANOTHER_CALL * (len(filling) - 1) for filling in fillings
    ]
    states = [[*state[:hole], filling, *state[hole + 1 :]] for filling in ((), *fillings)]
    for thread in threads if fillings else ():
        paths = [p for p in thread.paths if any(isinstance(w, Gap) and w.hole == hole for w in p)]
        for path in paths:
            empty, *scores = thread.score([_spelled(path, each) for each in states])
            totals = [t + (s - empty) / len(paths) for t, s in zip(totals, scores, strict=True)]
    return sorted(zip(fillings, totals, strict=True), key=lambda item: -item[1])


def _spelled(path: Sequence[str | Gap], state: Sequence[Filling[T]]) -> tuple[str, ...]:
    words: list[str] = []
    for word in path:
        words += (
            [o.words[word.position] for o in state[word.hole]] if isinstance(word, Gap) else [word]
        )
    return tuple(words)


def _normalised(ranking: Sequence[tuple[Filling[T], float]]) -> list[tuple[Filling[T], float]]:
    chances = softmax(np.array([gain for _, gain in ranking])).tolist() if ranking else []
    return [(filling, chance) for (filling, _), chance in zip(ranking, chances, strict=True)]
