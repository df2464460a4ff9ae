"""Code as a row of names and literals, and the pieces of it that have one shape."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from naturalize.syntax.tree import START, Node

if TYPE_CHECKING:
    from naturalize.semantic.document import Document

_REACH = 3
"""How many places apart two parallel pieces may stand."""
_TOKENS = range(2, 80)


class Token(Protocol):
    """A name, a number or the text of a string."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


T = TypeVar("T", bound=Token)


class Parallel(NamedTuple):
    """Two statements, entries, operands or elements of one parent, token for token."""

    first: Sequence[Token]
    second: Sequence[Token]
    distance: int


def within(ordered: Sequence[T], start: int, end: int) -> Sequence[T]:
    """Those that start between two offsets."""
    return ordered[bisect_left(ordered, start, key=START) : bisect_left(ordered, end, key=START)]


def parallels(document: Document) -> Iterator[Parallel]:
    starts = list(map(START, document.tokens))
    for parent in (document.root, *document.nodes):
        if len(parent.children) < 2:
            continue
        parts = [child for child in parent.children if child.children]
        if len(parts) < 2:
            continue
        latest: dict[tuple[str, int], tuple[int, int]] = {}
        for place, part in enumerate(parts):
            first = bisect_left(starts, part.start)
            size = bisect_left(starts, part.end, first) - first
            earlier = latest.get((part.kind, size))
            latest[part.kind, size] = place, first
            if not earlier or size not in _TOKENS or place - earlier[0] > _REACH:
                continue
            if _is_alike(parts[earlier[0]], part):
                tokens = (document.tokens[at : at + size] for at in (earlier[1], first))
                yield Parallel(next(tokens), next(tokens), place - earlier[0])


def _is_alike(one: Node, other: Node) -> bool:
    if len(one.children) != len(other.children) or (one.children and one.kind != other.kind):
        return False
    return all(map(_is_alike, one.children, other.children))
