"""What counts as a word: English, and what the corpus's programmers write."""

from functools import cached_property, lru_cache
from math import log10

from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.syntax.filetypes import Language
from naturalize.text.english import english_words, is_english
from naturalize.text.spelling import consonants, edits, is_within, letter_mask

# Shares of the corpus's files, so that they hold for a corpus of any size.
_COMMON = 1 / 1500
_FREQUENT = 1 / 300
_RAREST = 1 / 10_000
_SHORTEST_PIECE, _MOST_PIECES = 2, 4


class Lexicon:
    def __init__(self, files: dict[str, int]) -> None:
        self._files = files
        most = max(files.values(), default=0)
        self._common, self._frequent = max(2.0, most * _COMMON), max(2.0, most * _FREQUENT)
        self._rarest = max(1.0, most * _RAREST)
        self.neighbours = lru_cache(maxsize=1 << 13)(self._neighbours)
        self.far_neighbours = lru_cache(maxsize=1 << 12)(self._far_neighbours)
        self.pieces = lru_cache(maxsize=1 << 13)(self._pieces)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Lexicon":
        return cls(store.get(NameModel.load, language).lexicon())

    def files(self, word: str) -> int:
        return self._files.get(word, 0)

    def commonness(self, word: str) -> float:
        """From 0 for a word in one file of 10,000 or fewer, to 4 for one that is in all."""
        return log10(max(1.0, self.files(word) / self._rarest))

    def is_common(self, word: str) -> bool:
        return self.files(word) >= self._common

    def is_frequent(self, word: str) -> bool:
        return self.files(word) >= self._frequent

    def is_known(self, word: str) -> bool:
        """A word, or an abbreviation that programmers read as one, such as ``msg``."""
        return self.is_common(word) or is_english(word)

    def is_spelled_out(self, word: str) -> bool:
        """Fit to stand in a suggestion."""
        if len(word) < 3:
            return word in ("id", "is", "to", "by", "on", "of", "up")
        is_pronounceable = consonants(word) != word
        return is_english(word) or (len(word) > 3 and is_pronounceable and self.is_frequent(word))

    def with_vowels(self, skeleton: str) -> list[str]:
        """The likeliest words that leave ``skeleton`` when they lose their vowels."""
        found = self._skeletons.get(consonants(skeleton), []) + self._skeletons.get(skeleton, [])
        return [w for w in dict.fromkeys(found) if len(w) > len(skeleton) and is_english(w)][:6]

    @cached_property
    def _skeletons(self) -> dict[str, list[str]]:
        words = list(filter(self.is_common, self._files))
        bare = "\n".join(words).translate(dict.fromkeys(b"aeiou")).split("\n")
        found: dict[str, list[str]] = {}
        for word, skeleton in zip(words, bare, strict=True):
            found.setdefault(skeleton, []).append(word)
            if word[0] in "aeiou":
                found.setdefault(word[0] + skeleton, []).append(word)
        return found

    def _neighbours(self, word: str) -> list[str]:
        """The known words at one edit, the most used first."""
        near = edits(word)
        found = (near & self._common_words) | (near & english_words(word[0]))
        return sorted(found, key=lambda other: (-self.files(other), other))

    def _far_neighbours(self, word: str) -> list[str]:
        """The common words with its first letter that are at most two edits away."""
        mask, sizes = letter_mask(word), range(len(word) - 2, len(word) + 3)
        return [
            other
            for size in sizes
            for other, theirs in self._by_shape.get((word[0], size), ())
            if (mask ^ theirs).bit_count() <= 2 and is_within(2, word, other)
        ]

    @cached_property
    def _common_words(self) -> set[str]:
        return set(filter(self.is_common, self._files))

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[tuple[str, int]]]:
        found: dict[tuple[str, int], list[tuple[str, int]]] = {}
        for word in sorted(self._common_words):
            if len(word) > 5:
                found.setdefault((word[0], len(word)), []).append((word, letter_mask(word)))
        return found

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
        return max(ways, key=self._likelihood, default=())

    def _is_piece(self, word: str) -> bool:
        if len(word) < 4:
            return self.is_frequent(word) or (len(word) == 3 and word in english_words(word[0]))
        return self.is_common(word) or word in english_words(word[0])

    def _likelihood(self, words: tuple[str, ...]) -> float:
        # Two letters are a word by chance far more often than four are.
        return sum(self.commonness(word) + min(len(word), 4) - 9 for word in words)
