"""What counts as a word: English, and what the corpus's programmers write."""

from functools import cached_property, lru_cache

from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.syntax.filetypes import Language
from naturalize.text.english import is_english
from naturalize.text.spelling import consonants, edits

# Shares of the corpus's files, so that they hold for a corpus of any size.
_COMMON = 1 / 1500
_FREQUENT = 1 / 300


class Lexicon:
    def __init__(self, files: dict[str, int]) -> None:
        self._files = files
        most = max(files.values(), default=0)
        self._common, self._frequent = max(2.0, most * _COMMON), max(2.0, most * _FREQUENT)
        self.neighbours = lru_cache(maxsize=1 << 12)(self._neighbours)

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Lexicon":
        return cls(store.get(NameModel.load, language).lexicon())

    def files(self, word: str) -> int:
        return self._files.get(word, 0)

    def is_frequent(self, word: str) -> bool:
        return self.files(word) >= self._frequent

    def is_known(self, word: str) -> bool:
        """A word, or an abbreviation that programmers read as one, such as ``msg``."""
        return self.files(word) >= self._common or is_english(word)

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
        words = [word for word, files in self._files.items() if files >= self._common]
        bare = "\n".join(words).translate(dict.fromkeys(b"aeiou")).split("\n")
        found: dict[str, list[str]] = {}
        for word, skeleton in zip(words, bare, strict=True):
            found.setdefault(skeleton, []).append(word)
            if word[0] in "aeiou":
                found.setdefault(word[0] + skeleton, []).append(word)
        return found

    def _neighbours(self, word: str) -> list[str]:
        """The corpus's words at one edit, the most used first."""
        found = [other for other in edits(word) if other in self._files]
        return sorted(found, key=lambda other: (-self._files[other], other))
