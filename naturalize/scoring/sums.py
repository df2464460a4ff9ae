"""Sums over groups of rows."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from naturalize.scoring.store import Array, unpack_coarse


def sum_into(count: int, targets: Array, rows: Array) -> Array:
    """``count`` rows, each the sum of those that have it for a target."""
    width = rows.shape[1]
    places = (targets[:, None] * width + np.arange(width)).ravel()
    sums = np.bincount(places, rows.ravel(), count * width)
    return sums.reshape(count, width).astype(rows.dtype)


def sum_features(arrays: Mapping[str, Array], table: str, rows: Array, starts: Array) -> Array:
    """Of a table in four bits, each group's known rows, summed and divided by their count's root.

    Row 0 stands for an unknown feature. No group is empty, and the last start is the end.
    """
    vectors = unpack_coarse(arrays[table].take(rows, axis=0))
    scales = arrays[f"{table}.scales"].take(rows) * (rows > 0)
    sums = np.array([scales[a:b].dot(vectors[a:b]) for a, b in pairwise(starts.tolist())])
    sums = sums.reshape(-1, vectors.shape[1])
    sums /= np.sqrt(np.maximum(np.add.reduceat(rows > 0, starts[:-1]), 1))[:, None]
    return sums
