"""Matrices with a row for each variable."""

from collections.abc import Sequence

import numpy as np

from naturalize.scoring.store import Array


def table_of(weights: Sequence[dict[str, float]], names: Sequence[str]) -> Array:
    """With a column for each of ``names``, which may repeat."""
    columns = {name: column for column, name in enumerate(dict.fromkeys(names))}
    table = np.zeros((len(weights), len(columns)), np.float32)
    for row, own in zip(table, weights, strict=True):
        for name in own.keys() & columns.keys():
            row[columns[name]] = own[name]
    return table[:, list(map(columns.__getitem__, names))]
