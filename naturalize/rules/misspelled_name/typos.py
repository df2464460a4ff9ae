"""Whether a word is a slip for another."""

import re
from collections.abc import Callable, Collection
from math import log
from typing import NamedTuple

from naturalize.analysis.names.file_names import Names
from naturalize.text.english import is_english, is_rare_english
from naturalize.text.spelling import consonants, edits
from naturalize.text.words import singular

_SHORTEST = 5
# A slip is far rarer than the word it was meant to be; jargon near a word is not.
_RARITY = 30
# Some slips in long words are popular: `occured`, `seperator`.
_RARITY_OF_POPULAR, _LONG = 5, 7
_ENDING = re.compile("e[dr]$")
_PREFIXES = ("un", "re", "de", "pre", "sub", "non", "co", "mis")
_SUFFIXES = ("s", "es", "ed", "er", "ers", "or", "ee", "ing", "able", "ly", "ness", "ify", "ize")


class Typo(NamedTuple):
    """``odds`` is the logarithm of the odds that ``word`` was meant to be ``meant``."""

    word: str
    meant: str
    odds: float


def is_doubtful(names: Names, word: str) -> bool:
    return (
        len(word) >= _SHORTEST
        and not names.lexicon.is_frequent(word)
        and word.isascii()
        and word.isalpha()
        and not is_english(word)
    )


def corrections(names: Names, word: str, expected: Collection[str]) -> list[Typo]:
    """The words at one edit, likeliest first. ``expected`` are those the context spells out."""
    lexicon = names.lexicon
    near = dict.fromkeys(lexicon.neighbours(word))
    # Listing the edits is slow, and one edit changes at most two of a word's letters.
    if names.habits.tables or any(len(set(word) ^ set(other)) < 3 for other in expected):
        own = (other for other in edits(word) if other in expected or names.project_files(other))
        near |= dict.fromkeys(sorted(own))
    found = []
    for meant in near:
        files = lexicon.files(meant)
        # Two spellings that the project uses alike would each be corrected to the other.
        is_the_projects = names.project_files(meant) > names.project_files(word)
        is_word = lexicon.is_known(meant) or meant in expected or is_the_projects
        rarity = _RARITY_OF_POPULAR if _sounds_alike(word, meant) else _RARITY
        if len(meant) < _SHORTEST or not is_word or files < rarity * lexicon.files(word):
            continue
        if meant not in expected and is_rare_english(word):
            continue
        odds = _slip(word, meant) + 0.6 * (min(len(meant), 9) - 6) + 0.35 * (log(files + 1) - 5)
        # A wrong key is seldom hit twice, so in several projects it is jargon: `passwd`, `dirent`.
        is_changed = len(word) == len(meant) and sorted(word) != sorted(meant)
        if is_changed and lexicon.files(word) and not _sounds_alike(word, meant):
            odds -= 2
        if meant in expected:
            odds += 3
        elif meant in names.tokens_by_word or names.project_files(meant):
            odds += 1.5
        found.append(Typo(word, meant, odds - 0.5 * log(1 + lexicon.files(word))))
    return sorted(found, key=lambda typo: (-typo.odds, typo.meant))


def _slip(word: str, meant: str) -> float:
    """How much the difference looks like a slip. At either end, letters often mean something."""
    if word[0] != meant[0] or word[1:] == meant:
        return -4.0
    if sorted(word) == sorted(meant) or _undoubled(word) == _undoubled(meant):
        return 2.0
    return -1.5 if word[-1] != meant[-1] else 0.3 if len(word) == len(meant) else 0.8


def _sounds_alike(word: str, meant: str) -> bool:
    """They differ in a doubled letter or in their inner vowels."""
    same = _undoubled(consonants(word)) == _undoubled(consonants(meant))
    return same and len(meant) >= _LONG and word[-1] == meant[-1]


def _undoubled(word: str) -> str:
    return "".join(letter for place, letter in enumerate(word) if word[place - 1 : place] != letter)


def is_jargon(names: Names, typo: Typo) -> bool:
    """Several of the file's names have it, or several of the project's files."""
    return len(names.tokens_by_word.get(typo.word, ())) > 3 or names.project_files(typo.word) > 2


def is_borrowed(names: Names, typo: Typo) -> bool:
    """A brand or a library, as in a file that imports ``sonner``."""
    return typo.word in names.vocabulary.borrowed


def is_foreign(names: Names, typo: Typo) -> bool:
    """Other languages are full of near-English words, which differ in an ending or a sound."""
    word, meant = typo.word, typo.meant
    is_dropped_or_added = len(word) != len(meant) and word[-1] == meant[-1]
    if sorted(word) == sorted(meant) or (is_dropped_or_added and meant in names.tokens_by_word):
        return False
    return names.vocabulary.is_foreign


def is_derived(names: Names, typo: Typo) -> bool:
    """A word with a regular affix, such as ``loadable``, that dictionaries leave out."""
    word, known = typo.word, names.lexicon.is_known
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    for suffix in _SUFFIXES:
        # `occured` and `entrys` misspell one form; `parser` and `parsee` are two.
        if word.endswith(suffix) and not (len(suffix) > 1 and typo.meant.endswith(suffix)):
            stem = word.removesuffix(suffix)
            stems += (
                [stem, stem + "e", stem.removesuffix("i") + "y"] if suffix[0] in "aeio" else [stem]
            )
    return any(len(stem) > 2 and known(stem) for stem in stems)


def is_run_together(names: Names, typo: Typo) -> bool:
    """Two words with nothing between them, such as ``filepath`` or ``xscale``."""
    word, frequent = typo.word, names.lexicon.is_frequent
    if _undoubled(word) == _undoubled(typo.meant) and word[0] != word[1]:
        return False
    if word.endswith("id") and frequent(word[:-2]):
        return True
    return any(
        frequent(word[:cut]) and frequent(word[cut:]) and min(cut, len(word) - cut) > 2
        for cut in range(len(word))
    ) or any(len(rest) > 3 and names.lexicon.is_known(rest) for rest in (word[1:], word[:-1]))


def is_a_variant(names: Names, typo: Typo) -> bool:
    """``authoriser`` is British, and a ``delegatee`` is not a ``delegate``."""
    americanised = typo.word.replace("is", "iz").replace("our", "or")
    return typo.meant.replace("is", "iz").replace("our", "or") == americanised or (
        typo.word.endswith("ee") and typo.meant[:-1] in (typo.word[:-1], typo.word[:-2])
    )


def is_an_inflection(names: Names, typo: Typo) -> bool:
    """``ellipsized`` is no slip for ``ellipsizer``, nor ``upvoter`` for ``upvoters``."""
    word, meant = typo.word, typo.meant
    is_plural = singular(word) == meant or singular(meant) == word
    return is_plural or _ENDING.sub("e", word) == _ENDING.sub("e", meant)


Veto = Callable[[Names, Typo], bool]
FIRM_VETOES: tuple[Veto, ...] = (is_a_variant, is_an_inflection, is_jargon, is_borrowed, is_foreign)
VETOES: tuple[Veto, ...] = (is_derived, is_run_together)
"""These give way where the evidence for a slip is overwhelming."""
