"""The one training loop of the matcher, its baselines and the proposer."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from naturalize.report.progress import track
from naturalize.scoring.store import Array

M = TypeVar("M", bound=nn.Module)

_BATCH = 256
_RATE = 0.01
_WARM_UP = 20
_FEWEST_STEPS = 60


def optimise(
    build: Callable[[], M],
    loss: Callable[[M, Array], Tensor],
    epochs: Sequence[Array],
    decay: float,
    seed: int,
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
        optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=decay, fused=True)
        for step, batch in enumerate(track(batches, "matcher", len(batches))):
            pace = min((step + 1) / _WARM_UP, 1 - step / len(batches))
            optimiser.param_groups[0]["lr"] = _RATE * pace
            optimiser.zero_grad()
            torch.autograd.backward(loss(network, batch))
            optimiser.step()
    finally:
        torch.set_num_threads(threads)
    return network
