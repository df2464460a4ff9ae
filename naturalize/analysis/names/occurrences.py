"""A variable's occurrences, as the name extractor reads them."""

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.grammar import Grammar
from naturalize.semantic.name_graph import Link
from naturalize.syntax.tree import Node

MOST_OCCURRENCES = 10
LONGEST_LABEL = 40


def occurrences(binding: Declaration) -> list[Node]:
    grammar = binding.scope.document.grammar
    return [
        spelled_out(node, grammar) if node.kind in grammar.shorthands else node
        for node in (binding.node, *binding.uses[: MOST_OCCURRENCES - 1])
    ]


def named(leaf: Node) -> Declaration | None:
    """What a leaf names. As a label, ``{ name }`` is a property's name and not the variable's."""
    binding = leaf.binding
    return None if binding and leaf.kind in binding.scope.document.grammar.shorthands else binding


def link_to(leaf: Node, path: str, role: str, offset: int, faint: bool = False) -> Link:
    return Link(path, role, leaf.text[-LONGEST_LABEL:], named(leaf), offset, faint)


def spelled_out(node: Node, grammar: Grammar) -> Node:
    """Read ``{ name }`` as ``{ name: name }``, which is what a rename would leave of it.

    Gives the value.
    """
    pair = Node(grammar.shorthands[node.kind], node.field, node.parent, node.start, node.end)
    key = Node(grammar.shorthand_parts[0], "key", pair, node.start, node.end)
    value = Node(grammar.shorthand_parts[1], "value", pair, node.start + 1, node.end)
    key.text = value.text = node.text
    value.binding, value.scope = node.binding, node.scope
    pair.children = [key, value]
    return value
