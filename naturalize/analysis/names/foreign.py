"""Tell a word of another language from English that is misspelled or run together."""

from functools import lru_cache

from naturalize.analysis.names.lexicon import Lexicon
from naturalize.text.english import listed_corrections


@lru_cache(maxsize=1 << 13)
def is_strange(lexicon: Lexicon, word: str) -> bool:
    """No word, no words run together, no slip for a word, and no hexadecimal number."""
    if lexicon.is_known_in_either_number(word) or not word.strip("abcdef"):
        return False
    if not word.isascii():
        return True
    if _is_run_together(lexicon, word) or listed_corrections(word):
        return False
    return not any(map(lexicon.is_frequent, lexicon.neighbours(word)))


def is_made_of_words(lexicon: Lexicon, word: str) -> bool:
    if lexicon.is_known_in_either_number(word):
        return True
    return min(map(len, lexicon.pieces(word)), default=0) > 2


def _is_run_together(lexicon: Lexicon, word: str) -> bool:
    """The other half of ``playerimg``, ``custid`` or ``hurtb`` may be any abbreviation."""
    if word.endswith("id") or (word[-1] not in "aeio" and lexicon.is_known(word[:-1])):
        return True
    for cut in range(2, len(word) - 1):
        if any(len(half) > 3 and lexicon.is_frequent(half) for half in (word[:cut], word[cut:])):
            return True
    return any(len(piece) > 4 for piece in lexicon.pieces(word))
