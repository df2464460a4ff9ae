"""What counts as a word: English, and what the corpus's programmers write."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log10

import numpy as np

from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import Array, ModelStore, string_starts
from naturalize.syntax.filetypes import Language
from naturalize.text.english import english_words, is_english
from naturalize.text.spelling import LONGEST_WORD, VOWELS, consonants, edits, is_within, stumbles
from naturalize.text.words import is_plural, singular, split

# Shares of the corpus's files, so that they hold for a corpus of any size.
_COMMON = 1 / 1500
_FREQUENT = 1 / 300
_RAREST = 1 / 10_000
_SHORTEST_PIECE, _MOST_PIECES = 2, 4
_SIZES = range(3, LONGEST_WORD + 1)


class Lexicon:
    """``text`` has a word a line, and ``counts`` the number of the corpus's files with each.

    The common words come first, and only they go into a table: most runs ask for few others.
    """

    def __init__(self, text: Array, counts: Array) -> None:
        most = int(counts.max(initial=0))
        self._common, self._frequent = max(2.0, most * _COMMON), max(2.0, most * _FREQUENT)
        self._rarest = max(1.0, most * _RAREST)
        self._text, self._counts = b"\n" + text.tobytes(), counts
        self._starts = string_starts(text)
        size = int(np.flatnonzero(counts >= self._common).max(initial=-1)) + 1
        self._cut = int(self._starts[size])
        self._words = self._text[1 : self._cut].decode().split("\n")
        self._files: dict[str, int] = dict(zip(self._words, counts[:size].tolist(), strict=False))
        self._rare_files = lru_cache(maxsize=1 << 14)(self._find_rare)
        self._by_initial = lru_cache(maxsize=32)(self._find_by_initial)
        self.unusual_words = lru_cache(maxsize=1 << 15)(self._unusual_words)
        self.neighbours = lru_cache(maxsize=1 << 13)(self._neighbours)
        self.far_neighbours = lru_cache(maxsize=1 << 12)(self._far_neighbours)
        self.pieces = lru_cache(maxsize=1 << 13)(self._pieces)
        self.compounds_from = lru_cache(maxsize=1 << 11)(self._compounds_from)
        self.with_vowels = lru_cache(maxsize=1 << 10)(self._with_vowels)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Lexicon":
        arrays = store.get(NameModel.load, language).arrays
        return cls(arrays["lexicon.text"], arrays["lexicon.files"])

    def files(self, word: str) -> int:
        return self._files.get(word) or self._rare_files(word)

    def _find_rare(self, word: str) -> int:
        start = self._text.find(b"\n%s\n" % word.encode(errors="replace"), self._cut)
        return int(self._counts[self._starts.searchsorted(start)]) if start >= 0 else 0

    def commonness(self, word: str) -> float:
        """From 0 for a word in one file of 10,000 or fewer, to 4 for one that is in all."""
        return log10(max(1.0, self.files(word) / self._rarest))

    def is_common(self, word: str) -> bool:
        return self._files.get(word, 0) >= self._common

    def is_frequent(self, word: str) -> bool:
        return self._files.get(word, 0) >= self._frequent

    def is_known(self, word: str) -> bool:
        """A word, or an abbreviation that programmers read as one, such as ``msg``."""
        return self.is_common(word) or is_english(word)

    def is_known_in_either_number(self, word: str) -> bool:
        return self.is_known(word) or self.is_known(singular(word))

    def is_spelled_out(self, word: str) -> bool:
        """Fit to stand in a suggestion."""
        if len(word) < 3:
            return word in ("id", "is", "to", "by", "on", "of", "up")
        is_pronounceable = consonants(word) != word
        return is_english(word) or (len(word) > 3 and is_pronounceable and self.is_frequent(word))

    def _unusual_words(self, name: str) -> tuple[str, ...]:
        """Those of a name that may be a slip, or several words. Most names have none."""
        rare = [word for word in split(name) if not self.is_frequent(word)]
        return tuple([w for w in rare if len(w) in _SIZES and w.isascii() and w.isalpha()])

    def _with_vowels(self, skeleton: str) -> list[str]:
        """The likeliest words that leave ``skeleton`` when they lose their vowels."""
        found = dict.fromkeys([*self._leaving(consonants(skeleton)), *self._leaving(skeleton)])
        longer = [word for word in found if len(word) > len(skeleton) and self.is_common(word)]
        return list(filter(is_english, longer))[:6]

    def _leaving(self, skeleton: str) -> Iterator[str]:
        """A skeleton may keep the vowel that starts its word."""
        vowel = skeleton[:1] if skeleton[:1] in VOWELS else ""
        wanted = b"\n%s\n" % skeleton.removeprefix(vowel).encode(errors="replace")
        start = -1
        while (start := self._skeletons.find(wanted, start + 1)) >= 0:
            if (word := self._words[self._skeletons.count(b"\n", 0, start)]).startswith(vowel):
                yield word

    @cached_property
    def _skeletons(self) -> bytes:
        return self._text[: self._cut + 1].translate(None, VOWELS.encode())

    def _neighbours(self, word: str) -> list[str]:
        """The known words at one edit, the most used first."""
        near = edits(word)
        found = set(filter(self.is_common, self._files.keys() & near))
        # Of rarer words, only those whose start is right or jumbled: the rest take long to load.
        found |= near & english_words(word[:2])
        found.update(w for w in stumbles(word) if w[:1] == word[0] and is_english(w))
        return sorted(found, key=lambda other: (-self.files(other), other))

    def _far_neighbours(self, word: str) -> list[str]:
        """The common words with its first letter that are at most two edits away."""
        words = self._by_initial(word[0])
        # Each letter that the word lacks takes an edit, and that rules out most at little cost.
        lacking = "\n".join(words).encode().translate(None, word.encode()).split(b"\n")
        letters = set(word)
        return [
            other
            for other, extra in zip(words, lacking, strict=False)
            if len(extra) <= 2 and abs(len(other) - len(word)) <= 2
            if len(letters.symmetric_difference(other)) <= 2 and is_within(2, word, other)
        ]

    def _find_by_initial(self, initial: str) -> list[str]:
        initials = np.frombuffer(self._text, np.uint8)[self._starts[: len(self._files)] + 1]
        words = [self._words[place] for place in np.flatnonzero(initials == ord(initial)).tolist()]
        return sorted([word for word in words if len(word) > 5 and self.is_common(word)])

    def _pieces(self, word: str, most: int = _MOST_PIECES) -> tuple[str, ...]:
        """The likeliest words that were run together to make it, or nothing."""
        ways: list[tuple[str, ...]] = []
        for cut in range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1):
            first, rest = word[:cut], word[cut:]
            if not self._is_piece(first):
                continue
            if self._is_piece(rest):
                ways.append((first, rest))
            elif most > 2 and (others := self.pieces(rest, most - 1)):
                ways.append((first, *others))
        return ways[0] if len(ways) == 1 else max(ways, key=self._likelihood, default=())

    def _compounds_from(self, first: str) -> int:
        """How many English words are this and another: dozens for ``sub``, and few for ``get``."""
        rests = [word[len(first) :] for word in english_words(first[:2]) if word.startswith(first)]
        return sum(len(rest) > 3 and self.is_common(rest) for rest in rests)

    def _is_piece(self, word: str) -> bool:
        least = self._frequent if len(word) < 4 else self._common
        return self._files.get(word, 0) >= least or (len(word) > 2 and is_english(word))

    def _likelihood(self, words: tuple[str, ...]) -> float:
        # Two letters are a word by chance far more often than four are.
        odds = sum(self.commonness(word) + min(len(word), 4) - 9 for word in words)
        # An `s` between two words more often starts the second, if that gives a frequent one.
        after_plurals = (second for first, second in pairwise(words) if is_plural(first))
        return odds + sum(-2 if self.is_frequent("s" + word) else 1 for word in after_plurals)
