"""The keywords before a Java declaration."""

from naturalize.syntax.tree import Node


def has_modifier(declaration: Node, keyword: str) -> bool:
    modifiers = declaration.child_of_kind("modifiers")
    return modifiers is not None and keyword in modifiers.tokens


def is_final(declaration: Node) -> bool:
    """An interface's fields are, without saying so."""
    return declaration.kind == "constant_declaration" or has_modifier(declaration, "final")
