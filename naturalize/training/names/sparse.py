"""Sums and dot products of a table's rows that never copy the rows, forwards or backwards.

Written with indexing, the same steps take most of the training time.
"""

import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from naturalize.scoring.store import Array


def bags(
    table: Tensor, rows: Array, owners: Array, size: int, weights: Array | None = None
) -> Tensor:
    """For each of ``size`` owners, the sum of its rows. ``owners`` is sorted."""
    scales = None if weights is None else torch.from_numpy(weights)
    summed: Tensor = _Bags.apply(table, rows, owners, size, scales)  # type: ignore[no-untyped-call]
    return summed


def dots(table: Tensor, rows: Array, queries: Tensor, owners: Array) -> Tensor:
    """Each ``table[row] @ queries[owner]``. ``owners`` is sorted."""
    products: Tensor = _Dots.apply(table, rows, queries, owners)  # type: ignore[no-untyped-call]
    return products


def _starts(owners: Array, size: int) -> Tensor:
    return torch.from_numpy(np.append(0, np.cumsum(np.bincount(owners, minlength=size))))


def _sum(table: Tensor, rows: Array, owners: Array, size: int, weights: Tensor | None) -> Tensor:
    return functional.embedding_bag(
        torch.from_numpy(rows.astype(np.int64, copy=False)),
        table.detach().contiguous(),
        _starts(owners, size),
        mode="sum",
        per_sample_weights=weights,
        include_last_offset=True,
    )


def _spread(
    values: Tensor, rows: Array, owners: Array, size: int, weights: Tensor | None
) -> Tensor:
    """The transpose of :func:`_sum`. Numpy sorts 16-bit numbers in linear time."""
    order = np.argsort(rows.astype(np.min_scalar_type(size)), kind="stable")
    ordered = None if weights is None else torch.from_numpy(weights.numpy()[order])
    return _sum(values, owners[order], rows, size, ordered)


class _Bags(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, table: Tensor, rows: Array, owners: Array, size: int, weights: Tensor | None
    ) -> Tensor:
        ctx.entries = rows, owners, len(table), weights
        return _sum(table, rows, owners, size, weights)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None, None]:
        return _spread(gradients[0], *ctx.entries), None, None, None, None


class _Dots(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, rows: Array, queries: Tensor, owners: Array) -> Tensor:
        ctx.save_for_backward(table, queries)
        ctx.entries = rows, owners
        # PyTorch refuses more entries than cells, which repeats can reach with a tiny vocabulary.
        if (missing := len(rows) // len(queries) + 1 - len(table)) > 0:
            table = functional.pad(table, (0, 0, 0, missing))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sparse")
            wanted = torch.sparse_csr_tensor(
                _starts(owners, len(queries)),
                torch.from_numpy(rows.astype(np.int64, copy=False)),
                torch.zeros(len(rows)),
                (len(queries), len(table)),
            )
        products: Tensor = torch.sparse.sampled_addmm(wanted, queries, table.T, beta=0).values()
        return products.clone()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, Tensor, None]:
        (table, queries), (rows, owners) = ctx.saved_tensors, ctx.entries
        weights = gradients[0].contiguous()
        of_table = _spread(queries, rows, owners, len(table), weights)
        return of_table, None, _sum(table, rows, owners, len(queries), weights), None
