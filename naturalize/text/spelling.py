"""How one spelling derives from another: by a slip, or by shortening."""

import re
from functools import lru_cache
from string import ascii_lowercase

_VOWELS = re.compile("(?<=.)[aeiou]")


@lru_cache(maxsize=1 << 14)
def consonants(word: str) -> str:
    """``serializer`` gives ``srlzr``, and ``index`` gives ``indx``."""
    return _VOWELS.sub("", word)


def is_shortened(short: str, word: str) -> bool:
    letters = iter(word)
    starts_alike = short[0] == word[0] or short == consonants(word)[1:]
    return starts_alike and all(letter in letters for letter in short)


def edits(word: str) -> set[str]:
    """All that one dropped, added, changed or exchanged letter makes of ``word``."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    found = {left + right[1:] for left, right in cuts}
    found.update([left + right[1::-1] + right[2:] for left, right in cuts])
    found.update([left + letter + right for left, right in cuts for letter in ascii_lowercase])
    found.update([left + letter + right[1:] for left, right in cuts for letter in ascii_lowercase])
    return found - {word}
