"""The name model in PyTorch. ``scoring.names.model`` computes the same scores in numpy."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from naturalize.scoring.activations import NEVER
from naturalize.scoring.names.composition import (
    FIRST_WORD,
    FORMS,
    NO_WORD,
    forms_of,
    spell,
    word_numbers,
)
from naturalize.scoring.store import Array, quantise_coarsely, shrink
from naturalize.training.names.batches import NameBatch
from naturalize.training.names.dataset import ChosenVocabulary
from naturalize.training.names.sparse import bags, dots
from naturalize.training.optimising import arrays_of, normal

WIDTH = 128
_HIDDEN = 256
_WAY_WIDTH = 48
_COMMON = 700
_SAMPLED = 12
"""A step scores the commonest names, and one in this many of the others."""
_QUANTISED = ("relations", "ways", "last_ways", "first_ways", "names", "last_words", "other_words")

_tensor = torch.from_numpy


@dataclass
class Scores:
    """``names`` has a column for each name of the vocabulary that is scored, the last of them for
    all unknown names, and then one for each candidate that is built from the neighbourhood."""

    names: Tensor
    unknown: int
    targets: Tensor
    queries: Tensor


class NameNetwork(nn.Module):
    def __init__(self, vocabulary: ChosenVocabulary) -> None:
        super().__init__()
        words = word_numbers(vocabulary.words)
        rows = {column: len(hashes) + 1 for column, hashes in vocabulary.hashes.items()}
        self.unknown, self.words = len(vocabulary.names), len(words) + FIRST_WORD
        spelled = [spell(name, words) for name in vocabulary.names] + [(NO_WORD,) * 4]
        self.spelled = np.array([(place, *parts) for place, parts in enumerate(spelled)])
        # Updated row by row in `fit`: a batch touches a small part of it.
        self.context = torch.randn(rows["context"], WIDTH) * 0.02
        self.modes = normal(0, 2, WIDTH)
        self.terse = nn.Parameter(torch.zeros(WIDTH))
        self.inner = nn.Linear(WIDTH, 2 * _HIDDEN)
        self.outer = nn.Linear(_HIDDEN, WIDTH)
        self.parts = normal(0.04, 2 * self.words + self.unknown + 1, WIDTH)
        """What a name's vector is summed from: last words, other words, and whole names."""
        self.name_bias = nn.Parameter(torch.zeros(self.unknown + 1))
        self.ways = normal(0.02, rows["ways"], _WAY_WIDTH)
        self.word_ways = normal(0.02, 2 * self.words, _WAY_WIDTH)
        self.bonuses = nn.Parameter(torch.zeros(rows["ways"]))
        self.forms = normal(0.1, FORMS, _WAY_WIDTH)
        self.gate = nn.Linear(WIDTH + _HIDDEN, 2 * _WAY_WIDTH)
        self.own = nn.Linear(_WAY_WIDTH, _WAY_WIDTH, bias=False)
        self.others = nn.Linear(_WAY_WIDTH, _WAY_WIDTH, bias=False)
        with torch.no_grad():
            self.gate.bias[_WAY_WIDTH:] = torch.randn(_WAY_WIDTH) * 0.4 + 0.1
        self.relations = normal(0, rows["relations"], WIDTH)
        self.speller = nn.Linear(WIDTH, WIDTH)
        self.word_bias = normal(0, 2, self.words)

    def matrices(self) -> list[Tensor]:
        """The weights between hidden layers."""
        return [
            layer.weight for layer in (self.inner, self.outer, self.gate, self.own, self.others)
        ]

    def parts_of(self, spelled: Array) -> tuple[Array, Array]:
        """Rows of ``parts``, and for each the name that it belongs to."""
        present = spelled[:, :4] > [-1, NO_WORD, NO_WORD, NO_WORD]
        rows = spelled[:, :4] + [2 * self.words, 0, self.words, self.words]
        return rows[present], np.flatnonzero(present) >> 2

    def vectors(self, spelled: Array) -> Tensor:
        return bags(self.parts, *self.parts_of(spelled), len(spelled))

    def forward(
        self,
        batch: NameBatch,
        context: Tensor,
        context_rows: Array,
        random: np.random.Generator | None = None,
    ) -> Scores:
        """``context[context_rows]`` are the vectors of ``batch.context``.

        With ``random``, a sample stands in for the rarer names of the vocabulary.
        """
        size = len(batch.modes)
        summed = bags(context, context_rows, batch.context_owners, size, batch.context_weights)
        summed = summed + self.modes[_tensor(batch.modes)]
        values, gates = self.inner(summed).chunk(2, 1)
        hidden = functional.dropout(values.relu() * torch.tanh(gates + 1), 0.1, self.training)
        unary = summed + self.outer(hidden)

        gold = np.where(batch.gold[:, 0] < 0, self.unknown, batch.gold[:, 0])
        stands_for = np.ones(self.unknown + 1, np.float32)
        if random:
            rare = stands_for[_COMMON:-1]
            rare[:] = _SAMPLED * (random.random(len(rare)) < 1 / _SAMPLED)
            stands_for[gold] = 1
        scored = np.flatnonzero(stands_for)
        vectors = self.vectors(np.concatenate([self.spelled[scored], batch.neighbours]))
        vectors, neighbours = torch.split(vectors, [len(scored), len(batch.neighbours)])
        queries = unary + self.messages(batch, neighbours)
        queries = queries + _tensor(batch.terseness)[:, None] * self.terse
        bias = self.name_bias[_tensor(scored)] + _tensor(np.log(stands_for[scored]))
        names = torch.addmm(bias, queries, vectors.T)

        # A candidate has a column of its own, and so loses the one that it has as a common name.
        places, owners = batch.candidates[:, 0], batch.candidate_owners
        columns = np.full(self.unknown + 2, -1)
        columns[scored] = np.arange(len(scored))
        struck = columns[np.concatenate([places, batch.taken])]
        where = np.concatenate([owners, batch.taken_owners])[struck >= 0], struck[struck >= 0]
        slots = np.arange(len(owners)) - np.searchsorted(owners, np.arange(size))[owners]
        judged = self.candidates(batch, torch.cat([unary, hidden], 1), queries)
        built = torch.full((size, slots.max(initial=0) + 1), NEVER)
        built = built.index_put((_tensor(owners), _tensor(slots)), judged)
        names = torch.cat([names, built], 1)
        # Their probability is now zero, and with it their gradient.
        names.detach()[tuple(map(_tensor, where))] = NEVER
        targets = columns[gold]
        targets[owners[batch.gold_candidates]] = len(scored) + slots[batch.gold_candidates]
        return Scores(names, len(scored) - 1, _tensor(targets), queries)

    def candidates(self, batch: NameBatch, contexts: Tensor, queries: Tensor) -> Tensor:
        """Each one's score as a name, plus what the ways of building it add."""
        spelled, owners = batch.candidates, batch.candidate_owners
        count, each = len(spelled), np.arange(len(spelled))
        if not count:
            return torch.zeros(0)
        shifts, weights = self.gate(contexts).chunk(2, 1)
        tables = [self.word_ways, self.forms, shifts]
        own = np.stack([spelled[:, 1], spelled[:, 2], forms_of(spelled), owners], 1)
        own += [0, self.words, 2 * self.words, 2 * self.words + FORMS]
        evidence = bags(self.ways, batch.ways, batch.way_owners, count)
        evidence = evidence + bags(torch.cat(tables), own.ravel(), each.repeat(4), count)
        first, is_built = evidence.relu_(), np.bincount(batch.way_owners, minlength=count) > 0
        shares = is_built / np.maximum(np.bincount(owners, is_built), 1)[owners]
        means = bags(first, each, owners, len(contexts), shares.astype(np.float32))
        second = self.own(first) + bags(self.others(means), owners, each, count)
        scores = dots(first + second.relu_(), each, weights.contiguous(), owners)
        scores = scores * _tensor(is_built)
        scores = scores + functional.pad(self.name_bias, (1, 0)).index_select(
            0, _tensor(spelled[:, 0] + 1)
        )
        bonuses = self.bonuses.index_select(0, _tensor(batch.bonuses))
        rows, wholes = self.parts_of(spelled)
        scores = scores.index_add(0, _tensor(batch.bonus_owners), bonuses)
        return scores.index_add(0, _tensor(wholes), dots(self.parts, rows, queries, owners[wholes]))

    def messages(self, batch: NameBatch, theirs: Tensor) -> Tensor:
        """The pairwise potentials, with each neighbour fixed at its name."""
        edges, known = np.arange(len(theirs)), batch.relations > 0
        relations = bags(self.relations, batch.relations[known], edges.repeat(2)[known], len(edges))
        half = WIDTH // 2
        facing = torch.where(_tensor(batch.firsts)[:, None], relations, relations.roll(half, 1))
        return bags(facing * theirs.roll(half, 1), edges, batch.edge_owners, len(batch.modes))

    def spelling_loss(self, queries: Tensor, spelled: Tensor) -> Tensor:
        """Teaches the word-by-word model that shares out the mass of unknown names."""
        words = self.parts[: 2 * self.words]
        scores = torch.addmm(self.word_bias.ravel(), self.speller(queries), words.T)
        last, first = scores.chunk(2, 1)
        return functional.cross_entropy(
            last, spelled[:, 0], reduction="sum"
        ) + functional.cross_entropy(first, spelled[:, 1], reduction="sum", ignore_index=NO_WORD)

    @torch.no_grad()
    def export(self) -> dict[str, Array]:
        arrays = arrays_of(self)
        words = arrays.pop("parts")[: 2 * self.words]
        arrays["last_words"], arrays["other_words"] = np.split(words, 2)
        arrays["last_ways"], arrays["first_ways"] = np.split(arrays.pop("word_ways"), 2)
        arrays["names"] = self.vectors(self.spelled).numpy()
        arrays["context"] = self.context.numpy().copy()
        for table in ("context", "relations", "other_words"):
            arrays[table][0] = 0
        arrays["context"], arrays["context.scales"] = quantise_coarsely(arrays["context"])
        for table in _QUANTISED:
            shrink(arrays, table)
        return arrays
