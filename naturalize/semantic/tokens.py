"""Code as a row of names and literals."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from naturalize.syntax.tree import START

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration


class Token(Protocol):
    """A name, a number or the text of a string."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def binding(self) -> Declaration | None: ...

    @property
    def is_declared_here(self) -> bool: ...


class _Placed(Protocol):
    @property
    def start(self) -> int: ...


T = TypeVar("T", bound=_Placed)


def within(ordered: Sequence[T], start: int, end: int) -> Sequence[T]:
    """Those that start between two offsets."""
    return ordered[bisect_left(ordered, start, key=START) : bisect_left(ordered, end, key=START)]


def bindings_within(tokens: Sequence[Token], start: int, end: int) -> dict[Declaration, Token]:
    """Each that occurs between two offsets, with its first occurrence."""
    found: dict[Declaration, Token] = {}
    for token in within(tokens, start, end):
        if token.binding:
            found.setdefault(token.binding, token)
    return found


def neighbours(ordered: Sequence[T], place: int, most: int, reach: int) -> list[T]:
    """Of the ``most`` on either side, those that start fewer than ``reach`` bytes away."""
    around, start = ordered[max(0, place - most) : place + most + 1], ordered[place].start
    return [each for each in around if 0 < abs(each.start - start) < reach]
