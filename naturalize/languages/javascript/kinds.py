"""Sets of node kinds that several readers of JavaScript and TypeScript share."""

from collections.abc import Container

from naturalize.syntax.tree import Node

FUNCTION_VALUES = frozenset({"arrow_function", "function_expression", "generator_function"})
FUNCTION_DECLARATIONS = frozenset({"function_declaration", "generator_function_declaration"})
FUNCTIONS = FUNCTION_VALUES | FUNCTION_DECLARATIONS | {"method_definition"}

HOLDERS = frozenset(
    {"variable_declarator", "assignment_expression", "pair"}
    | {"field_definition", "public_field_definition"}
)
"""They give a name to the function that is their value."""

LEADING_WRAPPERS = dict.fromkeys(
    ("parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression"), 0
)
"""Those wrappers whose value comes first. The name and type models look through only these."""
WRAPPERS = {**LEADING_WRAPPERS, "type_assertion": -1}
"""Kinds that change nothing at run time, with the position of the value that they wrap."""


def with_wrappers(node: Node, wrappers: Container[str] = WRAPPERS) -> Node:
    """The outermost wrapper of an expression, whose parent says how the value is used."""
    while node.parent.kind in wrappers:
        node = node.parent
    return node


def decorators_before(member: Node) -> list[Node]:
    """TypeScript's grammar puts a method's decorators before it, and JavaScript's within it."""
    siblings = member.parent.children
    first = place = member.position
    while first and siblings[first - 1].kind == "decorator":
        first -= 1
    return siblings[first:place]


def declares_a_field(parameter: Node) -> bool:
    """As ``private db: Db`` does in a TypeScript constructor."""
    return "readonly" in parameter.tokens or bool(parameter.child_of_kind("accessibility_modifier"))
