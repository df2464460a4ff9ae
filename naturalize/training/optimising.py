"""The one training loop of the small networks: the matcher, the proposer and the reranker."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from naturalize.report.progress import track
from naturalize.scoring.store import Array

M = TypeVar("M", bound=nn.Module)

_BATCH = 256
_WARM_UP = 20
_FEWEST_STEPS = 60


def optimise(
    build: Callable[[], M],
    loss: Callable[[M, Array], Tensor],
    epochs: Sequence[Array],
    decay: float,
    seed: int,
    rate: float = 0.01,
) -> M:
    """Each epoch is an order of the examples. A small corpus gets more epochs."""
    batches = [b for order in epochs for b in np.array_split(order, -(-len(order) // _BATCH))]
    batches *= -(-_FEWEST_STEPS // len(batches))
    threads = torch.get_num_threads()
    # Sums split among threads would round differently from one machine to the next.
    torch.set_num_threads(1)
    try:
        torch.manual_seed(seed)
        network = build()
        optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=decay, fused=True)
        for step, batch in enumerate(track(batches, "Fitting", len(batches))):
            pace = pace_at(step, len(batches), _WARM_UP, 1)
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.zero_grad()
            torch.autograd.backward(loss(network, batch))
            optimiser.step()
    finally:
        torch.set_num_threads(threads)
    return network


def pace_at(step: int, steps: int, warm_up: int, decline: float = 1.5) -> float:
    """The share of the full rate. With a ``decline`` above 1, it stays full for a while."""
    return min((step + 1) / warm_up, 1, decline * (1 - step / steps))


def shuffled_epochs(examples: int, count: int, seed: int | np.random.Generator) -> list[Array]:
    rng = np.random.default_rng(seed)
    return [rng.permutation(examples) for _ in range(count)]


def arrays_of(network: nn.Module) -> dict[str, Array]:
    return {name: value.numpy().copy() for name, value in network.state_dict().items()}


def start_alone(seed: int) -> np.random.Generator:
    """Makes a long fit repeatable: one thread, and everything drawn from ``seed``."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def step_rows(table: Tensor, rows: Tensor, taken: Tensor, squares: Tensor, rate: float) -> None:
    """A step of Adagrad, with one sum of ``squares`` a row, for those ``taken`` from a table."""
    gradient = taken.grad
    assert gradient is not None
    squares[rows] += torch.linalg.vector_norm(gradient, dim=1).square() / gradient.shape[1]
    gradient *= (squares[rows].rsqrt() * -rate)[:, None]
    table.index_copy_(0, rows, gradient.add_(taken.detach()))
