"""Sets of node kinds that several readers of JavaScript and TypeScript share."""

from naturalize.syntax.grammars import GRAMMARS
from naturalize.syntax.tree import Node

FUNCTIONS = frozenset(GRAMMARS["javascript"].functions)
FUNCTION_DECLARATIONS = frozenset({"function_declaration", "generator_function_declaration"})
FUNCTION_VALUES = FUNCTIONS - FUNCTION_DECLARATIONS - {"method_definition"}
DEFINING_VALUES = FUNCTION_VALUES | {"class"}
"""Without a name of their own, they take their holder's."""

FIELD_DEFINITIONS = frozenset({"field_definition", "public_field_definition"})
VARIABLE_STATEMENTS = frozenset({"lexical_declaration", "variable_declaration"})
DECLARING_STATEMENTS = VARIABLE_STATEMENTS | {"using_declaration"}
CLASS_DECLARATIONS = frozenset({"class_declaration", "abstract_class_declaration"})
CLASSES = CLASS_DECLARATIONS | {"class"}
CONSTRUCTOR = "constructor"
NAMESPACES = ("internal_module", "module")
JSX_TAGS = ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
DECORATORS = frozenset({"decorator"})
SHORTHANDS = {
    "shorthand_property_identifier": "pair",
    "shorthand_property_identifier_pattern": "pair_pattern",
}
REFERENCES = frozenset({"identifier", *SHORTHANDS})
"""The leaves that may name a variable."""

HOLDERS = FIELD_DEFINITIONS | {"variable_declarator", "assignment_expression", "pair"}
"""They give a name to the function that is their value."""

LEADING_WRAPPERS = dict.fromkeys(
    ("parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression"), 0
)
"""Those wrappers whose value comes first. The name and type models look through only these."""
WRAPPERS = {**LEADING_WRAPPERS, "type_assertion": -1}
"""Kinds that change nothing at run time, with the position of the value that they wrap."""

TRANSPARENT = {**WRAPPERS, "await_expression": 0}
"""Those, and the wait for a value."""
UNCONDITIONAL = frozenset(
    {"arguments", "member_expression", "variable_declarator", "assignment_expression"}
)
"""Some of the kinds that evaluate all their children."""

PARAMETERS = ("required_parameter", "optional_parameter")
_FIELD_MODIFIERS = ("accessibility_modifier", "override_modifier")


def decorators_of(declaration: Node) -> list[Node]:
    """A grammar puts them within it, or before it."""
    within = [child for child in declaration.children if child.kind in DECORATORS]
    return declaration.preceding(DECORATORS) + within


def is_constructor(member: Node) -> bool:
    return member.kind == "method_definition" and member.child_text("name") == CONSTRUCTOR


def plain_text(node: Node | None) -> str:
    """That of a string, with its escapes as written; ``""`` for a template or anything else."""
    return "".join(part.text for part in node.children) if node and node.kind == "string" else ""


def type_in(annotation: Node | None) -> Node | None:
    """``Db`` in ``: Db``."""
    return annotation.children[0] if annotation and annotation.children else None


def without_readonly(type_: Node) -> Node:
    """``readonly Foo[]`` holds what ``Foo[]`` does."""
    return type_.unwrapped({"readonly_type": 0})


def declares_a_field(parameter: Node) -> bool:
    """As ``private db: Db`` does in a TypeScript constructor."""
    return parameter.kind in PARAMETERS and (
        "readonly" in parameter.tokens or any(map(parameter.child_of_kind, _FIELD_MODIFIERS))
    )


def given_name(holder: Node) -> Node | None:
    """What a declaration, a key or an assignment names: ``size`` in ``box.size = 1``."""
    for child in holder.children:
        if child.field in ("name", "key", "property", "left"):
            return child.children[-1] if child.kind == "member_expression" else child
    return None


def sets_a_member(node: Node) -> bool:
    return node.kind == "assignment_expression" and node.children[0].kind == "member_expression"


def field_name(node: Node) -> Node | None:
    """The field that a definition or a parameter declares, or that ``this.name = …`` assigns."""
    if sets_a_member(node):
        member = node.children[0]
        return member.children[-1] if member.children[0].kind == "this" else None
    if node.kind in FIELD_DEFINITIONS:
        return given_name(node)
    return node.child("pattern") if declares_a_field(node) else None
