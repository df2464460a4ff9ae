"""Which words are English, and which are well-known misspellings."""

from functools import cache, lru_cache

from naturalize.resources import shipped
from naturalize.text.spelling import edits

PREFIX = 4
"""The misspellings that share so many first letters share a line of their file."""


@lru_cache(maxsize=1 << 14)
def is_english(word: str) -> bool:
    return _line(word, "words.txt") is not None


def is_rare_english(word: str) -> bool:
    """A word of a trade, such as ``statin``, that is one letter from an everyday one."""
    return _line(word, "rare.txt") is not None


@cache
def english_words(initial: str) -> frozenset[str]:
    """Those that start with a letter from a to z."""
    text, first = _word_list("words.txt"), b"\n" + initial.encode()
    start, end = text.find(first), text.find(b"\n", text.rfind(first) + 1)
    return frozenset(text[start:end].decode().split())


@lru_cache(maxsize=1 << 14)
def listed_corrections(word: str) -> tuple[str, ...]:
    """What a well-known misspelling stands for. Any other word gives nothing."""
    for entry in _line(word[:PREFIX], "misspellings.txt") or ():
        rest, _, meant = entry.partition(":")
        if rest == word[PREFIX:]:
            if not meant:
                return evident_corrections(word)
            return tuple(_patched(word, patch) for patch in meant.split(","))
    return ()


def _patched(word: str, patch: str) -> str:
    """``3ei2`` keeps the word's first three letters and its last two, with ``ei`` between."""
    return word[: int(patch[0])] + patch[1:-1] + word[len(word) - int(patch[-1]) :]


def evident_corrections(word: str) -> tuple[str, ...]:
    """The list saves space by leaving a correction out where this gives it."""
    return tuple(sorted(edits(word) & english_words(word[0])))


@cache
def _word_list(name: str) -> bytes:
    return b"\n" + (shipped("models") / "english" / name).read_bytes()


def _line(key: str, name: str) -> list[str] | None:
    """What follows ``key`` on its line. Bisecting the file is quicker than loading it."""
    text, wanted = _word_list(name), key.encode(errors="replace")
    low, high = 0, len(text) - 1
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2 + 1)
        end = text.find(b"\n", start + 1)
        found, _, rest = text[start + 1 : end].rstrip().partition(b" ")
        if found == wanted:
            return rest.decode().split()
        low, high = (end, high) if found < wanted else (low, start)
    return None
