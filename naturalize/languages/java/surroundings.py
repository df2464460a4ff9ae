"""What a Java statement could use and still compile."""

from collections.abc import Iterator

from naturalize.languages.calls.surroundings import Surroundings
from naturalize.languages.java.calls import type_node
from naturalize.languages.java.kinds import CLASS_BODIES
from naturalize.languages.java.modifiers import declaration_of, has_modifier
from naturalize.languages.java.type_names import type_name
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.history import UNKNOWN
from naturalize.semantic.visibility import visible_at
from naturalize.syntax.tree import Node

_BODIES = ("lambda_expression", *CLASS_BODIES)


def surroundings(document: Document, offset: int) -> Surroundings:
    visible, around = visible_at(document, offset), document.enclosing(offset)
    types = {
        name: type_node(binding) for name, binding in visible.items() if binding.kind in VARIABLES
    }
    return Surroundings(
        {
            name: type_name(node)
            for name, node in types.items()
            if node and _is_readable(visible[name], around)
        },
        visible.keys(),
        {name: _type_arguments(node) for name, node in types.items() if node},
        list(handled(around)),
    )


def _type_arguments(node: Node) -> list[str]:
    listed = node.child_of_kind("type_arguments")
    if listed is None:
        return []
    return [
        UNKNOWN if argument.kind in ("wildcard", "generic_type") else type_name(argument)
        for argument in listed.children
    ]


def _is_readable(binding: Declaration, around: list[Node]) -> bool:
    """``around`` are the nodes that hold the place, the innermost first."""
    declarator, holder = binding.node.parent, declaration_of(binding.node).parent
    body = next((node for node in around if node.kind in _BODIES), around[-1])
    if binding.kind == "field":
        method = next((node for node in around if node.parent is holder), None)
        return (
            method is not None
            and method.kind == "method_declaration"
            and not has_modifier(method, "static")
        )
    is_local = declarator.kind == "variable_declarator" and binding.kind == "local"
    if is_local and not (declarator.child("value") and holder in around):
        return False
    is_captured = binding.start < body.start
    return binding.form != "pattern" and not (is_captured and binding.is_reassigned)


def handled(around: list[Node]) -> Iterator[str]:
    for node in around:
        if node.kind in _BODIES:
            return
        if node.field == "body":
            for clause in node.parent.children:
                yield from map(type_name, _exceptions(clause))


def _exceptions(clause: Node) -> list[Node]:
    if clause.kind == "throws":
        return clause.children
    if clause.kind != "catch_clause":
        return []
    return next((part.children for part in clause.walk() if part.kind == "catch_type"), [])
