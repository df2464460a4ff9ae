"""Rewrite a minifier's idioms as people write them, which is what the model was trained on.

The tree then no longer matches its source, and serves only for inference.
"""

from naturalize.languages.javascript.types.proofs import operator
from naturalize.semantic.document import Document
from naturalize.semantic.operators import EQUALITY
from naturalize.syntax.tree import Node

_CONSTANTS = {("!", "0"): "true", ("!", "1"): "false", ("void", "0"): "undefined"}
_LITERALS = frozenset({"string", "number", "null", *_CONSTANTS.values()})


def spell_out(document: Document) -> None:
    # Children come before their parents, so that `void 0 === x` is turned round too.
    for node in reversed(list(document.root.walk())):
        if node.kind == "unary_expression":
            if constant := _CONSTANTS.get((operator(node), node.children[0].text)):
                node.kind, node.text, node.tokens, node.children = constant, constant, (), []
        elif node.kind == "binary_expression" and operator(node) in EQUALITY:
            if len(node.children) == 2 and node.children[0].kind in _LITERALS:
                literal, other = node.children
                literal.field, other.field = other.field, literal.field
        elif node.kind == "sequence_expression" and node.children[0].text == "0":
            # Bundlers write `(0, lib.f)(x)` for a call of an imported `f`.
            if len(node.children) == 2:
                node.kind, node.children = "parenthesized_expression", node.children[1:]
        elif node.kind == "expression_statement" and node.children:
            _as_statement(node.children[0])
        elif node.kind in ("return_statement", "if_statement") and node.children:
            _lift_effects(node)


def _lift_effects(statement: Node) -> None:
    """``return a(), b`` is ``a(); return b``."""
    holder = statement.children[0] if statement.kind == "if_statement" else statement
    if not holder.children or (sequence := holder.children[0]).kind != "sequence_expression":
        return
    last = holder.children[0] = sequence.children.pop()
    last.parent = holder
    _as_statement(sequence)
    siblings = statement.parent.children
    if statement.parent.kind != "statement_block":
        place = siblings.index(statement)
        siblings[place] = _wrap(statement, "statement_block")
    block = statement.parent
    block.children.insert(statement.position, sequence)
    sequence.parent, sequence.field = block, ""
    sequence.start, statement.start = statement.start, last.start


def _as_statement(node: Node) -> None:
    """``a(), b()`` are two statements, and ``a && b()`` is an ``if``."""
    if node.kind == "parenthesized_expression" and node.children:
        _as_statement(node.children[0])
    elif node.kind == "sequence_expression":
        node.kind = "statement_block"
        for place, child in enumerate(node.children):
            node.children[place] = _wrap(child, "expression_statement")
            _as_statement(child)
    elif node.kind == "ternary_expression" or node.tokens in (("&&",), ("||",)):
        condition, *branches = node.children
        node.kind, node.tokens, condition.field = "if_statement", ("if",), "condition"
        blocks = [_wrap(_wrap(b, "expression_statement"), "statement_block") for b in branches]
        node.children = [_wrap(condition, "parenthesized_expression"), *blocks]
        for branch in branches:
            _as_statement(branch)


def _wrap(node: Node, kind: str) -> Node:
    wrapper = Node(kind, node.field, node.parent, node.start, node.end)
    wrapper.children, node.parent, node.field = [node], wrapper, ""
    return wrapper
