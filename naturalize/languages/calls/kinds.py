"""What flows and repairs must know of a language's nodes, beyond its ``Grammar``."""

from collections.abc import Mapping
from typing import NamedTuple

from naturalize.syntax.tree import Node


class FlowKinds(NamedTuple):
    transparent: Mapping[str, int]
    """Their value is that of one child, as with parentheses and casts."""
    always_true: frozenset[str]
    """Kinds of condition. Where a number can be one, ``1`` always holds too."""
    literals: frozenset[str]
    """Those that a flow keeps as the constant arguments of calls."""
    method: str
    loop_step: str
    """The field of what a counting loop does between two rounds."""
    blocks: frozenset[str]
    """A statement can be put beside any of their children."""
    deferred: frozenset[str]
    """What they hold runs later, as a function's body does."""
    variables: frozenset[str]
    """The statements that declare them."""
    unmovable: frozenset[str]
    """Statements that would mean something else, or nothing, inside a new block."""
    unconditional: frozenset[str]
    """Besides calls and what is transparent, these evaluate all their children."""
    effects: frozenset[str]
    """Besides calls, these change something or read what others may change."""

    def unwrap(self, node: Node) -> Node:
        return node.unwrapped(self.transparent)

    def is_always_true(self, condition: Node | None) -> bool:
        node = condition and self.unwrap(condition)
        return node is None or node.kind in self.always_true or node.text == "1"
