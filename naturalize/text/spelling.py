"""How one spelling derives from another: by a slip, or by shortening."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase
from typing import TypeVar

_Parts = TypeVar("_Parts", str, tuple[str, ...])

VOWELS = "aeiou"
_LATER_VOWELS = re.compile(f"(?<=.)[{VOWELS}]")
_SOUNDS = ("aeiouy", "ckq", "cstz", "dt", "fph", "bvw", "gj", "mn")
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@lru_cache(maxsize=1 << 14)
def consonants(word: str) -> str:
    """``serializer`` gives ``srlzr``, and ``index`` gives ``indx``."""
    return _LATER_VOWELS.sub("", word)


LONGEST_WORD = 40
"""A longer row of letters is data, such as a gene, and its edits would fill the memory."""


def is_shortened(short: str, word: str, by: int = 0) -> bool:
    """It is ``word`` without some of its letters: ``by`` so many at least."""
    if not 0 < len(short) <= len(word) - by:
        return False
    letters = iter(word)
    starts_alike = short[0] == word[0] or short == consonants(word)[1:]
    return starts_alike and all(letter in letters for letter in short)


def edits(word: str) -> set[str]:
    """All that one dropped, added, changed or exchanged letter makes of ``word``."""
    if len(word) > LONGEST_WORD:
        return set()
    cuts, found = [(word[:at], word[at:]) for at in range(len(word) + 1)], stumbles(word)
    found.update([left + letter + right for left, right in cuts for letter in ascii_lowercase])
    found.update([left + letter + right[1:] for left, right in cuts for letter in ascii_lowercase])
    return found - {word}


def stumbles(word: str) -> set[str]:
    """The few of those that need no new letter."""
    return {typed for place in range(len(word)) for typed in stumbles_at(word, place)} - {word}


def stumbles_at(word: str, place: int) -> tuple[str, str, str]:
    """With one letter dropped, exchanged with the next, and doubled."""
    left, right = word[:place], word[place:]
    return left + right[1:], left + right[1::-1] + right[2:], left + right[:1] + right


def is_within(most: int, word: str, other: str) -> bool:
    """At most so many of those edits turn one into the other."""
    if word == other or most == 0 or abs(len(word) - len(other)) > most:
        return word == other
    word, other = difference(word, other)
    if max(len(word), len(other)) <= most:
        return True
    rests = [(word[1:], other[1:]), (word[1:], other), (word, other[1:])]
    if word[:2] == other[1::-1]:
        rests.append((word[2:], other[2:]))
    return any(is_within(most - 1, *rest) for rest in rests)


def difference(word: _Parts, other: _Parts) -> tuple[_Parts, _Parts]:
    """What is left of two words, or rows of words, without the start and end that they share."""
    first = shared_start(word, other)
    last = shared_start(word[first:][::-1], other[first:][::-1])
    return word[first : len(word) - last], other[first : len(other) - last]


def shared_start(word: Sequence[str], other: Sequence[str]) -> int:
    for place, (one, another) in enumerate(zip(word, other, strict=False)):
        if one != another:
            return place
    return min(len(word), len(other))


def sounds_alike(letters: str, others: str) -> bool:
    return any(not (letters + others).strip(sound) for sound in _SOUNDS)


def is_anagram(word: str, other: str) -> bool:
    return sorted(word) == sorted(other)


def undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


@lru_cache
def adjacent_keys(letter: str) -> str:
    """On a QWERTY keyboard."""
    for number, row in enumerate(_KEYBOARD):
        if (place := row.find(letter)) >= 0:
            rows = _KEYBOARD[max(0, number - 1) : number + 2]
            return "".join(keys[max(0, place - 1) : place + 2] for keys in rows).replace(letter, "")
    return ""
