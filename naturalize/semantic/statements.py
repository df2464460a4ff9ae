"""Statements, as far as their nesting and their order go."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from naturalize.syntax.tree import Node

if TYPE_CHECKING:
    from naturalize.semantic.document import Document
    from naturalize.semantic.expressions import Expression

StatementKind = Literal[
    "block",
    "expression",
    "declaration",
    "if",
    "loop",
    "switch",
    "case",
    "try",
    "return",
    "throw",
    "jump",
    "other",
]


@dataclass(frozen=True)
class Statement:
    document: Document
    node: Node

    @property
    def kind(self) -> StatementKind:
        if self._is_bare_body:
            return "return"
        return self.document.grammar.statements.get(self.node.kind, "other")

    @property
    def is_exit(self) -> bool:
        """What follows it in its block does not run."""
        return self.kind in ("return", "throw", "jump")

    @property
    def is_assertion(self) -> bool:
        """In a language that has a statement for that."""
        return "assert" in self.node.tokens

    @property
    def terminator(self) -> str:
        """What it lacks for another statement to follow on its line."""
        return "" if self.document.text(self.end - 1, self.end) == ";" else ";"

    @property
    def _is_bare_body(self) -> bool:
        grammar = self.document.grammar
        return self.node.kind not in grammar.statements and grammar.role(self.node) == "returned"

    @property
    def start(self) -> int:
        return self.node.start

    @property
    def end(self) -> int:
        return self.node.end

    @property
    def expression(self) -> Expression | None:
        """What it evaluates, returns or throws."""
        if self._is_bare_body:
            return self.document.expression(self.node)
        if self.kind in ("expression", "return", "throw") and self.node.children:
            return self.document.expression(self.node.children[0])
        return None

    @property
    def condition(self) -> Expression | None:
        node = self.node.child("condition")
        return self.document.expression(node) if node else None

    @property
    def parent(self) -> Statement | None:
        """The statement that holds it, within one function."""
        statements = self.document.grammar.statements
        for node in self.node.ancestors():
            if self.document.function(node):
                break
            if node.kind in statements:
                return Statement(self.document, node)
        return None

    @property
    def parts(self) -> list[Statement]:
        """Those that it holds directly: a block's statements, or the branches of an ``if``."""
        return [Statement(self.document, node) for node in self._parts(self.node)]

    @property
    def steps(self) -> list[Statement]:
        """A block's statements, or else itself."""
        return self.parts if self.kind == "block" else [self]

    @property
    def handlers(self) -> list[Statement]:
        """The ``catch`` blocks of a ``try``."""
        return [part for part in self.parts if "catch" in part.node.parent.tokens]

    @property
    def following(self) -> Statement | None:
        """The next in its block that runs there, which a function's declaration does not."""
        return self._first(self.node.parent.children[self.node.position + 1 :])

    @property
    def preceding(self) -> Statement | None:
        return self._first(self.node.parent.children[: self.node.position][::-1])

    def _first(self, siblings: list[Node]) -> Statement | None:
        document = self.document
        if document.grammar.statements.get(self.node.parent.kind) in ("block", "case"):
            for node in siblings:
                if node.kind in document.grammar.statements and not document.function(node):
                    return Statement(document, node)
        return None

    def _parts(self, node: Node) -> Iterator[Node]:
        grammar = self.document.grammar
        for child in node.children:
            if child.kind in grammar.statements:
                yield child
            elif child.kind in grammar.clauses:
                yield from self._parts(child)
