"""What a function's declaration tells its callers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from naturalize.analysis.uses.callees import constructor, folded, simple_type, uses
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within

ResultKind = Literal["promise", "pure", "value", "self", "nothing", "never", "accessor", "unknown"]
"""``pure`` is a value from a body that calls nothing and changes nothing. ``never`` throws."""

_MOST_CALLS = 6
_CATCHES = "!"


class DeclaredSignature(NamedTuple):
    """``owner`` is the class or object, folded. A name or a type that is not written is ``""``."""

    owner: str
    names: tuple[str, ...]
    types: tuple[str, ...]
    result: ResultKind
    callees: tuple[str, ...] = ()
    """The loose keys of a body that changes nothing itself, and is pure if those are."""
    catches: bool = False
    """It gives a promise that nothing it waits for can fail."""

    def encode(self) -> str:
        parameters = ",".join(map(":".join, zip(self.names, self.types, strict=True)))
        ending = ";".join((self.result + _CATCHES * self.catches, *self.callees))
        return f"{self.owner}|{parameters}|{ending}"


def is_encoded(text: str) -> bool:
    return "|" in text


@lru_cache(maxsize=1 << 12)
def decode(text: str) -> DeclaredSignature:
    owner, parameters, ending = text.rsplit("|", 2)
    result, *callees = ending.split(";")
    pairs = [parameter.partition(":") for parameter in parameters.split(",") if parameter]
    names, types = tuple(pair[0] for pair in pairs), tuple(pair[2] for pair in pairs)
    kind = cast(ResultKind, result.removesuffix(_CATCHES))
    return DeclaredSignature(owner, names, types, kind, tuple(callees), kind != result)


@once_a_file
def declared(document: Document) -> list[tuple[str, DeclaredSignature]]:
    """The file's functions and constructors, each under its callee's name."""
    named = [function for function in document.functions if function.name.isidentifier()]
    found = [
        (constructor(each.class_name).name if each.is_constructor else each.name, signature(each))
        for each in named
    ]
    return [*found, *_implied_constructors(document)]


def signature(function: Function) -> DeclaredSignature:
    fixed = [parameter for parameter in function.parameters if not parameter.is_rest]
    names = tuple(parameter.name for parameter in fixed)
    types = tuple(simple_type(parameter.type) for parameter in fixed)
    result = _result(function)
    callees = _callees(function) if result == "pure" else ()
    if callees is None or callees:
        result = "value"
    owner, catches = folded(_owner(function)), function.is_async and _catches(function)
    return DeclaredSignature(owner, names, types, result, callees or (), catches)


def _implied_constructors(document: Document) -> Iterator[tuple[str, DeclaredSignature]]:
    for scope in document.scopes:
        if scope.kind == "class" and (fields := scope.components):
            names = tuple(field.name for field in fields)
            types = tuple(simple_type(field.type) for field in fields)
            yield (
                constructor(scope.name).name,
                DeclaredSignature(folded(scope.name), names, types, "value"),
            )


def _owner(function: Function) -> str:
    target = function.expression.target
    if isinstance(target, Reference) and (receiver := target.receiver) and receiver.kind != "this":
        return receiver.name if receiver.name.isidentifier() else ""
    return function.class_name


def _result(function: Function) -> ResultKind:
    traits, written = function.document.traits, simple_type(function.result_type)
    if function.is_accessor:
        return "accessor"
    if function.is_generator:
        return "value"
    if function.is_async or (written and written == traits.promise_type):
        return "promise"
    result, body = function.result, function.body
    if body and (last := body.last) and last.kind == "throw" and not _may_return(body):
        return "never"
    if function.gives_nothing:
        return "nothing"
    if result is None:
        return "value" if written else "unknown"
    if result.kind == "this":
        return "self"
    if (result.kind == "new" and result.name == traits.promise_type) or (
        result.kind == "call" and result.name in traits.promise_members
    ):
        return "promise"
    if body and _has_effect(body):
        return "value"
    # A constant is the default of a method that others override.
    is_stub = result.kind in ("null", "boolean", "number")
    writes = result.kind == "assignment" or any(each.is_write for each in result.references)
    return "value" if is_stub or writes else "pure"


def _callees(function: Function) -> tuple[str, ...] | None:
    """``None`` where they are many, or one has no name."""
    calls = within(function.document.calls, function.start, function.end)
    if len(calls) > _MOST_CALLS:
        return None
    found = [uses(function.document).get(call) for call in calls if call.kind == "call"]
    return tuple(sorted({use.callee.loose for use in found if use})) if all(found) else None


@once_a_file
def _attempts(document: Document) -> list[Statement]:
    """The bodies of the ``try`` statements that do not throw their failures on."""
    return [
        each.parts[0]
        for each in document.statements("try")
        if any(not (last := part.last) or last.kind != "throw" for part in each.handlers)
    ]


def _catches(function: Function) -> bool:
    attempts = within(_attempts(function.document), function.start, function.end)
    calls = within(function.document.calls, function.start, function.end) if attempts else ()
    waits = [call for call in calls if call.is_awaited]
    return bool(waits) and all(
        any(each.start < call.start < each.end for each in attempts) for call in waits
    )


def _may_return(statement: Statement) -> bool:
    return statement.kind == "return" or any(map(_may_return, statement.parts))


def _has_effect(statement: Statement) -> bool:
    return statement.kind in ("expression", "throw") or any(map(_has_effect, statement.parts))
