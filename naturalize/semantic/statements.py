"""Statements, as far as their nesting and their order go."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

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
EXITS: tuple[StatementKind, ...] = ("return", "throw", "jump")


class Statement(NamedTuple):
    document: Document
    node: Node

    @property
    def kind(self) -> StatementKind:
        kind = self.document.grammar.statements.get(self.node.kind)
        return kind or ("return" if self._is_bare_body else "other")

    @property
    def is_exit(self) -> bool:
        """What follows it in its block does not run."""
        return self.kind in EXITS

    @property
    def leaves(self) -> bool:
        """It is an exit, or a block that ends with one."""
        return (last := self.last) is not None and last.is_exit

    @property
    def declares_a_function(self) -> bool:
        """Its parts do not run there."""
        return self.document.function(self.node) is not None

    @property
    def is_assertion(self) -> bool:
        """In a language that has a statement for that."""
        return "assert" in self.node.tokens

    @property
    def terminator(self) -> str:
        """What it lacks for another statement to follow on its line."""
        mark = self.document.traits.keywords.terminator
        return "" if self.document.text(self.end - len(mark), self.end) == mark else mark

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
    def value_node(self) -> Node | None:
        node = self.node
        kind = self.document.grammar.statements.get(node.kind)
        if kind in ("expression", "return", "throw"):
            return node.children[0] if node.children else None
        return node if not kind and self._is_bare_body else None

    @property
    def expression(self) -> Expression | None:
        """What it evaluates, returns or throws."""
        return self.document.expression(node) if (node := self.value_node) else None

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
    def holders(self) -> Iterator[Statement]:
        """All that hold it within one function, innermost first."""
        holder = self.parent
        while holder:
            yield holder
            holder = holder.parent

    @property
    def parts(self) -> list[Statement]:
        """Those that it holds directly: a block's statements, or the branches of an ``if``.

        An ``if`` always has its first branch, even where that is only a terminator.
        """
        document, found = self.document, []
        grammar = document.grammar
        for child in self.node.children:
            if child.kind in grammar.statements:
                found.append(Statement(document, child))
            elif child.kind in grammar.clauses:
                found += Statement(document, child).parts
        has_first = found and found[0].node.field == "consequence"
        if not has_first and grammar.statements.get(self.node.kind) == "if":
            found.insert(0, self._empty_branch)
        return found

    @property
    def _empty_branch(self) -> Statement:
        """Some parsers make no node of a lone terminator."""
        node = self.node
        end = (node.child("condition") or node).end
        branch = node.child("consequence") or Node("", "consequence", node, end, end)
        return Statement(self.document, branch)

    @property
    def steps(self) -> list[Statement]:
        """A block's statements, or else itself."""
        return self.parts if self.kind == "block" else [self]

    @property
    def last(self) -> Statement | None:
        """The last of its ``steps``."""
        statements = self.document.grammar.statements
        if statements.get(self.node.kind) != "block":
            return self
        for node in reversed(self.node.children):
            if node.kind in statements:
                return Statement(self.document, node)
        return None

    @property
    def handlers(self) -> list[Statement]:
        """The ``catch`` blocks of a ``try``."""
        catch = self.document.traits.keywords.catch
        return [part for part in self.parts if catch in part.node.parent.tokens]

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
                statement = Statement(document, node)
                if node.kind in document.grammar.statements and not statement.declares_a_function:
                    return statement
        return None
