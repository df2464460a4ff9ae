"""What the signature and body of a JavaScript or TypeScript function say."""

import re

from naturalize.languages.javascript.kinds import FUNCTIONS
from naturalize.languages.javascript.method_heads import WRAPPERS, declaration
from naturalize.languages.javascript.method_results import result_of
from naturalize.semantic.document import Document
from naturalize.semantic.methods import Access, Call, Fields, MethodHead, Result, Role
from naturalize.syntax.tree import Node

ROLES: dict[tuple[str, str], Role] = {
    **{(kind, "parameters"): "parameter" for kind in FUNCTIONS},
    **{(kind, "return_type"): "result type" for kind in FUNCTIONS},
    ("arrow_function", "parameter"): "parameter",
    ("arrow_function", "body"): "returned",
    ("required_parameter", "type"): "parameter type",
    ("optional_parameter", "type"): "parameter type",
    ("return_statement", ""): "returned",
    ("assignment_expression", "left"): "assigned",
    ("augmented_assignment_expression", "left"): "assigned",
    ("update_expression", "argument"): "assigned",
    ("member_expression", "object"): "receiver",
    ("call_expression", "function"): "called",
    ("new_expression", "constructor"): "created",
    ("jsx_opening_element", "name"): "created",
    ("jsx_self_closing_element", "name"): "created",
    ("variable_declarator", "name"): "local",
    ("for_in_statement", "left"): "local",
    ("variable_declarator", "type"): "type",
    ("subscript_expression", "index"): "used",
    ("if_statement", "condition"): "tested",
    ("ternary_expression", "condition"): "tested",
}
TRANSPARENT = frozenset(
    {
        "formal_parameters",
        "required_parameter",
        "optional_parameter",
        "assignment_pattern",
        "object_pattern",
        "array_pattern",
        "rest_pattern",
        "type_annotation",
        "type_predicate_annotation",
        "type_predicate",
        "generic_type",
        "type_arguments",
        "array_type",
        "readonly_type",
        "union_type",
        "member_expression",
        "subscript_expression",
        "parenthesized_expression",
        "await_expression",
        "as_expression",
        "non_null_expression",
        "ternary_expression",
        "unary_expression",
        "binary_expression",
    }
)
NAMES = frozenset(
    {
        "identifier",
        "type_identifier",
        "property_identifier",
        "private_property_identifier",
        "shorthand_property_identifier",
        "shorthand_property_identifier_pattern",
        "string_fragment",
    }
)
NESTED = FUNCTIONS | {"class_body"}
SKIPPED = frozenset({"decorator", "type_parameters", "jsx_closing_element"})
TRAITS = {
    **dict.fromkeys(("for_statement", "for_in_statement", "while_statement"), "loops"),
    **dict.fromkeys(("jsx_element", "jsx_self_closing_element"), "has markup"),
    **dict.fromkeys(("string", "template_string"), "has text"),
    **dict.fromkeys(("null", "undefined"), "has null"),
    "try_statement": "tries",
    "if_statement": "branches",
    "switch_statement": "switches",
    "throw_statement": "throws",
    "subscript_expression": "indexes",
    "regex": "has pattern",
    "object": "has object",
    "array": "has array",
    "true": "has true",
    "false": "has false",
    "this": "has this",
    "super": "has super",
}

_VALUES = frozenset({"string", "number", "boolean"})
_ASSIGNED_FIELD = re.compile(rb"\bthis\.(#?[\w$]+)\s*=[^=]")


def keywords(head: MethodHead) -> list[str]:
    found = [
        word for word in head.function.tokens if word in ("async", "static", "get", "set", "*")
    ]
    return [*found, "member" if head.node.kind != "identifier" else "function"]


def start(head: MethodHead) -> int:
    node = declaration(head.function)
    while node.parent.kind in WRAPPERS and node.parent.children[0] is node:
        node = node.parent
    if node.parent.kind == "class_body":
        members = node.parent.children
        place = members.index(node)
        while place and members[place - 1].kind == "decorator":
            place -= 1
        node = members[place]
    return node.start


def is_own_member(name: Node, head: MethodHead) -> bool:
    """Whether ``name`` refers to a function of the same file, class or object."""
    if name.field != "property":
        binding = name.binding
        return bool(binding and (binding.kind == "function" or _holds_function(binding.node)))
    owner = name.parent.children[0].text
    home = head.node.parent
    if home.kind == "member_expression" and owner and owner == home.children[0].text:
        return True
    if head.owner.kind == "class_body" and owner and owner == head.owner.parent.child_text("name"):
        return True
    return owner in ("this", "super")


def _holds_function(variable: Node) -> bool:
    return variable.parent.children[-1].kind in FUNCTIONS


def result(head: MethodHead) -> Result:
    return result_of(head.function)


def takes_only_values(head: MethodHead) -> bool:
    """Whether no parameter could carry a result back, as a callback or a collection can."""
    parameters = head.function.child("parameters")
    if parameters is None:
        return not head.parameter_count
    types = [parameter.child("type") for parameter in parameters.children]
    return all(t and t.children and _VALUES.intersection(t.children[0].tokens) for t in types)


def access(head: MethodHead) -> Access | None:
    statements = head.statements
    if not statements:
        return None
    first = statements[0]
    is_whole_body = first.field == "body"
    value = first if is_whole_body or not first.children else first.children[0]
    if field := _field(value):
        returns = is_whole_body or first.kind == "return_statement"
        return Access(field, False) if returns and not head.parameter_count else None
    chains = len(statements) == 2 and [c.kind for c in statements[1].children] == ["this"]
    if (len(statements) == 1 or chains) and value.kind == "assignment_expression":
        field, source = _field(value.children[0]), value.children[-1].binding
        if field and source and source.scope.node is head.function and head.parameter_count == 1:
            return Access(field, True)
    return None


def _field(node: Node) -> Node | None:
    is_own = node.kind == "member_expression" and node.child_text("object") == "this"
    return node.child("property") if is_own else None


def fields(document: Document, head: MethodHead) -> Fields:
    """Those declared or assigned. Types are left out, since most fields have none to compare."""
    owner = head.owner
    names = [
        name.decode() for name in _ASSIGNED_FIELD.findall(document.source, owner.start, owner.end)
    ]
    for member in owner.children:
        if member.kind in ("field_definition", "public_field_definition", "pair"):
            if member.children and member.children[-1].kind not in FUNCTIONS:
                names += [c.text for c in member.children if c.field in ("name", "property", "key")]
        elif member.child_text("name") == "constructor" and (list_ := member.child("parameters")):
            names += [
                parameter.child_text("pattern")
                for parameter in list_.children
                if parameter.child_of_kind("accessibility_modifier")
                or "readonly" in parameter.tokens
            ]
    return dict.fromkeys(names, "")


def call(node: Node) -> Call | None:
    """The ``delete`` operator counts as a call on the object that loses a key."""
    if node.kind == "await_expression" and node.children:
        node = node.children[0]
    if node.kind == "unary_expression" and "delete" in node.tokens and node.children:
        return Call(_last_name(node.children[0].child("object")), "delete", node)
    if node.kind != "call_expression" or not node.children:
        return None
    callee = node.children[0]
    return Call(_last_name(callee.child("object")), _last_name(callee), node)


def _last_name(node: Node | None) -> str:
    if node is None or node.kind == "this":
        return ""
    if node.kind == "call_expression" and node.children:
        return _last_name(node.children[0])
    return node.text or node.child_text("property")


def is_assignment(node: Node) -> bool:
    return node.kind in ("assignment_expression", "augmented_assignment_expression")
