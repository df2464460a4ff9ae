"""The transformer in PyTorch. ``scoring.transformer.network`` computes the same in numpy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch import from_numpy as tensor
from torch.nn import functional

from naturalize.scoring.activations import NEVER
from naturalize.scoring.transformer.texts import FORMS, OFFERS, WAYS, Vocabulary
from naturalize.scoring.transformer.window import (
    BLOCK,
    DISTANCES,
    HEAD,
    LOOKS,
    NAMING_SCALE,
    NEARNESS,
    SHIFTS,
    Window,
)
from naturalize.training.optimising import normal

_WORD_WIDTH = 64


class Scores(NamedTuple):
    """As in ``scoring.transformer.network``. All but ``known`` are by window."""

    known: list[Tensor]
    leaves: list[Tensor]
    ways_by_variable: Sequence[Tensor]
    ways_by_leaf: Sequence[Tensor]


def _linear(inputs: int, outputs: int, is_silent: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    if is_silent:
        nn.init.zeros_(layer.weight)
    return layer


def _normed(states: Tensor) -> Tensor:
    return functional.layer_norm(states, states.shape[-1:])


class _Feed(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.inner, self.outer = _linear(width, hidden), _linear(hidden, width, True)

    def forward(self, states: Tensor) -> Tensor:
        fed: Tensor = states + self.outer(self.inner(_normed(states)).relu_())
        return fed


class _Layer(nn.Module):
    """Each leaf hears its block, and the mean of its group wherever that stands."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = heads = width // HEAD
        self.asking, self.heard = _linear(width, 3 * width), _linear(width, width, True)
        self.grouped, self.feed = _linear(width, width, True), _Feed(width, 2 * width)
        # Heads start in pairs that look left and right, each pair further than the last.
        steps, head = torch.arange(1 - BLOCK, BLOCK), torch.arange(heads)[:, None]
        is_behind = steps * (head % 2 * 2 - 1) < 1
        self.distances = nn.Parameter(-steps.abs() * 4.0 ** -(head // 2) - 3.0 * is_behind)

    def forward(
        self, states: Tensor, groups: Tensor, sizes: Tensor, mask: Tensor, shift: int
    ) -> Tensor:
        normed = _normed(states)
        sums = normed.new_zeros(len(sizes), normed.shape[1]).index_add_(0, groups, normed)
        asked = self.asking(normed.roll(shift, 0) if shift else normed)
        queries, keys, values = (
            asked.view(-1, BLOCK, 3, self.heads, HEAD).permute(2, 0, 3, 1, 4).flatten(1, 2)
        )
        bias = self.distances[:, tensor(DISTANCES)].to(mask.dtype)
        # PyTorch's own attention takes several times as long on a CPU, for blocks this small.
        scores = torch.baddbmm((mask + bias).flatten(0, 1), queries, keys.mT, alpha=HEAD**-0.5)
        heard = (scores.softmax(2) @ values).view(-1, self.heads, BLOCK, HEAD).transpose(1, 2)
        heard = self.heard(heard.reshape(states.shape))
        grouped = self.grouped(sums / sizes).index_select(0, groups)
        fed: Tensor = self.feed(states + (heard.roll(-shift, 0) if shift else heard) + grouped)
        return fed


class TransformerNetwork(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, depth: int) -> None:
        super().__init__()
        self.spelled = tensor(vocabulary.spelled_names())
        names, words = len(vocabulary.names), len(vocabulary.words)
        self.labels = normal(0.1, len(vocabulary.labels), _WORD_WIDTH)
        self.words, self.names = normal(0.3, words, _WORD_WIDTH), normal(0.1, names, _WORD_WIDTH)
        self.shapes = normal(0.3, FORMS + len(vocabulary.shapes), width)
        self.entry = _linear(3 * _WORD_WIDTH, width)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(depth))
        self.pooled = _linear(2 * width, width)
        self.looking = _linear(width, LOOKS * (HEAD + NEARNESS))
        self.shown = _linear(width, (2 * LOOKS + len(OFFERS)) * HEAD + WAYS)
        self.seen = _linear(LOOKS * HEAD, width, True)
        self.feeds = nn.Sequential(_Feed(width, 4 * width), _Feed(width, 4 * width))
        self.copying = _linear(width, len(OFFERS) * (HEAD + NEARNESS) + WAYS)
        self.naming = _linear(width, 5 * _WORD_WIDTH)
        self.name_bias, self.word_bias = normal(0, 1, names), normal(0, 2, words)

    def forward(self, windows: Sequence[Window]) -> Scores:
        """The windows are of one length."""
        states = torch.unflatten(self.read(windows), 0, (len(windows), -1))
        counts = [len(window.declared) for window in windows]
        nearness = [tensor(window.nearness).to(states.dtype) for window in windows]
        sizes = [LOOKS * HEAD, LOOKS * HEAD, len(OFFERS) * HEAD, WAYS]
        keys, values, sources, ways = (t.unbind() for t in self.shown(states).split(sizes, 2))
        pooled = [
            torch.cat([tensor(window.shares) @ own, own[tensor(window.declared)]], 1)
            for window, own in zip(windows, states.unbind(), strict=True)
        ]
        variables = self.pooled(torch.cat(pooled)).float()
        queries = self.looking(_normed(variables)).split(counts)
        seen = [
            (scores.softmax(2) @ own.view(-1, LOOKS, HEAD).transpose(0, 1)).transpose(0, 1)
            for scores, own in zip(
                map(_attention, windows, nearness, queries, keys), values, strict=True
            )
        ]
        variables = _normed(self.feeds(variables + self.seen(torch.cat(seen).flatten(1))))
        copying = self.copying(variables)
        name, last, first = (NAMING_SCALE * self.naming(variables)).tensor_split(
            [3 * _WORD_WIDTH, 4 * _WORD_WIDTH], 1
        )
        names = torch.cat(
            [self.names, functional.embedding(self.spelled, self.words).flatten(1)], 1
        )
        return Scores(
            [
                functional.linear(name, names, self.name_bias[0]),
                functional.linear(last, self.words, self.word_bias[0]),
                functional.linear(first, self.words, self.word_bias[1]),
            ],
            list(map(_attention, windows, nearness, copying[:, :-WAYS].split(counts), sources)),
            copying[:, -WAYS:].split(counts),
            ways,
        )

    def read(self, windows: Sequence[Window]) -> Tensor:
        """The states of all their leaves."""
        inputs = tensor(np.concatenate([window.inputs for window in windows]))
        shapes = tensor(np.concatenate([window.shapes for window in windows]))
        last, first, before = functional.embedding(inputs[:, 1:4], self.words).unbind(1)
        label = functional.embedding(inputs[:, 0], self.labels)
        states = self.entry(torch.cat([last, first + before, label], 1))
        placed = torch.cat([inputs[:, 4:], FORMS + shapes], 1)
        states = states + functional.embedding_bag(placed, self.shapes, mode="sum").to(states.dtype)
        numbered = [(w.groups + (n << 16), w.files * 64 + n) for n, w in enumerate(windows)]
        keys, files = (tensor(np.concatenate(column)) for column in zip(*numbered, strict=True))
        _, groups, sizes = torch.unique(keys, return_inverse=True, return_counts=True)
        masks = []
        for shift in SHIFTS:
            blocks = files.roll(shift).view(-1, 1, BLOCK, 1)
            masks.append((((blocks != blocks.mT) * NEVER).to(states.dtype), shift))
        for number, layer in enumerate(self.layers):
            states = layer(states, groups, sizes[:, None].to(states.dtype), *masks[number % 2])
        return _normed(states)


def _attention(window: Window, nearness: Tensor, queries: Tensor, keys: Tensor) -> Tensor:
    """For each head and variable, the scores of the leaves: by what they are, and how near."""
    queries, weights = torch.unflatten(queries, 1, (-1, HEAD + NEARNESS)).tensor_split([HEAD], 2)
    near = (weights @ nearness + tensor(window.foreign)[:, None].to(keys.dtype)).transpose(0, 1)
    keys = torch.unflatten(keys, 1, (-1, HEAD)).permute(1, 2, 0)
    return torch.baddbmm(near, queries.transpose(0, 1), keys, alpha=HEAD**-0.5)
