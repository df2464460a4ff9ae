"""Fit the CRF through its own inference.

Most slots have no annotation, so the loss is that of the marginals of the slots that have one.
``scoring.types.model`` computes the same marginals in numpy.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalize.languages.javascript.types.labels import LABELS
from naturalize.report.progress import track
from naturalize.scoring.hashes import rows_of
from naturalize.scoring.store import Array, quantise_coarsely
from naturalize.scoring.types.encoding import FREE, ROUNDS, Encoded
from naturalize.scoring.types.model import CERTAIN
from naturalize.semantic.slots import KINDS, RELATIONS
from naturalize.training.counts import FeatureVotes
from naturalize.training.names.sparse import bags
from naturalize.training.optimising import (
    Descent,
    LargeTable,
    arrays_of,
    pace_at,
    shuffled_epochs,
    start_alone,
)
from naturalize.training.types.examples import AnnotatedFile

_tensor = torch.from_numpy


@dataclass(frozen=True)
class TypeRecipe:
    """A label's weight is its project's count of labels to the power ``-evenness``."""

    features: int = 95_000
    width: int = 32
    hidden: int = 96
    epochs: int = 4
    files_a_step: int = 16
    fewest_steps: int = 120
    dropout: float = 0.3
    rate: float = 6e-3
    feature_rate: float = 0.1
    evenness: float = 0.3
    typescript: float = 0.6
    unasked: float = 0.4


class TypeNetwork(nn.Module):
    def __init__(self, rows: int, recipe: TypeRecipe) -> None:
        super().__init__()
        size = len(LABELS)
        # Updated row by row in `fit`: a batch touches a small part of it.
        self.features = torch.randn(rows, recipe.width) * 0.02
        self.inner = nn.Linear(recipe.width, recipe.hidden)
        self.outer = nn.Linear(recipe.width + recipe.hidden, size)
        self.agreement = nn.Parameter(torch.full((len(RELATIONS), len(KINDS) ** 2, 1, 1), 0.3))
        self.shared = nn.Parameter(torch.zeros(len(RELATIONS), 1, size, size))

    def pairwise(self) -> Tensor:
        return (4 * self.agreement * torch.eye(len(LABELS)) + self.shared).flatten(0, 1)

    def forward(self, sums: Tensor, graph: Encoded) -> Tensor:
        given = _tensor(graph.given).long()
        is_free = (given == FREE)[:, None]
        scores = self.outer(torch.cat([sums, torch.relu(self.inner(sums))], dim=1))
        clamped = CERTAIN * functional.one_hot(given.clamp(min=0), len(LABELS))
        unary = totals = torch.where(is_free, scores, clamped)
        first, second, relation = _tensor(graph.edges).long().T
        senders, receivers = torch.cat([first, second]), torch.cat([second, first])
        tables = self.pairwise().exp()
        both = torch.cat([tables, tables.transpose(1, 2)])
        tables = both.index_select(0, torch.cat([relation, relation + len(tables)]))
        messages, listens = torch.zeros(len(senders), len(LABELS)), is_free[receivers]
        for _ in range(ROUNDS):
            beliefs = (totals.index_select(0, senders) - messages.roll(len(first), 0)).softmax(1)
            messages = (beliefs[:, :, None] * tables).sum(1).log() * listens
            totals = unary.index_add(0, receivers, messages)
        return totals

    @torch.no_grad()
    def export(self) -> dict[str, Array]:
        arrays = {name: array for name, array in arrays_of(self).items() if "." in name}
        arrays["features"], scales = quantise_coarsely(self.features.numpy())
        arrays["features.scales"] = scales.astype(np.float16)
        return arrays | {"pairwise": self.pairwise().numpy()}


def fit(
    projects: Sequence[Sequence[AnnotatedFile]], recipe: TypeRecipe, seed: int
) -> dict[str, Array]:
    random = start_alone(seed)
    hashes = _vocabulary(projects, recipe.features)
    files = [file for examples in projects for file in _prepared(examples, hashes, recipe)]
    network = TypeNetwork(len(hashes) + 1, recipe)
    descent = Descent(network, recipe.rate, 0.01, 0.99)
    table = LargeTable(network.features, recipe.feature_rate, 1e-6)
    size = min(recipe.files_a_step, len(files))
    steps = max(recipe.fewest_steps, recipe.epochs * len(files) // size)
    passes = steps * size // len(files) + 1
    order = np.concatenate(shuffled_epochs(len(files), passes, random))
    scale = size * float(np.mean([weights.sum() for _, _, weights in files]))
    for step in track(range(steps), "Fitting types", steps):
        pace = pace_at(step, steps, warm_up=20)
        graph, gold, weights = _joined([files[n] for n in order[step * size : (step + 1) * size]])
        kept = random.random(len(graph.features)) >= recipe.dropout
        vectors, places = table.take(graph.features[kept])
        counts = np.maximum(np.bincount(graph.owners, minlength=len(gold)), 1).astype(np.float32)
        sums = bags(vectors, places, graph.owners[kept], len(gold))
        sums = sums / _tensor(np.sqrt(counts) * (1 - recipe.dropout))[:, None]
        losses = functional.cross_entropy(
            network(sums, graph), _tensor(gold).long(), ignore_index=FREE, reduction="none"
        )
        descent.step(losses @ _tensor(weights) / scale, pace)
        table.step(pace)
    return network.export() | {"hashes": hashes}


_File = tuple[Encoded, Array, Array]


def _vocabulary(projects: Sequence[Sequence[AnnotatedFile]], most: int) -> Array:
    """The features that the most projects share, however often each has them."""
    votes = FeatureVotes()
    for own in projects:
        votes.add(np.unique(np.concatenate([example.graph.features for example in own])))
    return votes.best(most, len(projects))[0]


def _prepared(examples: Sequence[AnnotatedFile], hashes: Array, recipe: TypeRecipe) -> list[_File]:
    """With rows in place of hashes, the labels, and a weight for each label."""
    weight = sum(example.labels for example in examples) ** -recipe.evenness
    files = []
    for graph, gold, asked, is_typescript, _ in examples:
        rows = rows_of(hashes, graph.features)
        weights = np.where(asked, 1, recipe.unasked) * (gold != FREE) * (graph.given == FREE)
        weights *= weight * (recipe.typescript if is_typescript else 1)
        known = graph._replace(features=rows[rows > 0], owners=graph.owners[rows > 0])
        files.append((known, gold, weights.astype(np.float32)))
    return files


def _joined(files: Sequence[_File]) -> _File:
    graphs, golds, weights = zip(*files, strict=True)
    placed = list(zip(graphs, np.cumsum([0, *map(len, golds)]), strict=False))
    graph = Encoded(
        np.concatenate([graph.features for graph in graphs]),
        np.concatenate([graph.owners + start for graph, start in placed]),
        np.concatenate([graph.edges + np.array([start, start, 0]) for graph, start in placed]),
        np.concatenate([graph.given for graph in graphs]),
    )
    return graph, np.concatenate(golds), np.concatenate(weights)
