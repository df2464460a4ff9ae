"""Fit the reranker to the likelihood of each true name, or of its absence from the shortlist."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import Array, shrink
from naturalize.training.counts import evenly
from naturalize.training.deminify.examples import SolvedBatch
from naturalize.training.optimising import arrays_of, optimise, shuffled_epochs

NETWORKS = 4

_EPOCHS = 3
_RATE = 0.003
_DECAY = 0.1
_DROPOUT = 0.6
_RANK, _FIRST, _SECOND = 16, 64, 32


class RerankerNetwork(nn.Module):
    """``scoring.names.reranker`` computes the same in numpy."""

    def __init__(self, terms: int, context: int, width: int) -> None:
        super().__init__()
        self.context, self.name = nn.Linear(context, _RANK), nn.Linear(width, _RANK)
        self.first, self.direct = nn.Linear(terms + _RANK, _FIRST), nn.Linear(terms + _RANK, 1)
        self.second, self.others = nn.Linear(_FIRST, _SECOND), nn.Linear(_FIRST, _SECOND)
        self.output = nn.Linear(_SECOND, 1)

    def forward(self, terms: Tensor, contexts: Tensor, vectors: Tensor) -> Tensor:
        context = self.context(functional.dropout(contexts, _DROPOUT, self.training))[:, None]
        inputs = torch.cat([terms, context * self.name(vectors)], 2)
        first = self.first(inputs).relu()
        second = (self.second(first) + self.others(first.mean(1, keepdim=True))).relu()
        scores: Tensor = (self.output(second) + self.direct(inputs))[:, :, 0]
        return scores


def fit(batches: Sequence[SolvedBatch], vocabulary: NameVocabulary, seed: int) -> dict[str, Array]:
    names, *tables = zip(*(batch.shortlists for batch in batches), strict=True)
    terms, contexts, is_free = (torch.from_numpy(np.concatenate(table)) for table in tables)
    answers = torch.from_numpy(np.concatenate([batch.answers for batch in batches]))
    numbers: dict[str, int] = {}
    listed = [[numbers.setdefault(n, len(numbers)) for n in row] for own in names for row in own]
    candidates, vectors = torch.tensor(listed), torch.from_numpy(vocabulary.embed(list(numbers)))
    sample = terms[evenly(len(terms), 10_000)].flatten(0, 1).float().numpy()
    centres, spreads = sample.mean(0), sample.std(0) + 0.01

    def loss(network: RerankerNetwork, batch: Array) -> Tensor:
        scaled = (terms[batch] - torch.from_numpy(centres)) / torch.from_numpy(spreads)
        own = functional.embedding(candidates[batch], vectors)
        scores = network(scaled, contexts[batch].float(), own).masked_fill(~is_free[batch], -1e4)
        # The last column stands for all the names that are not listed.
        return functional.cross_entropy(functional.pad(scores, (0, 1)), answers[batch])

    sizes = terms.shape[2], contexts.shape[1], vectors.shape[1]
    networks = []
    for own in range(seed * NETWORKS, (seed + 1) * NETWORKS):
        epochs = shuffled_epochs(len(answers), _EPOCHS, own)
        networks.append(optimise(lambda: RerankerNetwork(*sizes), loss, epochs, _DECAY, own, _RATE))
    return exported(networks) | {"centres": centres, "spreads": spreads}


def exported(networks: Sequence[RerankerNetwork]) -> dict[str, Array]:
    arrays = arrays_of(nn.ModuleList(networks))
    for name in [name for name in arrays if name.endswith(".weight")]:
        shrink(arrays, name)
    return arrays
