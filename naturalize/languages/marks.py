"""The marks of structure that the matcher reads in a method's body."""

from collections.abc import Iterable, Mapping

from naturalize.syntax.tree import Node


def marks_of(table: Mapping[str, str], node: Node) -> Iterable[str]:
    """The one that ``table`` has for its kind, or else an expression's operators."""
    if node.kind in table:
        return (table[node.kind],)
    is_expression = node.kind.endswith("_expression")
    return [f"operator {token}" for token in node.tokens] if is_expression else ()
