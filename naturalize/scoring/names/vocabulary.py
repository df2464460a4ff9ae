"""Vectors and scores for any name, seen in training or not."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from naturalize.scoring.activations import log_softmax
from naturalize.scoring.names.composition import UNKNOWN_WORD, row_of, word_numbers
from naturalize.scoring.store import Array, restored, unpack_strings
from naturalize.text.words import split

# The shares of unknown names with one, two, three and more words, and the cost of a letter of an
# unknown word: about the entropy of English spelling.
_LENGTHS = np.log([0.2, 0.5, 0.22, 0.08])
_LETTER = 1.6
_RECALLED = 1280


class NameVocabulary:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.names = unpack_strings(arrays["names.text"])
        self.places = {name: place for place, name in enumerate(self.names)}
        self.words = word_numbers(unpack_strings(arrays["words.text"]))
        self.vectors, self._last, self._other = (
            restored(arrays, table) for table in ("names", "last_words", "other_words")
        )
        self.spell = lru_cache(maxsize=1 << 15)(
            partial(row_of, places=self.places, words=self.words)
        )
        self.recall = lru_cache(_RECALLED)(_work_out)
        """``recall(work, belief)`` is ``work(belief)``. A row of scores takes 24 kB, and a large
        file has thousands of variables, so only the latest are kept."""

    @cached_property
    def by_initial(self) -> dict[str, Array]:
        """The vocabulary's places, by the first letter of the name."""
        found: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            found.setdefault(name[0], []).append(place)
        return {initial: np.array(places) for initial, places in found.items()}

    def embed(self, names: Sequence[str]) -> Array:
        if names is self.names:
            return self.vectors[:-1]
        places, last, first, middle, _ = np.array([self.spell(name) for name in names]).T
        composed = self._last[last] + self._other[first] + self._other[middle]
        vectors: Array = np.where(places[:, None] >= 0, self.vectors[places], composed)
        return vectors

    def name_scores(self, query: Array) -> Array:
        scores: Array = self.vectors @ query + self._arrays["name_bias"]
        return scores

    def word_scores(self, query: Array) -> Array:
        """Log-probabilities of each word as a name's last word, and as one of its others."""
        turned = self._arrays["speller.weight"] @ query + self._arrays["speller.bias"]
        scores = np.stack([self._last @ turned, self._other @ turned]) + self._arrays["word_bias"]
        return log_softmax(scores)

    def log_share(self, name: str, word_scores: Array) -> float:
        """The share of ``name`` among unknown names, word by word."""
        words = split(name) or (name,)
        total = float(_LENGTHS[min(len(words), len(_LENGTHS)) - 1])
        for place, word in enumerate(words, 1):
            row = self.words.get(word, UNKNOWN_WORD)
            total += float(word_scores[int(place < len(words)), row])
            total -= _LETTER * len(word) * (row == UNKNOWN_WORD)
        return total


def _work_out(work: Callable[[Any], Array], belief: object) -> Array:
    return work(belief)
