"""How a name is put together from words, which gives names outside the vocabulary a vector."""

from collections.abc import Iterable, Mapping

from naturalize.scoring.store import Array
from naturalize.text.words import split

FORMS = 8
NO_WORD, UNKNOWN_WORD = 0, 1
FIRST_WORD = 2


def word_numbers(words: Iterable[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words, FIRST_WORD)}


def row_of(
    name: str, places: Mapping[str, int], words: Mapping[str, int]
) -> tuple[int, int, int, int, int]:
    """Its place in the vocabulary, or -1, and then how it is spelled."""
    return (places.get(name, -1), *spell(name, words))


def spell(name: str, words: Mapping[str, int]) -> tuple[int, int, int, int]:
    """Its :func:`end_words`, and the count of words less one."""
    last, first, before = end_words(name)
    return (
        words.get(last, UNKNOWN_WORD),
        words.get(first, UNKNOWN_WORD) if first else NO_WORD,
        words.get(before, UNKNOWN_WORD) if before else NO_WORD,
        max(0, min(len(split(name)), FORMS // 2) - 1),
    )


def end_words(name: str) -> tuple[str, str, str]:
    """The last, the first and the one before the last. No word counts twice: ``""`` fills in."""
    words = split(name) or ("",)
    return words[-1], words[0] if len(words) > 1 else "", words[-2] if len(words) > 2 else ""


def forms_of(spelled: Array) -> Array:
    """For rows of :func:`row_of`: by their count of words, and whether the vocabulary has them."""
    forms: Array = spelled[:, 4] + (spelled[:, 0] < 0) * (FORMS // 2)
    return forms
