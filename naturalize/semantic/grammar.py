"""What a language says about its syntax tree, so that the shared types can read it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from naturalize.semantic.operators import EQUALITY
from naturalize.syntax.tree import Node
from naturalize.text.casing import MARKS

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration, Imported
    from naturalize.semantic.document import Document
    from naturalize.semantic.functions import Function
    from naturalize.semantic.keywords import Keywords
    from naturalize.semantic.kinds import ExpressionKind, Role
    from naturalize.semantic.library import Library
    from naturalize.semantic.misparses import Misparses
    from naturalize.semantic.scopes import Scope
    from naturalize.semantic.statements import StatementKind

ANY_FIELD = "*"


def kinds_of(table: Mapping[str, str], *meanings: str) -> frozenset[str]:
    """The kinds of node to which a table gives one of these meanings."""
    return frozenset([kind for kind, meaning in table.items() if meaning in meanings])


def holder_of(value: Node, holders: Container[str], wrappers: Container[str]) -> Node | None:
    """The declaration, key or assignment whose value it is, if that is one of ``holders``."""
    whole = value.outermost(wrappers)
    is_held = whole.field in ("value", "right") and whole.parent.kind in holders
    return whole.parent if is_held else None


class CallNodes(NamedTuple):
    receiver: Node | None
    callee: Node | None
    arguments: Sequence[Node]


class ParameterNodes(NamedTuple):
    """``target`` is a name or a pattern."""

    target: Node
    is_rest: bool


class MethodNodes(NamedTuple):
    """``owner`` is the class body, object or block that a method shares with its siblings."""

    name: Node
    owner: Node


@dataclass(frozen=True, eq=False, repr=False)
class Traits:
    """The ways in which languages differ that a rule may need to know."""

    reserved: frozenset[str]
    """The words that no variable may be named."""
    keywords: Keywords
    checks_members: bool
    """A compiler refuses a member that does not exist. Not so TypeScript's, which has ``any``."""
    checks_types: bool
    """Every variable and result has a declared type, and a compiler refuses what does not fit."""
    setters_publish_properties: bool
    """Frameworks know a private field by the name of its setter."""
    allows_shadowing: bool
    """A local may have the name of another around it."""
    captured_locals_are_final: bool
    """A local that an inner function or class uses cannot be assigned again."""
    has_types_as_values: bool
    """A variable may hold a class or a component, and then starts with a capital."""
    constructor_name: str
    """Empty where a constructor has the name of its class."""
    prototype_member: str
    """The member through which such a class is given its methods."""
    exports_member: str
    """What holds a module's exports, where those are assigned."""
    module_loaders: frozenset[str]
    """Functions that take a module's name, and give that module or pass it to a callback."""
    has_class_initializers: bool
    """A class sets itself up when it is first used, so a call may be made just for that."""
    returns_any_call: bool
    """A function without a result type may return a call that gives nothing."""
    has_keys_as_members: bool
    """``a["b"]`` is ``a.b``, so a string may be the spelling of a member."""
    tests_any_value: bool
    """A condition may be a number, so a length serves as a yes or a no."""
    throws_any_value: bool
    """A class may be thrown although it extends nothing."""
    value_types: frozenset[str]
    """Through a parameter of such a type, nothing can come back to the caller."""
    has_overloads: bool
    """Methods of one name differ by their parameters."""
    calls_without_this: bool
    """A bare call may be of the object's own method."""
    has_functions_as_values: bool
    """A function's name without a call is an expression."""
    promise_type: str
    promise_members: frozenset[str]
    """The type that ``await`` unwraps and its members; empty in a language without ``await``."""
    length_member: str
    """What measures an array, where comparing the array itself with a number is allowed."""
    inferred_type: str
    """Written in the place of a type that the compiler is to work out."""
    open_types: frozenset[str]
    """The types on which a compiler allows any member."""
    empty_type: str
    """The result type of a function that gives nothing."""
    type_tests: frozenset[str]
    """The operators that ask for a value's type."""
    discarding_operator: str
    """Marks a value as dropped on purpose."""
    own_modules: tuple[str, ...]
    """How the name of a module starts, if it is a path or a bundler's usual alias for one."""
    data_modules: tuple[str, ...]
    """How the name of a module ends, if its members are not declared in code."""
    library: Library
    misparses: Misparses

    def is_own_module(self, module: str) -> bool:
        return module.startswith(self.own_modules)

    def may_name_a_type(self, name: str) -> bool:
        """Of a variable or a function, whose capital may mark a class or a component."""
        return self.has_types_as_values and name.lstrip(MARKS)[:1].isupper()


@dataclass(frozen=True, eq=False, repr=False)
class Grammar:
    """Tables of node kinds. In ``members`` and ``subscripts`` the first child is the owner."""

    traits: Traits
    expressions: Mapping[str, ExpressionKind]
    statements: Mapping[str, StatementKind]
    clauses: frozenset[str]
    """Kinds that stand between a statement and those that it holds, such as ``catch``."""
    roles: Mapping[tuple[str, str], Role]
    """A child's role, by its parent's kind and its own field or ``ANY_FIELD``."""
    wrappers: Mapping[str, int]
    """Kinds that only wrap a value, such as parentheses, with the position of that value."""
    parentheses: str
    labelled: str
    """A statement with a label, which is its first child."""
    lists: frozenset[str]
    """Parameters and arguments, where position matters."""
    bodies: frozenset[str]
    """Blocks and class bodies, where syntax paths end."""
    members: frozenset[str]
    subscripts: frozenset[str]
    calls: frozenset[str]
    strings: frozenset[str]
    keys: frozenset[str]
    """Leaves that name a member, where objects have no declared shape."""
    texts: frozenset[str]
    """Literals of every kind that can hold free text."""
    imports: frozenset[str]
    """Statements that name a module or a package."""
    decorators: frozenset[str]
    """Kinds that stand before what they decorate, as its siblings."""
    member_lists: frozenset[str]
    """A file and a class body."""
    statement_lists: frozenset[str]
    """Whatever holds a row of statements or members."""
    type_name: str
    generics: frozenset[str]
    """Types built from other types."""
    tuples: frozenset[str]
    """Array literals, and the patterns that take them apart."""
    operations: frozenset[str]
    """Kinds with two operands, each of which says something about the other."""
    attributes: frozenset[str]
    """Those of them that give a value to an element of markup."""
    stores: Mapping[str, tuple[str, str]]
    """Kinds that put a value under a name, with the fields of that name and that value."""
    shorthands: Mapping[str, str]
    """Names that stand for a key and a variable at once, with the kind that spells both out."""
    shorthand_parts: tuple[str, str]
    """The kinds of that key and that variable, once they are spelled out."""
    call: Callable[[Node], CallNodes]
    parameters: Callable[[Node], Iterable[ParameterNodes]]
    method: Callable[[Scope], MethodNodes | None]
    """For a function that has a name to be called by, and is no constructor."""
    doc_hosts: Callable[[Node], list[Node]]
    """The nodes that a function's doc comment may stand before, innermost first."""
    holder_name: Callable[[Node], str]
    """What a finding inside the node is said to be in. Baselines store it, so it cannot change."""
    imposed_methods: Callable[[Document], Collection[Function]]
    result_type: Callable[[Node], Node | None]
    declared_type: Callable[[Node], Node | None]
    dimensions: Callable[[Node], Node | None]
    """The brackets after a declared name, which belong to its type."""
    imported: Callable[[Node], Imported | None]
    """For a name or a member, the export of another module that it stands for."""
    supertype: Callable[[Node], Node | None]
    """What a class extends."""
    iterated: Callable[[Node], Node | None]
    """For the variable of a for-each loop, what it runs over."""
    is_annotated: Callable[[Node], bool]
    is_marked_exported: Callable[[Node], bool]
    is_final: Callable[[Node], bool]
    is_static: Callable[[Node], bool]
    declares_a_field: Callable[[Node], bool]
    """Asked of a parameter."""
    is_optional: Callable[[Node], bool]
    """A member or a call that does nothing where its owner or its callee is missing."""
    yields: Callable[[Node], bool]
    """Whether an expression statement gives its value to something."""
    unshadowable: Callable[[Scope], Iterable[Scope]]
    """The scopes around one whose variables it may not declare again, used or not. Of a class's,
    only the components count."""
    unbound_declarations: Callable[[Document], Iterable[Declaration]]
    """Those that scopes do not resolve, such as methods and keys."""

    def role(self, node: Node) -> Role:
        parent = node.parent
        role = self.roles.get((parent.kind, node.field)) or self.roles.get((parent.kind, ANY_FIELD))
        if role == "discarded" and self.yields(parent):
            return "stored"
        return role or "read"

    def unwrap(self, node: Node) -> Node:
        return node.unwrapped(self.wrappers) if node.kind in self.wrappers else node

    def is_awaited(self, value: Node, user: Node) -> bool:
        """``user`` is the first node around it that is no wrapper."""
        wait, node = self.traits.keywords.await_, value
        while (node := node.parent) is not user:
            if wait in node.tokens:
                return True
        return value.kind in self.calls and self.traits.misparses.awaits_its_callee(value)

    def whole_reference(self, name: Node) -> Node:
        """``this.size`` for its ``size``; any other name is its own reference."""
        is_member = name.field in ("field", "property") and name.parent.kind in self.members
        return name.parent if is_member else name

    def head(self, node: Node | None) -> Node | None:
        """The leaf that says most about an expression: ``getId`` in ``user.getId()``."""
        while node and node.children:
            kind = node.kind
            if kind in self.members:
                node = node.children[-1]
            elif kind in self.calls:
                node = self.call(node).callee
            elif kind in self.wrappers:
                node = node.children[self.wrappers[kind]]
            elif kind in self.strings or kind in self.subscripts or kind in self.generics:
                node = node.children[0]
            elif kind in self.stores:
                node = node.child(self.stores[kind][0])
            else:
                return None
        return node if node and node.text else None

    def compared_with_null(self, node: Node) -> Node | None:
        """``user`` in ``user == null`` and in ``null != user``."""
        if self.expressions.get(node.kind) != "operation" or EQUALITY.isdisjoint(node.tokens[:1]):
            return None
        others = [child for child in node.children if not self.is_null(child)]
        return others[0] if len(others) == 1 else None

    def is_null(self, node: Node) -> bool:
        """``(null)`` and ``void 0`` are too, but not ``void run()``, whose call must be seen."""
        node = self.unwrap(node)
        if self.traits.discarding_operator in node.tokens and node.children:
            return self.expressions.get(self.unwrap(node.children[0]).kind) == "number"
        return self.expressions.get(node.kind) == "null"

    def stored_value(self, name: Node) -> Node | None:
        fields = self.stores.get(name.parent.kind)
        return name.parent.child(fields[1]) if fields and name.field == fields[0] else None

    def stored_name(self, value: Node) -> Node | None:
        fields = self.stores.get(value.parent.kind)
        return value.parent.child(fields[0]) if fields and value.field == fields[1] else None

    def jump_target(self, jump: Node) -> Node | None:
        """The statement that a ``break`` leaves, or the loop that a ``continue`` goes on with."""
        breaks = "break" in jump.tokens
        if not breaks and "continue" not in jump.tokens:
            return None
        label = jump.children[0].text if jump.children else ""
        landings = ("loop", "switch") if breaks else ("loop",)
        for above in jump.ancestors():
            if not label and self.statements.get(above.kind) in landings:
                return above
            if above.kind == self.labelled and above.children[0].text == label:
                return above if breaks else above.children[-1]
        return None

    def function_name(self, function: Node) -> Node | None:
        """Its own name, or that of the variable or property it is stored in."""
        if name := function.child("name"):
            return name
        return self.head(holder_of(function, self.stores, self.wrappers))
