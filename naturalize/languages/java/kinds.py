"""Sets of node kinds that several readers of Java share."""

FUNCTIONS = frozenset(
    {"method_declaration", "lambda_expression"}
    | {"constructor_declaration", "compact_constructor_declaration"}
)
BLOCKS = frozenset({"block", "constructor_body", "switch_block_statement_group"})
"""They hold a row of statements."""
LOOPS = ("for_statement", "while_statement", "do_statement")
"""Those that have a condition."""
