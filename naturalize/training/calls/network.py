"""Fit the recurrent network. ``scoring.calls.rnn`` runs what this exports."""

import random
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from naturalize.report.progress import track
from naturalize.scoring.calls.ngram import END, START
from naturalize.scoring.calls.sentences import RESERVED
from naturalize.scoring.store import Array, quantise
from naturalize.training.calls.language import Text
from naturalize.training.counts import some_of
from naturalize.training.optimising import Descent, normal, start_alone

_WIDTH, _STATE = 22, 64
_EPOCHS, _BATCH, _RATE = 3, 256, 0.01
_FEWEST_STEPS = 150
_SENTENCES_A_TYPE = 1500


class CallExample(NamedTuple):
    size: int
    row: int
    positions: list[int]


class CallNetwork(nn.Module):
    """A word is its own vector plus that of its stem, which all types share."""

    def __init__(self, names: list[int], bias: list[float]) -> None:
        super().__init__()
        self.names = torch.tensor(names)
        self.own = normal(0.05, len(names), _WIDTH)
        self.shared = normal(0.1, max(names) + 1, _WIDTH)
        self.bias = nn.Parameter(torch.tensor(bias))
        self.cell = nn.GRU(_WIDTH, _STATE, batch_first=True)
        self.projection = nn.Linear(_STATE, _WIDTH, bias=False)
        self.dropout = nn.Dropout(0.15)

    def words(self, rows: Tensor) -> Tensor:
        embed = nn.functional.embedding
        return embed(rows, self.own) + embed(self.names[rows], self.shared)

    def forward(self, sizes: Tensor, rows: Tensor, positions: Tensor) -> Tensor:
        """Scores of each next word, among those of the sentence's own type."""
        firsts, which = torch.unique(rows, return_inverse=True)
        steps = torch.arange(int(sizes.max()))
        vocabulary = (firsts[:, None] + steps).clamp(max=len(self.names) - 1)
        words, bias = self.words(vocabulary)[which], self.bias[vocabulary][which]
        given = self.words(rows[:, None] + positions[:, :-1].clamp(min=0))
        states, _ = self.cell(self.dropout(given))
        scores: Tensor = self.projection(self.dropout(states)) @ words.transpose(1, 2)
        return scores + bias.masked_fill(steps >= sizes[:, None], -1e9)[:, None]

    def export(self) -> dict[str, Array]:
        with torch.no_grad():
            words, scales = quantise(self.words(torch.arange(len(self.names))).numpy())
            arrays = {n.removesuffix("_l0"): p.numpy() for n, p in self.cell.state_dict().items()}
            arrays["projection"] = self.projection.weight.detach().numpy()
            arrays |= {
                "words": words,
                "scales": scales,
                "bias": self.bias.numpy().astype(np.float16),
            }
        return {f"rnn.{name}": array for name, array in arrays.items()}


def fit(texts: Mapping[str, Text], seed: int) -> CallNetwork:
    start_alone(seed)
    chance = random.Random(seed)
    network = _start(texts)
    examples = [example for text in texts.values() for example in _examples(text, chance)]
    batches = -(-len(examples) // _BATCH)
    epochs = max(_EPOCHS, _FEWEST_STEPS // batches) if batches else 0
    descent, steps = Descent(network, _RATE, 0.02), epochs * batches
    ordered = (batch for _ in range(epochs) for batch in _batches(examples, chance))
    for step, (sizes, rows, positions) in enumerate(track(ordered, "call network", steps)):
        scores = network(sizes, rows, positions).flatten(0, 1)
        loss = nn.functional.cross_entropy(scores, positions[:, 1:].flatten(), ignore_index=-1)
        descent.step(loss, 1 - 0.95 * step / steps)
    return network.eval()


def _start(texts: Mapping[str, Text]) -> CallNetwork:
    """Biases start at the words' frequencies, so a rare type is a unigram model at worst."""
    numbers: dict[str, int] = {}
    names, bias = [], []
    for text in texts.values():
        counts = dict.fromkeys(text.words, 0.2)
        for sentence, count in text.sentences.items():
            for word in (*sentence, END):
                counts[word] += count
        names += [numbers.setdefault(_stem(word), len(numbers)) for word in text.words]
        bias += np.log(np.array(list(counts.values())) / sum(counts.values())).tolist()
    return CallNetwork(names or [0] * len(RESERVED), bias or [0.0] * len(RESERVED))


def _stem(word: str) -> str:
    """A call without its owner, or its owner's maker where that names the owner.

    Unlike ``name_of``, it keeps the arity and the position, and reads the reserved words.
    """
    return word.partition("(")[0].rpartition(".")[2]


def _examples(text: Text, chance: random.Random) -> Iterator[CallExample]:
    positions = {word: position for position, word in enumerate(text.words)}
    sentences = list(text.sentences.elements())
    for sentence in some_of(sentences, _SENTENCES_A_TYPE, chance):
        yield CallExample(
            len(text.words), text.row, [positions[w] for w in (START, *sentence, END)]
        )


def _batches(
    examples: list[CallExample], chance: random.Random
) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Alike in length and in size of vocabulary, so that little is padding."""
    chance.shuffle(examples)
    examples.sort(key=lambda e: (len(e.positions).bit_length(), e.size.bit_length()))
    starts = list(range(0, len(examples), _BATCH))
    chance.shuffle(starts)
    for start in starts:
        sizes, rows, sentences = zip(*examples[start : start + _BATCH], strict=True)
        longest = max(map(len, sentences))
        padded = [sentence + [-1] * (longest - len(sentence)) for sentence in sentences]
        yield torch.tensor(sizes), torch.tensor(rows), torch.tensor(padded)
