"""Which words are English, and which are well-known misspellings.

The lists are sorted files that are searched where they lie, since loading one takes longer than a
hook spends on spelling.
"""

from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap

from naturalize.resources import shipped
from naturalize.text.spelling import edits

LINE_KEY = 4
"""The misspellings that share so many first letters share a line of their file."""
PREFIXES = ("un", "re", "de", "pre", "sub", "non", "co", "mis", "in", "multi")
"""They make a word of nearly any other, which dictionaries leave out."""
PLACEHOLDERS = frozenset(
    {
        "foo",
        "foobar",
        "baz",
        "qux",
        "asdf",
        "blah",
        "stuff",
        "thing",
        "things",
        "thingy",
        "whatever",
    }
)
"""They stand for anything. Released code has too few of them for that to be counted."""


def is_english(word: str) -> bool:
    return word in english_words(word[:2])


@lru_cache(maxsize=1 << 12)
def is_rare_english(word: str) -> bool:
    """One that looks like a slip, as ``statin`` does, or like two words, as ``breadcrumb``."""
    return word in _lines("rare.txt", word)


def without_prefix(word: str) -> list[str]:
    """What is left of it after each of ``PREFIXES`` that it starts with."""
    return [word.removeprefix(prefix) for prefix in PREFIXES if word.startswith(prefix)]


def before_suffix(word: str, suffix: str) -> list[str]:
    """What it may be a regular form of: a stem drops its ``e`` before a vowel."""
    stem = word.removesuffix(suffix)
    if stem == word:
        return []
    return [stem, stem + "e"] if suffix[0] in "aeio" else [stem]


def regular_stems(word: str, suffix: str) -> list[str]:
    """Those, and a stem that doubles its last letter, as ``commit`` does in ``committed``."""
    stems = before_suffix(word, suffix)
    return stems + [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]


def is_an_able_form(word: str) -> bool:
    """Dictionaries disagree on ``embeddable`` and ``resizeable``, but not on ``modifyable``."""
    stem = word.removesuffix("able")
    if stem == word or (stem.endswith(("y", "g", "c")) and listed_corrections(word)):
        return False
    stems = regular_stems(word, "able")
    return any(
        map(is_english, [*stems, *(rest for each in stems for rest in without_prefix(each))])
    )


@lru_cache(maxsize=1 << 11)
def english_words(start: str) -> frozenset[str]:
    """Those that start with these two letters."""
    return frozenset(_lines("words.txt", start) if len(start) == 2 else ())


@lru_cache(maxsize=1 << 14)
def listed_corrections(word: str) -> tuple[str, ...]:
    """What a well-known misspelling stands for. Any other word gives nothing."""
    for line in _lines("misspellings.txt", word[:LINE_KEY] + " "):
        for entry in line.split()[1:]:
            rest, _, meant = entry.partition(":")
            if rest == word[LINE_KEY:]:
                if not meant:
                    return evident_corrections(word)
                return tuple(_patched(word, patch) for patch in meant.split(","))
    return ()


def _patched(word: str, patch: str) -> str:
    """``3ei2`` keeps the word's first three letters and its last two, with ``ei`` between."""
    return word[: int(patch[0])] + patch[1:-1] + word[len(word) - int(patch[-1]) :]


def evident_corrections(word: str) -> tuple[str, ...]:
    """The list saves space by leaving a correction out where this gives it."""
    return tuple(
        sorted(other for other in edits(word) if other[0] == word[0] and is_english(other))
    )


@cache
def _word_list(name: str) -> mmap:
    with (shipped("models") / "english" / name).open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def _lines(name: str, start: str) -> list[str]:
    """Those of a list that start so."""
    text, wanted = _word_list(name), start.encode(errors="replace")
    first = _first_line(text, wanted, 0)
    if text[first : first + len(wanted)] != wanted:
        return []
    return text[first : _first_line(text, wanted + b"\xff", first)].decode().splitlines()


def _first_line(text: mmap, wanted: bytes, low: int) -> int:
    """Where the first line starts that does not sort before ``wanted``."""
    high, size = len(text), len(wanted)
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2) + 1
        if text[start : start + size] < wanted:
            low = text.find(b"\n", start) + 1 or high
        else:
            high = start
    return low
