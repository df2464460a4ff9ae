"""Where a call or a hole stands, so that calls in like places can speak for the hole."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.semantic.comments import comment_beside
from naturalize.semantic.document import Document
from naturalize.semantic.flow import DISCARDED, HOLE
from naturalize.semantic.history import RECEIVER, CallHistory
from naturalize.syntax.tree import START

_TOKENS = 8


class Place(NamedTuple):
    """``before`` and ``after`` are the nearest names and literals, the nearest first."""

    variable: str
    function: str
    before: tuple[str, ...]
    after: tuple[str, ...]


def place_of(document: Document, start: int, end: int, variable: str, function: str) -> Place:
    """A comment at the end of its line comes first of what is after it."""
    tokens = document.tokens
    first, last = (bisect_left(tokens, edge, key=START) for edge in (start, end))
    sides = reversed(tokens[max(0, first - _TOKENS) : first]), tokens[last : last + _TOKENS]
    # The variable's own name is no part of the place: another may stand where this one does.
    before, after = (tuple("" if t.text == variable else t.text for t in side) for side in sides)
    if span := comment_beside(document, end):
        after = (*document.text(*span).split()[1:], *after)[:_TOKENS]
    return Place(variable, function, before, after)


def statements_of(document: Document, history: CallHistory) -> Iterator[tuple[str, Place]]:
    """The calls on an object that are statements, each by its name.

    Not those around a hole, whose places are like its own just by being near.
    """
    if any(step.op.kind == HOLE for step in history.steps):
        return
    for step, event in history.calls():
        is_statement = event.is_direct and step.op.flags & DISCARDED
        if is_statement and (call := document.call_at(step.op.start)):
            name = history.flow.slots[step.op.inputs[RECEIVER]].name
            yield event.name, place_of(document, call.start, call.end, name, history.flow.name)


def likeness(side: tuple[str, ...], other: tuple[str, ...]) -> float:
    """From 0 to 1. A shared token counts for less the farther it is, on either side."""
    shared = (
        1 / (2 + max(position, other.index(token)))
        for position, token in enumerate(side)
        if token in other and side.index(token) == position
    )
    return sum(shared) / sum(1 / (2 + position) for position in range(_TOKENS))
