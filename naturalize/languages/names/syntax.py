"""What the name extractor needs to know about a grammar, and how it reads expressions with that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from naturalize.core.document import Binding
from naturalize.core.tree import Node

SHORTHANDS = {
    "shorthand_property_identifier": "pair",
    "shorthand_property_identifier_pattern": "pair_pattern",
}
MOST_OCCURRENCES = 10

Call = tuple[Node | None, Node | None, Sequence[Node]]
"""The receiver, the callee, and the arguments."""


@dataclass(frozen=True)
class Syntax:
    """Sets of node kinds. In ``members`` and ``subscripts`` the first child is the owner."""

    wrappers: Mapping[str, int]
    """Kinds that only wrap a value, such as parentheses, with the position of that value."""
    lists: frozenset[str]
    """Parameters and arguments, where position matters."""
    bodies: frozenset[str]
    """Blocks and class bodies, where paths end."""
    members: frozenset[str]
    subscripts: frozenset[str]
    calls: frozenset[str]
    strings: frozenset[str]
    generics: frozenset[str]
    """Types built from other types."""
    stores: Mapping[str, tuple[str, str]]
    """Kinds that put a value under a name, with the fields of that name and that value."""
    call: Callable[[Node], Call]
    declared_type: Callable[[Node], Node | None]
    iterated: Callable[[Node], Node | None]
    """For the variable of a for-each loop, what it runs over."""
    reserved: frozenset[str]

    def unwrap(self, node: Node) -> Node:
        while node.kind in self.wrappers and node.children:
            node = node.children[self.wrappers[node.kind]]
        return node

    def head(self, node: Node | None) -> Node | None:
        """The leaf that says most about an expression: ``getId`` in ``user.getId()``."""
        while node and node.children:
            kind = node.kind
            if kind in self.members:
                node = node.children[-1]
            elif kind in self.calls:
                node = self.call(node)[1]
            elif kind in self.wrappers:
                node = node.children[self.wrappers[kind]]
            elif kind in self.strings or kind in self.subscripts or kind in self.generics:
                node = node.children[0]
            elif kind in self.stores:
                node = node.child(self.stores[kind][0])
            else:
                return None
        return node if node and node.text else None

    def function_name(self, function: Node) -> Node | None:
        """Its own name, or that of the variable or property it is stored in."""
        if name := function.child("name"):
            return name
        holder = function.parent
        return self.head(holder) if holder.kind in self.stores else None


def occurrences(binding: Binding) -> list[Node]:
    return [_spelled_out(node) for node in (binding.node, *binding.uses[: MOST_OCCURRENCES - 1])]


def named(leaf: Node) -> Binding | None:
    """What a leaf names. As a label, ``{ name }`` is a property's name and not the variable's."""
    return None if leaf.kind in SHORTHANDS else leaf.binding


def _spelled_out(node: Node) -> Node:
    """Read ``{ name }`` as ``{ name: name }``, which is what a rename would leave of it."""
    if node.kind not in SHORTHANDS:
        return node
    pair = Node(SHORTHANDS[node.kind], node.field, node.parent, node.start, node.end)
    key = Node("property_identifier", "key", pair, node.start, node.end)
    value = Node("identifier", "value", pair, node.start + 1, node.end)
    key.text = value.text = node.text
    value.binding, value.scope = node.binding, node.scope
    pair.children = [key, value]
    return value
