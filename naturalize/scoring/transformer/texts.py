"""The texts of leaves as numbers: what the network reads of each, and what it may copy from it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import chain

import numpy as np

from naturalize.scoring.names.composition import end_words
from naturalize.scoring.names.variants import variants, without_size
from naturalize.scoring.store import Array, pack_strings, unpack_strings
from naturalize.text.words import other_number, split

_VARIANTS = (
    *("whole", "verbatim", "tail", "last", "last two", "front", "middle", "first", "second"),
    *("singular", "singular tail", "singular last", "plural", "plural last", "handler", "initials"),
)
"""The ways of ``variants`` that the weights have a column for, in the order of those columns."""
LAST, _OTHER_NUMBER, FIRST, _BEFORE_LAST = range(len(_VARIANTS), len(_VARIANTS) + 4)
OFFERS = slice(0, LAST), slice(LAST, LAST + 4), slice(LAST, LAST + 4)
"""The columns of ``Texts.offers`` that may give a whole name, its last word and its first."""
WAYS = LAST + 8
WAY_COLUMNS = slice(0, LAST), slice(LAST, LAST + 4), slice(LAST + 4, WAYS)
"""The network's scores of those columns, which the two words do not share."""

UNKNOWN = "<unknown>"
HIDDEN, MASKED = "<variable>", "<label>"
"""What stands for a variable, and for a label that training hides as one more thing to guess."""
FORMS = 20


@dataclass(frozen=True)
class Vocabulary:
    """Each list starts with ``UNKNOWN``, and ``words`` goes on with the empty word."""

    labels: list[str]
    words: list[str]
    names: list[str]
    shapes: list[str]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Vocabulary":
        return cls(*(unpack_strings(arrays[f"{field.name}.text"]) for field in fields(cls)))

    def arrays(self) -> dict[str, Array]:
        return {f"{name}.text": pack_strings(strings) for name, strings in vars(self).items()}

    def shape_places(self, shapes: Collection[Iterable[str]]) -> Array:
        """A row for each, with the places of its parts."""
        return places_in(self.shapes, chain.from_iterable(shapes)).reshape(len(shapes), -1)

    def spelled_names(self) -> Array:
        """The last and the first word of each name, whose vectors are part of the name's."""
        texts = Texts(self.names)
        return texts.inputs(self)[list(map(texts.numbers.__getitem__, self.names)), 1:3]


class Texts:
    """Numbers the given texts, and after them all that they offer. Number 0 is the empty text."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.given = list(dict.fromkeys(("", HIDDEN, MASKED, *texts)))
        numbers = self.numbers = {text: number for number, text in enumerate(self.given)}
        offers = [[numbers.setdefault(o, len(numbers)) for o in _offers(t)] for t in self.given]
        self.offers = np.array(offers, np.int32)

    def inputs(self, vocabulary: Vocabulary) -> Array:
        """For each given text: its label, three of its words, and its form."""
        labels = places_in(vocabulary.labels, self.given)
        words = places_in(vocabulary.words, self.numbers)[
            self.offers[:, [LAST, FIRST, _BEFORE_LAST]]
        ]
        return np.column_stack([labels, words, list(map(_form, self.given))])


def places_in(known: Iterable[str], texts: Iterable[str]) -> Array:
    """0 for those that are not known."""
    places = {text: place for place, text in enumerate(known)}
    return np.array([places.get(text, 0) for text in texts], np.int64)


def leading_word(name: str) -> str:
    """The first of several; ``""`` for a name of one word."""
    return end_words(name)[1]


def _offers(text: str) -> list[str]:
    last, first, before = end_words(text)
    if text in (HIDDEN, MASKED) or not last:
        return [""] * (_BEFORE_LAST + 1)
    by_way = {without_size(way): name for name, way in variants(text)}
    names = [by_way.get(way, "") for way in _VARIANTS]
    return [*names, last, other_number(last), first, before]


def _form(text: str) -> int:
    casing = 0 if text[:1].islower() else 1 if text.isupper() else 2 if text[:1].isupper() else 3
    return 4 * min(len(split(text)), FORMS // 4 - 1) + casing
