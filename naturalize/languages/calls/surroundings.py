"""What a statement written at some place could use."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from naturalize.core.document import Binding, Document
from naturalize.core.tree import Node


class Surroundings(NamedTuple):
    """``variables`` are sure to be readable; each has its type as spelled, and the nearest is last.

    ``names`` are all that are in scope. ``handled`` are the exceptions caught or declared.
    """

    variables: Mapping[str, str]
    names: Collection[str]
    type_arguments: Mapping[str, Sequence[str]]
    handled: Sequence[str] = ()
    may_await: bool = False


def visible_at(document: Document, offset: int) -> dict[str, Binding]:
    """The variables in scope at ``offset``, the nearest declaration last."""
    visible: dict[str, Binding] = {}
    for scope in document.scopes:
        if scope.node.start <= offset < scope.node.end:
            for binding in scope.bindings:
                if binding.node.end <= offset or binding.kind not in ("local", "parameter"):
                    visible.pop(binding.name, None)
                    visible[binding.name] = binding
    return visible


def enclosing(document: Document, offset: int) -> list[Node]:
    """The nodes that hold ``offset``, the innermost first."""
    nodes = [document.root]
    while child := next((c for c in nodes[-1].children if c.start <= offset < c.end), None):
        nodes.append(child)
    return nodes[::-1]
