"""How a name is put together from words, which gives names outside the vocabulary a vector."""

from collections.abc import Iterable, Mapping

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
    """The last word, the first, the one before the last, and the count of words less one."""
    parts = split(name)
    count = len(parts)
    return (
        words.get(parts[-1], UNKNOWN_WORD) if count else UNKNOWN_WORD,
        words.get(parts[0], UNKNOWN_WORD) if count > 1 else NO_WORD,
        words.get(parts[-2], UNKNOWN_WORD) if count > 2 else NO_WORD,
        max(0, min(count, FORMS // 2) - 1),
    )
