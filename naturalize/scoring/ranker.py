"""The probability that a reviewer agrees with a candidate, from its named features.

A ranker is a sum of small decision trees. All trees share flat arrays, in which a leaf leads to
itself, so a batch of candidates descends them together.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from naturalize.scoring.store import RANKERS, Array, ModelStore, Weights

Features = Mapping[str, float]
"""One that is left out counts as 0."""


class Ranker:
    def __init__(self, weights: Weights) -> None:
        self.features: list[str] = weights.settings["features"]
        self._depth: int = weights.settings["depth"]
        self._bias: float = weights.settings["bias"]
        self._arrays = weights.arrays

    @classmethod
    def load(cls, store: ModelStore, key: tuple[str, int]) -> "Ranker":
        """``key`` is its name and the version of its features."""
        return cls(store.read(RANKERS, *key))

    def probabilities(self, candidates: Sequence[Features]) -> list[float]:
        *_, leaves = self._descend(candidates)
        odds = self._arrays["values"][leaves].sum(axis=1) + self._bias
        return list(map(float, 1 / (1 + np.exp(-odds))))

    def attribution(self, candidate: Features) -> list[tuple[str, float]]:
        """What each feature adds to the log-odds of an average candidate, the weightiest first."""
        path = np.concatenate(list(self._descend([candidate])))
        steps = np.diff(self._arrays["values"][path], axis=0)
        asked = self._arrays["asked"][path[:-1]]
        sums = np.bincount(asked.ravel(), steps.ravel(), len(self.features))
        return sorted(zip(self.features, sums.tolist(), strict=True), key=lambda s: -abs(s[1]))

    def _descend(self, candidates: Sequence[Features]) -> Iterator[Array]:
        """Each candidate's node in each tree, level by level."""
        arrays = self._arrays
        table = matrix(candidates, self.features)
        rows = np.arange(len(candidates))[:, None]
        nodes = np.broadcast_to(arrays["roots"], (len(candidates), len(arrays["roots"])))
        yield nodes
        for _ in range(self._depth):
            is_above = table[rows, arrays["asked"][nodes]] > arrays["thresholds"][nodes]
            nodes = arrays["children"][nodes, is_above.astype(np.intp)]
            yield nodes


def matrix(candidates: Sequence[Features], features: Sequence[str]) -> Array:
    rows = [[candidate.get(name, 0.0) for name in features] for candidate in candidates]
    return np.array(rows, np.float64).reshape(len(candidates), len(features))
