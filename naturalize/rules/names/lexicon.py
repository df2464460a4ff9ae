"""What counts as a word: English, and what the corpus's programmers write."""

import re
from functools import cache, cached_property, lru_cache
from string import ascii_lowercase

from naturalize.core.filetypes import Language
from naturalize.core.resources import shipped
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore

# Shares of the corpus's files, so that they hold for a corpus of any size.
_COMMON = 1 / 1500
_FREQUENT = 1 / 300
_VOWELS = re.compile("(?<=.)[aeiou]")


@cache
def _word_list(name: str) -> bytes:
    return b"\n" + (shipped("models") / "english" / name).read_bytes()


@lru_cache(maxsize=1 << 14)
def is_english(word: str) -> bool:
    return _is_listed(word, "words.txt")


def is_rare_english(word: str) -> bool:
    """A word of a trade, such as ``statin``, that is one letter from an everyday one."""
    return _is_listed(word, "rare.txt")


def _is_listed(word: str, name: str) -> bool:
    """Bisects the sorted file, which is quicker than loading it for the few words in doubt."""
    text, wanted = _word_list(name), word.encode(errors="replace")
    low, high = 0, len(text) - 1
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2 + 1)
        end = text.find(b"\n", start + 1)
        found = text[start + 1 : end].rstrip()
        if found == wanted:
            return True
        low, high = (end, high) if found < wanted else (low, start)
    return False


@lru_cache(maxsize=1 << 14)
def consonants(word: str) -> str:
    """``serializer`` gives ``srlzr``, and ``index`` gives ``indx``."""
    return _VOWELS.sub("", word)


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


def edits(word: str) -> set[str]:
    """All that one dropped, added, changed or exchanged letter makes of ``word``."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    found = {left + right[1:] for left, right in cuts}
    found.update([left + right[1::-1] + right[2:] for left, right in cuts])
    found.update([left + letter + right for left, right in cuts for letter in ascii_lowercase])
    found.update([left + letter + right[1:] for left, right in cuts for letter in ascii_lowercase])
    return found - {word}
