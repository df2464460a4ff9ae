"""The same thing stands twice where two were meant."""

from collections.abc import Iterator
from itertools import pairwise

from naturalize.analysis.uses.callees import folded
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    after_verb,
    in_scope,
    is_setter,
    token_at,
)
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.tokens import within


def suspicions(document: Document) -> Iterator[Suspicion]:
    yield from _self_assignments(document)
    yield from _equal_choices(document)
    yield from _overwrites(document)
    yield from _endless_calls(document)


def _self_assignments(document: Document) -> Iterator[Suspicion]:
    """Only where a field of that name shows what was meant."""
    for target, value in document.entries:
        if not isinstance(target, Reference) or not isinstance(value, Reference):
            continue
        variable = target.declaration
        if not variable or variable is not value.declaration or not target.is_write:
            continue
        is_cast = _whole_text(value) != value.text
        if is_cast or (target.kind == value.kind and target.text != value.text):
            continue
        siblings = [e for e in in_scope(document, variable.name, target.start) if e is not variable]
        features = {"is assigned to itself": 1}
        if variable.kind == "parameter" and any(each.kind == "field" for each in siblings):
            evidence = f"the parameter is assigned to itself, and hides the field `{variable.name}`"
            token = token_at(document, target.name_span)
            yield Suspicion(
                token, f"{document.traits.keywords.this}.{variable.name}", features, evidence
            )
        elif variable.kind == "field" and (function := target.enclosing_function):
            idle = [e for e in function.scope.bindings if e.kind == "parameter" and not e.use_count]
            sibling = idle[0].name if len(idle) == 1 and value.kind == "name" else ""
            message = "" if sibling else f"`{variable.name}` is assigned to itself"
            evidence = "the assignment changes nothing"
            yield Suspicion(
                token_at(document, value.name_span), sibling, features, evidence, message
            )


def _equal_choices(document: Document) -> Iterator[Suspicion]:
    for choice in document.expressions("choice"):
        # A chain of choices may spell out its cases, and then give a default.
        # A test of a type may be there for the compiler, which then picks an overload.
        test = choice.parts[0]
        is_of_a_type = test.is_type_test or (isinstance(test, CallSite) and not test.receiver)
        if ((user := choice.user) and user.kind == "choice") or is_of_a_type:
            continue
        for one, other in pairwise(choice.parts[1:]):
            if (
                one.kind in ("name", "member", "call")
                and other.name
                and _whole_text(one) == _whole_text(other)
            ):
                message = f"both choices are `{other.name}`"
                features = {"both choices are the same": 1}
                token = token_at(document, other.name_span)
                yield Suspicion(token, "", features, "the test decides nothing", message)


def _whole_text(value: Expression) -> str:
    """A cast or an ``await`` makes it another value."""
    return value.document.text(*value.whole_span)


def _overwrites(document: Document) -> Iterator[Suspicion]:
    """Two statements in a row set one member, so that the first is lost."""
    setters = (call for call in document.calls if is_setter(call) and call.receiver)
    stores: list[tuple[Expression, Expression]] = [(call, call.arguments[0]) for call in setters]
    members = [pair for pair in document.entries if pair[0].kind == "member"]
    for (first, old), (second, new) in (*pairwise(stores), *pairwise(members)):
        if first.name != second.name or _place(first) != _place(second):
            continue
        made = within(document.calls, second.start, second.name_span[0])
        if any(call is not second and call.arguments for call in made):
            continue
        if first.statement.kind != "expression" or second.statement.kind != "expression":
            continue
        if second.kind == "call" and not first.role == second.role == "discarded":
            continue
        if first.enclosing_function is not second.enclosing_function:
            continue
        if first.statement.following != second.statement or _reads(new, second):
            continue
        features = {
            "is set twice in a row": 1,
            "is set to the same value": old.text == new.text,
            "is set to a literal": not isinstance(old, Reference | CallSite)
            or not isinstance(new, Reference | CallSite),
            "is set by a call": second.kind == "call",
            "the values have one kind": old.kind == new.kind,
        }
        message = f"`{second.name}` is set twice in a row"
        if second.kind == "call":
            message = f"`{second.name}` is called twice in a row"
        evidence = f"it replaces what line {document.line(first.start)} sets"
        yield Suspicion(token_at(document, second.name_span), "", features, evidence, message)


def _reads(value: Expression, target: Expression) -> bool:
    """Whether the new value may be made from the old one."""
    noun = after_verb(target.name) if target.kind == "call" else folded(target.name)
    tokens = within(value.document.tokens, value.start, value.end)
    owner = target.receiver if isinstance(target, Reference) else None
    is_given = any(
        e.role == "argument" and owner and e.text == owner.text for e in value.references
    )
    return is_given or any(noun in (folded(token.text), after_verb(token.text)) for token in tokens)


def _place(target: Expression) -> str:
    return target.document.text(target.start, target.name_span[1])


def _is_in_handler(call: CallSite) -> bool:
    inner = call.statement
    while holder := inner.parent:
        if holder.kind == "try" and inner in holder.handlers:
            return True
        inner = holder
    return False


def _endless_calls(document: Document) -> Iterator[Suspicion]:
    """An overriding method calls itself with its own parameters, and never ``super``."""
    if not document.traits.has_overloads:
        return
    for function in document.functions:
        if not function.is_annotated:
            continue
        calls = [
            c
            for c in within(document.calls, function.start, function.end)
            if c.name == function.name
        ]
        names = [parameter.name for parameter in function.parameters]
        if len(calls) != 1 or calls[0].receiver or calls[0].enclosing_function is not function:
            continue
        # After a failure, it is a second attempt.
        if _is_in_handler(calls[0]):
            continue
        if names and list(map(_whole_text, calls[0].arguments)) == names:
            parameters = [each for each in function.scope.bindings if each.kind == "parameter"]
            features = {
                "calls itself with its own parameters": 1,
                "a parameter is assigned first": any(each.is_reassigned for each in parameters),
                "parameters passed on": len(names),
            }
            evidence = "the method calls itself with its own parameters"
            token = token_at(document, calls[0].name_span)
            yield Suspicion(
                token, f"{document.traits.keywords.super}.{function.name}", features, evidence
            )
