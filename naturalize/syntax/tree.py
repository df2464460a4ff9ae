"""The syntax tree: plain objects, because reading a parser's own nodes twice costs more."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from naturalize.syntax.filetypes import DIALECT_LANGUAGES, Dialect, Language
from naturalize.text.lines import Lines, decoded, squeezed

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.scopes import Scope

Span = tuple[int, int]

START = attrgetter("start")

ESCAPING = "backslashreplace"
"""For the bytes of compared code that are not UTF-8: different texts differ, and can be printed."""


class Node:
    """A named node of the grammar. Comments and punctuation are left out.

    ``field`` is the grammar's name for the node's place in its parent, or ``""``. ``text`` is set
    on leaves only. ``tokens`` holds the node's own keywords and operators, such as ``("+",)``.
    On a name, ``scope`` is where it stands and ``binding`` what it declares or refers to.
    The root is its own parent.
    """

    __slots__ = (
        "binding",
        "children",
        "end",
        "field",
        "kind",
        "parent",
        "scope",
        "start",
        "text",
        "tokens",
    )

    def __init__(self, kind: str, field: str, parent: Node | None, start: int, end: int) -> None:
        self.kind = kind
        self.field = field
        self.parent: Node = parent or self
        self.start = start
        self.end = end
        self.children: list[Node] = []
        self.text = ""
        self.tokens: tuple[str, ...] = ()
        self.binding: Declaration | None = None
        self.scope: Scope | None = None

    @property
    def position(self) -> int:
        """Among its parent's children, from 0."""
        return bisect_left(self.parent.children, self.start, key=START)

    @property
    def is_declared_here(self) -> bool:
        return self.binding is not None and self.binding.node is self

    def child(self, field: str) -> Node | None:
        for child in self.children:
            if child.field == field:
                return child
        return None

    def children_of(self, field: str) -> list[Node]:
        """The children of one child, such as a call's arguments; none if it is absent."""
        child = self.child(field)
        return child.children if child else []

    def child_text(self, field: str) -> str:
        child = self.child(field)
        return child.text if child else ""

    def child_of_kind(self, kind: str) -> Node | None:
        for child in self.children:
            if child.kind == kind:
                return child
        return None

    def unwrapped(self, wrappers: Mapping[str, int]) -> Node:
        """``wrappers`` are kinds that only wrap a value, each with the position of that value."""
        node = self
        while node.kind in wrappers and node.children:
            node = node.children[wrappers[node.kind]]
        return node

    def outermost(self, wrappers: Container[str]) -> Node:
        """The last of the wrappers around it, or itself. Its parent says how the value is used."""
        node = self
        while node.parent.kind in wrappers:
            node = node.parent
        return node

    def preceding(self, kinds: Container[str]) -> list[Node]:
        """The row of siblings of these kinds that stands right before it."""
        siblings = self.parent.children
        first = place = self.position
        while first and siblings[first - 1].kind in kinds:
            first -= 1
        return siblings[first:place]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in source order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def ancestors(self) -> Iterator[Node]:
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def __repr__(self) -> str:
        inside = repr(self.text) if self.text else " ".join(map(repr, self.children))
        return f"{self.field and self.field + ':'}({' '.join((self.kind, *self.tokens))} {inside})"


@dataclass(eq=False)
class SyntaxTree(Lines):
    """Offsets count bytes of ``source``, so that any ASCII-compatible encoding survives an edit.

    ``nodes`` are all below ``root``, in source order. ``errors`` are the spans that did not parse,
    each widened to the function that holds it. ``unread`` are valid spans that are not in the
    tree, and that may mention variables.

    In a component, ``container`` is ``vue`` or ``svelte`` and ``dialect`` is that of its scripts.
    With ``has_external_markup``, its template or a style is in another file.
    """

    source: bytes
    dialect: Dialect
    root: Node
    nodes: list[Node]
    comments: list[Span]
    errors: list[Span]
    unread: list[Span]
    container: Dialect | None = None
    has_external_markup: bool = False

    @property
    def file_dialect(self) -> Dialect:
        """What to parse an edited ``source`` as."""
        return self.container or self.dialect

    @property
    def language(self) -> Language:
        return DIALECT_LANGUAGES[self.dialect]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1, the column in characters."""
        line = self.line(offset)
        return line, len(self.text(self.line_starts[line - 1], offset)) + 1

    def text(self, start: int, end: int) -> str:
        """For display and columns."""
        return decoded(self.source[start:end])

    def code(self, start: int, end: int) -> str:
        """For comparing: texts that differ only in bytes that are not UTF-8 stay different."""
        return self.source[start:end].decode(errors=ESCAPING)

    @property
    def is_utf8(self) -> bool:
        return self.source.decode(errors="ignore").encode() == self.source

    def line_text(self, line: int) -> str:
        return decoded(self.line_bytes(line))

    def is_damaged(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.errors)

    def squeezed(self, node: Node | None) -> str:
        """Its text without white space."""
        return node.text or squeezed(self.code(node.start, node.end)) if node else ""

    def nodes_of(self, kinds: Iterable[str]) -> list[Node]:
        """In source order."""
        nodes, places = self.nodes, self._places
        return [nodes[n] for n in sorted([n for kind in kinds for n in places.get(kind, ())])]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, node in enumerate(self.nodes):
            places[node.kind].append(place)
        return places

    def enclosing(self, offset: int) -> list[Node]:
        """The nodes that hold ``offset``, the innermost first."""
        path = [self.root]
        while place := bisect_right(path[-1].children, offset, key=START):
            child = path[-1].children[place - 1]
            if offset >= child.end:
                break
            path.append(child)
        return path[::-1]
