"""The syntax trees of JavaScript and TypeScript, as the semantic model reads them."""

from collections.abc import Iterator

from naturalize.languages import usual
from naturalize.languages.javascript.kinds import (
    CLASS_DECLARATIONS,
    CONSTRUCTOR,
    DECLARING_STATEMENTS,
    DECORATORS,
    FIELD_DEFINITIONS,
    FUNCTION_DECLARATIONS,
    FUNCTION_VALUES,
    FUNCTIONS,
    JSX_TAGS,
    LEADING_WRAPPERS,
    REFERENCES,
    SHORTHANDS,
    TRANSPARENT,
    declares_a_field,
    decorators_of,
    type_in,
    without_readonly,
)
from naturalize.languages.javascript.library import LIBRARY
from naturalize.languages.javascript.members import unbound_declarations
from naturalize.languages.javascript.methods import doc_hosts, imposed_methods, method_nodes
from naturalize.languages.javascript.misparses import JavaScriptMisparses
from naturalize.languages.javascript.modules import imported, is_marked_exported
from naturalize.languages.javascript.reserved import RESERVED
from naturalize.semantic.grammar import (
    ANY_FIELD,
    CallNodes,
    Grammar,
    ParameterNodes,
    Traits,
    kinds_of,
)
from naturalize.semantic.keywords import QUOTING, Keywords
from naturalize.semantic.kinds import ExpressionKind, Role
from naturalize.semantic.scopes import Scope
from naturalize.semantic.statements import StatementKind
from naturalize.syntax.tree import Node

_STORES = {
    "variable_declarator": ("name", "value"),
    "public_field_definition": ("name", "value"),
    "field_definition": ("property", "value"),
    "required_parameter": ("pattern", "value"),
    "optional_parameter": ("pattern", "value"),
    "assignment_expression": ("left", "right"),
    "assignment_pattern": ("left", "right"),
    "pair": ("key", "value"),
    "pair_pattern": ("value", "key"),
}
_EXPRESSIONS: dict[str, ExpressionKind] = {
    **usual.EXPRESSIONS,
    **dict.fromkeys(REFERENCES, "name"),
    "member_expression": "member",
    "call_expression": "call",
    "new_expression": "new",
    "subscript_expression": "subscript",
    "string": "string",
    "template_string": "string",
    "number": "number",
    "null": "null",
    "undefined": "null",
    "array": "array",
    "object": "object",
    **dict.fromkeys(FUNCTION_VALUES, "function"),
    "augmented_assignment_expression": "assignment",
}
_STATEMENTS: dict[str, StatementKind] = {
    **usual.STATEMENTS,
    "program": "block",
    "statement_block": "block",
    **dict.fromkeys(
        (*DECLARING_STATEMENTS, *FUNCTION_DECLARATIONS, *FIELD_DEFINITIONS, *CLASS_DECLARATIONS),
        "declaration",
    ),
    "for_in_statement": "loop",
    "switch_statement": "switch",
    "switch_case": "case",
    "switch_default": "case",
    **dict.fromkeys(("labeled_statement", "with_statement", "export_statement"), "other"),
}
_ROLES: dict[tuple[str, str], Role] = {
    **usual.roles(_STORES),
    ("augmented_assignment_expression", "left"): "written",
    ("augmented_assignment_expression", "right"): "operand",
    ("array_pattern", ANY_FIELD): "unpacked",
    ("object_pattern", ANY_FIELD): "unpacked",
    ("rest_pattern", ANY_FIELD): "unpacked",
    ("pair_pattern", "value"): "unpacked",
    ("assignment_pattern", "left"): "unpacked",
    ("object_assignment_pattern", "left"): "unpacked",
    ("for_in_statement", "left"): "unpacked",
    ("call_expression", "function"): "called",
    ("new_expression", "constructor"): "called",
    ("member_expression", "object"): "receiver",
    ("subscript_expression", "object"): "indexed",
    ("subscript_expression", "index"): "index",
    ("arguments", ANY_FIELD): "argument",
    ("arrow_function", "body"): "returned",
    ("for_in_statement", "right"): "iterated",
    ("jsx_expression", ANY_FIELD): "rendered",
    **{(kind, "name"): "rendered" for kind in JSX_TAGS},
    ("for_statement", "initializer"): "loop start",
}


def _call(node: Node) -> CallNodes:
    """The wrappers include ``await``, since ``await f<T>()`` is read as a call of ``await f``."""
    callee, last = node.children[0], node.children[-1]
    if callee.kind in TRANSPARENT:
        callee = callee.unwrapped(TRANSPARENT)
    owner = callee.children[0] if callee.kind == "member_expression" else None
    return CallNodes(owner, callee, last.children if last.kind == "arguments" else ())


def _parameters(function: Node) -> Iterator[ParameterNodes]:
    listed = function.child("parameters")
    for node in listed.children if listed else filter(None, [function.child("parameter")]):
        target = node.child("pattern") or node.child("left") or node
        is_rest = target.kind == "rest_pattern" and bool(target.children)
        if target.kind != "this":
            yield ParameterNodes(target.children[0] if is_rest else target, is_rest)


def _holder_name(node: Node) -> str:
    """Baselines record these names, so it cannot follow ``given_name`` or ``CLASSES``."""
    if node.kind in FUNCTION_VALUES:
        owner = node.parent
        target = owner.child("name") or owner.child("key") or owner.child("left") or node
        return target.text or target.child_text("property")
    is_holder = node.kind in FUNCTIONS or node.kind == "class_declaration"
    return node.child_text("name") if is_holder else ""


def _result_type(function: Node) -> Node | None:
    return type_in(function.child("return_type"))


def _declared_type(name: Node) -> Node | None:
    type_ = type_in(name.parent.child("type")) if name.field in ("name", "pattern") else None
    return type_ and without_readonly(type_)


def _supertype(class_: Node) -> Node | None:
    clause = class_.child_of_kind("class_heritage")
    # TypeScript's grammar has a clause more.
    clause = clause and (clause.child_of_kind("extends_clause") or clause)
    return clause.children[0] if clause and clause.children else None


def _iterated(name: Node) -> Node | None:
    loop = name.parent
    return loop.child("right") if loop.kind == "for_in_statement" and "of" in loop.tokens else None


def _is_final(name: Node) -> bool:
    return "readonly" in name.parent.tokens


def _unshadowable(scope: Scope) -> list[Scope]:
    is_handler = scope.node.field == "body" and scope.node.parent.kind == "catch_clause"
    return [scope.parent] if is_handler and scope.parent else []


GRAMMAR = Grammar(
    traits=Traits(
        RESERVED,
        Keywords(quoting=(*QUOTING, "typeof"), quotes="\"'`"),
        checks_members=False,
        checks_types=False,
        setters_publish_properties=False,
        allows_shadowing=True,
        captured_locals_are_final=False,
        has_types_as_values=True,
        constructor_name=CONSTRUCTOR,
        prototype_member="prototype",
        exports_member="exports",
        module_loaders=LIBRARY.module_getters | {"define"},
        has_class_initializers=False,
        returns_any_call=True,
        has_keys_as_members=True,
        tests_any_value=True,
        throws_any_value=True,
        value_types=frozenset({"string", "number", "boolean"}),
        has_overloads=False,
        calls_without_this=False,
        has_functions_as_values=True,
        promise_type="Promise",
        promise_members=frozenset({"then", "catch", "finally"}),
        length_member="length",
        inferred_type="",
        open_types=frozenset({"any", "Record"}),
        empty_type="void",
        type_tests=frozenset({"typeof", "instanceof"}),
        discarding_operator="void",
        own_modules=(".", "/", "@/", "~", "#", "src/"),
        data_modules=(".css", ".scss", ".sass", ".less", ".json"),
        library=LIBRARY,
        misparses=JavaScriptMisparses(),
    ),
    expressions=_EXPRESSIONS,
    statements=_STATEMENTS,
    clauses=frozenset({"else_clause", "catch_clause", "finally_clause", "switch_body"}),
    roles=_ROLES,
    wrappers=LEADING_WRAPPERS
    | dict.fromkeys(("await_expression", "type_annotation", "readonly_type", "jsx_expression"), 0),
    parentheses="parenthesized_expression",
    labelled="labeled_statement",
    lists=frozenset({"formal_parameters", "arguments"}),
    bodies=frozenset({"program", "statement_block", "class_body", "switch_body"}),
    members=frozenset({"member_expression", "nested_type_identifier"}),
    subscripts=kinds_of(_EXPRESSIONS, "subscript"),
    calls=kinds_of(_EXPRESSIONS, "call", "new"),
    strings=frozenset({"string"}),
    keys=frozenset({"property_identifier", *SHORTHANDS}),
    texts=frozenset({"jsx_text", "regex", "string", "template_literal_type", "template_string"}),
    imports=frozenset({"import_statement"}),
    decorators=DECORATORS,
    member_lists=frozenset({"program", "class_body"}),
    statement_lists=frozenset(
        {"program", "statement_block", "class_static_block"}
        | {f"{kind}_body" for kind in ("class", "interface", "enum", "switch")}
    ),
    type_name="type_identifier",
    generics=frozenset({"generic_type", "array_type", "union_type"}),
    tuples=frozenset({"array", "array_pattern"}),
    operations=frozenset({"binary_expression", "subscript_expression", "jsx_attribute"}),
    attributes=frozenset({"jsx_attribute"}),
    stores=_STORES,
    shorthands=SHORTHANDS,
    shorthand_parts=("property_identifier", "identifier"),
    call=_call,
    parameters=_parameters,
    method=method_nodes,
    holder_name=_holder_name,
    imposed_methods=imposed_methods,
    result_type=_result_type,
    declared_type=_declared_type,
    dimensions=lambda _: None,
    imported=imported,
    is_marked_exported=is_marked_exported,
    supertype=_supertype,
    iterated=_iterated,
    is_annotated=lambda name: bool(decorators_of(name.parent)),
    is_final=_is_final,
    declares_a_field=declares_a_field,
    doc_hosts=doc_hosts,
    is_static=lambda name: "static" in name.parent.tokens,
    is_optional=lambda node: "?." in node.tokens or bool(node.child_of_kind("optional_chain")),
    yields=lambda _: False,
    unshadowable=_unshadowable,
    unbound_declarations=unbound_declarations,
)
