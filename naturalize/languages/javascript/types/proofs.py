"""The types that literals and operators prove."""

from collections.abc import Iterable

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.kinds import LEADING_WRAPPERS
from naturalize.languages.javascript.types.functions import outermost
from naturalize.languages.javascript.value_types import LITERAL_TYPES
from naturalize.semantic.operators import CHOICES, EQUALITY, QUESTIONS
from naturalize.syntax.tree import Node

_CONSTRUCTORS = frozenset({"Array", "Function", "Promise", "Date", "RegExp", "Map", "Set"})
_CONVERSIONS = {"String": "string", "Number": "number", "Boolean": "boolean"}
_TRANSPARENT = {**LEADING_WRAPPERS, "sequence_expression": -1}


def unwrap(node: Node) -> Node:
    return node.unwrapped(_TRANSPARENT)


def operator(node: Node) -> str:
    return node.tokens[0] if node.tokens else ""


def common(types: Iterable[str | None]) -> str | None:
    distinct = set(types)
    return distinct.pop() if len(distinct) == 1 else None


class Proofs:
    """Arithmetic gives a number only in a file with no sign of ``BigInt``."""

    def __init__(self, has_bigints: bool) -> None:
        self._arithmetic = None if has_bigints else "number"
        self._known: dict[Node, str | None] = {}

    def type_of(self, node: Node) -> str | None:
        if node not in self._known:
            # A constant may be defined by itself.
            self._known[node] = None
            self._known[node] = self._prove(unwrap(node))
        return self._known[node]

    def _prove(self, node: Node) -> str | None:
        kind = node.kind
        if kind in LITERAL_TYPES:
            is_bigint = kind == "number" and node.text.endswith("n")
            return None if is_bigint else LITERAL_TYPES[kind]
        if kind in ("binary_expression", "unary_expression", "update_expression"):
            return self._operation(node)
        if kind == "ternary_expression":
            return common(map(self.type_of, node.children[1:]))
        if kind in ("new_expression", "call_expression"):
            callee = node.children[0]
            if callee.binding:
                return None
            if kind == "call_expression":
                return _CONVERSIONS.get(callee.text)
            return callee.text if callee.text in _CONSTRUCTORS else None
        if node.binding and node.binding.form == "const":
            declarator = node.binding.node.parent
            if declarator.kind == "variable_declarator" and (value := declarator.child("value")):
                return self.type_of(value)
        return None

    def _operation(self, node: Node) -> str | None:
        symbol = operator(node)
        # The parser flattens a very long chain, which may then mix operators.
        if len(node.tokens) != 1 or symbol == "void":
            return None
        if symbol in QUESTIONS or symbol == "delete":
            return "boolean"
        if symbol == "typeof":
            return "string"
        if symbol in CHOICES:
            return common(map(self.type_of, node.children))
        if symbol == "+" and node.kind == "binary_expression":
            operands = set(map(self.type_of, node.children))
            if "string" in operands:
                return "string"
            return "number" if operands == {"number"} else None
        return self._arithmetic


def expects_absence(use: Node) -> bool:
    """Whether this use of a variable allows for its having no value."""
    parent = use.parent
    symbol = operator(parent)
    if symbol == "typeof":
        other = outermost(parent).parent.children
        return any(side.children[0].text == "undefined" for side in other if side.children)
    if symbol in EQUALITY:
        return GRAMMAR.compared_with_null(parent) is not None
    defaults = symbol in ("||", "??", "||=", "??=") and use.field == "left"
    return defaults or (use.field == "object" and GRAMMAR.is_optional(parent))
