"""Expressions: what each is made of, and what is done with its value."""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from naturalize.syntax.tree import START, Node

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.document import Document
    from naturalize.semantic.functions import Function
    from naturalize.semantic.statements import Statement

ExpressionKind = Literal[
    "name",
    "member",
    "call",
    "new",
    "this",
    "subscript",
    "string",
    "number",
    "boolean",
    "null",
    "array",
    "object",
    "function",
    "operation",
    "choice",
    "assignment",
    "other",
]

Role = Literal[
    "written",
    "stepped",
    "called",
    "receiver",
    "indexed",
    "index",
    "argument",
    "stored",
    "returned",
    "thrown",
    "tested",
    "operand",
    "iterated",
    "rendered",
    "discarded",
    "loop start",
    "read",
]
"""``written`` is ``x = …`` or ``x += …``, and ``stepped`` is ``x++``. ``stored`` is the value of an
assignment, a declaration or a key. ``rendered`` is a part of JSX."""

_WRITES = frozenset({"written", "stepped"})
_TESTS = frozenset({"!", "&&", "||"})
_EQUALITY = frozenset({"==", "===", "!=", "!=="})
_ORDERING = frozenset({"<", ">", "<=", ">="})
_OPERATORS = ("+", "-", "*", "/", "%", "**", "<<", ">>", ">>>", "&", "|", "^", "~")
_ARITHMETIC = frozenset([*_OPERATORS, *(operator + "=" for operator in _OPERATORS)])


class _Use(NamedTuple):
    role: Role
    outermost: Node
    is_awaited: bool


class Expression:
    """Parentheses, casts and ``await`` are no expressions of their own: they are looked through."""

    def __init__(self, document: Document, node: Node, kind: ExpressionKind) -> None:
        self.document = document
        self.node = node
        self.kind = kind
        self.start = node.start
        self.end = node.end
        self.name_node = document.grammar.head(node)
        self.name = self.name_node.text if self.name_node else ""
        """The name or string that says most about it: ``getId`` in ``user.getId()``."""
        self._known_use: _Use | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text}>"

    @property
    def text(self) -> str:
        return self.document.text(self.start, self.end)

    @property
    def name_span(self) -> tuple[int, int]:
        node = self.name_node or self.node
        return node.start, node.end

    @property
    def whole_span(self) -> tuple[int, int]:
        """With the parentheses, casts and ``await`` around it."""
        return self._use.outermost.start, self._use.outermost.end

    @property
    def references(self) -> list[Reference]:
        """Those within it, itself included."""
        found = self.document.references
        first, last = (bisect_left(found, edge, key=START) for edge in (self.start, self.end))
        return [reference for reference in found[first:last] if reference.end <= self.end]

    @property
    def operators(self) -> tuple[str, ...]:
        """One, or several for a very long chain, which the parser flattens."""
        return self.node.tokens if self.kind in ("operation", "assignment") else ()

    @property
    def parts(self) -> list[Expression]:
        """Its operands or elements, in source order."""
        return list(map(self.document.expression, self.node.children))

    @property
    def is_arithmetic(self) -> bool:
        if _ARITHMETIC.isdisjoint(self.operators):
            return False
        return all(part.kind != "string" for part in self.parts)

    @property
    def is_equality(self) -> bool:
        """It asks whether two values are equal, or whether they differ."""
        return len(self.operators) == 1 and self.operators[0] in _EQUALITY

    @property
    def is_ordering(self) -> bool:
        return len(self.operators) == 1 and self.operators[0] in _ORDERING

    @property
    def is_type_test(self) -> bool:
        return not self.document.traits.type_tests.isdisjoint(self.operators)

    @property
    def is_deletion(self) -> bool:
        """An operator takes a key from an object."""
        return "delete" in self.operators

    @property
    def is_optional(self) -> bool:
        """It does nothing where its owner or its callee is missing, as ``user?.name``."""
        return "?." in self.node.tokens or self.node.child_of_kind("optional_chain") is not None

    @property
    def _use(self) -> _Use:
        # Not a `cached_property`, whose lock costs more than the answer.
        if self._known_use is None:
            self._known_use = self._find_use()
        return self._known_use

    def _find_use(self) -> _Use:
        grammar, node = self.document.grammar, self.node
        # TypeScript's grammar reads `await f<T>()` as a call of `await f`.
        is_awaited = self.kind == "call" and "await" in node.children[0].tokens
        is_rendered = False
        while node.parent.kind in grammar.wrappers:
            is_awaited |= "await" in node.parent.tokens
            is_rendered |= grammar.role(node) == "rendered"
            node = node.parent
        role = "rendered" if is_rendered else grammar.role(node)
        # The last operand of `a && b` is the value of the whole, and may not be tested.
        is_test = role == "operand" and not _TESTS.isdisjoint(node.parent.tokens)
        return _Use("tested" if is_test and node.field != "right" else role, node, is_awaited)

    @property
    def role(self) -> Role:
        return self._use.role

    @property
    def is_write(self) -> bool:
        return self.role in _WRITES

    @property
    def is_shorthand(self) -> bool:
        """A key as well as a variable, as in ``{ name }``."""
        return self.node.kind in self.document.grammar.shorthands

    @property
    def is_awaited(self) -> bool:
        return self._use.is_awaited

    @property
    def user(self) -> Expression | None:
        """The expression that it is a part or an argument of."""
        holder = self._use.outermost.parent
        if self.role == "argument":
            holder = holder.parent
        is_expression = holder.kind in self.document.grammar.expressions
        return self.document.expression(holder) if is_expression else None

    @property
    def position(self) -> int:
        """Among its user's arguments or parts, from 0."""
        return self._use.outermost.position

    @property
    def target(self) -> Expression | None:
        """The variable, member or key in which it is stored."""
        node = self.document.grammar.stored_name(self._use.outermost)
        return self.document.expression(node) if node else None

    @property
    def statement(self) -> Statement:
        return self.document.statement(self.node)

    @property
    def enclosing_function(self) -> Function | None:
        return next(filter(None, map(self.document.function, self.node.ancestors())), None)


class Reference(Expression):
    """A name, or a member such as ``user.name``."""

    @property
    def receiver(self) -> Expression | None:
        return self.document.expression(self.node.children[0]) if self.kind == "member" else None

    @property
    def is_tag(self) -> bool:
        """It names a JSX element, as in ``<Card />``."""
        return self.role == "rendered" and self.node.field == "name"

    @property
    def declaration(self) -> Declaration | None:
        """Where this file declares it, if scopes can tell."""
        return self.name_node.binding if self.name_node else None


class CallSite(Expression):
    """A call of a function, a method or a constructor."""

    @property
    def receiver(self) -> Expression | None:
        node = self.document.grammar.call(self.node).receiver
        return self.document.expression(node) if node else None

    @property
    def is_by_name(self) -> bool:
        """Not so ``handlers[kind]()`` or ``make()()``, whose ``name`` is not the callee's."""
        grammar = self.document.grammar
        callee = grammar.call(self.node).callee
        kind = grammar.unwrap(callee).kind if callee else ""
        return kind not in grammar.subscripts and kind not in grammar.calls

    @cached_property
    def arguments(self) -> list[Expression]:
        return list(map(self.document.expression, self.document.grammar.call(self.node).arguments))

    @property
    def declaration(self) -> Declaration | None:
        """The callee's, if it is a binding."""
        return self.name_node.binding if self.name_node else None


def make_expression(document: Document, node: Node) -> Expression:
    kind = document.grammar.expressions.get(node.kind, "other")
    return _CLASSES.get(kind, Expression)(document, node, kind)


_CLASSES: dict[ExpressionKind, type[Expression]] = {
    "name": Reference,
    "member": Reference,
    "call": CallSite,
    "new": CallSite,
}
