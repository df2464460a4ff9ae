"""Pairs of methods in which a name has more of its words in the other's body than in its own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.methods.results import result_kind
from naturalize.analysis.methods.words import Stems, mentions, stems_in_code, stems_in_comments
from naturalize.scoring.matcher.tokens import stem
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import Result
from naturalize.text.words import split

# Verbs that a body bears out by its shape, without saying them.
_IMPLIED: dict[Result, Stems] = {
    **dict.fromkeys(("data", "object", "unknown"), frozenset({"get"})),
    "nothing": frozenset({"set"}),
    "boolean": frozenset(map(stem, ("is", "has", "can", "should"))),
}
# A longer body has every word. The reach, in methods, keeps the work linear.
_LONGEST = 30_000
_REACH = 100
# Among more methods than this, that one name fits another body is too often chance.
_FEW = 20


class _Words(NamedTuple):
    method: Function
    named: Stems
    documented: Stems
    shown: Stems
    missing: Stems


class Swap(NamedTuple):
    """``mutual``: both names gain words. ``documented``: the words that they gain in comments.

    ``related`` is true when one body mentions the other method, and so is bound to share words.
    """

    first: Function
    second: Function
    mutual: bool
    documented: int
    related: bool


def visible_swaps(methods: Sequence[Function]) -> Iterator[Swap]:
    short = [method for method in methods if method.end - method.start <= _LONGEST]
    if len(short) < 2 or all(method.is_imposed for method in short):
        return
    words = [_words(method) for method in short]
    for place, first in enumerate(words):
        for second in words[place + 1 : place + 1 + _REACH]:
            if first.missing.isdisjoint(second.shown) and second.missing.isdisjoint(first.shown):
                continue
            if swap := _swap(first, second, len(methods)):
                yield swap


def _swap(first: _Words, second: _Words, among: int) -> Swap | None:
    forth, back = _gain(first, second), _gain(second, first)
    mutual = forth > 0 and back > 0
    if not mutual and (forth < 0 or back < 0 or forth + back < 0.5 or among > _FEW):
        return None
    one, other = first.method, second.method
    is_nested = other.start < one.end
    if is_nested or first.named == second.named or (one.is_imposed and other.is_imposed):
        return None
    related = mentions(one, other.name) or mentions(other, one.name)
    if related and not mutual:
        return None
    documented = sum(
        len(a.named & b.documented) - len(a.named & a.documented)
        for a, b in ((first, second), (second, first))
    )
    return Swap(one, other, mutual, documented, related)


def _gain(own: _Words, other: _Words) -> float:
    """The share of its name's words that a method would gain with the other's body."""
    return (len(own.missing) - len(own.named - other.shown)) / (len(own.named) or 1)


def _words(method: Function) -> _Words:
    documented = stems_in_comments(method)
    shown = stems_in_code(method).union(documented, _IMPLIED[result_kind(method)])
    named = frozenset(map(stem, split(method.name)))
    return _Words(method, named, documented, shown, named - shown)
