"""Find the words of a name that may be slips, and what each was meant to be."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.text.english import is_an_able_form, is_english, is_rare_english, listed_corrections
from naturalize.text.spelling import (
    consonants,
    difference,
    is_anagram,
    is_within,
    stumbles,
    undoubled,
)
from naturalize.text.words import plural, singular, split, word_spans

_SHORTEST, _SHORTEST_UNAIDED, _SHORTEST_FOR_TWO_EDITS = 3, 5, 7
_SHORTEST_WELL_KNOWN = _SHORTEST_IN_A_COMPOUND = 6
_FILES_OF_JARGON = 5


class Typo(NamedTuple):
    """``word`` is from ``start`` to ``end`` of its name. ``meant`` has the likeliest word first."""

    start: int
    end: int
    word: str
    meant: tuple[str, ...]
    fits: bool = False
    """Other names have the first beside a word that is next to this one."""


def is_well_known(word: str) -> bool:
    """A listed misspelling, and too long to be somebody's abbreviation."""
    return len(word) >= _SHORTEST_WELL_KNOWN and bool(listed_corrections(word))


def has_a_doubtful_word(vocabulary: Vocabulary, name: str) -> bool:
    """A cheap question, which spares most names the rest."""
    return any(_is_doubtful(vocabulary, word) for word in vocabulary.lexicon.unusual_words(name))


def _is_doubtful(vocabulary: Vocabulary, word: str) -> bool:
    if vocabulary.is_allowed(word):
        return False
    return not vocabulary.lexicon.is_common(word) or (
        not is_english(word) and bool(listed_corrections(word))
    )


def typos(vocabulary: Vocabulary, name: str, expected: Collection[str]) -> Iterator[Typo]:
    """``expected`` are the words of the declaration's type, value and uses."""
    words, lexicon = split(name), vocabulary.lexicon
    for place, (word, (start, end)) in enumerate(zip(words, word_spans(name), strict=True)):
        if word not in lexicon.unusual_words(name) or not _is_doubtful(vocabulary, word):
            continue
        before = words[place - 1] if place > 0 and name[start - 1].isupper() else ""
        fits = partial(vocabulary.has_in_place, words, place)
        is_word = lexicon.is_frequent if is_english(word) else lexicon.is_known
        # In `selectedELements` the shift key was held, and `lements` is no word of its own.
        if len(before) == 1 and is_word(before + word):
            yield Typo(start - 1, end, before + word, (before + word,))
        # Nor is the `Nto` of `JSONtoYAML`.
        elif before and lexicon.is_frequent(before + word[0]) and not lexicon.is_common(before):
            continue
        elif meant := _corrections(vocabulary, word, expected, fits):
            # In `buttoniOS`, the letter too many starts the next word.
            is_a_joint = meant[0] == word[:-1] and _starts_an_acronym(name[end - 1 : end + 2])
            # No name says one word twice in a row, so the other of the two is meant to differ.
            if not is_a_joint and meant[0] not in words[max(0, place - 1) : place + 2]:
                yield Typo(start, end, word, meant, fits(meant[0]))
        elif len(word) > 9 and not lexicon.is_known(word) and len(lexicon.pieces(word)) != 2:
            yield from _within_a_compound(vocabulary, word, start)


def _starts_an_acronym(letters: str) -> bool:
    return (
        len(letters) == 3
        and letters[0].islower()
        and letters[1:].isalpha()
        and letters[1:].isupper()
    )


def _corrections(
    vocabulary: Vocabulary, word: str, expected: Collection[str], fits: Callable[[str], bool]
) -> tuple[str, ...]:
    lexicon = vocabulary.lexicon
    # One of several, however it is spelled, as a `serie` of `series`.
    if word + "s" in expected and is_english(word + "s") and not word.endswith("s"):
        return ()
    near = [other for other in expected if other[0] == word[0] and is_within(1, word, other)]
    # The value's own name may be the odd one, as with `bmin = bmid`.
    near = [other for other in near if lexicon.is_known(other) or _is_jargon(vocabulary, other)]
    if is_english(word):
        # `diagnoses` and `diagnosis` differ in number, not by a slip.
        numbers = {word[:-2] + "is", word[:-2] + "es"}
        near = [other for other in near if {word, other} != numbers and len(word) > _SHORTEST]
    # `datas` marks a collection. It is no slip for `dates`.
    elif lexicon.is_frequent(word[:-1]) and plural(word[:-1]) == word:
        near = [other for other in near if other != word[:-1]]
    elif near or is_well_known(word) or vocabulary.project_files(word) < _FILES_OF_JARGON:
        near = [*listed_corrections(word), *near]
        if len(word) >= _SHORTEST_UNAIDED:
            near = [*near, *lexicon.neighbours(word)] or _beyond_english(vocabulary, word, expected)
        elif len(word) > _SHORTEST:
            # Any four letters are one edit from some word, but few are a word's letters jumbled.
            near += sorted(w for w in stumbles(word) if len(w) == 4 and lexicon.is_frequent(w))
            near += [w for w in lexicon.neighbours(word) if w[0] == word[0] and fits(w)]
    # A word with a subscript is no slip for a third one.
    if _is_subscripted(word) and lexicon.is_frequent(word[:-1]) and not listed_corrections(word):
        near = [other for other in near if not other.startswith(word[:-1]) or other in expected]
    others = [other for other in dict.fromkeys(near) if not _is_no_correction(word, other)]
    if len(others) > 1:
        others.sort(key=lambda meant: -_likelihood(vocabulary, word, meant, expected, fits(meant)))
    return tuple(others)


def _is_jargon(vocabulary: Vocabulary, word: str) -> bool:
    is_shared = word in vocabulary.used or vocabulary.project_files(word) > 0
    return len(word) >= _SHORTEST_WELL_KNOWN and is_shared


def _beyond_english(vocabulary: Vocabulary, word: str, expected: Collection[str]) -> list[str]:
    """A word of the project's at one edit, or a common or expected word at two."""
    if len(word) < _SHORTEST_FOR_TWO_EDITS or vocabulary.lexicon.is_common(word):
        return []
    files = vocabulary.project_files
    # Each word asked of the project is one more that this file's cached findings depend on.
    asked = () if len(vocabulary.lexicon.pieces(word)) == 2 else stumbles(word)
    # Two spellings that the project uses alike would each be corrected to the other.
    own = [other for other in asked if files(other) > files(word) + 1]
    if own := own + [other for other in vocabulary.allowed if is_within(1, word, other)]:
        return sorted(own)
    far = [other for other in expected if other[0] == word[0] and is_within(2, word, other)]
    return far + vocabulary.lexicon.far_neighbours(word)


def _within_a_compound(vocabulary: Vocabulary, word: str, start: int) -> Iterator[Typo]:
    """``recieptnumber``: a word run together with a slip, well known or for a word of the file."""
    lexicon = vocabulary.lexicon
    for cut in range(4, len(word) - 3):
        halves = (word[:cut], word[cut:], start + cut), (word[cut:], word[:cut], start)
        for sound, half, at in halves:
            if len(half) < _SHORTEST_IN_A_COMPOUND or not is_english(sound):
                continue
            if (
                sound in ("able", "ability")
                or lexicon.is_known(half)
                or len(lexicon.pieces(half)) == 2
            ):
                continue
            # Any long word ends in some rare one, as `artifactory` does.
            if half == word[:cut] and not (lexicon.is_common(sound) or vocabulary.has(sound)):
                continue
            near = filter(vocabulary.has, lexicon.neighbours(half))
            meant = listed_corrections(half) or tuple(w for w in near if w[0] == half[0])
            # A stem drops its `e` before an ending, as in `observability`.
            if meant and not (half == word[:cut] and meant[0] == half + "e"):
                yield Typo(at, at + len(half), half, meant)
                return


def _is_no_correction(word: str, other: str) -> bool:
    """``upvoter`` is no slip for ``upvoters``, nor ``ellipsized`` for ``ellipsizer``."""
    if other == word or len(other) < _SHORTEST or listed_corrections(other):
        return True
    if other.endswith("able") and is_an_able_form(word):
        return True
    if _is_made_on_purpose(word, other):
        return True
    if other in listed_corrections(word):
        return False
    is_plural = not word.endswith("ss") and (other + "s" == word or word + "s" == other)
    stems = {each[:-1] if each.endswith(("ed", "er", "es")) else each for each in (word, other)}
    is_british = difference(word, other) in (("s", "z"), ("z", "s")) or (
        word.replace("our", "or") == other
    )
    is_british |= is_english(word) and undoubled(word) == undoubled(other) and "ll" in word + other
    is_british |= is_english(word) and word.replace("eing", "ing") == other.replace("eing", "ing")
    is_subscripted = word[:-1] == other and _is_subscripted(word)
    return is_plural or is_british or is_subscripted or (len(stems) == 1 and len(word) > 4)


def _is_subscripted(word: str) -> bool:
    """It may be a word and a subscript, as ``sizex`` and ``indexu`` are."""
    return word[-1] in "ijkuvwxyz" and word[-1] != word[-2]


def _is_made_on_purpose(word: str, other: str) -> bool:
    """A role such as ``adaptee``, or a plural that marks a collection, as ``pendings`` does."""
    is_a_role = word.endswith("ee") and other in (word[:-1] + "d", word[:-1] + "r")
    # Only large dictionaries have `invitee` and `excluder`, and another ending is no correction.
    if word.endswith(("ee", "er")) and other.startswith(word[:-1]) and is_rare_english(word):
        return True
    return is_a_role or (word == other + "s" and singular(other) == other and other[-1] != "s")


def _likelihood(
    vocabulary: Vocabulary, word: str, meant: str, expected: Collection[str], fits: bool
) -> float:
    """Orders one word's corrections. Whether there is a fault at all is for the ranker to say."""
    support = (
        (4, meant in expected),
        (4, fits),
        # The code around it may have a slip of its own.
        (4, vocabulary.lexicon.is_known(meant)),
        (3, meant in listed_corrections(word)),
        (1, meant in vocabulary.declared or vocabulary.project_files(meant) > 0),
        (1, is_anagram(word, meant) or undoubled(word) == undoubled(meant)),
        # Letters are dropped more often than added, and seldom is the last one wrong.
        (1, len(meant) == len(word) + 1),
        (0.5, consonants(word) == consonants(meant)),
        (1, word[-1] == meant[-1] or is_anagram(word, meant)),
        (2, word[0] == meant[0]),
    )
    return vocabulary.lexicon.commonness(meant) + sum(weight for weight, holds in support if holds)
