"""The probability that a reviewer agrees with a candidate, from its named features.

A ranker is a sum of small decision trees. All trees share flat arrays, in which a leaf leads to
itself, so a batch of candidates descends them together. The last trees may be a correction that
counts only as far as one feature, from 0 to 1, says.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import prod

import numpy as np

from naturalize.scoring.activations import sigmoid
from naturalize.scoring.store import RANKERS, Array, ModelStore, Weights

Features = Mapping[str, float]
"""One that is left out counts as 0."""

_BATCH = 32
"""So many candidates' nodes fit in the processor's cache."""


class Ranker:
    def __init__(self, weights: Weights) -> None:
        self.features: list[str] = weights.settings["features"]
        self._depth: int = weights.settings["depth"]
        self._bias: float = weights.settings["bias"]
        self._corrected_by, self._first_correction = weights.settings.get("correction", ("", 0))
        arrays = weights.arrays
        self._values, self._thresholds = (
            arrays[name].astype(np.float32) for name in ("values", "thresholds")
        )
        self._roots, self._asked, self._children = (
            arrays[name].astype(np.intp).ravel() for name in ("roots", "asked", "children")
        )

    @classmethod
    def load(cls, store: ModelStore, key: tuple[str, int]) -> "Ranker":
        """``key`` is its name and the version of its features."""
        return cls(store.read(RANKERS, *key))

    def probabilities(self, candidates: Sequence[Features]) -> list[float]:
        return list(sigmoid(self.odds(candidates)).astype(float).tolist())

    def odds(self, candidates: Sequence[Features]) -> Array:
        """Their logarithms."""
        if len(candidates) > _BATCH:
            starts = range(0, len(candidates), _BATCH)
            return np.concatenate([self.odds(candidates[at : at + _BATCH]) for at in starts])
        *_, leaves = self._descend(candidates)
        odds: Array = self._scaled(self._values.take(leaves), candidates).sum(axis=1)
        return odds + self._bias

    def _scaled(self, values: Array, candidates: Sequence[Features]) -> Array:
        """``values`` has a row for each candidate, and a column for each tree."""
        if self._corrected_by:
            values[:, self._first_correction :] *= matrix(candidates, [self._corrected_by])
        return values

    def attribution(self, candidate: Features) -> list[tuple[str, float]]:
        """What each feature adds to the log-odds of an average candidate, the weightiest first."""
        path = np.concatenate(list(self._descend([candidate])))
        values = self._scaled(self._values[path], [candidate] * len(path))
        steps = np.diff(values, axis=0)
        asked = self._asked[path[:-1]]
        sums = np.bincount(asked.ravel(), steps.ravel(), len(self.features))
        if self._corrected_by:
            average = values[0, self._first_correction :].sum()
            sums[self.features.index(self._corrected_by)] += average
        return sorted(zip(self.features, sums.tolist(), strict=True), key=lambda s: -abs(s[1]))

    def _descend(self, candidates: Sequence[Features]) -> Iterator[Array]:
        """Each candidate's node in each tree, level by level."""
        # `take` on flat arrays is twice as quick as indexing by row and column.
        cells = matrix(candidates, self.features).ravel()
        rows = np.arange(len(candidates))[:, None] * len(self.features)
        nodes = self._roots[None].repeat(len(candidates), axis=0)
        yield nodes
        for _ in range(self._depth):
            is_above = cells.take(rows + self._asked.take(nodes)) > self._thresholds.take(nodes)
            nodes = self._children.take(2 * nodes + is_above)
            yield nodes


def matrix(candidates: Sequence[Features], features: Sequence[str]) -> Array:
    rows = [map(candidate.get, features, repeat(0.0)) for candidate in candidates]
    shape = len(candidates), len(features)
    return np.fromiter(chain.from_iterable(rows), np.float64, prod(shape)).reshape(shape)
