"""A promise is used as if it were its result, or is dropped where it is usually awaited.

```js
if (!canEdit(userId, pageId)) {  // `canEdit` is async, so this never throws
  throw new Error("Not allowed");
}
```

A call gives a promise if the project declares its function `async` or with a `Promise` result, or
if the project and other projects nearly always await it. The rule reports such a call when:

- the promise is tested, computed with, looked into or taken apart, at once or through a variable;
- it is dropped in an `async` function, or kept in a variable that nothing awaits, and the project
  awaits nearly all its other calls;
- it is dropped in a `try`, whose `catch` then never sees it fail.

It is silent on a promise that is returned, passed on at once, collected, chained with `then` or
`catch`, or marked with `void`.

It misses a promise dropped outside an `async` function, a function that gives one without saying
so and is seldom awaited, and functions of one name of which only some are `async`.
JavaScript and TypeScript only.
"""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import Use, can_await, outcome_of, uses
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge, is_from_package
from naturalize.analysis.uses.proposals import RANKER, propose, quoted, replacing
from naturalize.rules import Rule
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.text.edits import Fix

_UNAWAITED = ("examined", "measured", "floating", "kept", "assigned back")
_PASSING = frozenset({"&&", "||", "??", "??=", "||="})
_LEAST_SHARE = 0.45

Misuse = tuple[dict[str, float], str]
"""Features, and what happens to the promise."""


def check(context: Context) -> Iterator[Candidate]:
    traits = context.document.traits
    if not traits.promise_type:
        return
    knowledge = context.shared(Knowledge)
    for use in uses(context.document).values():
        if use.outcome not in _UNAWAITED or use.call.kind == "new":
            continue
        if use.callee.name in traits.promise_members or _is_passing_name(use.call):
            continue
        is_known = knowledge.has_outcome(use, "awaited") or any(
            each.result == "promise" for each in knowledge.signatures(use.callee.name)
        )
        if is_known and (candidate := _candidate(use, knowledge)):
            yield candidate


def _is_passing_name(call: CallSite) -> bool:
    """A variable such as ``handler`` holds another function in each place that has one."""
    variable = call.declaration
    if not variable or call.receiver or variable.function or variable.module:
        return False
    return (
        variable.scope.kind != "module" and not variable.is_shorthand
    ) or variable.kind == "parameter"


def _candidate(use: Use, knowledge: Knowledge) -> Candidate | None:
    call, name = use.call, use.callee.name
    awaited = knowledge.tallies(use, ["awaited"], _UNAWAITED, use.outcome)
    reached = knowledge.reached(use)
    promised = reached.share("promise")
    is_declared = promised > 0.5 and (reached.tie != "name" or not awaited.corpus_by_name.total)
    is_dropped = use.outcome == "floating"
    # A promise that is kept is mostly awaited later, so it says nothing for dropping one.
    waited = (
        knowledge.tallies(use, ["awaited"], ["floating"], use.outcome) if is_dropped else awaited
    )
    abroad = knowledge.in_other_files(use, ["awaited"], (*_UNAWAITED, "discarded"))
    is_own_name = not awaited.corpus_by_name.total or awaited.corpus_by_name.share > 0.5
    is_awaited_abroad = is_dropped and is_own_name and abroad.share > 0.6
    if not is_declared and not is_awaited_abroad and waited.best.share < _LEAST_SHARE:
        return None
    if not (misuse := _misuse(call)):
        return None
    features, fate = misuse
    is_given_function = any(argument.kind == "function" for argument in call.arguments)
    if features.get("the promise is tested") or features.get("the promise is looked into"):
        # What other projects call by that name is not this project's own function.
        is_own = bool(reached.signatures) and reached.tie != "name"
        is_usual = awaited.project.share > 0.6 or (awaited.corpus.share > 0.6 and not is_own)
        is_sure = is_usual or (is_declared and reached.tie != "name")
    else:
        # To drop or to hand over a promise is often meant, unless the project hardly ever does.
        is_promise = (is_declared and reached.tie != "name") or is_awaited_abroad
        escapes = is_promise and bool(features.get("stands in a `try`"))
        is_sure = (waited.project.share > 0.8 or escapes) and not is_given_function
    if not is_sure:
        return None
    features |= awaited.features("awaited") | {
        "declared to give a promise": promised * reached.certainty,
        "declared to give no promise": reached.share("pure", "self", "nothing") * reached.certainty,
        "declared without saying": reached.share("value", "unknown") * reached.certainty,
        "share awaited and not dropped": waited.project.share if is_dropped else 0,
        "share awaited in other files": abroad.share,
        "what is taken from it is awaited": _is_in_awaited_chain(call),
        "could be awaited": can_await(call),
        "is given a function": is_given_function,
        "has an owner": call.receiver is not None,
        "its owner is a call's result": call.receiver is not None and call.receiver.kind == "call",
        "comes from a package": is_from_package(call),
    }
    best = abroad if is_awaited_abroad and waited.best.share < _LEAST_SHARE else waited.best
    evidence = [
        f"`{name}` is declared to give a promise" if promised > 0.5 else "",
        best.sentence("awaited") if best.share >= _LEAST_SHARE else "",
        "" if can_await(call) else "the function around it is not `async`",
    ]
    message = f"`{name}()` is not awaited, so its promise {fate}"
    return propose("missing-await", call.name_span, name, features, message, evidence, _fix(call))


def _is_in_awaited_chain(value: Expression) -> bool:
    """Some promises have methods of their own, as in ``await get(url).json()``."""
    while value.role in ("receiver", "called") and (user := value.user):
        value = user
    return value.kind == "call" and value.is_awaited


def _misuse(call: CallSite) -> Misuse | None:
    value = _whole_value(call)
    outcome = outcome_of(value)
    if outcome in ("examined", "measured"):
        return _examined([value], "")
    if outcome == "discarded":
        return _dropped(call) if can_await(call) else None
    target = value.target if outcome in ("kept", "assigned back") else None
    if target is None:
        return None
    if target.kind == "other" and target.parts and not target.name:
        return {"the promise is looked into": 1}, "is taken apart"
    return _through_variable(target) if isinstance(target, Reference) else None


def _whole_value(value: Expression) -> Expression:
    """``a || f()`` for its ``f()``, which is the value of the whole."""
    while value.role in ("operand", "read", "tested") and (user := value.user):
        if value.role == "tested" and (user.kind == "choice" or not user.is_awaited):
            break
        if user.kind != "choice" and _PASSING.isdisjoint(user.operators):
            break
        value = user
    return value


def _examined(values: list[Expression], through: str) -> Misuse:
    tests = sum(value.role == "tested" for value in values)
    features = {
        "the promise is tested": float(tests > 0),
        "the promise is looked into": float(tests < len(values)),
        "the promise has a method called": any(
            value.role == "receiver" and value.user and value.user.role == "called"
            for value in values
        ),
    }
    if tests == len(values):
        return features, f"is tested{through}, and is always true"
    first = next(value for value in values if value.role != "tested")
    return features, f"stands for the result in {quoted((first.user or first).text)}"


def _through_variable(target: Reference) -> Misuse | None:
    variable, promise = target.declaration, target.document.traits.promise_type
    if not variable or variable.kind == "field":
        return None
    if promise.lower() in (variable.type + variable.name).lower():
        return None
    reads = [_whole_value(each) for each in variable.references if not each.is_write]
    outcomes = list(map(outcome_of, reads))
    if not reads or "awaited" in outcomes:
        return None
    later = [each for each in reads if each.start > target.start]
    examined = [each for each in later if outcome_of(each) in ("examined", "measured")]
    if examined:
        features, fate = _examined(examined, f" as `{variable.name}`")
    elif "returned" in outcomes or not later:
        return None
    else:
        features, fate = {}, f"is passed on as `{variable.name}`"
    return features | {
        "the promise is kept in a variable": 1,
        "its variable is returned": "returned" in outcomes,
        "its variable is passed on": "kept" in outcomes,
        "its variable goes into an array": any(_is_collected(each) for each in reads),
        "its variable is declared elsewhere": variable.start != target.start,
    }, fate


def _is_collected(value: Expression) -> bool:
    return value.user is not None and value.user.kind == "array"


def _dropped(call: CallSite) -> Misuse:
    statement = call.statement
    around = []
    holder = statement.parent
    while holder:
        is_guarded = holder.handlers and call.start < holder.parts[0].end
        if holder.kind != "try" or is_guarded:
            around.append(holder.kind)
        holder = holder.parent
    before, after = statement.preceding, statement.following
    beside = [each.expression for each in (before, after) if each]
    features: dict[str, float] = {
        "the promise is dropped": 1,
        "stands in a `try`": "try" in around,
        "stands in a loop": "loop" in around,
        "is last in its block": after is None,
        "stands beside an awaited call": any(each and each.is_awaited for each in beside),
        "has a comment": is_commented(call.document, call.start),
    }
    if "try" in around:
        return features, "is dropped, and the `try` around it does not see a failure"
    return features, "is dropped, and nothing waits for it or sees it fail"


def _fix(call: CallSite) -> tuple[Fix, ...]:
    if not can_await(call):
        return ()
    if call.role in ("receiver", "indexed", "called"):
        return replacing("await it", (call.start, call.start, "(await "), (call.end, call.end, ")"))
    return replacing("await it", (call.start, call.start, "await "))


RULE = Rule(check, "uses", RANKER)
