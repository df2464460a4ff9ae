"""Sets of node kinds that several readers of Java share."""

from naturalize.syntax.grammars import GRAMMARS
from naturalize.syntax.tree import Node

FUNCTIONS = frozenset({*GRAMMARS["java"].functions, "lambda_expression"})
BLOCKS = frozenset({"block", "constructor_body", "switch_block_statement_group"})
"""They hold a row of statements."""
LOOPS = ("for_statement", "while_statement", "do_statement")
"""Those that have a condition."""


def parameter_name(parameter: Node) -> Node | None:
    """One of variable arity has its name in a declarator."""
    return (parameter.child_of_kind("variable_declarator") or parameter).child("name")
