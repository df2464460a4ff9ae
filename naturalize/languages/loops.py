"""Loops, which the grammars of Java and JavaScript write alike."""

from naturalize.syntax.tree import Node


def is_endless(loop: Node) -> bool:
    """Its condition is left out, or is plainly true."""
    condition = loop.child("condition")
    while condition and condition.kind == "parenthesized_expression" and condition.children:
        condition = condition.children[0]
    return condition is None or condition.kind in ("true", "empty_statement")
