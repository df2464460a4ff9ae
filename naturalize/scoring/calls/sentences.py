"""The language models of one type: its vocabulary, its trigram and its part of the network."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, Literal

from naturalize.scoring.calls.ngram import END, START, UNSEEN, WittenBell
from naturalize.scoring.calls.rnn import Recurrent
from naturalize.semantic.flow import as_argument, has_position
from naturalize.semantic.history import DROPPED, ESCAPES, RESULT

Scorer = Literal["trigram", "rnn", "combined"]

MADE, PASSED = "<made>", "<passed>"
RESERVED = (START, END, UNSEEN, MADE, PASSED, ESCAPES, DROPPED)
"""The first words of every type's vocabulary."""


def is_making(word: str) -> bool:
    """It stands for the call that makes the object."""
    return word.endswith(as_argument("", RESULT))


def known_as(word: str, vocabulary: Container[str]) -> str:
    """A rare word keeps only its role."""
    if word in vocabulary:
        return word
    if word.startswith(DROPPED):
        return DROPPED
    return MADE if is_making(word) else PASSED if has_position(word) else UNSEEN


class Sentences:
    def __init__(self, record: Mapping[str, Any], network: Recurrent) -> None:
        self.words: list[str] = [*RESERVED, *record["words"]]
        self._positions = {word: position for position, word in enumerate(self.words)}
        self._rows = range(record["row"], record["row"] + len(self.words))
        self._network = network
        *columns, counts = record["trigrams"]
        spelled = zip(*([self.words[position] for position in c] for c in columns), strict=True)
        self.trigram = WittenBell(dict(zip(spelled, counts, strict=True)))

    def __contains__(self, word: object) -> bool:
        return word in self._positions

    def by_each(self, sentences: Sequence[Sequence[str]]) -> dict[Scorer, list[list[float]]]:
        """The probabilities of each sentence's words, and last of its end."""
        counted, learned = list(map(self.by_trigram, sentences)), self.by_network(sentences)
        combined = [
            [(one + other) / 2 for one, other in zip(*rows, strict=True)]
            for rows in zip(counted, learned, strict=True)
        ]
        return {"trigram": counted, "rnn": learned, "combined": combined}

    def by_trigram(self, sentence: Sequence[str]) -> list[float]:
        return self.trigram.probabilities([known_as(word, self._positions) for word in sentence])

    def by_network(self, sentences: Sequence[Sequence[str]]) -> list[list[float]]:
        encoded = [
            [self._positions[known_as(w, self._positions)] for w in (START, *s, END)]
            for s in sentences
        ]
        return self._network.probabilities(self._rows, encoded)
