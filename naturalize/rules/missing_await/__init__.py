"""A promise is used as if it were its result, or is dropped where it is usually awaited.

```js
if (!canEdit(userId, pageId)) {  // `canEdit` is async, so this never throws
  throw new Error("Not allowed");
}
```

A call gives a promise if the project declares its function `async` or with a `Promise` result, or
if the project and other projects nearly always await it. The rule reports such a call when:

- the promise is tested, computed with, looked into or taken apart, at once or through a variable;
- it is dropped in an `async` function, or kept in a variable that nothing awaits, and its other
  calls are awaited, four at least for a dropped one;
- it is dropped in a `try`, whose `catch` then never sees it fail.

It is silent on a promise that is returned, passed on at once, collected, chained with `then` or
`catch`, marked with `void`, or asked for its type, and on a callee whose promise the project never
awaits, such as a logger's.

It misses a promise dropped outside an `async` function, or beside a comment and outside a `try`, a
function that gives one without saying so and is seldom awaited, and functions of one name of which
only some are `async`. Outside an `async` function it needs the callee's declaration.
JavaScript and TypeScript only.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import SELF, CalleeKeys, Use, can_await, uses
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS
from naturalize.analysis.uses.knowledge import Knowledge, Tally, is_from_package
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.analysis.uses.signatures import decode
from naturalize.rules import Rule
from naturalize.rules.missing_await.misuses import EXAMINED, Misuse, misuse_of, statements_around
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.tokens import within
from naturalize.text.edits import Fix
from naturalize.text.words import split

_UNAWAITED = (*EXAMINED, "floating", "kept", "assigned back")
_LEAST_SHARE = 0.45
_USUAL = 0.75
_HABIT = 4
_FEW = 3
"""Authors also await what is no promise, so fewer calls show nothing."""


def check(context: Context) -> Iterator[Candidate]:
    traits = context.document.traits
    if not traits.promise_type:
        return
    knowledge = context.shared(Knowledge)
    may_promise = cache(partial(_may_promise, knowledge))
    for use in uses(context.document).values():
        call, callee, outcome = use
        if outcome not in _UNAWAITED or call.kind == "new" or call.role == "argument":
            continue
        if callee.name in traits.promise_members or not may_promise(callee):
            continue
        # A list may be named as the module that it comes from, as in `posts.filter(…)`.
        if callee.name in knowledge.sequence_members and _has_local_owner(call):
            continue
        if (
            callee.owner == traits.promise_type.lower()
            or _is_delegated(use)
            or call.starts_with_await
        ):
            continue
        misuse = None if _is_passing_name(call) else misuse_of(call, knowledge)
        if misuse and (candidate := _candidate(use, misuse, knowledge)):
            yield candidate


def _may_promise(knowledge: Knowledge, callee: CalleeKeys) -> bool:
    """A cheap question: it is declared so, or somewhere it is awaited as often as examined."""
    for key in (callee.loose, callee.exact):
        for row in (knowledge.roughly(CALLEES, key), knowledge.corpus(CALLEES, key)):
            if row.get("awaited", 0) > 0.8 * (row.get("examined", 0) + row.get("measured", 0)):
                return True
    return knowledge.declares(callee.name, "promise")


def _has_local_owner(call: CallSite) -> bool:
    owner = call.receiver_token.binding if call.receiver_token else None
    return owner is not None and owner.scope.kind != "module"


def _is_delegated(use: Use) -> bool:
    """A function hands its work to another's of the same name, which may be of another kind."""
    function, receiver = use.call.enclosing_function, use.call.receiver
    is_namesake = function is not None and function.name == use.callee.name
    return is_namesake and receiver is not None


def _is_passing_name(call: CallSite) -> bool:
    """A variable such as ``handler`` holds another function in each place that has one."""
    variable = call.declaration
    if not variable or call.receiver or variable.function or variable.module:
        return False
    return (
        variable.scope.kind != "module" and not variable.is_shorthand
    ) or variable.kind == "parameter"


def _candidate(use: Use, misuse: Misuse, knowledge: Knowledge) -> Candidate | None:
    call, name = use.call, use.callee.name
    features, fate = misuse
    is_dropped = "the promise is dropped" in features
    # A promise that is kept is mostly awaited later, so it speaks for neither side.
    alike = ("floating",) if is_dropped else EXAMINED
    waited = knowledge.tallies(use, ["awaited"], alike, use.outcome)
    awaited = knowledge.tallies(use, ["awaited"], (*_UNAWAITED, "discarded"), use.outcome)
    reached = knowledge.reached(use)
    promised, is_own = reached.share("promise"), reached.certainty > 1
    is_own_name = not awaited.corpus_by_name.is_enough or awaited.corpus_by_name.share > 0.5
    is_declared = promised > 0.5 and (is_own or is_own_name) and not is_from_package(call)
    # Unrelated things share a name of one word, such as `all`.
    is_own_name = is_own_name and len(split(name)) > 1
    abroad = knowledge.in_other_files(use, ["awaited"], EXAMINED)
    # What is awaited somewhere, and never taken for its result, is a promise.
    is_inferred = is_dropped and is_own_name and abroad.hits > 0 and abroad.hits == abroad.total
    habits = [waited.project, *([waited.project_by_name] if is_own_name else [])]
    # What other projects call by that name is not this project's own function.
    habits += [awaited.corpus] if awaited.corpus.is_enough and not is_own else []
    best = max(habits, key=lambda tally: (tally.share >= _LEAST_SHARE, tally.place == "project"))
    if not is_declared and not is_inferred and (best.share < _LEAST_SHARE or best.hits < _FEW):
        return None
    # Where nothing can be awaited, a namesake that gives no promise is the likelier callee.
    if not can_await(call) and not (is_own and promised == 1):
        return None
    if _may_be_no_promise(use, features, is_own and is_declared, knowledge):
        return None
    # Without an owner, or on one of this project, other projects' namesakes may be any.
    source = call.origin.declaration
    is_any = not call.receiver or (source is not None and source.is_from_project)
    if is_any and not is_declared and best.place == "corpus" and best.share < _USUAL:
        return None
    is_meant = is_dropped and _may_run_in_background(features, awaited.project, is_inferred)
    veto = "it may be meant to run in the background" if is_meant else ""
    function = call.enclosing_function
    features |= (
        waited.features("awaited")
        | _of_the_callee(use)
        | {
            "is known to give a promise": is_declared or is_inferred,
            "declared to give a promise": promised * reached.certainty,
            "declared to give no promise": reached.share("pure", "self", "nothing")
            * reached.certainty,
            "declared without saying": reached.share("value", "unknown") * reached.certainty,
            "share awaited of all its calls here": awaited.project.share,
            "share awaited of all its calls in the corpus": awaited.corpus.share,
            "share awaited of all calls of that name in the corpus": awaited.corpus_by_name.share,
            "the corpus does not know the name": not awaited.corpus_by_name.total,
            "share awaited of its owner's other calls": _owner_share(use),
            "the function awaits nothing": function is not None
            and function.is_async
            and not _awaits(function),
            "what is taken from it is awaited": _is_in_awaited_chain(call),
            "is given a function": any(argument.kind == "function" for argument in call.arguments),
            "the name is one word": len(split(name)) == 1,
            "is given a new object": any(argument.kind == "new" for argument in call.arguments),
            "has an owner": bool(use.callee.owner),
            "its owner is a call's result": call.receiver is not None
            and call.receiver.kind == "call",
            "comes from a package": is_from_package(call),
        }
    )
    # That is a fault however often the project makes it.
    if features.get("stands in a `try`") and features["is known to give a promise"]:
        excuses = ("the callee catches its failures", "has a comment")
        features["a failure escapes its `try`"] = not any(map(features.get, excuses))
        features["times not awaited here"] = 0
    habit = best.sentence("awaited") if best.share >= _LEAST_SHARE else ""
    if not habit and is_inferred:
        habit = (
            f"other files await it, {abroad.hits:.0f} times"
            if abroad.hits > 1
            else "another file awaits it"
        )
    evidence = [
        f"`{name}` is declared to give a promise" if promised > 0.5 else "",
        habit,
        "" if can_await(call) else "the function around it is not `async`",
    ]
    message = f"`{name}()` is not awaited, so its promise {fate}"
    return propose(
        "missing-await", call.name_span, name, features, message, evidence, _fix(call), veto=veto
    )


def _may_be_no_promise(
    use: Use, features: dict[str, float], is_certain: bool, knowledge: Knowledge
) -> bool:
    """``is_certain`` says that the project's declaration of it is known, and gives a promise."""
    call, reached = use.call, knowledge.reached(use)
    if _has_plain_namesake(use, knowledge):
        return True
    # The function is this file's own, and other files' calls are of a namesake.
    if reached.tie == "scope" and reached.signatures and not reached.share("promise"):
        return "awaited" not in knowledge.own(CALLEES, use.callee.exact)
    # A library's promise may have methods of its own, and its function may take a callback.
    has_method = features.get("the promise has a method called")
    is_special = has_method or _takes_callback(call, knowledge) or _is_in_awaited_chain(call)
    if (is_special or call.whole_span != (call.start, call.end)) and not is_certain:
        return True
    # A wrapper and what it wraps often have one name.
    if has_method and reached.tie != "scope" and call.receiver and not can_await(call):
        return True
    # A fault that shows at once is not made twice, so the callee is another than it seems.
    is_in_doubt = features.get("the promise is looked into") and not (is_certain and call.receiver)
    return bool(is_in_doubt) and _is_never_awaited_here(use, knowledge)


def _may_run_in_background(features: dict[str, float], awaited: Tally, is_inferred: bool) -> bool:
    """Many promises are dropped on purpose. In a ``try`` that is a fault, but for a logger's."""
    if features["stands in a `try`"]:
        return not is_inferred and awaited.is_enough and not awaited.hits
    return bool(features["has a comment"]) or awaited.hits < _HABIT


def _is_never_awaited_here(use: Use, knowledge: Knowledge) -> bool:
    """In this file, which calls it again and does not declare it."""
    row = knowledge.own(CALLEES, use.callee.exact)
    is_repeated = sum(row.get(outcome, 0) for outcome in (*EXAMINED, "kept")) > 1
    return is_repeated and "awaited" not in row and not knowledge.own(FUNCTIONS, use.callee.name)


def _has_plain_namesake(use: Use, knowledge: Knowledge) -> bool:
    """Its owner is an object that this file writes out, and no such method here gives a promise."""
    token = use.call.receiver_token
    value = token.binding.value if token and token.binding else None
    own = knowledge.own(FUNCTIONS, use.callee.name) if value and value.kind == "object" else {}
    return bool(own) and all(decode(each).result != "promise" for each in own)


def _takes_callback(call: CallSite, knowledge: Knowledge) -> bool:
    last = call.arguments[-1] if call.argument_count else None
    return last is not None and (last.kind == "function" or knowledge.is_callback(last.name))


def _awaits(function: Function) -> list[CallSite]:
    calls = within(function.document.calls, function.start, function.end)
    return [call for call in calls if call.is_awaited and call.enclosing_function is function]


def _of_the_callee(use: Use) -> dict[str, float]:
    """What its body shows, where this file has it."""
    call = use.call
    callee = call.declaration.function if call.declaration else None
    if not callee and use.callee.owner == SELF:
        callee = next((each for each in call.document.functions if each.name == call.name), None)
    if not callee or not callee.is_async:
        return {}
    waits = _awaits(callee)
    return {
        "the callee is in this file": 1,
        "the callee catches its failures": all("try" in statements_around(each) for each in waits),
        "the callee gives a result": callee.result is not None,
    }


def _owner_share(use: Use) -> float:
    """In this file, as with a database's model whose every method gives a promise."""
    if use.callee.owner in ("", SELF):
        return 0
    others = _by_owner(use.call.document)[use.callee.owner]
    outcomes = [each.outcome for each in others if each.callee.name != use.callee.name]
    return outcomes.count("awaited") / (len(outcomes) + 0.5)


@once_a_file
def _by_owner(document: Document) -> dict[str, list[Use]]:
    found = defaultdict(list)
    for use in uses(document).values():
        found[use.callee.owner].append(use)
    return found


def _is_in_awaited_chain(value: Expression) -> bool:
    """Some promises have methods of their own, as in ``await get(url).json()``."""
    while value.role in ("receiver", "called", "indexed") and (user := value.user):
        value = user
    return value.is_awaited


def _fix(call: CallSite) -> tuple[Fix, ...]:
    if not can_await(call):
        return ()
    wait = f"{call.document.traits.keywords.await_} "
    if call.role in ("receiver", "indexed", "called"):
        return replacing(
            "await it", (call.start, call.start, f"({wait}"), (call.end, call.end, ")")
        )
    return replacing("await it", (call.start, call.start, wait))


RULE = Rule(check, "uses", RANKER)
