"""Scopes of JavaScript, JSX and TypeScript values.

Declarations hoist, so one walk declares names and collects references, which resolve afterwards.
TypeScript's types live in a namespace of their own and are not bound.
"""

from collections.abc import Callable

from naturalize.languages.javascript.kinds import (
    CLASSES,
    DECLARING_STATEMENTS,
    FUNCTIONS,
    JSX_TAGS,
    NAMESPACES,
    PARAMETERS,
    REFERENCES,
    WRAPPERS,
    field_name,
)
from naturalize.semantic.declarations import Declaration, DeclarationKind, Form
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope, ScopeKind
from naturalize.syntax.tree import Node

_SIGNATURES = (
    "function_signature",
    "function_type",
    "constructor_type",
    "method_signature",
    "abstract_method_signature",
    "call_signature",
    "construct_signature",
)
_PATTERNS = frozenset(
    {
        "formal_parameters",
        *PARAMETERS,
        "object_pattern",
        "array_pattern",
        "rest_pattern",
        "pair_pattern",
        "assignment_pattern",
        "object_assignment_pattern",
    }
)
_PRIVATE_NAME = "private_property_identifier"
_DECLARING: tuple[Form, ...] = ("var", "let", "const", "using")


def resolve(document: Document) -> None:
    resolver = _Resolver(document)
    resolver.children(document.root, resolver.open("module", document.root, None))
    resolver.link()


class _Resolver:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.names: dict[Scope, dict[str, Declaration]] = {}
        self.fields: dict[Scope, dict[str, Declaration | None]] = {}
        self.hoists_to: dict[Scope, Scope] = {}
        self.body_starts: dict[Scope, int] = {}
        self.references: list[Node] = []
        self.namespaces: set[Node] = set()

    def open(self, kind: ScopeKind, node: Node, parent: Scope | None) -> Scope:
        scope = self.document.open_scope(kind, node, parent)
        self.names[scope] = {}
        passes_on = parent is not None and kind in ("block", "with")
        self.hoists_to[scope] = self.hoists_to[parent] if parent and passes_on else scope
        return scope

    def link(self) -> None:
        for node in self.references:
            scope = node.scope
            while scope:
                binding = self.names[scope].get(node.text)
                # A default value cannot see what the function's body declares.
                if (
                    binding
                    and not node.start < self.body_starts.get(scope, 0) <= binding.node.start
                    and not (node in self.namespaces and binding.kind not in ("import", "class"))
                ):
                    node.binding = binding
                    binding.uses.append(node)
                    break
                scope = scope.parent
            else:
                self.document.unresolved.append(node)

    def visit(self, node: Node, scope: Scope) -> None:
        if node.kind in REFERENCES:
            node.scope = scope
            self.references.append(node)
        else:
            _HANDLERS.get(node.kind, _Resolver.children)(self, node, scope)

    def children(self, node: Node, scope: Scope) -> None:
        """``visit`` is inlined for speed: this saves a call for nearly every node."""
        for child in node.children:
            if child.children:
                _HANDLERS.get(child.kind, _Resolver.children)(self, child, scope)
            elif child.kind in REFERENCES:
                child.scope = scope
                self.references.append(child)
            elif child.kind == _PRIVATE_NAME and child.field == "left":  # `#size in box`
                self.use_field(child, scope)

    def declare(self, node: Node, kind: DeclarationKind, form: Form, scope: Scope) -> None:
        if not node.text:  # what the parser made up to recover from an error
            return
        node.scope = scope
        home = self.hoists_to[scope] if form == "var" else scope
        if earlier := self.names[home].get(node.text):
            node.binding = earlier
            earlier.uses.append(node)
        else:
            self.names[home][node.text] = self.document.declare(node, kind, form, home)

    def pattern(self, node: Node, kind: DeclarationKind, form: Form, scope: Scope) -> None:
        if node.kind in REFERENCES:
            self.declare(node, kind, form, scope)
        elif node.kind in _PATTERNS:
            binds_value = node.kind == "pair_pattern"
            for child in node.children:
                if child.kind == "decorator":
                    # It runs with the class's definition, where no parameter exists yet.
                    self.visit(child, scope.parent or scope)
                elif child.field in ("", "left", "pattern") or (
                    binds_value and child.field == "value"
                ):
                    self.pattern(child, kind, form, scope)
                else:
                    self.visit(child, scope)
        else:
            self.visit(node, scope)

    def block(self, node: Node, scope: Scope) -> None:
        self.children(node, self.open("block", node, scope))

    def variables(self, node: Node, scope: Scope) -> None:
        form = _form(node) or "var"
        for declarator in node.children:
            for child in declarator.children:
                if child.field == "name":
                    self.pattern(child, "local", form, scope)
                else:
                    self.visit(child, scope)

    def assignment(self, node: Node, scope: Scope) -> None:
        # TypeScript's grammar reads `using x = …` as an assignment.
        first = node.parent.children[0] if node.parent.kind == "sequence_expression" else node
        if "using" in (first.children[0] if first.kind == "await_expression" else first).tokens:
            self.pattern(node.children[0], "local", "using", scope)
            self.visit(node.children[-1], scope)
        else:
            self.children(node, scope)

    def for_in(self, node: Node, scope: Scope) -> None:
        inner = self.open("block", node, scope)
        form = _form(node)
        for child in node.children:
            if form and child.field == "left":
                self.pattern(child, "local", form, inner)
            else:
                self.visit(child, inner)

    def catch(self, node: Node, scope: Scope) -> None:
        inner = self.open("block", node, scope)
        for child in node.children:
            if child.field == "parameter":
                self.pattern(child, "local", "catch", inner)
            else:
                self.visit(child, inner)

    def with_statement(self, node: Node, scope: Scope) -> None:
        for child in node.children:
            self.visit(child, self.open("with", node, scope) if child.field == "body" else scope)

    def function(self, node: Node, scope: Scope) -> None:
        name = node.child("name")
        if name and name.kind == "identifier":
            if node.kind in ("function_expression", "generator_function"):
                scope = self.open("block", node, scope)
            self.declare(name, "function", "", scope)
        elif name:
            self.visit(name, scope)
        has_body = node.kind in FUNCTIONS
        inner = self.open("function" if has_body else "signature", node, scope)
        for child in node.children:
            if child.field in ("parameters", "parameter"):
                self.pattern(child, "parameter" if has_body else "signature", "", inner)
            elif child.field == "body" and child.kind == "statement_block":
                self.body_starts[inner] = child.start
                self.children(child, inner)
            elif child is not name:
                self.visit(child, scope if child.kind == "decorator" else inner)

    def class_(self, node: Node, scope: Scope) -> None:
        inner = self.open("class", node, scope)
        for child in node.children:
            if child.field == "name":
                self.declare(child, "class", "", inner if node.kind == "class" else scope)
            elif child.field == "body":
                self.private_fields(child, inner)
                self.children(child, inner)
            else:
                self.visit(child, inner)

    def private_fields(self, body: Node, scope: Scope) -> None:
        for member in body.children:
            if not (name := field_name(member)):
                # A private method is not bound, but hides the field of a class around this one.
                if self.fields and (method := member.child_of_kind(_PRIVATE_NAME)):
                    self.fields.setdefault(scope, {})[method.text] = None
                continue
            access = member.child_of_kind("accessibility_modifier")
            # A computed key, such as `[SYMBOL]`, is no name.
            if name.text and (name.text[0] == "#" or (access and "private" in access.tokens)):
                binding = self.document.declare(name, "field", "private", scope)
                self.fields.setdefault(scope, {})[name.text] = binding

    def member(self, node: Node, scope: Scope) -> None:
        owner, name = node.children[0], node.children[-1]
        self.visit(owner, scope)
        if self.fields and (owner.kind == "this" or name.kind == _PRIVATE_NAME):
            self.use_field(name, scope)

    def use_field(self, name: Node, scope: Scope) -> None:
        """``#size`` may be of any class around it, but ``this.size`` only of what ``this`` is."""
        for holder in scope.outward():
            if name.text in self.fields.get(holder, ()):
                if binding := self.fields[holder][name.text]:
                    name.binding, name.scope = binding, scope
                    binding.uses.append(name)
                return
            if name.kind != _PRIVATE_NAME and _has_another_this(holder):
                return

    def own_variables(self, node: Node, scope: Scope) -> None:
        """A static block or a namespace, which keeps its ``var`` declarations to itself."""
        inner = self.open("block", node, scope)
        self.hoists_to[inner] = inner
        for child in node.children:
            if child.field == "body":
                self.children(child, inner)
            elif name := next((n for n in child.walk() if n.kind == "identifier"), None):
                self.declare(name, "class", "", scope)

    def enum(self, node: Node, scope: Scope) -> None:
        inner = self.open("block", node, scope)
        for child in node.children:
            if child.field == "name":
                self.declare(child, "class", "", scope)
            for member in child.children:
                name = member.child("name") or member
                if name.kind == "property_identifier":
                    self.declare(name, "field", "constant", inner)
                self.children(member, inner)

    def import_(self, node: Node, scope: Scope) -> None:
        for name in node.walk():
            aliased = name.field == "name" and name.parent.child("alias")
            if name.kind == "identifier" and not aliased:
                self.declare(name, "import", "", scope)

    def import_alias(self, node: Node, scope: Scope) -> None:
        self.declare(node.children[0], "import", "", scope)
        self.visit(node.children[-1], scope)

    def export(self, node: Node, scope: Scope) -> None:
        if not node.child("source"):
            self.children(node, scope)

    def export_specifier(self, node: Node, scope: Scope) -> None:
        self.visit(node.children[0], scope)

    def jsx_tag(self, node: Node, scope: Scope) -> None:
        for child in node.children:
            # A lower-case tag is an HTML element, whatever variables are in scope.
            if not (child.kind == "identifier" and ("a" <= child.text < "{" or "-" in child.text)):
                self.visit(child, scope)

    def qualified_type(self, node: Node, scope: Scope) -> None:
        """The first name of ``a.b.Type`` is a namespace, which no variable can hide."""
        while node.children:
            node = node.children[0]
        self.namespaces.add(node)
        self.visit(node, scope)

    def labelled_type(self, node: Node, scope: Scope) -> None:
        """An index signature or a tuple's member: its name is only a label."""
        for child in node.children:
            if child.field != "name":
                self.visit(child, scope)

    def skip(self, node: Node, scope: Scope) -> None:
        """Its identifiers are not variables."""


_HANDLERS: dict[str, Callable[[_Resolver, Node, Scope], None]] = {
    **dict.fromkeys((*FUNCTIONS, *_SIGNATURES), _Resolver.function),
    **dict.fromkeys(("statement_block", "for_statement", "switch_body"), _Resolver.block),
    **dict.fromkeys(DECLARING_STATEMENTS, _Resolver.variables),
    **dict.fromkeys(CLASSES, _Resolver.class_),
    **dict.fromkeys(("class_static_block", *NAMESPACES), _Resolver.own_variables),
    **dict.fromkeys(JSX_TAGS, _Resolver.jsx_tag),
    **dict.fromkeys(("index_signature", *PARAMETERS), _Resolver.labelled_type),
    "assignment_expression": _Resolver.assignment,
    "for_in_statement": _Resolver.for_in,
    "catch_clause": _Resolver.catch,
    "with_statement": _Resolver.with_statement,
    "member_expression": _Resolver.member,
    "enum_declaration": _Resolver.enum,
    "import_statement": _Resolver.import_,
    "import_alias": _Resolver.import_alias,
    "export_statement": _Resolver.export,
    "export_specifier": _Resolver.export_specifier,
    "nested_type_identifier": _Resolver.qualified_type,
    "jsx_namespace_name": _Resolver.skip,
}


def _has_another_this(scope: Scope) -> bool:
    """A class or an object's method. Any other ``function`` may be bound to the outer ``this``."""
    if scope.kind != "function" or scope.node.kind == "arrow_function":
        return scope.kind == "class"
    return scope.node.outermost(WRAPPERS).parent.kind in ("object", "pair")


def _form(node: Node) -> Form:
    for form in _DECLARING:
        if form in node.tokens:
            return form
    return ""
