"""What kind of value a variable visibly holds."""

from typing import get_args

from naturalize.analysis.names.facts import members_used
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.library import Library, ValueKind
from naturalize.semantic.name_graph import Variable

VALUE_KINDS: tuple[ValueKind, ...] = get_args(ValueKind)

_BY_EXPRESSION: dict[str, ValueKind] = {
    "boolean": "boolean",
    "number": "number",
    "string": "text",
    "array": "collection",
    "object": "object",
    "function": "function",
}


def value_kind(variable: Variable) -> ValueKind | None:
    """By its declaration, or else by a use that only one kind allows."""
    binding = variable.binding
    library = binding.scope.document.traits.library
    if kind := declared_kind(binding.stated_type, binding.value, library):
        return kind
    if not library.collection_members.isdisjoint(members_used(variable)):
        return "collection"
    for use in binding.references[:6]:
        role = use.role
        if role == "called":
            return "function"
        if role == "iterated":
            return "collection"
        if role == "stepped" or (role == "operand" and use.user and use.user.is_numeric):
            return "number"
    return None


def declared_kind(type_: str, value: Expression | None, library: Library) -> ValueKind | None:
    if type_ and (kind := library.kind_of(type_)):
        return kind
    if value is None:
        return None
    if value.kind == "new":
        return library.kind_of(value.name)
    if isinstance(value, CallSite) and value.name in library.queries and value.is_awaited:
        is_filtered = all(argument.kind == "object" for argument in value.arguments[:1])
        return "collection" if is_filtered else None
    if value.kind != "operation":
        return _BY_EXPRESSION.get(value.kind)
    if value.is_question:
        return "boolean"
    return "number" if value.is_numeric else None
