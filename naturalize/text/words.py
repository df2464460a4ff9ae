"""Names as sequences of words."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from naturalize.text.spelling import VOWELS

# Every letter outside A-Z counts as lower case, which keeps non-ASCII words whole.
_WORD = re.compile(r"[A-Z]{2,}s(?![^\W\dA-Z_])|[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")
_IRREGULAR = {
    "child": "children",
    "index": "indices",
    "vertex": "vertices",
    "matrix": "matrices",
    "leaf": "leaves",
    "person": "people",
    "axis": "axes",
    "alias": "aliases",
    "status": "statuses",
    "cache": "caches",
    "cookie": "cookies",
    "movie": "movies",
}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}

Words = tuple[str, ...]

FIELD_PREFIXES = ("m", "s")


@lru_cache(maxsize=1 << 15)
def split(name: str) -> tuple[str, ...]:
    """``parseHTTPHeader2`` gives ``parse``, ``http``, ``header`` and ``2``."""
    return tuple([word.lower() for word in _WORD.findall(name)])


@lru_cache(maxsize=1 << 14)
def alphabetic(name: str) -> tuple[str, ...]:
    """Its words without its numbers."""
    return tuple([word for word in split(name) if word.isalpha()])


@lru_cache(maxsize=1 << 14)
def stems(name: str) -> frozenset[str]:
    """Those words in the singular."""
    return frozenset(map(singular, alphabetic(name)))


@lru_cache(maxsize=1 << 14)
def singulars(name: str) -> frozenset[str]:
    """Its ``stems``, and its numbers."""
    return frozenset(map(singular, split(name)))


def identifier_words(name: str) -> Words:
    """Without the letter that marks a member in ``mTitle``, or a static one in ``sInstance``."""
    words = split(name)
    return words[1:] if len(words) > 1 and words[0] in FIELD_PREFIXES else words


def distinct_words(text: str) -> set[str]:
    """Those that :func:`split` gives, for a text that is too long to be worth remembering."""
    return {word.lower() for word in set(_WORD.findall(text))}


def word_spans(name: str) -> list[tuple[int, int]]:
    """Where each word of :func:`split` stands in ``name``."""
    return [match.span() for match in _WORD.finditer(name)]


def camel(words: Sequence[str], spell: Callable[[str], str] = str.capitalize) -> str:
    return words[0] + "".join(map(spell, words[1:])) if words else ""


def plural(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in VOWELS:
        return word[:-1] + "ies"
    return word + "s"


def is_plural(name: str) -> bool:
    return any(singular(last) != last for last in alphabetic(name)[-1:])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def singular(word: str) -> str:
    """``word`` itself when it does not look like a plural."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 3 or word[-1] != "s" or word in _IRREGULAR or word.endswith(("ss", "us", "sis")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def initials(words: Sequence[str]) -> str:
    return "".join([word[0] for word in words])


def other_number(word: str) -> str:
    """The plural of a singular, and the singular of a plural."""
    one = singular(word)
    return plural(word) if one == word else one


@lru_cache(maxsize=1 << 14)
def last_word(name: str) -> str:
    """``name`` itself when it has no words."""
    words = split(name)
    return words[-1] if words else name


def place_of(run: Words, words: Words) -> int | None:
    """Where some words first stand in a row."""
    places = range(len(words) if run else 0)
    return next((at for at in places if words[at : at + len(run)] == run), None)


def words_of(names: Iterable[str]) -> list[str]:
    """Each as often as it occurs."""
    return [word for name in names for word in split(name)]
