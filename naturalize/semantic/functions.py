"""Functions, methods, constructors and lambdas."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from naturalize.semantic.statements import Statement
from naturalize.syntax.tree import Node

if TYPE_CHECKING:
    from naturalize.semantic.document import Document
    from naturalize.semantic.scopes import Scope


class Parameter(NamedTuple):
    """``name`` is ``""`` for a pattern, and ``type`` where none is written."""

    name: str
    type: str
    is_rest: bool


class Function:
    """One with no body, as in an interface, counts too."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.document: Document = scope.document
        self.node = scope.node
        self.start = scope.start
        self.end = scope.end

    @cached_property
    def name_node(self) -> Node | None:
        return self.document.grammar.function_name(self.node)

    @property
    def name(self) -> str:
        """Its own, or that of the variable or property it is stored in; else ``""``."""
        return self.name_node.text if self.name_node else ""

    @property
    def class_name(self) -> str:
        """That of the innermost class around it, or ``""``."""
        owner = next((scope for scope in self.scope.outward() if scope.kind == "class"), None)
        return owner.node.child_text("name") if owner else ""

    @cached_property
    def parameters(self) -> list[Parameter]:
        squeezed = self.document.squeezed
        return [
            Parameter("" if name.children else name.text, squeezed(type_), is_rest)
            for name, type_, is_rest in self.document.grammar.parameters(self.node)
        ]

    @property
    def result_type(self) -> str:
        """As written, or ``""``."""
        return self.document.squeezed(self.document.grammar.result_type(self.node))

    @property
    def is_async(self) -> bool:
        return "async" in self.node.tokens

    @property
    def body(self) -> Statement | None:
        """``None`` also where the body is a bare expression."""
        node = self.node.child("body")
        is_block = node is not None and node.kind in self.document.grammar.statements
        return Statement(self.document, node) if node and is_block else None
