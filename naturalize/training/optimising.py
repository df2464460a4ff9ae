"""Gradient descent, as every network is fitted."""

import io
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from naturalize.files import replace_file, writing
from naturalize.report.progress import track
from naturalize.scoring.store import Array

M = TypeVar("M", bound=nn.Module)

HAS_BFLOAT = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Short floats are three times as fast where the processor has them, and far slower elsewhere."""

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
    start_alone(seed)
    network = build()
    descent = Descent(network, rate, decay)
    for step, batch in enumerate(track(batches, "Fitting", len(batches))):
        descent.step(loss(network, batch), pace_at(step, len(batches), _WARM_UP, 1))
    return network


class Descent:
    """AdamW, and Muon for any ``matrices`` between hidden layers.

    ``memory`` is AdamW's second beta, and ``longest`` bounds the gradient's norm.
    """

    def __init__(
        self,
        network: nn.Module,
        rate: float,
        decay: float,
        memory: float = 0.999,
        matrices: Sequence[Tensor] = (),
        matrix_rate: float = 0,
        longest: float | None = None,
    ) -> None:
        self._network, self._longest = network, longest
        rest = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
        self._optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(rest, rate, (0.9, memory), weight_decay=decay, fused=True)
        ]
        if matrices:
            own_decay = decay * rate / matrix_rate
            self._optimisers.append(torch.optim.Muon(matrices, matrix_rate, own_decay, 0.9))

    def step(self, loss: Tensor, pace: float) -> None:
        self._network.zero_grad()
        torch.autograd.backward(loss)
        if self._longest:
            nn.utils.clip_grad_norm_(self._network.parameters(), self._longest)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
            is_slow = isinstance(optimiser, torch.optim.Muon) and not HAS_BFLOAT
            with _FullFloats() if is_slow else nullcontext():
                optimiser.step()

    def save(self, path: Path, steps: int) -> None:
        states = [part.state_dict() for part in self._parts()]
        torch.save((steps, states), content := io.BytesIO())
        with writing(path):
            replace_file(path, content.getvalue())

    def restore(self, path: Path) -> int:
        """Returns how many steps had been taken: none, if nothing was saved."""
        if not path.exists():
            return 0
        steps, states = torch.load(path)
        for part, state in zip(self._parts(), states, strict=True):
            part.load_state_dict(state)
        return int(steps)

    def _parts(self) -> list[nn.Module | torch.optim.Optimizer]:
        return [self._network, *self._optimisers]


class _FullFloats(TorchFunctionMode):
    """PyTorch's Muon always multiplies short floats, and has no option for it."""

    def __torch_function__(self, call: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return (Tensor.clone if call is Tensor.bfloat16 else call)(*args, **kwargs or {})


class LargeTable:
    """Adagrad, with one sum of squares a row, for a table of which a batch touches little."""

    def __init__(self, table: Tensor, rate: float, first_square: float) -> None:
        self._table, self._rate = table, rate
        self._squares = torch.full((len(table),), first_square)

    def take(self, rows: Array) -> tuple[Tensor, Array]:
        """The vectors of the distinct ``rows``, and the place of each row among those."""
        is_touched = np.bincount(rows) > 0
        self._rows = torch.from_numpy(np.flatnonzero(is_touched))
        self._taken = self._table.index_select(0, self._rows).requires_grad_()
        return self._taken, (np.cumsum(is_touched) - 1)[rows]

    def step(self, pace: float) -> None:
        """For the rows that were last taken."""
        rows, gradient = self._rows, self._taken.grad
        assert gradient is not None
        self._squares[rows] += (
            torch.linalg.vector_norm(gradient, dim=1).square() / gradient.shape[1]
        )
        gradient *= (self._squares[rows].rsqrt() * -(self._rate * pace))[:, None]
        self._table.index_copy_(0, rows, gradient.add_(self._taken.detach()))


def pace_at(step: int, steps: int, warm_up: int, decline: float = 1.5) -> float:
    """The share of the full rate. With a ``decline`` above 1, it stays full for a while."""
    return min((step + 1) / warm_up, 1, decline * (1 - step / steps))


def shuffled_epochs(examples: int, count: int, seed: int | np.random.Generator) -> list[Array]:
    rng = np.random.default_rng(seed)
    return [rng.permutation(examples) for _ in range(count)]


def normal(deviation: float, *shape: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(*shape) * deviation)


def arrays_of(network: nn.Module) -> dict[str, Array]:
    return {name: value.numpy().copy() for name, value in network.state_dict().items()}


def start_alone(seed: int) -> np.random.Generator:
    """Makes a fit repeatable. Sums split among threads round differently on each machine."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)
