"""Expressions: what each is made of, and what is done with its value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from naturalize.semantic.kinds import WRITES, ExpressionKind, Role
from naturalize.semantic.operators import ARITHMETIC, HasOperators
from naturalize.semantic.tokens import within
from naturalize.syntax.tree import Node
from naturalize.text.edits import Edit

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration, Imported
    from naturalize.semantic.document import Document
    from naturalize.semantic.functions import Function
    from naturalize.semantic.scopes import Scope
    from naturalize.semantic.statements import Statement
    from naturalize.semantic.tokens import Token


_TESTS = frozenset({"!", "&&", "||"})


class Expression(HasOperators):
    """Parentheses, casts and ``await`` are no expressions of their own: they are looked through.

    ``name`` is the name or string that says most about it: ``getId`` in ``user.getId()``.
    """

    # A file has several for each line. Hence the slots, and no `cached_property` with its lock.
    __slots__ = (
        "_outermost",
        "_role",
        "document",
        "end",
        "kind",
        "name",
        "name_node",
        "node",
        "start",
    )

    def __init__(
        self, document: Document, node: Node, kind: ExpressionKind, named: Node | None = None
    ) -> None:
        """``named`` is the part that holds its name, where that is known."""
        self.document = document
        self.node = node
        self.kind = kind
        self.start = node.start
        self.end = node.end
        named = named or node
        self.name_node = head = named if named.text else document.grammar.head(named)
        self.name = head.text if head else ""
        self._role: Role | None = None
        wrappers = document.grammar.wrappers
        self._outermost = node.outermost(wrappers) if node.parent.kind in wrappers else node

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text}>"

    @property
    def text(self) -> str:
        return self.document.code(self.start, self.end)

    @property
    def path(self) -> str:
        """Its text without what may differ between two ways to reach one value."""
        path = self.document.squeezed(self.node)
        return self.document.traits.keywords.without_this(path).replace("?.", ".")

    @property
    def name_span(self) -> tuple[int, int]:
        node = self.name_node or self.node
        return node.start, node.end

    @property
    def whole_span(self) -> tuple[int, int]:
        """With the parentheses, casts and ``await`` around it."""
        return self._outermost.start, self._outermost.end

    @property
    def whole_text(self) -> str:
        return self.document.code(*self.whole_span)

    @property
    def is_wrapped(self) -> bool:
        """In parentheses, a cast or a wait, which may make another value of it."""
        return self._outermost is not self.node

    @property
    def is_converted(self) -> bool:
        """It is wrapped in more than parentheses."""
        return any(n.parent.kind != self.document.grammar.parentheses for n in self._wrapped())

    @property
    def is_parenthesized(self) -> bool:
        """One pair of parentheses holds all of its ``whole_span``."""
        return self._outermost.kind == self.document.grammar.parentheses

    def exchange(self, other: Expression) -> tuple[Edit, ...]:
        """The edits by which the two change places. They move bytes, so any encoding is kept."""
        source, spans = self.document.source, (self.whole_span, other.whole_span)
        return tuple(Edit(*here, source[slice(*there)]) for here, there in (spans, spans[::-1]))

    @property
    def references(self) -> list[Reference]:
        """Those within it, itself included."""
        return self.document.references(self.start, self.end)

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
        if ARITHMETIC.isdisjoint(self.operators):
            return False
        return all(part.kind != "string" for part in self.parts)

    @property
    def is_difference(self) -> bool:
        return self.operators == ("-",) and len(self.node.children) == 2

    @property
    def is_plain_assignment(self) -> bool:
        return self.operators == ("=",)

    @property
    def is_type_test(self) -> bool:
        return not self.document.traits.type_tests.isdisjoint(self.operators)

    @property
    def compared_with_null(self) -> Expression | None:
        node = self.document.grammar.compared_with_null(self.node)
        return self.document.expression(node) if node else None

    @property
    def is_deletion(self) -> bool:
        """An operator takes a key from an object."""
        return "delete" in self.operators

    @property
    def is_optional(self) -> bool:
        """It does nothing where its owner or its callee is missing, as ``user?.name``."""
        return self.document.grammar.is_optional(self.node)

    @property
    def role(self) -> Role:
        if role := self._role:
            return role
        grammar, node = self.document.grammar, self._outermost
        role = grammar.role(node)
        if node is not self.node and "rendered" in map(grammar.role, self._wrapped()):
            role = "rendered"
        # The last operand of `a && b` is the value of the whole, and may not be tested.
        elif role == "operand" and node.field != "right":
            role = role if _TESTS.isdisjoint(node.parent.tokens) else "tested"
        self._role = role
        return role

    def _wrapped(self) -> Iterator[Node]:
        """Its node and the wrappers around that, but for the outermost."""
        node = self.node
        while node is not self._outermost:
            yield node
            node = node.parent

    @property
    def is_global(self) -> bool:
        """A bare name that the file does not declare."""
        return self.kind == "name" and self.node.binding is None

    @property
    def is_external(self) -> bool:
        """A bare name that is global or imported."""
        declaration = self.node.binding
        return self.kind == "name" and (not declaration or bool(declaration.module))

    @property
    def is_in_a_string(self) -> bool:
        """It is filled into a template."""
        return self.document.grammar.expressions.get(self._outermost.parent.parent.kind) == "string"

    @property
    def is_write(self) -> bool:
        return self.role in WRITES

    @property
    def is_called(self) -> bool:
        """Its name is a callee's, whether or not the language makes a reference of that."""
        return self.kind == "call" or self.role == "called"

    @property
    def is_interpolated(self) -> bool:
        """It is made a part of a text, and no function is given that text's pieces."""
        text = self._outermost.parent.parent
        return self.is_in_a_string and text.parent.kind not in self.document.grammar.calls

    @property
    def is_shorthand(self) -> bool:
        """A key as well as a variable, as in ``{ name }``."""
        return self.node.kind in self.document.grammar.shorthands

    @property
    def is_pattern(self) -> bool:
        """It takes a value apart, as the ``{ id, name }`` of a declaration does."""
        parts = self.parts if self.kind == "other" else ()
        return any(part.role == "unpacked" for part in parts)

    @property
    def is_method_reference(self) -> bool:
        """A function that only names a method, as ``User::getName`` does."""
        return self.kind == "function" and self.node.kind in self.document.grammar.members

    @property
    def is_awaited(self) -> bool:
        return self.document.grammar.is_awaited(self.node, self._outermost.parent)

    @property
    def can_await(self) -> bool:
        return self.document.can_await(self.node)

    @property
    def user(self) -> Expression | None:
        """The expression that it is a part or an argument of."""
        holder = self._outermost.parent
        if self.role == "argument":
            holder = holder.parent
        is_expression = holder.kind in self.document.grammar.expressions
        return self.document.expression(holder) if is_expression else None

    @property
    def member(self) -> Expression | None:
        """What is taken from it after a dot, or called on it."""
        return self.user if self.role == "receiver" else None

    @property
    def member_name(self) -> str:
        """The member or method that is asked of it, or ``""`` where it is used otherwise."""
        return member.name if (member := self.member) else ""

    @property
    def chain(self) -> Iterator[Expression]:
        """What is taken from it or called on it, what is taken from that, and so on."""
        link = self
        while link.role in ("receiver", "called", "indexed") and (user := link.user):
            yield (link := user)

    @property
    def chain_end(self) -> Expression:
        """``get(url).json()`` for its ``get(url)``."""
        return [self, *self.chain][-1]

    @property
    def position(self) -> int:
        """Among its user's arguments or parts, from 0."""
        return self._outermost.position

    @property
    def target(self) -> Expression | None:
        """The variable, member or key in which it is stored."""
        node = self.document.grammar.stored_name(self._outermost)
        return self.document.expression(node) if node else None

    @property
    def statement(self) -> Statement:
        return self.document.statement(self.node)

    @property
    def enclosing_function(self) -> Function | None:
        return self.document.function_around(self.node)

    @property
    def enclosing_class(self) -> Scope | None:
        return self.document.scope_of(self.node).enclosing_class

    @property
    def keys(self) -> Sequence[Token]:
        """Of an object that is written out, and of those inside it."""
        return within(self.document.keys, self.start, self.end) if self.kind == "object" else ()


class Named(Expression):
    """A reference or a call. ``receiver`` is what it is taken from or called on."""

    __slots__ = ("_receiver",)
    _receiver: Node | None

    @property
    def receiver(self) -> Expression | None:
        return self.document.expression(self._receiver) if self._receiver else None

    @property
    def is_on_this(self) -> bool:
        """``super`` counts too, since it is the same object."""
        return (receiver := self.receiver) is not None and receiver.kind == "this"

    @property
    def receiver_token(self) -> Token | None:
        """The receiver if it is a bare name, as most are. No expression is built for it."""
        node = self._receiver
        return node if node and self.document.grammar.expressions.get(node.kind) == "name" else None

    @property
    def receiver_variable(self) -> Declaration | None:
        """What ``receiver_token`` refers to."""
        return token.binding if (token := self.receiver_token) else None

    @property
    def is_on_a_global(self) -> bool:
        return (receiver := self.receiver) is not None and receiver.is_global

    @property
    def receiver_text(self) -> str:
        return (
            self.document.code(self._receiver.start, self._receiver.end) if self._receiver else ""
        )

    @property
    def declaration(self) -> Declaration | None:
        """Where this file declares its name, if scopes can tell."""
        return self.name_node.binding if self.name_node else None

    @property
    def imported(self) -> Imported | None:
        """The export that it names or calls, such as ``get`` of ``./db`` for ``db.get(key)``."""
        return self.document.grammar.imported(self.node)

    @property
    def origin(self) -> Named:
        """``res`` in ``res.status(400).end()``, and the call itself in ``next()``."""
        head = self
        for receiver in receivers(self):
            if isinstance(receiver, Named):
                head = receiver
        return head


class Reference(Named):
    """A name, or a member such as ``user.name``."""

    __slots__ = ()

    def __init__(self, document: Document, node: Node, kind: ExpressionKind) -> None:
        is_member = kind == "member"
        self._receiver = node.children[0] if is_member else None
        Expression.__init__(self, document, node, kind, node.children[-1] if is_member else node)

    @property
    def is_tag(self) -> bool:
        """It names a JSX element, as in ``<Card />``."""
        return self.role == "rendered" and self.node.field == "name"

    @property
    def is_used_as_a_type(self) -> bool:
        """It is constructed, rendered as a component, extended or tested for."""
        scope, user = self.node.scope, self.user
        if self.is_tag or (scope and self.document.grammar.supertype(scope.node) is self.node):
            return True
        if user and self.role == "called":
            return user.kind == "new"
        return user is not None and user.is_type_test and self.position > 0

    @property
    def is_used_as_a_class(self) -> bool:
        """It is used as a type, or asked for its prototype."""
        prototype = self.document.traits.prototype_member
        return self.is_used_as_a_type or (prototype != "" and self.member_name == prototype)


class CallSite(Named):
    """A call of a function, a method or a constructor."""

    __slots__ = ("_arguments", "_callee", "_given")

    def __init__(self, document: Document, node: Node, kind: ExpressionKind) -> None:
        self._receiver, self._callee, self._given = document.grammar.call(node)
        self._arguments: list[Expression] | None = None
        Expression.__init__(self, document, node, kind, self._callee)

    @property
    def is_by_name(self) -> bool:
        """Not so ``handlers[kind]()`` or ``make()()``, whose ``name`` is not the callee's."""
        grammar, callee = self.document.grammar, self._callee
        if not callee or callee.text or callee.kind in grammar.members:
            return True
        kind = grammar.unwrap(callee).kind
        return kind not in grammar.subscripts and kind not in grammar.calls

    @property
    def imported(self) -> Imported | None:
        return self.document.grammar.imported(self._callee) if self._callee else None

    @property
    def argument_count(self) -> int:
        return len(self._given)

    @property
    def arguments(self) -> list[Expression]:
        if self._arguments is None:
            self._arguments = list(map(self.document.expression, self._given))
        return self._arguments

    def is_given(self, kind: ExpressionKind) -> bool:
        return any(argument.kind == kind for argument in self.arguments)


def variable_of(value: Expression | None) -> Declaration | None:
    """What a reference refers to. Not so a call, whose ``declaration`` is its callee's."""
    return value.declaration if isinstance(value, Reference) else None


def receivers(value: Expression) -> Iterator[Expression]:
    """What it is taken from or called on, what that is taken from, and so on."""
    while isinstance(value, Named) and (receiver := value.receiver):
        yield (value := receiver)


CLASSES: dict[ExpressionKind, type[Expression]] = {
    "name": Reference,
    "member": Reference,
    "call": CallSite,
    "new": CallSite,
}
