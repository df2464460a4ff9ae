"""Java's grammar, as the name extractor reads it."""

from naturalize.core.tree import Node
from naturalize.languages.java.reserved import RESERVED
from naturalize.languages.names.syntax import Call, Syntax


def _call(node: Node) -> Call:
    arguments = node.child("arguments")
    callee = node.child("name") or node.child("type") or node.child("constructor")
    return node.child("object"), callee, arguments.children if arguments else ()


def _declared_type(name: Node) -> Node | None:
    holder = name.parent
    if holder.kind == "variable_declarator":
        # A variable-arity parameter has no `type` field, and is not of its element's type.
        return holder.parent.child("type")
    if holder.kind == "catch_formal_parameter":
        caught = holder.child_of_kind("catch_type")
        return caught.children[0] if caught and caught.children else None
    if holder.kind in ("type_pattern", "record_pattern_component"):
        return holder.children[-2] if len(holder.children) > 1 else None
    if holder.kind == "instanceof_expression":
        return holder.child("right")
    return holder.child("type")


def _iterated(name: Node) -> Node | None:
    return name.parent.child("value") if name.parent.kind == "enhanced_for_statement" else None


SYNTAX = Syntax(
    wrappers={
        "parenthesized_expression": 0,
        "cast_expression": -1,
        "catch_type": 0,
        "class_literal": 0,
        "annotated_type": -1,
        "wildcard": -1,
    },
    lists=frozenset({"formal_parameters", "inferred_parameters", "argument_list"}),
    bodies=frozenset(
        {
            "program",
            "block",
            "constructor_body",
            "class_body",
            "enum_body_declarations",
            "switch_block",
            "switch_block_statement_group",
        }
    ),
    members=frozenset({"field_access", "scoped_type_identifier", "method_reference"}),
    subscripts=frozenset({"array_access"}),
    calls=frozenset(
        {"method_invocation", "object_creation_expression", "explicit_constructor_invocation"}
    ),
    strings=frozenset({"string_literal"}),
    generics=frozenset({"generic_type", "array_type"}),
    stores={
        "variable_declarator": ("name", "value"),
        "resource": ("name", "value"),
        "formal_parameter": ("name", "value"),
        "assignment_expression": ("left", "right"),
    },
    call=_call,
    declared_type=_declared_type,
    iterated=_iterated,
    reserved=RESERVED,
)
