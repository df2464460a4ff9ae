"""Functions as annotations see them, alike in JavaScript and TypeScript."""

from dataclasses import dataclass
from functools import cached_property

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import (
    HOLDERS,
    LEADING_WRAPPERS,
    VARIABLE_STATEMENTS,
    with_wrappers,
)
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import ParameterNodes
from naturalize.syntax.tree import Node

_STATEMENTS = frozenset({"expression_statement", "export_statement", "return_statement"})


@dataclass(eq=False)
class ParameterSlot:
    """``target`` is a name or a pattern. ``annotation`` is TypeScript's."""

    target: Node
    default: Node | None
    is_rest: bool
    annotation: Node | None

    @property
    def name(self) -> str:
        return self.target.text if self.target.kind == "identifier" else ""


class FunctionSlots:
    """The places of a function that can take a type: its parameters and its result."""

    def __init__(self, source: Function) -> None:
        self.source = source
        self.node = node = source.node
        self.name_node = GRAMMAR.function_name(node)
        self.name = self.name_node.text if self.name_node else ""
        self.returned: list[Node | None] = []
        """The value of each ``return``, filled in by whoever walks the body."""
        self.parameters = list(map(_parameter, GRAMMAR.parameters(node)))

    @property
    def has_result(self) -> bool:
        """Whether a call gives something that could have one of the types."""
        is_constructor = self.node.kind == "method_definition" and self.name == "constructor"
        if is_constructor or self.source.is_generator or self.source.is_setter:
            return False
        return self.source.is_async or any(self.returned)

    @cached_property
    def hosts(self) -> list[Node]:
        """The nodes that its JSDoc may stand before, innermost first; none for a callback."""
        node = self.node
        hosts = [node]
        while node.parent.kind in HOLDERS and node.field in ("value", "right"):
            node = node.parent
            hosts.append(node)
        if node.parent.kind in VARIABLE_STATEMENTS and node.parent.children[0] is node:
            node = node.parent
            hosts.append(node)
        if node.parent.kind in _STATEMENTS:
            hosts.append(node.parent)
        stands_alone = node.kind == "method_definition" or node.kind.endswith("_declaration")
        return hosts if stands_alone or len(hosts) > 1 else []


def user(node: Node) -> Node:
    return with_wrappers(node, LEADING_WRAPPERS)


def _parameter(written: ParameterNodes) -> ParameterSlot:
    target, type_, is_rest = written
    annotation = type_.parent if type_ else None
    return ParameterSlot(target, GRAMMAR.stored_value(target), is_rest, annotation)
