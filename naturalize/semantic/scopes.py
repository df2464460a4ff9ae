"""A region of a file in which names are declared."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from naturalize.syntax.tree import START

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.document import Document
    from naturalize.syntax.tree import Node

ScopeKind = Literal["module", "class", "function", "block", "with", "signature"]


class Scope:
    """``function`` is the innermost function scope that holds this one, itself included."""

    __slots__ = (
        "_by_name",
        "bindings",
        "document",
        "end",
        "function",
        "kind",
        "node",
        "parent",
        "start",
    )

    def __init__(
        self, document: Document, kind: ScopeKind, node: Node, parent: Scope | None
    ) -> None:
        self.document = document
        self.kind = kind
        self.node = node
        self.start, self.end = node.start, node.end
        self.parent = parent
        self.bindings: list[Declaration] = []
        self._by_name: dict[str, Declaration] | None = None
        inherited = parent.function if parent else None
        self.function: Scope | None = self if kind == "function" else inherited

    @property
    def name(self) -> str:
        """That of a class, or ``""``."""
        return self.node.child_text("name")

    @property
    def supertype(self) -> str:
        """The simple name of what a class extends, or ``""``."""
        grammar = self.document.grammar
        name = grammar.head(grammar.supertype(self.node))
        return name.text if name else ""

    @property
    def parameters(self) -> list[Declaration]:
        """With those that a pattern binds."""
        return [binding for binding in self.bindings if binding.kind == "parameter"]

    @property
    def components(self) -> list[Declaration]:
        """The fields of a class whose constructor is implied, and takes them in this order."""
        return [binding for binding in self.bindings if binding.form == "component"]

    @property
    def by_name(self) -> dict[str, Declaration]:
        """The first of its bindings with each name. Ask only once the file's names are resolved."""
        if self._by_name is None:
            last_first = sorted(self.bindings, key=START, reverse=True)
            self._by_name = {binding.name: binding for binding in last_first}
        return self._by_name

    @property
    def enclosing_class(self) -> Scope | None:
        """The innermost, which may be this scope."""
        for scope in self.outward():
            if scope.kind == "class":
                return scope
        return None

    def release(self) -> None:
        self.bindings.clear()
        self.node.scope = self.function = self._by_name = None

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def first_held(self, offsets: Sequence[int]) -> int | None:
        """The first of these sorted offsets that it holds."""
        place = bisect_left(offsets, self.start)
        return offsets[place] if place < len(offsets) and offsets[place] < self.end else None

    def outward(self) -> Iterator[Scope]:
        """This scope and those around it, innermost first."""
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


def passed_scopes(node: Node, binding: Declaration | None) -> Iterator[Scope]:
    """The scopes between an occurrence and the one that declares it, innermost first."""
    scope, home = node.scope, binding.scope if binding else None
    while scope and scope is not home:
        yield scope
        scope = scope.parent
