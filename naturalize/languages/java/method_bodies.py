"""What the signature and body of a Java method say."""

import re

from naturalize.semantic.document import Document
from naturalize.semantic.methods import Access, Call, Fields, MethodHead, Result, Role
from naturalize.syntax.tree import Node

ROLES: dict[tuple[str, str], Role] = {
    ("method_declaration", "type"): "result type",
    ("method_declaration", "parameters"): "parameter type",
    ("formal_parameter", "name"): "parameter",
    ("return_statement", ""): "returned",
    ("assignment_expression", "left"): "assigned",
    ("update_expression", ""): "assigned",
    ("field_access", "object"): "receiver",
    ("method_invocation", "object"): "receiver",
    ("method_invocation", "name"): "called",
    ("object_creation_expression", "type"): "created",
    ("array_creation_expression", "type"): "created",
    ("variable_declarator", "name"): "local",
    ("enhanced_for_statement", "name"): "local",
    ("local_variable_declaration", "type"): "type",
    ("enhanced_for_statement", "type"): "type",
    ("cast_expression", "type"): "type",
    ("if_statement", "condition"): "tested",
    ("ternary_expression", "condition"): "tested",
}
TRANSPARENT = frozenset(
    {
        "formal_parameters",
        "formal_parameter",
        "spread_parameter",
        "generic_type",
        "type_arguments",
        "array_type",
        "scoped_type_identifier",
        "wildcard",
        "field_access",
        "array_access",
        "parenthesized_expression",
        "cast_expression",
        "ternary_expression",
        "unary_expression",
        "binary_expression",
        "instanceof_expression",
    }
)
NAMES = frozenset({"identifier", "type_identifier", "string_fragment"})
NESTED = frozenset({"lambda_expression", "class_body"})
SKIPPED = frozenset({"modifiers", "type_parameters"})
TRAITS = {
    **dict.fromkeys(("for_statement", "enhanced_for_statement", "while_statement"), "loops"),
    **dict.fromkeys(("try_statement", "try_with_resources_statement"), "tries"),
    **dict.fromkeys(NESTED, "nests"),
    "if_statement": "branches",
    "switch_expression": "switches",
    "throw_statement": "throws",
    "synchronized_statement": "locks",
    "array_access": "indexes",
    "string_literal": "has text",
    "null_literal": "has null",
    "true": "has true",
    "false": "has false",
    "super": "has super",
}

_DATA = re.compile(
    r"String|CharSequence|Integer|Long|Double|Float|List|ArrayList|Set|Map|Collection"
)
_NUMERIC = ("integral_type", "floating_point_type")


def keywords(head: MethodHead) -> list[str]:
    modifiers, type_ = head.function.child_of_kind("modifiers"), head.function.child("type")
    found = [word for word in modifiers.tokens if word == "static"] if modifiers else []
    if type_ and not type_.text:
        found.append(" ".join(("returns", type_.kind, *type_.tokens)))
    parameters = head.function.child("parameters")
    for parameter in parameters.children[:1] if parameters else ():
        if taken := parameter.child("type"):
            found.append(" ".join(("takes", taken.kind, *taken.tokens)))
    return found


def start(head: MethodHead) -> int:
    return head.function.start


def is_own_member(name: Node, head: MethodHead) -> bool:
    """Whether ``name`` refers to a method of the same class."""
    parent = name.parent
    if parent.kind not in ("method_invocation", "method_reference") or name.field == "object":
        return False
    first = parent.children[0]
    owner = head.owner.parent.child_text("name")
    if first is name:
        return parent.kind == "method_invocation"
    return first.kind == "type_arguments" or first.text in ("this", "super", owner or "this")


def result(head: MethodHead) -> Result:
    type_ = head.function.child("type")
    if type_ is None:
        return "unknown"
    if type_.kind == "void_type":
        return "nothing"
    if type_.kind == "boolean_type" or type_.text == "Boolean":
        return "boolean"
    names = [node.text for node in type_.walk() if node.text]
    if any(
        "bool" in name.lower() or name in ("Object", "Void") or name.isupper() for name in names
    ):
        return "unknown"
    if type_.kind in (*_NUMERIC, "array_type") or (names and _DATA.fullmatch(names[0])):
        return "data"
    return "object"


def takes_only_values(head: MethodHead) -> bool:
    """Whether no parameter could carry a result back, as a callback or a collection can."""
    parameters = head.function.child("parameters")
    types = [parameter.child("type") for parameter in parameters.children] if parameters else []
    return all(t and (t.kind in (*_NUMERIC, "boolean_type") or t.text == "String") for t in types)


def access(head: MethodHead) -> Access | None:
    statements = head.statements
    if not statements or not statements[0].children:
        return None
    value = statements[0].children[0]
    if statements[0].kind == "return_statement":
        field = _field(value)
        return Access(field, False) if field and not head.parameter_count else None
    chains = len(statements) == 2 and [c.kind for c in statements[1].children] == ["this"]
    if (len(statements) == 1 or chains) and is_assignment(value) and value.tokens == ("=",):
        field, source = _field(value.children[0]), value.children[-1].binding
        if field and source and source.kind == "parameter" and head.parameter_count == 1:
            return Access(field, True)
    return None


def _field(node: Node) -> Node | None:
    name = (
        node.children[-1] if node.child_text("object") == "this" and node.child("field") else node
    )
    return name if name.binding and name.binding.kind == "field" else None


def fields(document: Document, head: MethodHead) -> Fields:
    found = {}
    for member in head.owner.children:
        if member.kind == "field_declaration" and (type_ := member.child("type")):
            for declarator in member.children:
                if declarator.field == "declarator":
                    found[declarator.child_text("name")] = document.text(type_.start, type_.end)
    return found


def call(node: Node) -> Call | None:
    if node.kind != "method_invocation":
        return None
    target = node.child("object")
    receiver = ""
    if target and target.kind != "this":
        receiver = target.text or target.child_text("field") or target.child_text("name")
    return Call(receiver, node.child_text("name"), node)


def is_assignment(node: Node) -> bool:
    return node.kind == "assignment_expression" and bool(node.children)
