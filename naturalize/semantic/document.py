"""The semantic model of one file. Each part is built once, and only if something asks for it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import pairwise
from typing import Any, Literal, TypeVar, cast

from naturalize.semantic.declarations import Declaration, DeclarationKind, Form
from naturalize.semantic.expressions import CLASSES, CallSite, Expression, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import Grammar, Traits, kinds_of
from naturalize.semantic.kinds import ExpressionKind
from naturalize.semantic.operators import COMPARISONS
from naturalize.semantic.scopes import Scope, ScopeKind
from naturalize.semantic.statements import Statement, StatementKind
from naturalize.semantic.tokens import Token, within
from naturalize.syntax.tree import START, Node, SyntaxTree

T = TypeVar("T")


@dataclass(eq=False, kw_only=True)
class Document(SyntaxTree):
    """``bindings`` are the declarations that scopes resolve, in source order.

    ``unresolved`` are the occurrences of names that the file does not declare.
    """

    grammar: Grammar
    scopes: list[Scope] = field(default_factory=list)
    bindings: list[Declaration] = field(default_factory=list)
    unresolved: list[Node] = field(default_factory=list)
    _expressions: dict[Node, Expression] = field(default_factory=dict)
    _derived: dict[object, object] = field(default_factory=dict)

    @property
    def traits(self) -> Traits:
        return self.grammar.traits

    @cached_property
    def declarations(self) -> list[Declaration]:
        """Of every kind, in source order."""
        return sorted([*self.bindings, *self.grammar.unbound_declarations(self)], key=START)

    def references(self, start: int, end: int) -> list[Reference]:
        """Every use of a name or a member between two offsets, in source order."""
        return self.references_among([n for n in within(self.nodes, start, end) if n.end <= end])

    def references_among(self, nodes: Sequence[Node]) -> list[Reference]:
        """A member counts as a whole, and a name does not where it is declared."""
        kinds, whole = self.grammar.expressions, self.grammar.whole_reference
        return [
            self.reference(node)
            for node in nodes
            if kinds.get(node.kind) == "member"
            or (node.scope and whole(node) is node and not node.is_declared_here)
        ]

    @cached_property
    def calls(self) -> list[CallSite]:
        """In source order, an outer call before those inside it."""
        return cast(list[CallSite], list(map(self.expression, self.nodes_of(self.grammar.calls))))

    @cached_property
    def members(self) -> list[Reference]:
        """The references such as ``user.name``."""
        return cast(list[Reference], self.expressions("member"))

    @property
    def tokens(self) -> Sequence[Token]:
        """Every name, number and piece of a string, in source order."""
        return self._leaves

    @property
    def keys(self) -> Sequence[Token]:
        """Where a member is named without an owner: in an object, a pattern, a class or a type."""
        return self._keys

    @cached_property
    def _keys(self) -> list[Node]:
        keys, members = self.grammar.keys, self.grammar.members
        return [key for key in self.nodes_of(keys) if key.text and key.parent.kind not in members]

    @cached_property
    def strings(self) -> Sequence[Token]:
        """The text of string literals."""
        literals = self.nodes_of(self.grammar.strings)
        return [piece for literal in literals for piece in literal.children if piece.text]

    def is_quoted(self, token: Token) -> bool:
        return bool(within(self.strings, token.start, token.end))

    @property
    def imports(self) -> list[Sequence[Token]]:
        """The tokens of each import, or of a loader's call. The module's name comes last."""
        tokens, loaders = self._leaves, self.traits.module_loaders
        stated = (node for node in self.root.children if node.kind in self.grammar.imports)
        found: list[Sequence[Token]] = [within(tokens, node.start, node.end) for node in stated]
        loaded = (
            [name for call, name in pairwise(tokens) if call.text in loaders] if loaders else []
        )
        found += [[name] for name in loaded if name.parent.kind in self.grammar.strings]
        return list(filter(None, found))

    @cached_property
    def _leaves(self) -> list[Node]:
        return [node for node in self.nodes if node.text]

    @cached_property
    def entries(self) -> list[tuple[Expression, Expression]]:
        """Each variable, member, key or JSX attribute that is given a value, with that value."""
        stores, kinds, found = self.grammar.stores, self.grammar.expressions, []
        for node in self.nodes_of(stores):
            name, value = map(node.child, stores[node.kind])
            # One kind of node may serve for `+=` too.
            is_update = kinds.get(node.kind) == "assignment" and "=" not in node.tokens
            if name and value and not is_update:
                found.append((name, value))
        for key in self._keys:
            holder = key.parent
            if "=" in holder.tokens and holder.kind not in stores and len(holder.children) == 2:
                found.append((key, holder.children[1]))
        return [(self.expression(name), self.expression(value)) for name, value in found]

    def expressions(self, *kinds: ExpressionKind) -> list[Expression]:
        wanted = kinds_of(self.grammar.expressions, *kinds)
        return list(map(self.expression, self.nodes_of(wanted)))

    @property
    def comparisons(self) -> list[Expression]:
        """The operations that ask for equality or for order."""
        nodes = self.nodes_of(self.grammar.operations)
        likely = (self.expression(n) for n in nodes if not COMPARISONS.isdisjoint(n.tokens))
        return [operation for operation in likely if operation.is_comparison]

    def operations_with_a_repeat(self) -> list[Expression]:
        """Those whose last operand is spelled out earlier in them too. Few are."""
        source = self.source
        return [
            self.expression(node)
            for node in self.nodes_of(self.grammar.operations)
            if node.children
            and source.find(
                source[(last := node.children[-1]).start : last.end], node.start, last.start
            )
            >= 0
        ]

    def statements(self, *kinds: StatementKind) -> list[Statement]:
        wanted = kinds_of(self.grammar.statements, *kinds)
        return [Statement(self, node) for node in self.nodes_of(wanted)]

    @cached_property
    def functions(self) -> list[Function]:
        """In source order."""
        return sorted(self._functions.values(), key=START)

    @cached_property
    def returns(self) -> dict[Function | None, list[Statement]]:
        """The ``return`` statements, by the function that they leave."""
        found: dict[Function | None, list[Statement]] = {}
        for statement in self.statements("return"):
            found.setdefault(self.function_around(statement.node), []).append(statement)
        return found

    @cached_property
    def methods(self) -> list[Function]:
        """The functions with a name to be called by, without constructors, in source order."""
        named = [function for function in self.functions if function.owner and function.name]
        return sorted(named, key=lambda method: method.name_start)

    @cached_property
    def imposed_methods(self) -> Collection[Function]:
        return self.grammar.imposed_methods(self)

    @cached_property
    def _functions(self) -> dict[Node, Function]:
        kinds = ("function", "signature")
        return {scope.node: Function(scope) for scope in self.scopes if scope.kind in kinds}

    @cached_property
    def _scopes(self) -> dict[Node, Scope]:
        return {scope.node: scope for scope in self.scopes}

    @property
    def class_name(self) -> str:
        """That of its first class, or ``""``."""
        return next((scope.name for scope in self.scopes if scope.kind == "class"), "")

    def function(self, node: Node) -> Function | None:
        return self._functions.get(node)

    def function_around(self, node: Node) -> Function | None:
        functions = self._functions
        while (parent := node.parent) is not node:
            if parent in functions:
                return functions[parent]
            node = parent
        return None

    def can_await(self, node: Node) -> bool:
        """In the body of an async function: not in its parameters, nor in a class there."""
        while (parent := node.parent).kind not in self.grammar.member_lists and parent is not node:
            if function := self._functions.get(parent):
                return function.is_async and node.field == "body"
            node = parent
        return False

    def function_of(self, scope: Scope) -> Function | None:
        """The one whose parameters the scope holds."""
        return self._functions.get(scope.node)

    def scope_of(self, node: Node) -> Scope:
        """The innermost one around it."""
        found = filter(None, map(self._scopes.get, node.ancestors()))
        return next(found, self.scopes[0])

    def expression(self, node: Node) -> Expression:
        if (found := self._expressions.get(node)) is None:
            grammar = self.grammar
            if node.kind in grammar.wrappers and node.children:
                return self.expression(grammar.unwrap(node))
            kind = grammar.expressions.get(node.kind, "other")
            found = self._expressions[node] = CLASSES.get(kind, Expression)(self, node, kind)
        return found

    def expression_at(self, offset: int) -> Expression:
        """The one whose name starts at ``offset``: a call for a method's name."""
        leaf = self.enclosing(offset)[0]
        is_method = leaf.field == "name" and leaf.parent.kind in self.grammar.calls
        return self.expression(leaf.parent if is_method else self.grammar.whole_reference(leaf))

    def expression_of(self, token: Token) -> Expression:
        """Also the whole of a string, for the first piece of its text."""
        leaf = self.enclosing(token.start)[0]
        opens = leaf.parent.kind in self.grammar.strings and leaf is leaf.parent.children[0]
        return self.expression(leaf.parent) if opens else self.expression_at(token.start)

    def binding_at(self, offset: int) -> Declaration | None:
        """What the name that holds ``offset`` declares or refers to."""
        return self.enclosing(offset)[0].binding

    def call_at(self, offset: int) -> CallSite | None:
        """The innermost that holds ``offset``, within one statement."""
        for node in self.enclosing(offset):
            if node.kind in self.grammar.calls:
                return cast(CallSite, self.expression(node))
            if node.kind in self.grammar.statements:
                break
        return None

    def reference(self, name: Node) -> Reference:
        node = self.grammar.whole_reference(name)
        found = self._expressions.get(node)
        # A name that scopes resolve is a reference, whatever kind of node the grammar makes of it.
        if not isinstance(found, Reference):
            kind: Literal["member", "name"] = "member" if node.children else "name"
            found = self._expressions[node] = Reference(self, node, kind)
        return found

    def statement(self, node: Node) -> Statement:
        """The innermost one that holds ``node``."""
        while node.kind not in self.grammar.statements and node.parent is not node:
            node = node.parent
        return Statement(self, node)

    def written_type(self, name: Node) -> str:
        """That of a declared name or a pattern. ``int sizes[]`` is read as ``int[] sizes``."""
        written = self.squeezed(self.grammar.declared_type(name))
        brackets = self.grammar.dimensions(name)
        return written + "[]" * self.squeezed(brackets).count("[") if brackets else written

    def open_scope(self, kind: ScopeKind, node: Node, parent: Scope | None) -> Scope:
        scope = Scope(self, kind, node, parent)
        self.scopes.append(scope)
        return scope

    def declare(self, node: Node, kind: DeclarationKind, form: Form, scope: Scope) -> Declaration:
        is_imposed = kind == "import" or node.kind in self.grammar.shorthands
        binding = node.binding = Declaration(node, kind, form, scope, is_imposed)
        node.scope = node.scope or scope
        scope.bindings.append(binding)
        self.bindings.append(binding)
        return binding

    def release(self) -> None:
        """Empty it when it is done with. Without cycles it is freed at a quarter of the cost."""
        for node in (self.root, *self.nodes):
            node.children.clear()
        self.nodes.clear()
        for binding in self.bindings:
            binding.node.binding = None
            binding.uses.clear()
        for scope in self.scopes:
            scope.release()
        for derived in self._derived.values():
            getattr(derived, "__dict__", {}).clear()
        vars(self).clear()


def once_a_file(derive: Callable[[Document], T]) -> Callable[[Document], T]:
    """Keep what ``derive`` works out on the document, so that it goes when the document does."""

    @wraps(derive)
    def derived(document: Document) -> T:
        known: dict[object, Any] = document._derived
        if derive not in known:
            known[derive] = derive(document)
        found: T = known[derive]
        return found

    return derived
