"""Choose from many, the same way on every run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from random import Random
from typing import TypeVar

import numpy as np

from naturalize.scoring.store import Array
from naturalize.semantic.habits import commonest_first

T = TypeVar("T")


def evenly(count: int, most: int) -> slice:
    """Takes at most so many of ``count`` items, evenly spread."""
    return slice(None, None, count // most + 1)


def some_of(items: Sequence[T], most: int, random: Random) -> list[T]:
    return random.sample(items, min(most, len(items)))


def paced_order(rates: Array, length: int, random: np.random.Generator) -> Array:
    """Shuffled epochs. An example with a rate of one third is in every third of them."""
    phases, epochs = random.random(len(rates)), []
    for epoch in range(ceil(length / rates.sum()) + 1):
        is_due = (phases + epoch * rates) % 1 + rates >= 1
        epochs.append(random.permutation(np.flatnonzero(is_due)))
    return np.resize(np.concatenate(epochs), length)


class WordVotes:
    """For a vocabulary of words. Each project is added once."""

    def __init__(self) -> None:
        self._votes: Counter[str] = Counter()
        self._voters: Counter[str] = Counter()

    def add(self, votes: Mapping[str, int]) -> None:
        self._votes.update(votes)
        self._voters.update(votes.keys())

    def best(self, most: int | None, projects: int, fewest_votes: int = 0) -> dict[str, int]:
        """The shared words with their votes, the commonest first."""
        votes, needed = self._votes, _voters_needed(projects)
        kept = (w for w in votes if self._voters[w] >= needed and votes[w] >= fewest_votes)
        return {word: votes[word] for word in commonest_first(votes, kept)[:most]}


class FeatureVotes:
    """For hashed features, which are millions. A project's vote is the root of its count."""

    def __init__(self) -> None:
        self._keys = [np.zeros(0, np.uint32)]
        self._votes = [np.zeros(0, np.float32)]

    def add(self, hashes: Array) -> None:
        keys, counts = np.unique(hashes, return_counts=True)
        self._keys.append(keys.astype(np.uint32))
        self._votes.append(np.sqrt(counts, dtype=np.float32))

    def best(self, most: int, projects: int) -> tuple[Array, Array]:
        """Sorted shared hashes with their numbers of projects, which count as much as the votes."""
        keys, places, voters = np.unique(
            np.concatenate(self._keys), return_inverse=True, return_counts=True
        )
        is_shared = voters >= _voters_needed(projects)
        votes = np.bincount(places, np.concatenate(self._votes)) * voters * is_shared
        order = np.argsort(-votes, kind="stable")[:most]
        chosen = np.sort(order[votes[order] > 0])
        return keys[chosen], voters[chosen]


def _voters_needed(projects: int) -> int:
    """What only one project has says nothing about the next."""
    return min(2, projects)
