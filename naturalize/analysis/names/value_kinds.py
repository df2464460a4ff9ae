"""What kind of value a variable visibly holds."""

from functools import lru_cache
from typing import Literal, get_args

from naturalize.semantic.expressions import Expression
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.type_names import without_arguments
from naturalize.text.words import split

ValueKind = Literal["boolean", "number", "text", "collection", "table", "function", "object"]
VALUE_KINDS: tuple[ValueKind, ...] = get_args(ValueKind)

_NUMBERS = ("byte", "short", "int", "integer", "long", "float", "double", "number", "decimal")
_COLLECTIONS = ("list", "set", "array", "collection", "iterable", "queue", "deque", "vector")
_BY_TYPE: dict[str, ValueKind] = {
    **dict.fromkeys(_NUMBERS, "number"),
    **dict.fromkeys(_COLLECTIONS, "collection"),
    "boolean": "boolean",
    "string": "text",
    "char": "text",
    "map": "table",
    "hashtable": "table",
    "function": "function",
}
_CONTAINERS = frozenset({"array", "hash", "linked"})
_OPEN_TYPES = frozenset({"", "any", "unknown", "var", "Object", "Optional", "Promise"})
_BY_EXPRESSION: dict[str, ValueKind] = {
    "boolean": "boolean",
    "number": "number",
    "string": "text",
    "array": "collection",
    "object": "object",
    "function": "function",
}
_ARRAY_METHODS = frozenset({"forEach", "map", "filter", "some", "every", "reduce", "push", "join"})
_COMPARISONS = frozenset({"!", "==", "===", "!=", "!==", "<", ">", "<=", ">=", "instanceof"})
_NUMERIC = frozenset({"-", "*", "/", "%"})


def value_kind(variable: Variable) -> ValueKind | None:
    """By its type, or else its value, or else a use that only one kind allows."""
    binding = variable.binding
    if kind := _of_type(binding.type):
        return kind
    if (value := binding.value) and (kind := _of_value(value)):
        return kind
    if any(fact.role == "member" and fact.label in _ARRAY_METHODS for fact in variable.facts):
        return "collection"
    for use in binding.references[:6]:
        role = use.role
        if role == "called":
            return "function"
        if role == "iterated":
            return "collection"
        if role == "stepped" or (role == "operand" and use.user and _is_numeric(use.user)):
            return "number"
    return None


@lru_cache(maxsize=1 << 12)
def _of_type(written: str) -> ValueKind | None:
    if "=>" in written:
        return "function"
    if written.endswith("[]"):
        return "collection"
    outer = without_arguments(written)
    if outer in _OPEN_TYPES or "|" in outer or not (words := split(outer)):
        return None
    kind = _BY_TYPE.get(words[-1], "object")
    # A `ResultSet` or an `ImageMap` is no container of the language's.
    is_own_class = len(words) > 1 and outer == written and kind in ("collection", "table")
    return "object" if is_own_class and _CONTAINERS.isdisjoint(words) else kind


def _of_value(value: Expression) -> ValueKind | None:
    if value.kind == "new":
        return _of_type(value.name)
    if not _COMPARISONS.isdisjoint(value.operators):
        return "boolean"
    return "number" if _is_numeric(value) else _BY_EXPRESSION.get(value.kind)


def _is_numeric(expression: Expression) -> bool:
    return not _NUMERIC.isdisjoint(expression.operators)
