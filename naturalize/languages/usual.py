"""The kinds of node that tree-sitter's grammars usually have. A language adds its own."""

from collections.abc import Iterable, Mapping

from naturalize.semantic.grammar import ANY_FIELD
from naturalize.semantic.kinds import ExpressionKind, Role
from naturalize.semantic.methods import MentionRole
from naturalize.semantic.statements import StatementKind
from naturalize.syntax.tree import Node

LOOPS = ("for_statement", "while_statement", "do_statement")
"""Those that have a condition."""

EXPRESSIONS: dict[str, ExpressionKind] = {
    "this": "this",
    "super": "this",
    "true": "boolean",
    "false": "boolean",
    "ternary_expression": "choice",
    "assignment_expression": "assignment",
    **dict.fromkeys(("binary_expression", "unary_expression", "update_expression"), "operation"),
}
STATEMENTS: dict[str, StatementKind] = {
    "expression_statement": "expression",
    "if_statement": "if",
    "try_statement": "try",
    "return_statement": "return",
    "throw_statement": "throw",
    **dict.fromkeys(("break_statement", "continue_statement"), "jump"),
    **dict.fromkeys(LOOPS, "loop"),
}
_ROLES: dict[tuple[str, str], Role] = {
    ("assignment_expression", "left"): "written",
    ("update_expression", ANY_FIELD): "stepped",
    ("return_statement", ANY_FIELD): "returned",
    ("throw_statement", ANY_FIELD): "thrown",
    ("binary_expression", ANY_FIELD): "operand",
    ("unary_expression", ANY_FIELD): "operand",
    ("expression_statement", ANY_FIELD): "discarded",
    **{(kind, "condition"): "tested" for kind in (*LOOPS, "if_statement", "ternary_expression")},
}
MENTION_ROLES: dict[tuple[str, str], MentionRole] = {
    ("return_statement", ""): "returned",
    ("assignment_expression", "left"): "assigned",
    ("variable_declarator", "name"): "local",
    ("if_statement", "condition"): "tested",
    ("ternary_expression", "condition"): "tested",
}
MARKS = {
    "if_statement": "branches",
    "throw_statement": "throws",
    "true": "has true",
    "false": "has false",
    "super": "has super",
}
"""Of structure, which the matcher reads in a method's body."""


def roles(stores: Mapping[str, tuple[str, str]]) -> dict[tuple[str, str], Role]:
    """With those that follow from a grammar's ``stores``."""
    return {**_ROLES, **{(kind, value): "stored" for kind, (_, value) in stores.items()}}


def marks_of(table: Mapping[str, str], node: Node) -> Iterable[str]:
    """The one that ``table`` has for its kind, or else an expression's operators."""
    if node.kind in table:
        return (table[node.kind],)
    is_expression = node.kind.endswith("_expression")
    return [f"operator {token}" for token in node.tokens] if is_expression else ()
