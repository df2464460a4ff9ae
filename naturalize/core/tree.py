"""The syntax tree: plain objects, because reading a parser's own nodes twice costs more."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from naturalize.core.document import Binding, Scope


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
        self.binding: Binding | None = None
        self.scope: Scope | None = None

    def child(self, field: str) -> Node | None:
        for child in self.children:
            if child.field == field:
                return child
        return None

    def child_text(self, field: str) -> str:
        child = self.child(field)
        return child.text if child else ""

    def child_of_kind(self, kind: str) -> Node | None:
        for child in self.children:
            if child.kind == kind:
                return child
        return None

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
