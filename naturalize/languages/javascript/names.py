"""The JavaScript and TypeScript grammars, as the name extractor reads them."""

from naturalize.core.tree import Node
from naturalize.languages.javascript.reserved import RESERVED
from naturalize.languages.names.syntax import Call, Syntax


def _call(node: Node) -> Call:
    callee, last = node.children[0], node.children[-1]
    owner = callee.children[0] if callee.kind == "member_expression" else None
    return owner, callee, last.children if last.kind == "arguments" else ()


def _declared_type(name: Node) -> Node | None:
    annotation = name.parent.child("type") if name.field in ("name", "pattern") else None
    return annotation.children[0] if annotation and annotation.children else None


def _iterated(name: Node) -> Node | None:
    loop = name.parent
    return loop.child("right") if loop.kind == "for_in_statement" and "of" in loop.tokens else None


SYNTAX = Syntax(
    wrappers=dict.fromkeys(
        (
            "parenthesized_expression",
            "await_expression",
            "non_null_expression",
            "as_expression",
            "satisfies_expression",
            "type_annotation",
            "readonly_type",
            "jsx_expression",
        ),
        0,
    ),
    lists=frozenset({"formal_parameters", "arguments"}),
    bodies=frozenset({"program", "statement_block", "class_body", "switch_body"}),
    members=frozenset({"member_expression", "nested_type_identifier"}),
    subscripts=frozenset({"subscript_expression"}),
    calls=frozenset({"call_expression", "new_expression"}),
    strings=frozenset({"string"}),
    generics=frozenset({"generic_type", "array_type", "union_type"}),
    stores={
        "variable_declarator": ("name", "value"),
        "public_field_definition": ("name", "value"),
        "field_definition": ("property", "value"),
        "required_parameter": ("pattern", "value"),
        "optional_parameter": ("pattern", "value"),
        "assignment_expression": ("left", "right"),
        "assignment_pattern": ("left", "right"),
        "pair": ("key", "value"),
        "pair_pattern": ("value", "key"),
    },
    call=_call,
    declared_type=_declared_type,
    iterated=_iterated,
    reserved=RESERVED,
)
