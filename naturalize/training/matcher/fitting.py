"""Margin training on triples: one text, the text that belongs to it, and another method's."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from naturalize.scoring.store import Array
from naturalize.training.matcher.data import EncodedPairs
from naturalize.training.optimising import M, optimise

_EPOCHS = 3
# A batch is made of runs from one file each, which puts both kinds of wrong phrase within it.
_RUN = 8
_RANDOM, _SAME_FILE = 4, 2
_MARGIN = 1.0
# Weak decay lets the network learn the training projects by heart.
_DECAY = 1.0
# Triples that share the phrase make scores comparable from one body to the next.
_WRONG_BODY_WEIGHT = 0.3


def fit(build: Callable[[], M], data: EncodedPairs, seed: int, decay: float = _DECAY) -> M:
    pairs, rng = data.pairs, np.random.default_rng(seed)

    def loss(network: M, right: Array) -> Tensor:
        at_random = draw_like(pairs.is_summary[right], _RANDOM, rng)
        others = np.hstack([at_random, draw_like(pairs.groups[right], _SAME_FILE, rng)])
        phrases = np.hstack([right[:, None], right[others]])
        scores = network(data.batch(phrases))
        own, wrong = scores.view(phrases.shape).split([1, others.shape[1]], dim=1)
        hinges = (_MARGIN + wrong - own).relu()
        hinges = hinges + _WRONG_BODY_WEIGHT * (_MARGIN + wrong - own[others, 0]).relu()
        differs = pairs.wordings[right[others]] != pairs.wordings[right, None]
        return torch.mean(hinges * torch.from_numpy(differs))

    return optimise(build, loss, [_order(pairs.groups, rng) for _ in range(_EPOCHS)], decay, seed)


def draw_like(classes: Array, count: int, rng: np.random.Generator) -> Array:
    """For each place, ``count`` other places of its class; itself, if it is alone there."""
    order = np.argsort(classes, kind="stable")
    first = np.searchsorted(classes[order], classes)[:, None]
    sizes = np.searchsorted(classes[order], classes, "right")[:, None] - first
    steps = rng.integers(1, np.maximum(sizes, 2), (len(classes), count))
    drawn: Array = order[first + (np.argsort(order)[:, None] - first + steps) % sizes]
    return drawn


def _order(groups: Array, rng: np.random.Generator) -> Array:
    shuffled = np.lexsort((rng.random(len(groups)), groups))
    place_in_group = np.arange(len(groups)) - np.searchsorted(groups, groups)
    runs = np.cumsum(place_in_group % _RUN == 0) - 1
    order: Array = shuffled[np.argsort(rng.permutation(runs[-1] + 1)[runs], kind="stable")]
    return order
