"""How the corpus uses callees and members: the index's tables, summed over projects.

A row is found by the hash of its table and key, so that loading builds no dictionary.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np

from naturalize.scoring.hashes import places_of
from naturalize.scoring.store import Array, ModelStore, Strings, Weights, pack_strings
from naturalize.syntax.filetypes import Language
from naturalize.text.checksum import checksum

KIND = "uses"
EXTRACTOR = 3
MOST_VALUES = 255
"""Of one row, whose length is stored in a byte."""

Row = Mapping[str, float]

_STEPS = 16
"""Counts are kept as logarithms, with so many steps to a doubling."""


class UseCounts:
    def __init__(self, weights: Weights) -> None:
        self._arrays = weights.arrays
        self._hashes = weights.arrays["hashes"].data
        self._ends = np.cumsum(weights.arrays["lengths"], dtype=np.int64).data
        self._value = cache(Strings(weights.arrays["text"]).at)
        self._rows: dict[tuple[str, str], Row] = {}

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "UseCounts":
        return cls(store.read(language, KIND, EXTRACTOR))

    def row(self, table: str, key: str) -> Row:
        """Empty for what few projects have."""
        if (row := self._rows.get((table, key))) is None:
            row = self._rows[table, key] = self._read(_joined(table, key))
        return row

    def _read(self, key: str) -> Row:
        if (place := next(places_of(key, self._hashes), None)) is None:
            return {}
        span = slice(self._ends[place - 1] if place else 0, self._ends[place])
        values, counts = (self._arrays[name][span].tolist() for name in ("values", "counts"))
        return {self._value(v): 2 ** (n / _STEPS) for v, n in zip(values, counts, strict=True)}


def pack(rows: Mapping[tuple[str, str], Row]) -> dict[str, Array]:
    """``rows`` are by table and key. Each has at most ``MOST_VALUES``, counted at least once."""
    hashed = dict(sorted({checksum(_joined(*key)): row for key, row in rows.items()}.items()))
    texts = sorted({value for row in hashed.values() for value in row})
    numbers = {text: number for number, text in enumerate(texts)}
    counts = np.array([count for row in hashed.values() for count in row.values()])
    return {
        "hashes": np.array(list(hashed), np.uint32),
        "lengths": np.array([len(row) for row in hashed.values()], np.uint8),
        "values": np.array([numbers[value] for row in hashed.values() for value in row], np.uint16),
        "counts": np.rint(np.log2(counts) * _STEPS).clip(0, 255).astype(np.uint8),
        "text": pack_strings(texts),
    }


def _joined(table: str, key: str) -> str:
    return f"{table}\n{key}"
