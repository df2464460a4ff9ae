"""How the corpus uses each word in the names of variables, and in their types and sources."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from naturalize.analysis.findings import RankerKey
from naturalize.analysis.names.value_kinds import VALUE_KINDS
from naturalize.scoring.store import RANKERS, ModelStore, Weights, unpack_strings
from naturalize.text.words import alphabetic

WORD_USE = RankerKey("name-words", 4)
COLUMNS = ("uses", "sourced", "spelled", "numbered", "alike", "judged", "poor", *VALUE_KINDS)
"""Counts of variables: all, those whose value has a named source, those of them whose source has
the word, and those with a number at the end. Then the chance that two share a source,
the projects in which a labeller judged the name, and those in which it was found poor."""
LABEL_COLUMNS = ("uses", "named otherwise", "plural")
"""Counts of the variables that have a type or a source, such as ``Scanner`` or ``getCity``, or
a use, such as ``.length``."""

_WHOLE, _LAST, _FIRST = "=", "$", "^"
_KINDS = len(COLUMNS) - len(VALUE_KINDS)
# So many average uses are added to those of a last word, and of a first, which says less.
_DOUBTS = (2, 16)
_LABEL_DOUBT = 3


class WordShares(NamedTuple):
    """Shares, drawn towards the average where there are few ``uses``.

    A word that says something is ``spelled`` by the code that gives the value, as in
    ``user = getUser()``, and its sources are ``alike``. One that says nothing gets ``numbered``.
    """

    uses: float
    spelled: float
    numbered: float
    alike: float
    poor: float


class LabelShares(NamedTuple):
    """An ``Image`` is often ``named_otherwise``, after its role, and a ``Scanner`` seldom is."""

    named_otherwise: float
    plural: float


def _poor_share(judged: float, poor: float) -> float:
    return (poor + 0.2) / (judged + 2)


def keys(name: str) -> Iterator[str]:
    """The rows that a name counts in: as a whole, by its last word, and by its first."""
    words = alphabetic(name)
    yield _WHOLE + " ".join(words)
    if words:
        yield _LAST + words[-1]
    if len(words) > 1:
        yield _FIRST + words[0]


def label_keys(label: str) -> list[str]:
    """A type or a source counts only as a whole and by its last word."""
    return [*keys(label)][:2]


def last_word_in(key: str) -> str:
    return key[1:].rpartition(" ")[2]


class _Table:
    def __init__(self, weights: Weights, name: str) -> None:
        self._keys = unpack_strings(weights.arrays[f"{name}.keys"])
        self._counts = weights.arrays[name]
        self.totals: list[float] = weights.settings[name]
        self.row = lru_cache(maxsize=1 << 14)(self._find_row)

    def _find_row(self, key: str) -> list[float]:
        """Row 0, for an unknown key, is all zeros."""
        place = bisect_right(self._keys, key)
        row: list[float] = self._counts[place if self._keys[place - 1] == key else 0].tolist()
        return row


class WordUse:
    def __init__(self, weights: Weights) -> None:
        self._words, self._labels = _Table(weights, "words"), _Table(weights, "labels")
        totals = self._words.totals
        self.usual_kinds = [total / sum(totals[_KINDS:]) for total in totals[_KINDS:]]
        self._spelled, self._numbered = totals[2] / totals[1], totals[3] / totals[0]
        self.label = lru_cache(maxsize=1 << 14)(self._label)

    @classmethod
    def load(cls, store: ModelStore, key: RankerKey) -> "WordUse":
        return cls(store.read(RANKERS, *key))

    def whole(self, name: str) -> WordShares:
        return self._shares(next(keys(name)))

    def alone(self, word: str) -> WordShares:
        return self._shares(_WHOLE + word)

    def at_the_end(self, word: str) -> WordShares:
        return self._shares(_LAST + word)

    def poor_without(self, name: str, verdicts: Sequence[float]) -> float:
        """``whole(name).poor`` without some projects' verdicts. A rare name's row has none."""
        *_, judged, poor = self._words.row(next(keys(name)))[:_KINDS]
        return _poor_share(max(judged - len(verdicts), 0), max(poor - sum(verdicts), 0))

    def _shares(self, key: str) -> WordShares:
        uses, sourced, spelled, numbered, alike, judged, poor = self._words.row(key)[:_KINDS]
        return WordShares(
            uses,
            (spelled + 2 * self._spelled) / (sourced + 2),
            (numbered + 5 * self._numbered) / (uses + 5),
            (alike * sourced + 0.2) / (sourced + 2),
            _poor_share(judged, poor),
        )

    def kinds(self, name: str) -> list[float]:
        """The chance of each of ``VALUE_KINDS``, given only the name."""
        whole, *parts = (self._words.row(key)[_KINDS:] for key in keys(name))
        usual = chances = self.usual_kinds
        for counts, doubt in zip(parts, _DOUBTS, strict=False):
            chances = [p * (n / u + doubt) for p, n, u in zip(chances, counts, usual, strict=True)]
        scale, total = 4 / sum(chances), sum(whole) + 4
        return [(count + scale * p) / total for count, p in zip(whole, chances, strict=True)]

    def plural_odds(self, key: str) -> float:
        """What a use adds to the log-odds of a plural. A rare member is seldom a collection's."""
        (total, _, plurals), (uses, _, own) = self._labels.totals, self._labels.row(key)
        usual = plurals / total
        share = (own + _LABEL_DOUBT * usual / 2) / (uses + _LABEL_DOUBT)
        return log(share / (1 - share) * (1 - usual) / usual)

    def _label(self, label: str) -> LabelShares:
        """Those of its last word stand in, as far as the whole has too few uses."""
        total, *counts = self._labels.totals
        shares = [count / total for count in counts]
        for key in reversed(label_keys(label)):
            uses, *counts = self._labels.row(key)
            pairs = zip(counts, shares, strict=True)
            shares = [(n + _LABEL_DOUBT * share) / (uses + _LABEL_DOUBT) for n, share in pairs]
        return LabelShares(*shares)
