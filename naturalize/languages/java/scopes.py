"""Scopes of Java variables. Methods, types and labels have namespaces of their own.

A local is visible from its declaration on, so references resolve during the walk. Pattern
variables follow the flow of control (JLS 6.3.1): a condition yields those it binds when true and
when false, and each statement decides where they are visible.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise

from naturalize.languages.java.completion import breaks_out, completes_normally
from naturalize.languages.java.inheritance import bind_inherited
from naturalize.languages.java.kinds import (
    CLASS_BODIES,
    FUNCTIONS,
    PATTERNS,
    declarators,
    listed_parameters,
    parameter_name,
)
from naturalize.languages.java.modifiers import has_modifier, may_be_constant
from naturalize.languages.java.type_names import INFERRED, is_switchable
from naturalize.languages.usual import LOOPS
from naturalize.semantic.declarations import Declaration, DeclarationKind, Form
from naturalize.semantic.document import Document
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

_NOT_VARIABLES = frozenset({"name", "field", "key"})

Bound = tuple[list[Declaration], list[Declaration]]
"""The pattern variables that a condition binds when true, and when false."""


def resolve(document: Document) -> None:
    _Resolver(document).children(document.root, document.open_scope("module", document.root, None))
    bind_inherited(document)


class _Resolver:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.visible: dict[str, Declaration | None] = {}
        self.hidden: list[tuple[str, Declaration | None]] = []
        self.fields: dict[str, Declaration] = {}

    def show(self, bindings: Iterable[Declaration]) -> None:
        for binding in bindings:
            self.hidden.append((binding.name, self.visible.get(binding.name)))
            self.visible[binding.name] = binding

    def restore(self, mark: int) -> None:
        while len(self.hidden) > mark:
            name, earlier = self.hidden.pop()
            self.visible[name] = earlier

    def declare(self, node: Node | None, kind: DeclarationKind, form: Form, scope: Scope) -> None:
        if node and _is_name(node):
            self.show([self.document.declare(node, kind, form, scope)])

    def refer(self, node: Node, scope: Scope, binding: Declaration | None) -> None:
        node.scope = scope
        if binding:
            node.binding = binding
            binding.uses.append(node)
        else:
            self.document.unresolved.append(node)

    def visit(self, node: Node | None, scope: Scope) -> None:
        if node is None:
            return
        if node.kind != "identifier":
            _HANDLERS.get(node.kind, _Resolver.children)(self, node, scope)
        elif node.field not in _NOT_VARIABLES:
            self.refer(node, scope, self.visible.get(node.text))

    def children(self, node: Node, scope: Scope) -> None:
        """``visit`` is inlined for speed: this saves a call for nearly every node."""
        for child in node.children:
            if child.children:
                _HANDLERS.get(child.kind, _Resolver.children)(self, child, scope)
            elif child.kind == "identifier" and child.field not in _NOT_VARIABLES:
                self.refer(child, scope, self.visible.get(child.text))

    def seeing(self, bindings: list[Declaration], node: Node | None, scope: Scope) -> None:
        mark = len(self.hidden)
        self.show(bindings)
        self.visit(node, scope)
        self.restore(mark)

    def block(self, node: Node, scope: Scope) -> None:
        mark = len(self.hidden)
        self.children(node, self.document.open_scope("block", node, scope))
        self.restore(mark)

    def record(self, node: Node, scope: Scope) -> None:
        """Its body declares the components, so even an empty one is visited."""
        for child in node.children:
            self.visit(child, scope)

    def class_body(self, node: Node, scope: Scope) -> None:
        inner = self.document.open_scope("class", node.parent, scope)
        mark, outer_fields = len(self.hidden), self.fields
        for component in node.parent.children_of("parameters"):
            self.declare(parameter_name(component), "field", "component", inner)
        declarations = node.child_of_kind("enum_body_declarations")
        for member in node.children + (declarations.children if declarations else []):
            if member.kind == "enum_constant":
                self.declare(member.child("name"), "field", "constant", inner)
            elif member.kind in ("field_declaration", "constant_declaration"):
                form: Form = "private" if has_modifier(member, "private") else ""
                for declarator in declarators(member):
                    self.declare(declarator.child("name"), "field", form, inner)
        self.fields = {binding.name: binding for binding in inner.bindings}
        self.children(node, inner)
        self.fields = outer_fields
        self.restore(mark)

    def function(self, node: Node, scope: Scope) -> None:
        inner = self.document.open_scope("function", node, scope)
        mark = len(self.hidden)
        form: Form = "lambda" if node.kind == "lambda_expression" else ""
        for child in node.children:
            if child.field == "parameters":
                for parameter in listed_parameters(child):
                    self.children(parameter, inner)
                    self.declare(parameter_name(parameter) or parameter, "parameter", form, inner)
            elif child.kind in ("block", "constructor_body"):
                self.children(child, inner)
            else:
                self.visit(child, inner)
        self.restore(mark)

    def locals_(self, node: Node, scope: Scope) -> None:
        for child in node.children:
            if child.field == "declarator":
                self.declare(child.child("name"), "local", "", scope)
            self.visit(child, scope)

    def resource(self, node: Node, scope: Scope) -> None:
        self.declare(node.child("name"), "local", "resource", scope)
        self.children(node, scope)

    def catch_parameter(self, node: Node, scope: Scope) -> None:
        self.children(node, scope)
        self.declare(node.child("name"), "local", "catch", scope)

    def try_with_resources(self, node: Node, scope: Scope) -> None:
        inner = self.document.open_scope("block", node, scope)
        mark = len(self.hidden)
        for child in node.children:
            if child.field:
                self.visit(child, inner)
            else:
                self.restore(mark)
                self.visit(child, scope)
        self.restore(mark)

    def for_each(self, node: Node, scope: Scope) -> None:
        for child in node.children:
            if child.field != "body":
                self.visit(child, scope)
        inner = self.document.open_scope("block", node, scope)
        mark = len(self.hidden)
        self.declare(node.child("name"), "local", "each", inner)
        self.visit(node.child("body"), inner)
        self.restore(mark)

    def condition(self, node: Node | None, scope: Scope) -> Bound:
        if node is None or not node.children:
            self.visit(node, scope)
        elif node.kind in ("parenthesized_expression", "guard"):
            return self.condition(node.children[0], scope)
        elif node.kind == "unary_expression" and node.tokens == ("!",):
            when_true, when_false = self.condition(node.children[0], scope)
            return when_false, when_true
        elif node.kind == "binary_expression" and ("&&" in node.tokens or "||" in node.tokens):
            operands = node.children
            if "||" not in node.tokens:
                return self.chain(operands, True, scope), []
            if "&&" in node.tokens:
                # A very long chain is flat, and its `&&` operands come first.
                gaps = (self.document.source[a.end : b.start] for a, b in pairwise(operands))
                count = next((n for n, gap in enumerate(gaps, 1) if b"||" in gap), 0)
                self.chain(operands[:count], True, scope)
                operands = operands[count:]
            return [], self.chain(operands, False, scope)
        elif node.kind == "instanceof_expression":
            self.visit(node.children[0], scope)
            return self.pattern(node.children[-1], scope), []
        elif node.kind == "binary_expression":
            self.children(node, scope)
        else:
            self.visit(node, scope)
        return [], []

    def chain(self, operands: list[Node], outcome: bool, scope: Scope) -> list[Declaration]:
        """Each operand runs only if those before it had ``outcome``, and sees what they bound."""
        mark = len(self.hidden)
        carried: list[Declaration] = []
        for operand in operands:
            bindings = self.condition(operand, scope)[not outcome]
            self.show(bindings)
            carried += bindings
        self.restore(mark)
        return carried

    def pattern(self, node: Node, scope: Scope) -> list[Declaration]:
        return [
            self.document.declare(name, "local", "pattern", scope)
            for name in node.walk()
            if _is_name(name) and name.parent.kind in ("instanceof_expression", *PATTERNS)
        ]

    def test(self, node: Node, scope: Scope) -> None:
        self.condition(node, scope)

    def branches(self, node: Node, scope: Scope) -> None:
        inner = self.document.open_scope("block", node, scope)
        when_true, when_false = self.condition(node.child("condition"), inner)
        consequence, alternative = node.child("consequence"), node.child("alternative")
        self.seeing(when_true, consequence, inner)
        self.seeing(when_false, alternative, inner if when_false else scope)
        if node.kind == "if_statement" and (when_true or when_false) and _is_followed(node):
            passes = completes_normally(consequence)
            if passes != completes_normally(alternative):
                self.outlive(when_true if passes else when_false, scope)

    def loop(self, node: Node, scope: Scope) -> None:
        inner = self.document.open_scope("block", node, scope)
        mark = len(self.hidden)
        when_false: list[Declaration] = []
        for child in node.children:
            if child.field == "condition":
                when_true, when_false = self.condition(child, inner)
                self.show(when_true)
            else:
                self.visit(child, inner)
        self.restore(mark)
        if when_false and _is_followed(node) and not breaks_out(node):
            self.outlive(when_false, scope)

    def outlive(self, bindings: list[Declaration], scope: Scope) -> None:
        """Pattern variables that stay visible after the statement that tested them."""
        for binding in bindings:
            binding.scope.bindings.remove(binding)
            binding.scope = scope
            scope.bindings.append(binding)
        self.show(bindings)

    def switch_label(self, node: Node, scope: Scope) -> None:
        for child in node.children:
            if child.kind == "pattern":
                self.show(self.pattern(child, scope))
            elif child.kind != "identifier":
                self.show(self.condition(child, scope)[0])
            # A bare name is an enum's constant, unless a constant variable of that name is visible.
            elif (binding := self.visible.get(child.text)) and _is_constant(binding):
                self.refer(child, scope, binding)

    def switch_group(self, node: Node, scope: Scope) -> None:
        """Locals carry over to later groups; pattern variables do not."""
        matches = any(label.child_of_kind("pattern") for label in node.children[:2])
        inner = self.document.open_scope("block", node, scope) if matches else scope
        mark, known = len(self.hidden), len(inner.bindings)
        self.children(node, inner)
        self.restore(mark)
        locals_ = [binding for binding in inner.bindings[known:] if binding.form != "pattern"]
        if matches:
            self.outlive(locals_, scope)
        else:
            self.show(locals_)

    def field_access(self, node: Node, scope: Scope) -> None:
        owner, name = node.children[0], node.children[-1]
        if name.kind != "this" and not any(c.kind == "super" for c in node.children[1:]):
            self.visit(owner, scope)
        if owner.kind == "this" and (binding := self.fields.get(name.text)):
            self.refer(name, scope, binding)

    def invocation(self, node: Node, scope: Scope) -> None:
        """In ``Type.super.method()`` the first name is a type."""
        if len(node.children) > 1 and node.children[1].kind == "super":
            self.visit(node.children[-1], scope)
        else:
            self.children(node, scope)

    def method_reference(self, node: Node, scope: Scope) -> None:
        if "new" not in node.tokens:
            self.visit(node.children[0], scope)

    def cast(self, node: Node, scope: Scope) -> None:
        """The grammar reads ``(a.length) - 1`` as a cast, but only a primitive can cast a sign."""
        value = node.children[-1]
        sign = self.document.source[value.start : value.start + 2]
        if sign[:1] in b"+-" and sign not in (b"++", b"--"):
            for operand in node.children[:-1]:
                while operand.kind == "scoped_type_identifier":
                    operand = operand.children[0]
                if operand.kind == "type_identifier":
                    operand.kind = "identifier"
        self.children(node, scope)

    def labelled(self, node: Node, scope: Scope) -> None:
        mark = len(self.hidden)
        for statement in node.children[1:]:
            self.visit(statement, scope)
        if len(self.hidden) > mark and breaks_out(node):
            self.restore(mark)

    def skip(self, node: Node, scope: Scope) -> None:
        """Its identifiers are not variables."""


def _is_name(node: Node) -> bool:
    """Not what the parser made up to recover, nor ``_``, which declares nothing (JLS 6.1)."""
    return node.kind == "identifier" and node.text not in ("", "_")


def _is_followed(statement: Node) -> bool:
    """Whether it stands in a block, and so can pass pattern variables on to later statements."""
    while statement.parent.kind == "labeled_statement":
        statement = statement.parent
    return not statement.field


def _is_constant(binding: Declaration) -> bool:
    return (is_switchable(binding.type) or binding.type == INFERRED) and may_be_constant(
        binding.node
    )


_HANDLERS: dict[str, Callable[[_Resolver, Node, Scope], None]] = {
    **dict.fromkeys(FUNCTIONS, _Resolver.function),
    **dict.fromkeys(CLASS_BODIES, _Resolver.class_body),
    **dict.fromkeys(("block", "switch_block", "switch_rule", "catch_clause"), _Resolver.block),
    **dict.fromkeys(("if_statement", "ternary_expression"), _Resolver.branches),
    **dict.fromkeys(LOOPS, _Resolver.loop),
    **dict.fromkeys(("binary_expression", "instanceof_expression"), _Resolver.test),
    **dict.fromkeys(
        (
            "break_statement",
            "continue_statement",
            "import_declaration",
            "package_declaration",
            "module_declaration",
            "scoped_identifier",
        ),
        _Resolver.skip,
    ),
    "local_variable_declaration": _Resolver.locals_,
    "record_declaration": _Resolver.record,
    "resource": _Resolver.resource,
    "catch_formal_parameter": _Resolver.catch_parameter,
    "try_with_resources_statement": _Resolver.try_with_resources,
    "enhanced_for_statement": _Resolver.for_each,
    "switch_label": _Resolver.switch_label,
    "switch_block_statement_group": _Resolver.switch_group,
    "field_access": _Resolver.field_access,
    "method_invocation": _Resolver.invocation,
    "method_reference": _Resolver.method_reference,
    "cast_expression": _Resolver.cast,
    "labeled_statement": _Resolver.labelled,
}
