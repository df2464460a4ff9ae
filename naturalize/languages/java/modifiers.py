"""The keywords before a Java declaration."""

from naturalize.syntax.tree import Node


def has_modifier(declaration: Node, keyword: str) -> bool:
    modifiers = declaration.child_of_kind("modifiers")
    return modifiers is not None and keyword in modifiers.tokens


def declaration_of(name: Node) -> Node:
    """What holds the modifiers of a declared name."""
    return name.parent.parent if name.parent.kind == "variable_declarator" else name.parent


def is_static(name: Node) -> bool:
    return _is_declared(name, "static")


def is_final(name: Node) -> bool:
    return _is_declared(name, "final")


def may_be_constant(name: Node) -> bool:
    """A final local or field. A parameter or a loop's variable is none, even if it is final."""
    return name.parent.kind == "variable_declarator" and is_final(name)


def _is_declared(name: Node, keyword: str) -> bool:
    """An interface's fields are static and final without saying so."""
    declaration = declaration_of(name)
    return declaration.kind == "constant_declaration" or has_modifier(declaration, keyword)
