"""A call is made only for its result, and the result is dropped.

```java
email.trim();                                 // strings do not change
new IllegalArgumentException("No such age");  // made, and not thrown
```

The evidence is the function's declaration, when its body only computes a value, or that other
projects nearly always use the result of that method. A constructor is reported when such objects
are usually thrown; it counts with its supertypes, and with others that end in the same word.

It is silent on calls that are often made for their effect, such as a builder's that returns
`this`, on a `map` that serves as a loop, and on a namesake that is given other arguments, such as a
router's `replace`. It is mostly silent on a call in a `try`, which may be there to see whether it
throws, on one in an initialiser or with a comment, and on a Java getter that is all of its block,
which may force a lazy load.

Only an exception that is not thrown, and the lost copy of a value such as a Java string, can be
errors.

It misses a result that callers often ignore and should not, such as the count that `read` gives,
a function of the project that calls others, and a method whose owner's type the file does
not show and whose name others use for effect.
"""

from collections.abc import Iterator
from functools import cache, partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import (
    DROPPED,
    CalleeKeys,
    Use,
    constructor,
    stated_owner,
    uses,
)
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.rules.ignored_result.effects import (
    ALWAYS,
    ASSIGNED_BACK,
    FEW,
    KNOWN,
    LEAST_SHARE,
    USED,
    USUAL,
    has_no_effect,
    is_pipeline,
    share_assigned_back,
)
from naturalize.rules.ignored_result.purposes import is_tried, purpose
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Reference, variable_of
from naturalize.text.edits import Edit, Fix, offer
from naturalize.text.words import split

_RULE = "ignored-result"


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    may_matter = cache(partial(_may_matter, knowledge))
    for use in uses(context.document).values():
        is_suspect = use.outcome in DROPPED and may_matter(use.callee)
        if is_suspect and (candidate := _candidate(use, knowledge)):
            yield candidate


def _may_matter(knowledge: Knowledge, callee: CalleeKeys) -> bool:
    """A cheap question: the project does not make a habit of dropping it, and some use it."""
    usual = knowledge.corpus(CALLEES, callee.exact)
    if _dropped(usual) >= KNOWN and sum(usual.values()) < 2 * _dropped(usual):
        return knowledge.declares(callee.name, "pure")
    row = knowledge.roughly(CALLEES, callee.exact)
    dropped = _dropped(row)
    # What only computes is a slip however often it is dropped.
    is_habit = dropped > FEW and sum(row.values()) <= 20 * dropped
    if is_habit and not knowledge.corpus(FUNCTIONS, callee.exact):
        return False
    rows = (
        knowledge.roughly(CALLEES, callee.loose),
        *(knowledge.corpus(CALLEES, key) for key in (callee.exact, callee.loose)),
    )
    return (
        any(sum(each.values()) > 2 * _dropped(each) for each in (row, *rows))
        or callee.name.startswith(constructor("").name)
        or bool(knowledge.corpus(FUNCTIONS, callee.exact))
        or knowledge.declares(callee.name, "pure")
    )


def _dropped(row: Row) -> float:
    return row.get("discarded", 0) + row.get("floating", 0)


def _candidate(use: Use, knowledge: Knowledge) -> Candidate | None:
    call, name = use.call, use.call.name
    reached = knowledge.reached(use)
    if call.kind == "new" and (supertypes := knowledge.supertypes(name)):
        use = use._replace(callee=use.callee._replace(loose=constructor(supertypes[-1]).loose))
    used = knowledge.tallies(use, USED, DROPPED, use.outcome)
    pure = reached.share("pure") if call.kind == "call" else 0
    # A library's method may load or check something, whatever its declaration suggests.
    if used.corpus.total >= KNOWN and used.corpus.share < USUAL and reached.tie != "scope":
        return None
    if used.best.share < LEAST_SHARE and not (pure > 0.5 and reached.tie != "name"):
        return None
    thrown = knowledge.tallies(use, ["thrown"], (*USED, *DROPPED), use.outcome).best.share
    back = share_assigned_back(use, knowledge)
    # A function of this file may have the name of what makes an error elsewhere.
    is_local = call.kind == "call" and call.declaration and not call.declaration.module
    is_error = thrown > 0.5 and not call.receiver and not is_local
    # A class of the project that extends nothing is no error, whatever its name.
    if call.kind == "new" and reached.signatures and not knowledge.supertypes(name):
        is_error = is_error and not call.document.traits.checks_members
    if not is_error and (call.kind == "new" or not has_no_effect(use, used, knowledge)):
        return None
    returned = knowledge.tallies(use, ["returned"], USED, "").best.share
    statement, function, receiver = call.statement, call.enclosing_function, call.receiver
    features = used.features("used") | {
        "declared only to compute": pure * reached.certainty,
        "the project has a namesake": reached.certainty == 1
        and name not in knowledge.sequence_members,
        "share thrown": thrown,
        "share assigned back": back,
        "share returned": returned,
        "is a constructor": call.kind == "new",
        "has an owner": receiver is not None,
        "its owner is a call's result": receiver is not None and receiver.kind == "call",
        "share used of calls named as its first word": _verb_share(call, knowledge),
        "its owner is a variable": isinstance(receiver, Reference)
        and receiver.declaration is not None,
        "its owner's type declares it only to compute": pure > 0.5
        and reached.tie == "owner"
        and bool(stated_owner(call)),
        "is given a text": call.is_given("string"),
        "is of arrays or strings": name in knowledge.sequence_members,
        "is given a function": call.is_given("function"),
        "others assign it back, and never drop it": back > ASSIGNED_BACK
        and name in knowledge.sequence_members
        and used.corpus_by_name.share > ALWAYS
        and variable_of(receiver) is not None
        and call.is_given("string"),
        "ends several steps that are given functions": is_pipeline(call)
        and isinstance(receiver, CallSite)
        and receiver.is_given("function"),
        "arguments": len(call.arguments),
        "stands in a `try`": is_tried(call),
        "is given a callback": any(knowledge.is_callback(each.name) for each in call.arguments),
        "is alone in its block": not statement.following and not statement.preceding,
        "is last in its block": not statement.following,
        "calls the function it is in": function is not None and function.name == name,
        "has a comment": is_commented(call.document, call.start),
        "types are checked": call.document.traits.checks_members,
    }
    best = used.best
    evidence = [
        f"`{name}` only computes a value" if pure > 0.5 and reached.certainty > 1 else "",
        best.sentence("the result is used") if best.share >= LEAST_SHARE else "",
    ]
    if is_error:
        message = f"`{name}` is made and not thrown"
        fixes = replacing(
            "throw it", (call.start, call.start, f"{call.document.traits.keywords.throw} ")
        )
    else:
        called = constructor(name).name if call.kind == "new" else name
        message = f"the result of `{called}()` is dropped"
        fixes = _assign_back(call) if back > ASSIGNED_BACK else ()
    # A needless read does no harm, and an object of no known type may change itself.
    is_lost = back > ASSIGNED_BACK and pure > 0.5
    may_block = (is_error and call.kind == "new") or is_lost
    veto = purpose(use, used, is_error, back > ASSIGNED_BACK, pure > 0.5)
    return propose(
        _RULE, call.name_span, name, features, message, evidence, fixes, "", veto, may_block
    )


def _verb_share(call: CallSite, knowledge: Knowledge) -> float:
    """A ``get`` is hardly ever called for its effect, and a ``read`` or a ``next`` often is."""
    verb = "".join(split(call.name)[:1])
    keys = (f".{verb}", f".{verb}/0", f".{verb}/1")
    rows = [knowledge.corpus(CALLEES, key) for key in keys]
    used = sum(row.get(outcome, 0) for row in rows for outcome in USED)
    return used / (used + sum(map(_dropped, rows)) + 1)


def _assign_back(call: CallSite) -> tuple[Fix, ...]:
    receiver = call.receiver
    variable = variable_of(receiver)
    if not receiver or not variable or variable.is_final or variable.kind == "import":
        return ()
    title = f"assign it to `{receiver.text}`"
    assignment = call.document.traits.keywords.assignment
    target = call.document.source[receiver.start : receiver.end]
    return offer(title, (Edit(call.start, call.start, target + assignment.encode()),))


RULE = Rule(check, "uses", RANKER)
