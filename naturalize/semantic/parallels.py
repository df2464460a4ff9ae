"""Pieces of code that have one shape, as copies do."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter, ne
from typing import TYPE_CHECKING, NamedTuple

from naturalize.semantic.expressions import CallSite
from naturalize.semantic.tokens import Token, within
from naturalize.syntax.tree import START, Node

if TYPE_CHECKING:
    from naturalize.semantic.document import Document

_REACH = 7
"""How many places apart two parallel pieces may stand."""
_TOKENS = range(2, 80)
_TEXT = attrgetter("text")


class Parallel(NamedTuple):
    """Two statements, entries, operands or elements of one parent, token for token."""

    first: Sequence[Token]
    second: Sequence[Token]
    distance: int


def parallels(document: Document) -> Iterator[Parallel]:
    yield from _siblings(document)
    yield from _chained(document)
    yield from _steps(document)


def _chained(document: Document) -> Iterator[Parallel]:
    """An ``if`` and its ``else if``, which the tree nests."""
    for statement in document.statements("if"):
        parts = statement.parts if len(statement.node.children) > 2 else []
        if len(parts) == 2 and parts[1].kind == "if":
            one, other = statement.node.children[:2], parts[1].node.children[:2]
            first, second = (within(document.tokens, n[0].start, n[-1].end) for n in (one, other))
            if len(first) == len(second) in _TOKENS and all(map(_is_alike, one, other)):
                yield Parallel(first, second, 1)


def _steps(document: Document) -> Iterator[Parallel]:
    """Two calls in a row of a chain, as a builder's are."""
    for call in document.calls:
        if call.receiver_token or not 0 < call.argument_count < 3:
            continue
        before = call.receiver
        if isinstance(before, CallSite) and before.argument_count == call.argument_count:
            first, second = (within(document.tokens, c.name_span[0], c.end) for c in (before, call))
            pairs = zip(before.arguments, call.arguments, strict=True)
            if len(first) == len(second) in _TOKENS and all(
                _is_alike(one.node, other.node) for one, other in pairs
            ):
                yield Parallel(first, second, 1)


def _siblings(document: Document) -> Iterator[Parallel]:
    """Each piece with the one before it that it is likeliest to be copied from."""
    tokens, imports = document.tokens, document.grammar.imports
    starts = list(map(START, tokens))

    def tokens_of(node: Node) -> Sequence[Token]:
        """``within``, inlined for speed: a list of offsets is searched without a key."""
        first = bisect_left(starts, node.start)
        return tokens[first : bisect_left(starts, node.end, first)]

    for row in _rows(document):
        # By kind and number of children, which pieces of one shape share.
        earlier: dict[tuple[str, int], list[tuple[int, Node]]] = {}
        for place, part in enumerate([n for n in row if n.children and n.kind not in imports]):
            like = earlier.setdefault((part.kind, len(part.children)), [])
            best, fewest = None, _TOKENS.stop
            for before, other in reversed(like):
                if place - before > _REACH:
                    break
                if not _is_alike(other, part):
                    continue
                first, second = tokens_of(other), tokens_of(part)
                if not len(first) == len(second) in _TOKENS:
                    break
                differing = sum(map(ne, map(_TEXT, first), map(_TEXT, second)))
                if differing < fewest:
                    best, fewest = Parallel(first, second, place - before), differing
                if 2 * differing <= len(first):
                    break
            like.append((place, part))
            if best:
                yield best


def _rows(document: Document) -> list[list[Node]]:
    """Siblings that may have one kind twice. Most nodes have two or three children that do not."""
    return [
        row
        for node in (document.root, *document.nodes)
        if (size := len(row := node.children)) > 1
        and (
            size > 3
            or row[0].kind == row[-1].kind
            or (size == 3 and row[1].kind in (row[0].kind, row[2].kind))
        )
    ]


def _is_alike(one: Node, other: Node) -> bool:
    if len(one.children) != len(other.children) or (one.children and one.kind != other.kind):
        return False
    for ours, theirs in zip(one.children, other.children):  # noqa: B905, as the check is slow
        if (ours.children or theirs.children) and not _is_alike(ours, theirs):
            return False
    return True
