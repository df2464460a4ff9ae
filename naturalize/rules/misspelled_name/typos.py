"""Find the words of a name that may be slips, and what each was meant to be."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.text.english import english_words, is_english, listed_corrections
from naturalize.text.spelling import consonants, difference, is_within, stumbles, undoubled
from naturalize.text.words import singular, split, word_spans

_SHORTEST, _SHORTEST_UNAIDED, _SHORTEST_FOR_TWO_EDITS, _LONGEST = 3, 4, 7, 30
_SHORTEST_IN_A_COMPOUND = 6


class Typo(NamedTuple):
    """``word`` is from ``start`` to ``end`` of its name. ``meant`` has the likeliest word first."""

    start: int
    end: int
    word: str
    meant: tuple[str, ...]


def is_doubtful(vocabulary: Vocabulary, word: str) -> bool:
    return (
        _SHORTEST <= len(word) <= _LONGEST
        and not vocabulary.lexicon.is_frequent(word)
        and word.isascii()
        and word.isalpha()
        and word not in vocabulary.allowed
        and singular(word) not in vocabulary.allowed
    )


def typos(vocabulary: Vocabulary, name: str, expected: Collection[str]) -> Iterator[Typo]:
    """``expected`` are the words of the declaration's type, value and uses."""
    words, lexicon = split(name), vocabulary.lexicon
    for place, (word, (start, end)) in enumerate(zip(words, word_spans(name), strict=True)):
        if not is_doubtful(vocabulary, word):
            continue
        # In `selectedELements` the shift key was held, and `lements` is no word of its own.
        is_cut = place > 0 and name[start - 1].isupper() and len(words[place - 1]) == 1
        is_word = lexicon.is_frequent if is_english(word) else lexicon.is_known
        if is_cut and is_word(whole := words[place - 1] + word):
            yield Typo(start - 1, end, whole, (whole,))
        elif meant := _corrections(vocabulary, word, expected):
            yield Typo(start, end, word, meant)
        elif not lexicon.is_known(word) and len(lexicon.pieces(word)) != 2:
            yield from _within_a_compound(vocabulary, word, start)


def _corrections(vocabulary: Vocabulary, word: str, expected: Collection[str]) -> tuple[str, ...]:
    lexicon = vocabulary.lexicon
    near = [other for other in expected if other[0] == word[0] and is_within(1, word, other)]
    if not is_english(word):
        near = [*listed_corrections(word), *near]
        if len(word) >= _SHORTEST_UNAIDED:
            near = [*near, *lexicon.neighbours(word)] or _beyond_english(vocabulary, word, expected)
    elif len(word) < _SHORTEST_UNAIDED or lexicon.is_common(word):
        return ()
    others = [other for other in dict.fromkeys(near) if not _is_no_correction(word, other)]
    others.sort(key=lambda meant: -_likelihood(vocabulary, word, meant, expected))
    return tuple(others)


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
            if len(half) < _SHORTEST_IN_A_COMPOUND or sound not in english_words(sound[0]):
                continue
            if sound == "able" or lexicon.is_known(half) or len(lexicon.pieces(half)) == 2:
                continue
            near = filter(vocabulary.has, lexicon.neighbours(half))
            if meant := listed_corrections(half) or tuple(w for w in near if w[0] == half[0]):
                yield Typo(at, at + len(half), half, meant)
                return


def _is_no_correction(word: str, other: str) -> bool:
    """``upvoter`` is no slip for ``upvoters``, nor ``ellipsized`` for ``ellipsizer``."""
    if other == word or len(other) < _SHORTEST or listed_corrections(other):
        return True
    if word.endswith("able") and other.endswith("able") and _has_an_english_stem(word):
        return True
    if other in listed_corrections(word):
        return False
    is_plural = not word.endswith("ss") and (other + "s" == word or word + "s" == other)
    stems = {each[:-1] if each.endswith(("ed", "er", "es")) else each for each in (word, other)}
    is_british = difference(word, other) in (("s", "z"), ("z", "s")) or (
        word.replace("our", "or") == other
    )
    is_a_role = word.endswith("ee") and other in (word[:-1] + "d", word[:-1] + "r")
    return is_plural or is_british or is_a_role or (len(stems) == 1 and len(word) > 4)


def _has_an_english_stem(word: str) -> bool:
    """Dictionaries disagree on ``embeddable`` and ``resizeable``."""
    stem = word.removesuffix("able")
    return any(map(is_english, (stem, stem + "e", undoubled(stem))))


def _likelihood(vocabulary: Vocabulary, word: str, meant: str, expected: Collection[str]) -> float:
    """Orders one word's corrections. Whether there is a fault at all is for the ranker to say."""
    support = (
        (4, meant in expected),
        (3, meant in listed_corrections(word)),
        (1, meant in vocabulary.declared or vocabulary.project_files(meant) > 0),
        (1, sorted(word) == sorted(meant) or undoubled(word) == undoubled(meant)),
        (0.5, len(meant) > len(word) or consonants(word) == consonants(meant)),
        (2, word[0] == meant[0]),
    )
    return vocabulary.lexicon.commonness(meant) + sum(weight for weight, holds in support if holds)
