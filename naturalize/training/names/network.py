"""The name model in PyTorch. ``scoring.names.model`` computes the same scores in numpy."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalize.scoring.names.spelling import FIRST_WORD, FORMS, NO_WORD, spell
from naturalize.scoring.store import Array, quantise
from naturalize.training.names.batches import Batch
from naturalize.training.names.dataset import Vocabulary

WIDTH = 128
_HIDDEN = 256
_WAY_WIDTH = 32
_NEVER = -1e4

_tensor = torch.from_numpy


@dataclass
class Scores:
    """``names`` has a column for each name of the vocabulary, one for all unknown names, and one
    for the sum of the ``novel`` candidates, which are built from the neighbourhood."""

    names: Tensor
    novel: Tensor
    novel_owners: Tensor
    targets: Tensor
    novel_targets: Tensor
    queries: Tensor


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()

        def table(rows: int, width: int, spread: float = 0.0) -> nn.Parameter:
            return nn.Parameter(torch.randn(rows, width) * spread)

        words = {word: number for number, word in enumerate(vocabulary.words, FIRST_WORD)}
        rows = {column: len(hashes) + 1 for column, hashes in vocabulary.hashes.items()}
        self.unknown = len(vocabulary.names)
        spelled = [spell(name, words) for name in vocabulary.names] + [(NO_WORD,) * 4]
        self.spelled = torch.tensor(spelled)
        # Updated row by row in `fit`: a batch touches a small part of it.
        self.context = torch.randn(rows["context"], WIDTH) * 0.02
        self.modes = table(3, WIDTH)
        self.inner = nn.Linear(WIDTH, _HIDDEN)
        self.outer = nn.Linear(_HIDDEN, WIDTH)
        self.names = table(self.unknown + 1, WIDTH, 0.02)
        self.name_bias = nn.Parameter(torch.zeros(self.unknown + 1))
        self.last_words = table(len(words) + FIRST_WORD, WIDTH, 0.05)
        self.other_words = table(len(words) + FIRST_WORD, WIDTH, 0.05)
        self.ways = table(rows["ways"], _WAY_WIDTH, 0.02)
        self.bonuses = nn.Parameter(torch.zeros(rows["ways"]))
        self.forms = table(FORMS, _WAY_WIDTH, 0.1)
        self.gate = nn.Linear(WIDTH, _WAY_WIDTH)
        self.judge = nn.Parameter(torch.randn(_WAY_WIDTH) * 0.3 + 0.15)
        self.relations = table(rows["relations"], WIDTH)
        self.speller = nn.Linear(WIDTH, WIDTH)
        self.word_bias = table(2, len(words) + FIRST_WORD)

    def compose(self, spelled: Tensor) -> Tensor:
        last = functional.embedding(spelled[:, 0], self.last_words)
        others = spelled[:, 1:3].contiguous()
        return last + functional.embedding_bag(
            others, self.other_words, mode="sum", padding_idx=NO_WORD
        )

    def vocabulary_vectors(self) -> Tensor:
        return self.names + self.compose(self.spelled)

    def forward(self, batch: Batch, context: Tensor, context_rows: Array) -> Scores:
        """``context[context_rows]`` are the vectors of ``batch.context``."""
        size = len(batch.modes)
        summed = _bags(context, context_rows, batch.context_owners, size, batch.context_weights)
        summed = summed + self.modes[_tensor(batch.modes)]
        hidden = functional.dropout(torch.relu(self.inner(summed)), 0.1, self.training)
        unary = summed + self.outer(hidden)
        vectors = self.vocabulary_vectors()
        queries = unary + self.messages(batch)

        candidates, owners = _tensor(batch.candidates), _tensor(batch.candidate_owners)
        count = len(candidates)
        is_novel = candidates[:, 0] < 0
        evidence = _bags(self.ways, batch.ways, batch.way_owners, count)
        evidence = evidence + self.forms.index_select(0, candidates[:, 4] + is_novel * (FORMS // 2))
        evidence = evidence + self.gate(unary).index_select(0, owners)
        built = _tensor(np.bincount(batch.way_owners, minlength=count) > 0)
        extra = (torch.relu(evidence) @ self.judge * built).index_add(
            0, _tensor(batch.bonus_owners), self.bonuses[_tensor(batch.bonuses)]
        )

        new, old = is_novel.nonzero()[:, 0], (~is_novel).nonzero()[:, 0]
        novel_owners = owners[new]
        affinity = self.compose(candidates[new, 1:]) * queries.index_select(0, novel_owners)
        novel = extra[new] + affinity.sum(1)
        totals = torch.zeros(size).index_add(0, novel_owners, novel.clamp(max=80).exp())
        names = torch.addmm(
            functional.pad(self.name_bias, (0, 1)), queries, functional.pad(vectors, (0, 0, 0, 1)).T
        )
        everyone, taken = torch.arange(size), _tensor(batch.taken)
        names.index_put_(
            (
                torch.cat([owners[old], everyone, _tensor(batch.taken_owners)]),
                torch.cat([candidates[old, 0], torch.full((size,), self.unknown + 1), taken]),
            ),
            torch.cat([extra[old], (totals + 1e-20).log(), torch.full((len(taken),), _NEVER)]),
            accumulate=True,
        )

        gold = _tensor(batch.gold)[:, 0]
        targets = torch.where(gold < 0, self.unknown, gold)
        right = _tensor(batch.gold_candidates)
        right = right[is_novel[right]]
        targets[owners[right]] = self.unknown + 1
        return Scores(names, novel, novel_owners, targets, torch.searchsorted(new, right), queries)

    def messages(self, batch: Batch) -> Tensor:
        """The pairwise potentials, with each neighbour fixed at its name."""
        neighbours = _tensor(batch.neighbours)
        known = self.names.index_select(0, neighbours[:, 0].clamp(min=0)) * (neighbours[:, :1] >= 0)
        theirs = known + self.compose(neighbours[:, 1:])
        relations = functional.embedding_bag(
            _tensor(batch.relations), self.relations, mode="sum", padding_idx=0
        )
        half = WIDTH // 2
        facing = torch.where(_tensor(batch.firsts)[:, None], relations, relations.roll(half, 1))
        return torch.zeros(len(batch.modes), WIDTH).index_add(
            0, _tensor(batch.edge_owners), facing * theirs.roll(half, 1)
        )

    def spelling_loss(self, queries: Tensor, spelled: Tensor) -> Tensor:
        """Teaches the word-by-word model that shares out the mass of unknown names."""
        turned = self.speller(queries)
        last = torch.addmm(self.word_bias[0], turned, self.last_words.T)
        first = torch.addmm(self.word_bias[1], turned, self.other_words.T)
        return functional.cross_entropy(
            last, spelled[:, 0], reduction="sum"
        ) + functional.cross_entropy(first, spelled[:, 1], reduction="sum", ignore_index=NO_WORD)

    @torch.no_grad()
    def export(self) -> dict[str, Array]:
        arrays = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        arrays["names"] = self.vocabulary_vectors().numpy()
        arrays["context"] = self.context.numpy().copy()
        for table in ("context", "relations", "other_words"):
            arrays[table][0] = 0
        for table in ("context", "names", "last_words", "other_words", "ways", "relations"):
            arrays[table], arrays[f"{table}.scales"] = quantise(arrays[table])
        return arrays


def _bags(
    table: Tensor, rows: Array, owners: Array, size: int, weights: Array | None = None
) -> Tensor:
    offsets = _tensor(np.searchsorted(owners, np.arange(size)))
    scaled = None if weights is None else _tensor(weights)
    return functional.embedding_bag(
        _tensor(rows), table, offsets, mode="sum", per_sample_weights=scaled
    )
