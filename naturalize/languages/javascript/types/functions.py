"""Functions as annotations see them, alike in JavaScript and TypeScript."""

from dataclasses import dataclass
from functools import cached_property

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import (
    LEADING_WRAPPERS,
    is_constructor,
)
from naturalize.languages.javascript.methods import doc_hosts
from naturalize.semantic.functions import Function
from naturalize.semantic.grammar import ParameterNodes
from naturalize.syntax.tree import Node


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
        # Its own name comes first here, while ``source.name`` prefers that of its holder.
        self.name_node = GRAMMAR.function_name(node)
        self.name = self.name_node.text if self.name_node else ""
        self.returned = [each.value_node for each in source.returns]
        self.parameters = list(map(_parameter, GRAMMAR.parameters(node)))

    @property
    def has_result(self) -> bool:
        """Whether a call gives something that could have one of the types."""
        if is_constructor(self.node) or self.source.is_generator or self.source.is_setter:
            return False
        return self.source.is_async or any(self.returned)

    @cached_property
    def hosts(self) -> list[Node]:
        """tsc carries no comment through parentheses."""
        return doc_hosts(self.node, wrappers=())


def outermost(node: Node) -> Node:
    return node.outermost(LEADING_WRAPPERS)


def _parameter(written: ParameterNodes) -> ParameterSlot:
    target, is_rest = written
    annotation = (target.parent if is_rest else target).parent.child("type")
    return ParameterSlot(target, GRAMMAR.stored_value(target), is_rest, annotation)
