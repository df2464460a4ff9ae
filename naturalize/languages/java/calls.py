"""Lower Java methods, lambdas and initialisers to flows."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from naturalize.languages.calls.kinds import FlowKinds
from naturalize.languages.calls.lowering import Handler, Lowering, shared_handlers
from naturalize.languages.java.grammar import GRAMMAR, VALUE_WRAPPERS
from naturalize.languages.java.header import read_header
from naturalize.languages.java.kinds import (
    BLOCKS,
    FUNCTIONS,
    PATTERNS,
    declarators,
    has_default,
    labels_of,
)
from naturalize.languages.java.type_names import TYPE_DECLARATIONS, dotted, qualified, type_name
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.flow import Imports
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import kinds_of
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import Node

CLAUSE_RELEASE = "close"
"""What ``try`` calls on each of its resources."""

KINDS = FlowKinds(
    transparent=VALUE_WRAPPERS,
    always_true=frozenset({"true"}),
    literals=kinds_of(GRAMMAR.expressions, "boolean", "null", "string")
    | {"decimal_integer_literal", "hex_integer_literal", "decimal_floating_point_literal"}
    | {"character_literal"},
    method="method_declaration",
    loop_step="update",
    blocks=BLOCKS,
    deferred=FUNCTIONS | {"class_body"},
    variables=frozenset({"local_variable_declaration"}),
    unmovable=frozenset(TYPE_DECLARATIONS),
    unconditional=frozenset({"argument_list", "variable_declarator", "assignment_expression"}),
    effects=frozenset(
        {"field_access", "array_access", "this", "assignment_expression", "update_expression"}
    ),
)
_LONGEST_ACRONYM = 4
_WITHOUT_FOLLOWED_TYPE = ("catch_formal_parameter", *PATTERNS)


def is_function(scope: Scope) -> bool:
    return scope.kind == "function" or bool(
        scope.kind == "block"
        and scope.parent
        and scope.parent.kind == "class"
        and scope.node.kind == "block"
    )


def describe(function: Function) -> tuple[str, int, str]:
    """A function's name, arity and declared result."""
    node = function.node
    if node.kind != "method_declaration" or not node.child("body"):
        return "", 0, ""
    return function.name, len(function.parameters), type_name(node.child("type"))


def imports(document: Document) -> Imports:
    """With the classes that the file declares."""
    header = read_header(document)
    names = dict(header.names)
    for scope in document.scopes:
        if scope.kind == "class" and (name := scope.name):
            names[name] = qualified(scope.node, header.packages[0])
    return header._replace(names=names)


def type_node(binding: Declaration) -> Node | None:
    """Its declared type, where the call models follow it."""
    if GRAMMAR.dimensions(binding.node) or binding.node.parent.kind in _WITHOUT_FOLLOWED_TYPE:
        return None
    return GRAMMAR.declared_type(binding.node)


def _is_unbound(node: Node) -> bool:
    while node.kind == "field_access" and node.children:
        node = node.children[0]
    return node.binding is None


class JavaLowering(Lowering):
    kinds = KINDS

    def function(self, node: Node) -> None:
        self.graph.flow.parameters = list(map(self.variable, self.scope.parameters))
        body = node if node.kind == "block" else node.child("body")
        self.escape(self.value(body), "returned", node)

    def written_type(self, binding: Declaration, is_outer: bool) -> str:
        return type_name(type_node(binding))

    def constant(self, node: Node) -> str:
        if node.kind == "field_access" and node.children[-1].text.isupper() and _is_unbound(node):
            return dotted(node)
        if (
            node.kind == "binary_expression"
            and "+" in node.tokens
            and node.child_of_kind("string_literal")
        ):
            return f.SOME_TEXT
        return super().constant(node)

    def invocation(self, node: Node) -> int:
        target, name, arguments = node.child("object"), node.child("name"), node.child("arguments")
        if name is None or arguments is None:
            return 0
        call = partial(self.call, node, name, name.text)
        if target is None or target.kind == "this":
            return call(0, arguments.children, "", f.OWN)
        path = dotted(target) if _is_unbound(target) else ""
        last = path.rpartition(".")[2]
        # `UUID` is a type and `LOGGER` an inherited constant.
        if last[:1].isupper() and (
            not last.isupper() or (last == path and len(last) <= _LONGEST_ACRONYM)
        ):
            return call(0, arguments.children, path)
        return call(self.value(target), arguments.children)

    def creation(self, node: Node) -> int:
        type_, arguments = node.child("type"), node.child("arguments")
        if type_ is None or arguments is None:
            return 0
        if node.children[0] is not type_:
            self.escape(self.value(node.children[0]), "stored", node)
        result = self.call(node, type_, f.NEW, 0, arguments.children, type_name(type_))
        if body := node.child_of_kind("class_body"):
            self.capture(body.children, body.start)
            if body.child_of_kind("block"):
                self.escape(result, "captured", body)
        return result

    def local_class(self, node: Node) -> None:
        body = node.child("body") or node
        self.capture(body.children, body.start)

    def field(self, node: Node) -> int:
        owner, name = node.children[0], node.children[-1]
        if name.binding:
            return self.variable(name.binding)
        if owner.kind == "this" or name.kind == "this":
            return self.outer(name.text)
        return self.part_of(self.value(owner), name.text)

    def declaration(self, node: Node) -> None:
        for declarator in declarators(node):
            if name := declarator.child("name"):
                self.assign(self.name(name), declarator.child("value"), name)

    def assignment(self, node: Node) -> int:
        left, right = node.child("left"), node.child("right")
        if left is None or right is None:
            return 0
        slot = self.value(left)
        if slot and node.tokens == ("=",):
            return self.assign(slot, right, left)
        self.escape(self.value(right), "stored", right)
        return 0

    def instance_of(self, node: Node) -> int:
        """Its slot makes the false branch count as one on which the object is absent."""
        slot = self.value(node.child("left"))
        if name := node.child("name"):
            self.receive(name, slot)
        return slot

    def enhanced_for(self, node: Node) -> None:
        self.for_each(node, node.child("name"), node.child("value"))

    def switch_(self, node: Node) -> None:
        self.switch(node.child("condition"), node.child("body"), self.case)

    def case(self, node: Node, limit: int) -> bool:
        labels = labels_of(node)
        body = node.children[len(labels) :]
        if node.kind != "switch_rule":
            self.statements(body, node.start, limit)
        elif body:
            if self.document.grammar.yields(body[0]) and body[0].kind == "expression_statement":
                self.escape(self.each(body[0]), "stored", node)
            else:
                self.value(body[0])
            self.graph.route("break")
        return has_default(labels)

    def try_with_resources(self, node: Node) -> None:
        resources = node.child("resources")
        self.try_(node, partial(self.holding, resources.children if resources else [], node))

    def holding(self, resources: Sequence[Node], node: Node) -> None:
        if not resources:
            self.value(node.child("body"))
            return
        first = resources[0]
        name = first.child("name")
        slot = (
            self.assign(self.name(name), first.child("value"), name) if name else self.each(first)
        )
        self.guarded(slot, CLAUSE_RELEASE, first, partial(self.holding, resources[1:], node))

    handlers: ClassVar[dict[str, Handler]] = {
        **shared_handlers(GRAMMAR),
        **dict.fromkeys(
            ("lambda_expression", "modifiers", "class_literal", "generic_type", "string_literal"),
            Lowering.nothing,
        ),
        **dict.fromkeys(
            ("synchronized_statement", "assert_statement", "array_access"), Lowering.inspect
        ),
        **dict.fromkeys(TYPE_DECLARATIONS, local_class),
        "method_invocation": invocation,
        "object_creation_expression": creation,
        "field_access": field,
        "local_variable_declaration": declaration,
        "assignment_expression": assignment,
        "instanceof_expression": instance_of,
        "enhanced_for_statement": enhanced_for,
        "switch_expression": switch_,
        "try_with_resources_statement": try_with_resources,
    }


LOWERING = JavaLowering
