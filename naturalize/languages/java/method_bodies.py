"""What the signature and body of a Java method say."""

from functools import partial

from naturalize.languages import usual
from naturalize.languages.java.kinds import listed_parameters
from naturalize.languages.java.library import LIBRARY
from naturalize.languages.java.modifiers import has_modifier
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import RESULTS, Fields, MentionRole, Result
from naturalize.syntax.tree import Node

ROLES: dict[tuple[str, str], MentionRole] = {
    **usual.MENTION_ROLES,
    ("method_declaration", "type"): "result type",
    ("method_declaration", "parameters"): "parameter type",
    ("formal_parameter", "name"): "parameter",
    ("update_expression", ""): "assigned",
    ("field_access", "object"): "receiver",
    ("method_invocation", "object"): "receiver",
    ("method_invocation", "name"): "called",
    ("object_creation_expression", "type"): "created",
    ("array_creation_expression", "type"): "created",
    ("enhanced_for_statement", "name"): "local",
    ("local_variable_declaration", "type"): "type",
    ("enhanced_for_statement", "type"): "type",
    ("cast_expression", "type"): "type",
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
STRING = "string_fragment"
NAMES = frozenset({"identifier", "type_identifier", STRING})
NESTED = frozenset({"lambda_expression", "class_body"})
SKIPPED = frozenset({"modifiers", "type_parameters"})
LEAST_SWAP_EVIDENCE = 1.5
_MARKS = {
    **usual.MARKS,
    **dict.fromkeys(("for_statement", "enhanced_for_statement", "while_statement"), "loops"),
    **dict.fromkeys(("try_statement", "try_with_resources_statement"), "tries"),
    **dict.fromkeys(NESTED, "nests"),
    "switch_expression": "switches",
    "synchronized_statement": "locks",
    "array_access": "indexes",
    "string_literal": "has text",
    "null_literal": "has null",
}


marks = partial(usual.marks_of, _MARKS)


def keywords(method: Function) -> list[str]:
    type_ = method.node.child("type")
    found = ["static"] if has_modifier(method.node, "static") else []
    if type_ and not type_.text:
        found.append(" ".join(("returns", type_.kind, *type_.tokens)))
    for parameter in listed_parameters(method.node.child("parameters"))[:1]:
        if taken := parameter.child("type"):
            found.append(" ".join(("takes", taken.kind, *taken.tokens)))
    return found


def is_own_member(name: Node, method: Function) -> bool:
    """Whether ``name`` refers to a method of the same class."""
    parent = name.parent
    if parent.kind not in ("method_invocation", "method_reference") or name.field == "object":
        return False
    first = parent.children[0]
    if first is name:
        return parent.kind == "method_invocation"
    owner = class_.name if (class_ := method.owner_class) else ""
    return first.kind == "type_arguments" or first.text in ("this", "super", owner or "this")


def result(method: Function) -> Result:
    type_ = method.node.child("type")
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
    return RESULTS.get(LIBRARY.kind_of(method.result_type), "object")


def fields(method: Function) -> Fields:
    """Without a record's components, and the constants of an enum or an interface."""
    class_ = method.scope.enclosing_class
    if class_ is None or method.owner_node.kind == "interface_body":
        return {}
    declared = (each for each in class_.bindings if each.form in ("", "private"))
    return {field.name: field.type for field in declared}
