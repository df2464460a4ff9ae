"""What becomes of a promise that is not awaited."""

from naturalize.analysis.around import beside, call_given, whole_value
from naturalize.analysis.uses.branches import kinds_around
from naturalize.analysis.uses.callees import EXAMINED, outcome_of
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import quoted
from naturalize.semantic.expressions import CallSite, Expression, Reference

Misuse = tuple[dict[str, float], str]
"""Features, and what happens to the promise."""


def misuse_of(call: CallSite, knowledge: Knowledge) -> Misuse | None:
    value = whole_value(call)
    if value.kind == "assignment" or _is_asked_for_its_type(value):
        return None
    if _is_examined(value):
        return _examined([value], "", knowledge)
    outcome = outcome_of(value)
    if outcome == "discarded":
        return _dropped(call) if call.can_await else None
    target = value.target if outcome in ("kept", "assigned back") else None
    if target is None:
        return None
    if target.is_pattern:
        return {"the promise is looked into": 1}, "is taken apart"
    return _through_variable(target, knowledge) if isinstance(target, Reference) else None


def _is_asked_for_its_type(value: Expression) -> bool:
    return (user := value.user) is not None and user.is_type_test


def _is_examined(value: Expression) -> bool:
    return outcome_of(value) in EXAMINED or value.is_interpolated


def _examined(values: list[Expression], through: str, knowledge: Knowledge) -> Misuse:
    tests = sum(value.role == "tested" for value in values)
    features = {
        "the promise is tested": float(tests > 0),
        "the promise is looked into": float(tests < len(values)),
        "the promise has a method called": any(
            member.role in ("called", "written") and member.name not in knowledge.sequence_members
            for value in values
            if (member := value.member)
        ),
    }
    if tests == len(values):
        return features, f"is tested{through}, and is always true"
    first = next(value for value in values if value.role != "tested")
    if first.is_interpolated:
        return features, f"is made a part of a text{through}"
    return features, f"stands for the result in {quoted((first.user or first).text)}"


def _through_variable(target: Reference, knowledge: Knowledge) -> Misuse | None:
    variable, promise = target.declaration, target.document.traits.promise_type
    if not variable or variable.kind == "field":
        return None
    if promise.lower() in (variable.type + variable.name).lower():
        return None
    reads = list(map(whole_value, variable.reads))
    outcomes = list(map(outcome_of, reads))
    if not reads or "awaited" in outcomes or any(map(_is_asked_for_its_type, reads)):
        return None
    later = [each for each in reads if each.start > target.start]
    examined = list(filter(_is_examined, later))
    if examined:
        features, wording = _examined(examined, f" as `{variable.name}`", knowledge)
    elif (
        "returned" in outcomes
        or all(map(_is_collected, later))
        or not target.can_await
        or any(_goes_to_a_function(each) for each in later)
    ):
        return None
    else:
        features, wording = {}, f"is passed on as `{variable.name}`"
    return features | {
        "the promise is kept in a variable": 1,
        "its variable is returned": "returned" in outcomes,
        "its variable is passed on": "kept" in outcomes,
        "its variable goes into an array": any(_is_collected(each) for each in reads),
        "its variable is declared elsewhere": variable.start != target.start,
    }, wording


def _goes_to_a_function(value: Expression) -> bool:
    """One that the file declares or imports, and that may be written to take a promise."""
    call = call_given(value)
    callee = call.declaration if call and not call.receiver else None
    return callee is not None and callee.kind != "parameter" and not callee.is_shorthand


def _is_collected(value: Expression) -> bool:
    """Into an array that is handed to a call, as when several promises are awaited at once."""
    user = value.user
    return user is not None and user.kind == "array" and user.role == "argument"


def _dropped(call: CallSite) -> Misuse:
    statement, around = call.statement, kinds_around(call)
    neighbours = [each.expression for each in beside(statement)]
    features: dict[str, float] = {
        "the promise is dropped": 1,
        "stands in a `try`": "try" in around,
        "stands in a loop": "loop" in around,
        "is last in its block": statement.following is None,
        "stands beside an awaited call": any(each and each.is_awaited for each in neighbours),
        "has a comment": is_commented(call.document, call.start),
    }
    if "try" in around:
        attempt = call.document.traits.keywords.try_
        return features, f"is dropped, and the `{attempt}` around it does not see a failure"
    return features, "is dropped, and nothing waits for it or sees it fail"
