"""A promise is used as if it were its result, or is dropped where it is usually awaited.

```js
if (!canEdit(userId, pageId)) {  // `canEdit` is async, so this never throws
  throw new Error("Not allowed");
}
```

A call gives a promise if the project declares its function `async` or with a `Promise` result, or
if the project and other projects nearly always await it. Imports, `this` and supertypes are
followed to the declaration, which outranks the habit. The rule reports such a call when:

- the promise is tested, computed with, looked into, taken apart or put into a text, at once or
  through a variable;
- it is dropped in an `async` function, or kept in a variable that nothing awaits, and its other
  calls are awaited, four at least for a dropped one;
- it is dropped in a `try`, whose `catch` then never sees it fail.

It is silent on a promise that is returned, passed on at once, collected, chained with `then` or
`catch`, marked with `void`, or asked for its type, and on a callee whose promise the project never
awaits, such as a logger's, or often leaves to run. A dropped promise is also let be where its
function catches its own failures or is given a callback, and a tested one where a function that is
not `async` returns it. Only a promise that is tested or looked into can be an error.

It misses a promise dropped outside an `async` function, or beside a comment and outside a `try`, a
function that gives one without saying so and is seldom awaited, and a name that two modules
export and only one as `async`. Outside an `async` function it needs the callee's declaration.
JavaScript and TypeScript only.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from naturalize.analysis.around import awaited_calls, is_in_a_namesake
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import SELF, Use, uses
from naturalize.analysis.uses.knowledge import Knowledge, Tally
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.analysis.uses.targets import declared_name, is_from_package
from naturalize.rules import Rule
from naturalize.rules.missing_await.misuses import Misuse, misuse_of
from naturalize.rules.missing_await.promises import (
    NEARLY_ALL,
    UNAWAITED,
    PromiseSigns,
    is_in_awaited_chain,
    may_promise,
    promise_signs,
)
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.functions import Function
from naturalize.semantic.tokens import within
from naturalize.text.casing import folded
from naturalize.text.edits import Fix
from naturalize.text.words import split

_RULE = "missing-await"
_FEW = 3
_HABIT = 4
_MANY = 10


def check(context: Context) -> Iterator[Candidate]:
    traits = context.document.traits
    if not traits.promise_type:
        return
    knowledge = context.shared(Knowledge)
    is_suspect = cache(partial(may_promise, knowledge))
    for use in uses(context.document).values():
        call, callee, outcome = use
        if outcome not in UNAWAITED or call.kind == "new" or call.role == "argument":
            continue
        if callee.name in traits.promise_members or not is_suspect(callee, declared_name(call)):
            continue
        # A list may be named as the module that it comes from, as in `posts.filter(…)`.
        if callee.name in knowledge.sequence_members and _has_local_owner(call):
            continue
        # Promises that are joined and dropped are left to run, as their parts would be.
        is_joined = callee.owner == folded(traits.promise_type) and outcome == "floating"
        # A function may hand its work to another's of the same name, and of another kind.
        is_delegated = call.receiver is not None and is_in_a_namesake(call)
        if is_joined or is_delegated or traits.misparses.hides_a_wait(call):
            continue
        misuse = None if _is_passing_name(call) else misuse_of(call, knowledge)
        if misuse and (signs := promise_signs(use, misuse[0], knowledge)):
            yield _candidate(use, misuse, signs, knowledge)


def _has_local_owner(call: CallSite) -> bool:
    owner = call.receiver_variable
    return owner is not None and owner.scope.kind != "module"


def _is_passing_name(call: CallSite) -> bool:
    """A variable such as ``handler`` holds another function in each place that has one."""
    variable = call.declaration
    if not variable or call.receiver or variable.function or variable.module:
        return False
    return (
        variable.scope.kind != "module" and not variable.is_shorthand
    ) or variable.kind == "parameter"


def _candidate(use: Use, misuse: Misuse, signs: PromiseSigns, knowledge: Knowledge) -> Candidate:
    call, name = use.call, use.callee.name
    features, wording = misuse
    features |= signs.features | _of_the_call(use)
    is_meant = "the promise is dropped" in features and (
        _may_run_in_background(features, signs) or _reports_to_a_callback(call)
    )
    veto = "it may be meant to run in the background" if is_meant else ""
    if "the promise is dropped" not in features and _may_be_a_namesake(features, signs):
        veto = "other calls take its result at once, so it may be a namesake"
    veto = veto or _doubt(use, features, signs, knowledge)
    # That is a fault however often the project makes it.
    if features.get("stands in a `try`") and features["is known to give a promise"]:
        features["a failure escapes its `try`"] = not (veto or features["has a comment"])
        features["times not awaited here"] = 0
        is_awaited_elsewhere = signs.inferred >= _FEW and not features["has a comment"]
        features["other files await what escapes its `try`"] = is_awaited_elsewhere
    evidence = [
        f"`{name}` is declared to give a promise" if signs.is_declared else "",
        signs.habit,
        "" if call.can_await else _why_it_cannot_wait(call),
    ]
    message = f"`{name}()` is not awaited, so its promise {wording}"
    # A promise may be dropped or handed on by design.
    may_block = any(map(features.get, ("the promise is tested", "the promise is looked into")))
    span, fixes = call.name_span, _fix(call)
    return propose(_RULE, span, name, features, message, evidence, fixes, "", veto, may_block)


def _why_it_cannot_wait(call: CallSite) -> str:
    function, keywords = call.enclosing_function, call.document.traits.keywords
    if function and function.is_async:
        return f"`{keywords.await_}` is not allowed there"
    return f"the function around it is not `{keywords.async_}`"


def _doubt(use: Use, features: dict[str, float], signs: PromiseSigns, knowledge: Knowledge) -> str:
    """Why it may give no promise, or be tested with good reason."""
    call, is_tested = use.call, features.get("the promise is tested")
    if is_tested and features.get("its variable is returned") and not call.can_await:
        return "a function that cannot wait asks whether it has a promise to hand on"
    if not signs.awaited.hits and any(map(_gives_a_literal_too, knowledge.functions_reached(use))):
        return "it gives a promise only at times"
    return ""


def _gives_a_literal_too(function: Function) -> bool:
    return not function.is_async and any(e.kind in ("boolean", "null") for e in function.results)


def _of_the_call(use: Use) -> dict[str, float]:
    call, function = use.call, use.call.enclosing_function
    return {
        "share awaited of its owner's other calls": _owner_share(use),
        "the function awaits nothing": bool(
            function and function.is_async and not awaited_calls(function)
        ),
        "what is taken from it is awaited": is_in_awaited_chain(call),
        "is given a function": call.is_given("function"),
        "is given a new object": call.is_given("new"),
        "the name is one word": len(split(call.name)) == 1,
        "can be awaited there": call.can_await,
        "has an owner": bool(use.callee.owner),
        "its owner is a call's result": call.receiver is not None and call.receiver.kind == "call",
        "comes from a package": is_from_package(call),
    }


def _reports_to_a_callback(call: CallSite) -> bool:
    """Surely, as it is written out. One that is ``async`` is rather the work to be done."""
    given = within(call.document.functions, call.name_span[1], call.end)
    return any(not each.is_async and each.expression in call.arguments[-1:] for each in given)


def _may_be_a_namesake(features: dict[str, float], signs: PromiseSigns) -> bool:
    # A fault that shows at once is not made again and again.
    by_name = signs.best != signs.waited.project
    here = signs.waited.project_by_name if by_name else signs.waited.project
    is_repeated = here.misses >= _FEW
    if is_repeated and not signs.is_declared:
        return True
    if signs.habit or signs.awaited.hits:
        return False
    is_by_name = features["declared to give a promise"] <= 1
    return signs.waited.project.total >= _HABIT or (
        is_by_name and bool(features["the function awaits nothing"])
    )


def _may_run_in_background(features: dict[str, float], signs: PromiseSigns) -> bool:
    """Many promises are dropped on purpose. In a ``try`` that is a fault, but for a logger's."""
    awaited, waited, wider = signs.awaited, signs.waited.project, signs.waited.corpus
    if features["the callee catches its failures"]:
        return True
    # As with a pause, which is good for nothing unless it is awaited.
    is_for_waiting = signs.is_declared and wider.hits >= _MANY and wider.share > NEARLY_ALL
    is_for_waiting = is_for_waiting and not features.get("the callee gives a result")
    is_habit = waited.misses >= _HABIT and waited.share < NEARLY_ALL
    if not features["stands in a `try`"]:
        # Authors also await what gives no promise, and each file has its own ways.
        if not signs.is_declared and signs.inferred < _HABIT and waited.misses:
            return True
        return (
            bool(features["has a comment"])
            or is_habit
            or (awaited.hits < _HABIT and not is_for_waiting)
        )
    if features.get("the callee awaits nothing"):
        return True
    is_never_awaited = awaited.is_enough and not awaited.hits
    return not signs.inferred and (is_never_awaited or (is_habit and waited.hits >= _HABIT))


def _owner_share(use: Use) -> float:
    """In this file, as with a database's model whose every method gives a promise."""
    if use.callee.owner in ("", SELF):
        return 0
    others = _by_owner(use.call.document)[use.callee.owner]
    outcomes = [each.outcome for each in others if each.callee.name != use.callee.name]
    return Tally(outcomes.count("awaited"), len(outcomes), "project").share


@once_a_file
def _by_owner(document: Document) -> dict[str, list[Use]]:
    found = defaultdict(list)
    for use in uses(document).values():
        found[use.callee.owner].append(use)
    return found


def _fix(call: CallSite) -> tuple[Fix, ...]:
    if not call.can_await:
        return ()
    wait = f"{call.document.traits.keywords.await_} "
    if any(call.chain) or (call.user and call.user.is_power):
        # Without its terminator, the statement before would be called.
        before = call.statement.preceding if call.statement.start == call.start else None
        is_open = before is not None and before.kind in ("expression", "declaration")
        opening = f"{before.terminator if before and is_open else ''}({wait}"
        return replacing("await it", (call.start, call.start, opening), (call.end, call.end, ")"))
    return replacing("await it", (call.start, call.start, wait))


RULE = Rule(check, "uses", RANKER)
