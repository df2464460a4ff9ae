"""Rows of unequal length, in two flat arrays."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from naturalize.scoring.store import Array


@dataclass(frozen=True)
class Rows:
    """Row ``i`` is ``values[starts[i] : starts[i + 1]]``."""

    values: Array
    starts: Array

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]], width: int = 1) -> "Rows":
        values, starts = array("q"), [0]
        for row in rows:
            values.extend(row)
            starts.append(len(values) // width)
        flat = np.array(values, np.int64)
        return cls(flat.reshape(-1, width) if width > 1 else flat, np.array(starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: Array) -> tuple[Array, Array]:
        """The values of ``rows``, and for each value its row's place in ``rows``."""
        first = self.starts[rows]
        sizes = self.starts[rows + 1] - first
        owners = np.repeat(np.arange(len(rows)), sizes)
        shifts = first - (np.cumsum(sizes) - sizes)
        return self.values[np.arange(len(owners)) + shifts[owners]], owners
