"""Java's syntax tree, as the semantic model reads it."""

from collections.abc import Iterator, Sequence

from naturalize.languages import usual
from naturalize.languages.java.annotations import annotations
from naturalize.languages.java.kinds import (
    BLOCKS,
    CLASS_BODIES,
    PATTERNS,
    listed_parameters,
    parameter_name,
)
from naturalize.languages.java.library import LIBRARY, PRIMITIVES
from naturalize.languages.java.members import unbound_declarations
from naturalize.languages.java.methods import imposed_methods, method_nodes
from naturalize.languages.java.modifiers import declaration_of, is_final, is_static
from naturalize.languages.java.reserved import RESERVED
from naturalize.languages.java.type_names import INFERRED
from naturalize.semantic.grammar import (
    ANY_FIELD,
    CallNodes,
    Grammar,
    ParameterNodes,
    Traits,
    kinds_of,
)
from naturalize.semantic.keywords import Keywords
from naturalize.semantic.kinds import ExpressionKind, Role
from naturalize.semantic.misparses import Misparses
from naturalize.semantic.scopes import Scope
from naturalize.semantic.statements import StatementKind
from naturalize.syntax.tree import Node

VALUE_WRAPPERS = {"parenthesized_expression": 0, "cast_expression": -1}

_STORES = {
    "variable_declarator": ("name", "value"),
    "resource": ("name", "value"),
    "formal_parameter": ("name", "value"),
    "assignment_expression": ("left", "right"),
}
_NUMBERS = (
    *(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")),
    *(f"{base}_floating_point_literal" for base in ("decimal", "hex")),
)
_EXPRESSIONS: dict[str, ExpressionKind] = {
    **usual.EXPRESSIONS,
    "identifier": "name",
    "field_access": "member",
    "method_invocation": "call",
    "explicit_constructor_invocation": "call",
    "object_creation_expression": "new",
    "array_access": "subscript",
    "string_literal": "string",
    **dict.fromkeys(_NUMBERS, "number"),
    "null_literal": "null",
    "array_initializer": "array",
    "array_creation_expression": "array",
    "lambda_expression": "function",
    "method_reference": "function",
    "instanceof_expression": "operation",
}
_STATEMENTS: dict[str, StatementKind] = {
    **usual.STATEMENTS,
    "block": "block",
    "constructor_body": "block",
    "local_variable_declaration": "declaration",
    "field_declaration": "declaration",
    "enhanced_for_statement": "loop",
    "switch_expression": "switch",
    "switch_block_statement_group": "case",
    "switch_rule": "case",
    "try_with_resources_statement": "try",
    "yield_statement": "jump",
    **dict.fromkeys(("synchronized_statement", "labeled_statement", "assert_statement"), "other"),
    "explicit_constructor_invocation": "other",
}
_ROLES: dict[tuple[str, str], Role] = {
    **usual.roles(_STORES),
    ("field_access", "object"): "receiver",
    ("method_invocation", "object"): "receiver",
    ("array_access", "array"): "indexed",
    ("array_access", "index"): "index",
    ("argument_list", ANY_FIELD): "argument",
    ("lambda_expression", "body"): "returned",
    ("instanceof_expression", "left"): "operand",
    ("enhanced_for_statement", "value"): "iterated",
    ("for_statement", "init"): "loop start",
}
_STATEMENT_HOLDERS = BLOCKS | {"labeled_statement", "if_statement"}


def _call(node: Node) -> CallNodes:
    receiver = callee = None
    arguments: Sequence[Node] = ()
    for child in node.children:
        field = child.field
        if field == "arguments":
            arguments = child.children
        elif field == "object":
            receiver = receiver or child
        elif field in ("name", "type", "constructor"):
            callee = callee or child
    return CallNodes(receiver, callee, arguments)


def _parameters(function: Node) -> Iterator[ParameterNodes]:
    for parameter in listed_parameters(function.child("parameters")):
        name = parameter_name(parameter) or parameter
        yield ParameterNodes(name, parameter.kind == "spread_parameter")


def _holder_name(node: Node) -> str:
    is_holder = node.kind in ("method_declaration", "constructor_declaration", "class_declaration")
    return node.child_text("name") if is_holder else ""


def _result_type(function: Node) -> Node | None:
    return function.child("type")


def _declared_type(name: Node) -> Node | None:
    holder = name.parent
    if holder.kind == "variable_declarator":
        # A variable-arity parameter has no `type` field, and is not of its element's type.
        return holder.parent.child("type")
    if holder.kind == "catch_formal_parameter":
        caught = holder.child_of_kind("catch_type")
        return caught.children[0] if caught and caught.children else None
    if holder.kind in PATTERNS:
        return holder.children[-2] if len(holder.children) > 1 else None
    if holder.kind == "instanceof_expression":
        return holder.child("right")
    return holder.child("type")


def _supertype(class_: Node) -> Node | None:
    clause = class_.child("superclass")
    return clause.children[0] if clause and clause.children else None


def _iterated(name: Node) -> Node | None:
    return name.parent.child("value") if name.parent.kind == "enhanced_for_statement" else None


def _is_annotated(name: Node) -> bool:
    return bool(annotations(declaration_of(name)))


def _unshadowable(scope: Scope) -> Iterator[Scope]:
    """A local cannot hide a local (JLS 6.4)."""
    while scope.kind != "class" and (outer := scope.parent):
        # A compact constructor has its record's components as parameters.
        if outer.kind != "class" or scope.node.kind == "compact_constructor_declaration":
            yield outer
        scope = outer


def _yields(statement: Node) -> bool:
    if statement.parent.kind != "switch_rule":
        return False
    switch = statement.parent.parent.parent
    is_a_loops_body = switch.field == "body" and _STATEMENTS.get(switch.parent.kind) == "loop"
    return not is_a_loops_body and switch.parent.kind not in _STATEMENT_HOLDERS


GRAMMAR = Grammar(
    traits=Traits(
        RESERVED,
        Keywords(),
        checks_members=True,
        checks_types=True,
        setters_publish_properties=True,
        allows_shadowing=False,
        captured_locals_are_final=True,
        has_types_as_values=False,
        constructor_name="",
        prototype_member="",
        exports_member="",
        module_loaders=frozenset(),
        has_class_initializers=True,
        returns_any_call=False,
        has_keys_as_members=False,
        tests_any_value=False,
        throws_any_value=False,
        value_types=PRIMITIVES | {"String"},
        has_overloads=True,
        calls_without_this=True,
        has_functions_as_values=False,
        promise_type="",
        promise_members=frozenset(),
        length_member="",
        inferred_type=INFERRED,
        open_types=frozenset(),
        empty_type="void",
        type_tests=frozenset({"instanceof"}),
        discarding_operator="",
        own_modules=(),
        data_modules=(),
        library=LIBRARY,
        misparses=Misparses(),
    ),
    expressions=_EXPRESSIONS,
    statements=_STATEMENTS,
    clauses=frozenset({"catch_clause", "finally_clause", "switch_block"}),
    roles=_ROLES,
    wrappers={
        **VALUE_WRAPPERS,
        "catch_type": 0,
        "class_literal": 0,
        "annotated_type": -1,
        "wildcard": -1,
    },
    parentheses="parenthesized_expression",
    labelled="labeled_statement",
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
    subscripts=kinds_of(_EXPRESSIONS, "subscript"),
    calls=kinds_of(_EXPRESSIONS, "call", "new"),
    strings=frozenset({"string_literal"}),
    keys=frozenset(),
    texts=frozenset({"character_literal", "string_literal"}),
    imports=frozenset({"import_declaration", "package_declaration"}),
    decorators=frozenset(),
    member_lists=frozenset({"program", "class_body"}),
    statement_lists=frozenset(
        {"program", "block", "switch_block", "enum_body_declarations", "constructor_body"}
        | {*CLASS_BODIES}
    ),
    type_name="type_identifier",
    generics=frozenset({"generic_type", "array_type"}),
    tuples=frozenset(),
    operations=frozenset({"binary_expression", "array_access"}),
    attributes=frozenset(),
    stores=_STORES,
    shorthands={},
    shorthand_parts=("", ""),
    call=_call,
    parameters=_parameters,
    method=method_nodes,
    holder_name=_holder_name,
    imposed_methods=imposed_methods,
    result_type=_result_type,
    declared_type=_declared_type,
    dimensions=lambda name: name.parent.child("dimensions"),
    imported=lambda _: None,
    is_marked_exported=lambda _: False,
    supertype=_supertype,
    iterated=_iterated,
    is_annotated=_is_annotated,
    is_final=is_final,
    is_static=is_static,
    declares_a_field=lambda _: False,
    doc_hosts=lambda function: [function],
    is_optional=lambda _: False,
    yields=_yields,
    unshadowable=_unshadowable,
    unbound_declarations=unbound_declarations,
)
