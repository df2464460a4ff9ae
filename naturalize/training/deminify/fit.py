"""Fit the reranker to the likelihood of each true name, or of its absence from the shortlist."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalize.scoring.activations import NEVER
from naturalize.scoring.store import Array
from naturalize.training.counts import evenly
from naturalize.training.deminify.examples import SolvedBatch
from naturalize.training.optimising import arrays_of, optimise, shuffled_epochs

NETWORKS = 4

_EPOCHS = 2
_RATE = 0.003
_DECAY = 0.1
_FIRST, _SECOND = 64, 32


class RerankerNetwork(nn.Module):
    """``scoring.names.reranker`` computes the same in numpy."""

    def __init__(self, terms: int) -> None:
        super().__init__()
        self.first, self.direct = nn.Linear(terms, _FIRST), nn.Linear(terms, 1)
        self.second, self.others = nn.Linear(_FIRST, _SECOND), nn.Linear(_FIRST, _SECOND)
        self.output = nn.Linear(_SECOND, 1)

    def forward(self, terms: Tensor) -> Tensor:
        first = self.first(terms).relu()
        second = (self.second(first) + self.others(first.mean(1, keepdim=True))).relu()
        scores: Tensor = (self.output(second) + self.direct(terms))[:, :, 0]
        return scores


def fit(batches: Sequence[SolvedBatch], seed: int) -> dict[str, Array]:
    _, *tables = zip(*(batch.shortlists for batch in batches), strict=True)
    terms, is_free = (torch.from_numpy(np.concatenate(table)) for table in tables)
    answers = torch.from_numpy(np.concatenate([batch.answers for batch in batches]))
    sample = terms[evenly(len(terms), 10_000)].flatten(0, 1).float().numpy()
    centres, spreads = sample.mean(0), sample.std(0) + 0.01

    def loss(network: RerankerNetwork, batch: Array) -> Tensor:
        scaled = (terms[batch] - torch.from_numpy(centres)) / torch.from_numpy(spreads)
        scores = network(scaled).masked_fill(~is_free[batch], NEVER)
        # The last column stands for all the names that are not listed.
        return functional.cross_entropy(functional.pad(scores, (0, 1)), answers[batch])

    networks = nn.ModuleList()
    for own in range(seed * NETWORKS, (seed + 1) * NETWORKS):
        epochs = shuffled_epochs(len(answers), _EPOCHS, own)
        networks.append(
            optimise(lambda: RerankerNetwork(len(centres)), loss, epochs, _DECAY, own, _RATE)
        )
    return arrays_of(networks) | {"centres": centres, "spreads": spreads}
