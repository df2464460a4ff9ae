"""Which words change between two pieces of code of one shape, and which stay."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from naturalize.semantic.document import Document
from naturalize.semantic.parallels import Parallel, parallels
from naturalize.text.spelling import difference
from naturalize.text.words import Words, singular, split

CHANGES = "changes"
"""Only the corpus has this table. By a change, as in ``x y``: how often a word changes with it,
as in ``width height``, and how often that word stays, as in ``width``."""
CHANGED, LEFT = "changed", "left"
"""Values of that table: how often the change is made throughout its line, and how often not."""
ANY_WORD = "*"

MOST_CHANGES = 3
_CLOSE = 3
_LONGEST = 24

Change = tuple[Words, Words]


class Copy(NamedTuple):
    """``changes`` has the places of each change, and ``staying`` those of all other tokens."""

    pair: Parallel
    changes: dict[Change, list[int]]
    staying: list[int]

    @property
    def changed(self) -> list[int]:
        return [place for places in self.changes.values() for place in places]

    @property
    def start(self) -> int:
        return self.pair.second[0].start


def copies(document: Document) -> Iterator[Copy]:
    for pair in parallels(document):
        copy = Copy(pair, {}, [])
        for place, (one, other) in enumerate(zip(pair.first, pair.second, strict=True)):
            if one.text == other.text:
                copy.staying.append(place)
            else:
                copy.changes.setdefault(change_of(one.text, other.text), []).append(place)
        yield copy


@lru_cache(maxsize=1 << 14)
def change_of(old: str, new: str) -> Change:
    """The words that differ, without those that both start or end with."""
    return difference(split(old), split(new))


@lru_cache(maxsize=1 << 14)
def is_exchange(change: Change) -> bool:
    """One word for another, and not a word made longer."""
    old, new = ("".join(map(singular, words)) for words in change)
    return bool(old and new) and (
        min(len(old), len(new)) < 3 or (old not in new and new not in old)
    )


@lru_cache(maxsize=1 << 14)
def spelled(change: Change) -> str:
    """As the table has it, or ``""`` if it is not of one word for one."""
    old, new = change
    is_simple = len(old) == len(new) == 1 and old[0].isalpha() and new[0].isalpha()
    return change_key(old[0], new[0]) if is_simple else ""


def change_key(old: str, new: str) -> str:
    return f"{old} {new}"


def words_in(key: str) -> tuple[str, str]:
    """The second is ``""`` for a word that stays."""
    old, _, new = key.partition(" ")
    return old, new


def sides(old: str, new: str) -> tuple[str, str]:
    """The keys of all changes from the one word, and of all to the other."""
    return change_key(old, ANY_WORD), change_key(ANY_WORD, new)


def word_changes(document: Document) -> Iterator[tuple[tuple[str, str], str]]:
    """A change and another word of its line, with what that word becomes; in both directions."""
    for pair, changes, staying in copies(document):
        if pair.distance > _CLOSE or len(pair.first) > _LONGEST or len(changes) > MOST_CHANGES:
            continue
        simple = [(old[0], new[0]) for old, new in filter(spelled, changes)]
        kept = {word for at in staying for word in split(pair.first[at].text) if word.isalpha()}
        for old, new in simple:
            is_repeated = len(changes[(old,), (new,)]) > 1
            others = [each for each in simple if is_repeated or each != (old, new)]
            for before, after in (*others, *((word, word) for word in sorted(kept))):
                yield (change_key(old, new), before), after
                yield (change_key(new, old), after), before
