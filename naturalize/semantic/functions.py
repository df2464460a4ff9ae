"""Functions, methods, constructors and lambdas."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from naturalize.semantic.statements import Statement
from naturalize.syntax.tree import Node, Span

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.document import Document
    from naturalize.semantic.expressions import Expression
    from naturalize.semantic.scopes import Scope


class Parameter(NamedTuple):
    """``name`` is ``""`` for a pattern, and ``type`` for a rest or where none is written."""

    name: str
    type: str
    is_rest: bool


class Function:
    """One with no body, as in an interface, counts too."""

    __slots__ = (
        "_method",
        "_parameter_starts",
        "_parameters",
        "document",
        "end",
        "name",
        "name_node",
        "node",
        "scope",
        "start",
    )

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.document: Document = scope.document
        self.node = scope.node
        self.start = scope.start
        self.end = scope.end
        self._method = method = scope.document.grammar.method(scope)
        self._parameters: list[Parameter] | None = None
        self._parameter_starts: list[int] | None = None
        self.name_node = method.name if method else scope.document.grammar.function_name(self.node)
        self.name = self.name_node.text if self.name_node else ""
        """That of the variable or property it is stored in, or else its own, or ``""``."""

    @property
    def name_start(self) -> int:
        return (self.name_node or self.node).start

    @property
    def name_end(self) -> int:
        return self.name_node.end if self.name_node else self.start

    @property
    def doc_start(self) -> int:
        """Where a comment on it usually ends: before its whole statement, and its decorators."""
        grammar = self.document.grammar
        outermost = (grammar.doc_hosts(self.node) or [self.node])[-1]
        is_member = outermost.parent.kind in grammar.member_lists
        decorators = outermost.preceding(grammar.decorators) if is_member else []
        return (decorators or [outermost])[0].start

    @property
    def owner(self) -> Span | None:
        """The class body, object or block that one of ``document.methods`` stands in."""
        return (self._method.owner.start, self._method.owner.end) if self._method else None

    @property
    def owner_node(self) -> Node:
        return self._method.owner if self._method else self.node.parent

    @property
    def owner_class(self) -> Scope | None:
        """The class that it stands in, with no function or object between them."""
        around = self.scope.parent
        # A function expression may have a scope for its own name.
        if around and around.node is self.node:
            around = around.parent
        return around if around and around.kind == "class" and not self.literal else None

    @property
    def literal(self) -> Expression | None:
        """The object, as it is written out, that it is a method of."""
        holder = self.owner_node
        is_object = self.document.grammar.expressions.get(holder.kind) == "object"
        return self.document.expression(holder) if is_object else None

    @property
    def is_exported(self) -> bool:
        binding = self.name_node.binding if self.name_node else None
        return binding is not None and binding.is_exported

    @property
    def is_imposed(self) -> bool:
        """Its name is visibly chosen elsewhere: by a supertype, a framework or the language."""
        return self in self.document.imposed_methods

    @property
    def class_name(self) -> str:
        """That of the innermost class around it, or ``""``."""
        return around.name if (around := self.scope.enclosing_class) else ""

    @property
    def is_constructor(self) -> bool:
        if name := self.document.traits.constructor_name:
            return self.name == name
        return bool(self.name) and self.name == self.class_name and not self.result_type

    @property
    def is_named_as_a_type(self) -> bool:
        """A capital marks it as one that makes objects, or as a component."""
        return self.document.traits.may_name_a_type(self.name)

    @property
    def is_annotated(self) -> bool:
        name = self._method.name if self._method else self.node.child("name")
        return name is not None and self.document.grammar.is_annotated(name)

    @property
    def is_generator(self) -> bool:
        return "*" in self.node.tokens

    @property
    def is_accessor(self) -> bool:
        """It runs when a member is read or written, without a call."""
        return "get" in self.node.tokens or self.is_setter

    @property
    def is_setter(self) -> bool:
        return "set" in self.node.tokens

    @property
    def expression(self) -> Expression:
        """The function as a value."""
        return self.document.expression(self.node)

    @property
    def result(self) -> Expression | None:
        """What its last statement returns, or the bare expression that is its body."""
        last = body.last if (body := self.body) else next(iter(self.statements), None)
        return last.expression if last and last.kind == "return" else None

    @property
    def returns(self) -> list[Statement]:
        """Those of the functions in it do not count."""
        return self.document.returns.get(self, []) if self.body else self.statements

    @property
    def results(self) -> list[Expression]:
        """What each of its returns gives."""
        return [value for statement in self.returns if (value := statement.expression)]

    @property
    def parameters(self) -> list[Parameter]:
        if self._parameters is None:
            self._parameters = [
                Parameter(name.text, self.document.written_type(name), is_rest)
                for name, is_rest in self.document.grammar.parameters(self.node)
            ]
        return self._parameters

    def slot_of(self, parameter: Declaration) -> tuple[int, int]:
        """The position among its ``parameters`` that declares this one, and how many there are."""
        if (starts := self._parameter_starts) is None:
            listed = self.document.grammar.parameters(self.node)
            starts = self._parameter_starts = [each.target.start for each in listed]
        return bisect_right(starts, parameter.start) - 1, len(starts)

    def bindings_from(self, position: int) -> list[Declaration]:
        """What its ``parameters`` declare from that one on. A pattern may declare any number."""
        later = list(self.document.grammar.parameters(self.node))[position:]
        start = later[0].target.start if later else self.end
        return [binding for binding in self.scope.parameters if binding.start >= start]

    @property
    def result_type(self) -> str:
        """As written, or ``""``."""
        return self.document.squeezed(self.document.grammar.result_type(self.node))

    @property
    def gives_nothing(self) -> bool:
        """Its result type says so."""
        return self.result_type == self.document.traits.empty_type

    @property
    def never_returns(self) -> bool:
        """It ends by throwing, and has no ``return`` before that."""
        body = self.body
        return bool(body and (last := body.last) and last.kind == "throw" and not self.returns)

    @property
    def is_async(self) -> bool:
        return self.document.traits.keywords.async_ in self.node.tokens

    @property
    def statements(self) -> list[Statement]:
        """The outermost of its body. A body that is a bare expression counts as one ``return``."""
        body = self.node.child("body")
        if body is None:
            return []
        return [Statement(self.document, node) for node in (body.children if self.body else [body])]

    @property
    def all_statements(self) -> list[Statement]:
        """Those of its body at any depth, and of the functions in it, in source order."""
        kinds = self.document.grammar.statements
        nodes = (node for statement in self.statements for node in statement.node.walk())
        return [Statement(self.document, n) for n in nodes if n.kind in kinds or n.field == "body"]

    @property
    def body(self) -> Statement | None:
        """``None`` also where the body is a bare expression."""
        node = self.node.child("body")
        is_block = node is not None and node.kind in self.document.grammar.statements
        return Statement(self.document, node) if node and is_block else None
