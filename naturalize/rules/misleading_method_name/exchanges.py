"""Pairs of methods in which a name has more of its words in the other's body than in its own.

This runs on every method of every file, so it reads words from the source and walks no tree.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from naturalize.analysis.methods.comments import remarks
from naturalize.analysis.methods.texts import bodies
from naturalize.scoring.matcher.tokens import stem
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead, Result
from naturalize.text.words import split

Stems = frozenset[str]

_WORD = re.compile(rb"[A-Za-z][a-z]+|[A-Z]+(?![a-z])|[a-z]|\d+")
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


class _Method(NamedTuple):
    head: MethodHead
    named: Stems
    documented: Stems
    shown: Stems
    missing: Stems


class Trade(NamedTuple):
    """``mutual``: both names gain words. ``documented``: the words that they gain in comments.

    ``related`` is true when one body mentions the other method, and so is bound to share words.
    """

    first: MethodHead
    second: MethodHead
    mutual: bool
    documented: int
    related: bool


def visible_trades(document: Document, heads: Sequence[MethodHead]) -> Iterator[Trade]:
    short = [head for head in heads if head.function.end - head.function.start <= _LONGEST]
    if len(short) < 2 or all(head.imposed for head in short):
        return
    methods = [_method(document, head) for head in short]
    for place, first in enumerate(methods):
        for second in methods[place + 1 : place + 1 + _REACH]:
            if first.missing.isdisjoint(second.shown) and second.missing.isdisjoint(first.shown):
                continue
            if trade := _trade(document, first, second, len(heads)):
                yield trade


def _trade(document: Document, first: _Method, second: _Method, among: int) -> Trade | None:
    forth, back = _gain(first, second), _gain(second, first)
    mutual = forth > 0 and back > 0
    if not mutual and (forth < 0 or back < 0 or forth + back < 0.5 or among > _FEW):
        return None
    one, other = first.head, second.head
    is_nested = other.function.start < one.function.end
    if is_nested or first.named == second.named or (one.imposed and other.imposed):
        return None
    related = _mentions(document, one, other.name) or _mentions(document, other, one.name)
    if related and not mutual:
        return None
    documented = sum(
        len(a.named & b.documented) - len(a.named & a.documented)
        for a, b in ((first, second), (second, first))
    )
    return Trade(one, other, mutual, documented, related)


def _gain(method: _Method, other: _Method) -> float:
    """The share of its name's words that ``method`` would gain with the other's body."""
    return (len(method.missing) - len(method.named - other.shown)) / (len(method.named) or 1)


def _mentions(document: Document, head: MethodHead, name: str) -> bool:
    body = document.source[head.node.end : head.function.end]
    return name.encode() in body and any(node.text == name for node in head.function.walk())


def _method(document: Document, head: MethodHead) -> _Method:
    syntax, source, function = bodies(document.language), document.source, head.function
    before = source[function.start : head.node.start]
    after = source[max(head.node.end, function.start) : function.end]
    documented = _stems(remarks(document, syntax.start(head)))
    shown = _stems(before + b" " + after).union(documented, _IMPLIED[syntax.result(head)])
    named = frozenset(map(stem, split(head.name)))
    return _Method(head, named, documented, shown, named - shown)


def _stems(text: bytes) -> Stems:
    return frozenset(map(_stem, set(_WORD.findall(text)))) if text else frozenset()


@lru_cache(maxsize=1 << 15)
def _stem(word: bytes) -> str:
    return stem(word.decode().lower())
