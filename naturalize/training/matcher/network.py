"""The matcher in PyTorch, built from parts so that each can also be trained alone as a baseline."""

from collections.abc import Collection
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch import from_numpy as tensor

from naturalize.scoring.matcher.encoding import MatcherVocabulary
from naturalize.scoring.matcher.inputs import (
    COVERAGE_WIDTH,
    PROBE_WIDTH,
    Bag,
    Batch,
    Patches,
    Touches,
)
from naturalize.scoring.matcher.network import FILTERS
from naturalize.scoring.store import Array, shrink
from naturalize.training.optimising import arrays_of, normal

Part = Literal["patches", "overlap", "bilinear"]
SHIPPED: tuple[Part, ...] = ("patches", "overlap", "bilinear")

WIDTH = 64
_RANK = 3
_PROBE_UNITS = 16
_COMMITTEE = 48
_LARGE = ("phrase_factors", "body_factors", "phrase_vectors", "body_vectors", "probe_words")


class MatcherNetwork(nn.Module):
    def __init__(
        self, vocabulary: MatcherVocabulary, patches: Patches, parts: Collection[Part]
    ) -> None:
        super().__init__()
        self.vocabulary, self.patches, self.parts = vocabulary, patches, parts
        votes = 0
        if "patches" in parts:
            first, second = patches.edges.shape
            self.phrase_factors = _factors(patches.phrase)
            self.body_factors = _factors(patches.body)
            self.first_bias = normal(0, first, FILTERS)
            self.links = normal(0.5, first, patches.parents.shape[1] * FILTERS * FILTERS)
            self.second_bias = normal(0, second, FILTERS)
            votes += second * FILTERS
        if "overlap" in parts:
            self.probe = nn.Linear(PROBE_WIDTH, _PROBE_UNITS, bias=False)
            self.probe_words = normal(0, len(vocabulary.phrase), _PROBE_UNITS)
            votes += _PROBE_UNITS + COVERAGE_WIDTH
        if "bilinear" in parts:
            self.phrase_vectors = normal(0.03, len(vocabulary.phrase), WIDTH)
            self.body_vectors = normal(0.03, len(vocabulary.body), WIDTH)
            votes += 1
        self.committee = nn.Linear(votes, _COMMITTEE)
        self.output = nn.Linear(_COMMITTEE, 1, bias=False)
        if "bilinear" in parts:
            # The product starts as a vote in favour, or its vectors are slow to learn.
            with torch.no_grad():
                self.committee.weight[:, -1] = self.output.weight[0].sign() * 0.5

    def forward(self, batch: Batch) -> Tensor:
        votes = []
        if "patches" in self.parts:
            votes.append(self._patch_layers(batch))
        if "overlap" in self.parts:
            votes.append(self._overlap(batch))
        if "bilinear" in self.parts:
            phrases = embed(self.phrase_vectors, batch.phrase)
            bodies = embed(self.body_vectors, batch.body)
            votes.append(product(phrases, bodies, batch)[:, None])
        scores: Tensor = self.output(_activate(self.committee(torch.cat(votes, dim=1))))[:, 0]
        return scores

    def arrays(self) -> dict[str, Array]:
        """What ``scoring.matcher.network`` reads."""
        arrays = arrays_of(self)
        for name in _LARGE:
            shrink(arrays, name)
        return arrays | self.vocabulary.arrays() | self.patches.arrays()

    def _patch_layers(self, batch: Batch) -> Tensor:
        gates = batch.gates(self.patches)
        phrase = _rows(_project(self.phrase_factors, gates.phrase), gates.phrase_cells)
        body = _rows(_project(self.body_factors, gates.body), gates.body_cells)
        products = (phrase * body).view(-1, FILTERS, _RANK).sum(dim=2)
        first = _activate(products + _rows(self.first_bias, gates.patches))

        width, fan_out = gates.second.shape[1], self.patches.parents.shape[1]
        links = _rows(self.links, gates.patches).view(-1, fan_out, FILTERS, FILTERS)
        votes = (links * first[:, None, None, :]).sum(dim=3).view(-1, FILTERS)
        summed = _sum_into(batch.size * width, gates.targets, votes)
        second = _activate(summed.view(batch.size, width, FILTERS) + self.second_bias)
        return (second * tensor(gates.second)[:, :, None]).view(batch.size, width * FILTERS)

    def _overlap(self, batch: Batch) -> Tensor:
        overlap = batch.overlap(self.vocabulary.rarity)
        hidden = self.probe(tensor(overlap.features)) + _rows(self.probe_words, overlap.words)
        weighted = hidden.relu() * tensor(overlap.weights)[:, None]
        pooled = _sum_into(batch.size, overlap.pairs, weighted)
        return torch.cat([pooled, tensor(overlap.coverage)], dim=1)


def embed(vectors: Tensor, bag: Bag) -> Tensor:
    weighted = _rows(vectors, bag.tokens) * tensor(bag.weights)[:, None]
    return _sum_into(bag.count, bag.owners, weighted)


def product(phrases: Tensor, bodies: Tensor, batch: Batch) -> Tensor:
    """The inner product of each pair's two vectors."""
    return (_rows(phrases, batch.phrase_of) * _rows(bodies, batch.body_of)).sum(dim=1)


def _factors(table: Array) -> nn.Parameter:
    """The columns of A or of B that a word has in each of its patches."""
    used = tensor(table.ravel() >= 0)[:, None]
    return nn.Parameter(torch.randn(table.size, FILTERS * _RANK) * 0.1 * used)


def _project(factors: Tensor, touches: Touches) -> Tensor:
    return _sum_into(touches.count, touches.cells, _rows(factors, touches.slots))


def _rows(matrix: Tensor, rows: Array) -> Tensor:
    return matrix.index_select(0, tensor(np.ascontiguousarray(rows)))


def _sum_into(count: int, targets: Array, rows: Tensor) -> Tensor:
    # Several times faster than `index_add` on narrow rows.
    places = tensor(np.ascontiguousarray(targets))[:, None].expand_as(rows)
    return torch.zeros(count, rows.shape[1]).scatter_add(0, places, rows)


def _activate(inputs: Tensor) -> Tensor:
    linear = inputs.shape[-1] // FILTERS
    return torch.cat([inputs[..., :linear], inputs[..., linear:].sigmoid()], dim=-1)
