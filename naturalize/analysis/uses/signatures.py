"""What a function's declaration tells its callers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from naturalize.analysis.around import awaited_calls, calls_in, functions_outward
from naturalize.analysis.uses.branches import statements_around
from naturalize.analysis.uses.callees import constructor, uses
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.semantic.type_names import simple_name, simple_type
from naturalize.syntax.lexical import is_name
from naturalize.text.casing import folded

ResultKind = Literal["promise", "pure", "value", "self", "nothing", "never", "accessor", "unknown"]
"""``pure`` is a value from a body that calls nothing and changes nothing. ``never`` throws."""

EXPORTED = "<module>"
"""The owner of the functions that other files can import."""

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
    named = [function for function in document.functions if is_name(function.name)]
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


def own_owner(place: Expression) -> str:
    """The class or the object that ``this`` stands for there, or ``""``."""
    owners = (_owner(each) for each in functions_outward(place.enclosing_function))
    return next((each for each in owners if each and each != EXPORTED), "")


def _owner(function: Function) -> str:
    traits = function.document.traits
    if literal := function.literal:
        holder = literal.target
    elif isinstance(target := function.expression.target, Reference) and target.receiver:
        if target.is_on_this:
            return function.class_name
        holder = target.receiver
        if isinstance(holder, Reference) and holder.name == traits.prototype_member:
            holder = holder.receiver
    elif around := function.owner_class:
        return around.name
    else:
        return EXPORTED if function.is_exported else ""
    name = holder.name if holder and is_name(holder.name) else ""
    return EXPORTED if name and name == traits.exports_member else name


def _result(function: Function) -> ResultKind:
    traits, written = function.document.traits, simple_type(function.result_type)
    if function.is_accessor:
        return "accessor"
    if function.is_generator:
        return "value"
    # `Promise<void> | undefined` has no name, and yet wants a wait.
    first = written or simple_name(function.result_type)
    if function.is_async or (first and first == traits.promise_type):
        return "promise"
    result, body = function.result, function.body
    if function.never_returns:
        return "never"
    if function.gives_nothing:
        return "nothing"
    if result is None:
        # An empty body is there to be overridden.
        if written or function.is_constructor or not (body and body.last):
            return "value" if written else "unknown"
        return "unknown" if function.results else "nothing"
    if result.kind == "this":
        return "self"
    if (result.kind == "new" and result.name == traits.promise_type) or (
        result.kind == "call" and result.name in traits.promise_members
    ):
        return "promise"
    if body and _has_effect(body):
        return "value"
    # A constant is the default of a method that others override.
    is_stub = not result.references and result.kind not in ("call", "new")
    used = function.document.references(function.start, function.end)
    writes = result.kind == "assignment" or any(each.is_write for each in used)
    return "value" if is_stub or writes else "pure"


def _callees(function: Function) -> tuple[str, ...] | None:
    """``None`` where they are many, or one has no name."""
    calls = calls_in(function)
    if len(calls) > _MOST_CALLS:
        return None
    # Another class's constructor may do anything, but a copy is made with the function's own.
    others = (e for e in calls if e.kind == "call" or e.name != function.class_name)
    found = list(map(uses(function.document).get, others))
    return tuple(sorted({use.callee.loose for use in found if use})) if all(found) else None


def _catches(function: Function) -> bool:
    waits = awaited_calls(function)
    return bool(waits) and all(map(_is_caught, waits))


def _is_caught(call: CallSite) -> bool:
    """By a handler that does not throw the failure on."""
    attempts = (each for each in statements_around(call) if each.kind == "try")
    lasts = (handler.last for each in attempts for handler in each.handlers)
    return any(not last or last.kind != "throw" for last in lasts)


def _has_effect(statement: Statement) -> bool:
    if statement.kind in ("expression", "throw"):
        return True
    return not statement.declares_a_function and any(map(_has_effect, statement.parts))
