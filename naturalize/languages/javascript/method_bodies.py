"""What the signature and body of a JavaScript or TypeScript function say."""

from functools import partial

from naturalize.languages import usual
from naturalize.languages.javascript.kinds import FUNCTIONS, REFERENCES
from naturalize.languages.javascript.members import field_names
from naturalize.languages.javascript.method_results import result_of
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import Fields, MentionRole
from naturalize.syntax.tree import Node

ROLES: dict[tuple[str, str], MentionRole] = {
    **usual.MENTION_ROLES,
    **{(kind, "parameters"): "parameter" for kind in FUNCTIONS},
    **{(kind, "return_type"): "result type" for kind in FUNCTIONS},
    ("arrow_function", "parameter"): "parameter",
    ("arrow_function", "body"): "returned",
    ("required_parameter", "type"): "parameter type",
    ("optional_parameter", "type"): "parameter type",
    ("augmented_assignment_expression", "left"): "assigned",
    ("update_expression", "argument"): "assigned",
    ("member_expression", "object"): "receiver",
    ("call_expression", "function"): "called",
    ("new_expression", "constructor"): "created",
    ("jsx_opening_element", "name"): "created",
    ("jsx_self_closing_element", "name"): "created",
    ("for_in_statement", "left"): "local",
    ("variable_declarator", "type"): "type",
    ("subscript_expression", "index"): "used",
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
STRING = "string_fragment"
NAMES = REFERENCES | {
    "type_identifier",
    "property_identifier",
    "private_property_identifier",
    STRING,
}
NESTED = FUNCTIONS | {"class_body"}
SKIPPED = frozenset({"decorator", "type_parameters", "jsx_closing_element"})
# The lowest that keeps noise under 0.05 per 1,000 lines in held-out projects.
LEAST_SWAP_EVIDENCE = 0.0
_MARKS = {
    **usual.MARKS,
    **dict.fromkeys(("for_statement", "for_in_statement", "while_statement"), "loops"),
    **dict.fromkeys(("jsx_element", "jsx_self_closing_element"), "has markup"),
    **dict.fromkeys(("string", "template_string"), "has text"),
    **dict.fromkeys(("null", "undefined"), "has null"),
    "try_statement": "tries",
    "switch_statement": "switches",
    "subscript_expression": "indexes",
    "regex": "has pattern",
    "object": "has object",
    "array": "has array",
    "this": "has this",
}

marks = partial(usual.marks_of, _MARKS)


def keywords(method: Function) -> list[str]:
    found = [word for word in method.node.tokens if word in ("async", "static", "get", "set", "*")]
    is_function = method.name_node is not None and method.name_node.kind == "identifier"
    return [*found, "function" if is_function else "member"]


def is_own_member(name: Node, method: Function) -> bool:
    """Whether ``name`` refers to a function of the same file, class or object."""
    if name.field != "property":
        return name.binding is not None and _is_a_function(name.binding)
    owner = name.parent.children[0].text
    home = (method.name_node or method.node).parent
    if home.kind == "member_expression" and owner and owner == home.children[0].text:
        return True
    if owner and (class_ := method.owner_class) and owner == class_.name:
        return True
    return owner in ("this", "super")


def _is_a_function(variable: Declaration) -> bool:
    """A signature counts too, and the default in ``{ done = () => {} }``."""
    if (holder := variable.node.parent).kind == "object_assignment_pattern":
        return holder.children[-1].kind in FUNCTIONS
    return variable.kind == "function" or variable.function is not None


result = result_of


def fields(method: Function) -> Fields:
    """Those declared or assigned. Types are left out, since most fields have none to compare."""
    return dict.fromkeys(field_names(method.document, method.owner_node), "")
