"""Sums over rows that are stored one group after another."""

import numpy as np

from naturalize.scoring.store import Array


def sum_groups(rows: Array, counts: Array) -> Array:
    """A row for each of ``counts``, which is zero for an empty group."""
    sums = np.zeros((len(counts), rows.shape[1]), np.float32)
    sums[counts > 0] = np.add.reduceat(rows, (np.cumsum(counts) - counts)[counts > 0])
    return sums
