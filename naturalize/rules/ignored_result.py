"""A call is made only for its result, and the result is dropped.

```java
email.trim();                                 // strings do not change
new IllegalArgumentException("No such age");  // made, and not thrown
```

The evidence is the function's declaration, when its body only computes a value, or that other
projects nearly always use the result of that method. A constructor is reported when such objects
are usually thrown; it counts with its supertypes, and with others that end in the same word.

It is silent on calls that are often made for their effect, such as a builder's that returns
`this`, and mostly on a call in a `try`, which may be there to see whether it throws.

It misses a result that callers often ignore and should not, such as the count that `read` gives,
a function of the project that calls others, and a method whose owner's type the file does
not show and whose name others use for effect.
"""

from collections.abc import Iterator, Mapping

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import Use, constructor, uses
from naturalize.analysis.uses.habits import CALLEES
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.tokens import within
from naturalize.text.edits import Fix

_USED = ("examined", "measured", "kept", "assigned back", "thrown")
"""Not ``returned``: a short callback returns whatever its one call gives."""
_DROPPED = ("discarded", "floating")
_LEAST_SHARE = 0.75
_KNOWN = 10
_USUAL = 0.9


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    for use in uses(context.document).values():
        is_suspect = use.outcome in _DROPPED and _may_matter(use, knowledge)
        if is_suspect and (candidate := _candidate(use, knowledge)):
            yield candidate


def _may_matter(use: Use, knowledge: Knowledge) -> bool:
    """A cheap question: the project does not make a habit of dropping it."""
    row = knowledge.project(CALLEES, use.callee.exact)
    dropped = row.get("discarded", 0) + row.get("floating", 0)
    return dropped <= 3 or sum(row.values()) > 4 * dropped


def _candidate(use: Use, knowledge: Knowledge) -> Candidate | None:
    call, name = use.call, use.call.name
    reached = knowledge.reached(use)
    if call.kind == "new" and (supertypes := knowledge.supertypes(name)):
        use = use._replace(callee=use.callee._replace(loose=constructor(supertypes[-1]).loose))
    used = knowledge.tallies(use, _USED, _DROPPED, use.outcome)
    pure = reached.share("pure") if call.kind == "call" else 0
    if call.kind == "call" and reached.tie != "name" and reached.share("self", "nothing") == 1:
        return None
    # A library's method may load or check something, whatever its declaration suggests.
    if used.corpus.total >= _KNOWN and used.corpus.share < _USUAL and reached.tie != "scope":
        return None
    if used.best.share < _LEAST_SHARE and not (pure > 0.5 and reached.tie != "name"):
        return None
    thrown = knowledge.tallies(use, ["thrown"], (*_USED, *_DROPPED), use.outcome).best.share
    back = knowledge.tallies(use, ["assigned back"], (*_USED, *_DROPPED), use.outcome).best.share
    returned = knowledge.tallies(use, ["returned"], _USED, "").best.share
    statement, function, receiver = call.statement, call.enclosing_function, call.receiver
    block = statement.parent
    holder = block.parent if block else None
    features = used.features("used") | {
        "declared only to compute": pure * reached.certainty,
        "declared with a result": reached.share("value") * reached.certainty,
        "declared with no result of its own": reached.certainty
        * reached.share("self", "nothing", "unknown", "promise"),
        "share thrown": thrown,
        "share assigned back": back,
        "share returned": returned,
        "share looked into": knowledge.tallies(use, ["examined"], _USED, "").best.share,
        "share awaited": knowledge.tallies(use, ["awaited"], _USED, "").best.share,
        "is a constructor": call.kind == "new",
        "has an owner": receiver is not None,
        "its owner is a call's result": receiver is not None and receiver.kind == "call",
        "is given a function with statements": _is_given_statements(call, knowledge),
        "is given a function": any(argument.kind == "function" for argument in call.arguments),
        "arguments": len(call.arguments),
        "stands in a `try`": holder is not None and holder.kind == "try",
        "is alone in its block": not statement.following and not statement.preceding,
        "is last in its block": not statement.following,
        "calls the function it is in": function is not None and function.name == name,
        "has a comment": is_commented(call.document, call.start),
        "types are checked": call.document.traits.checks_members,
    }
    if not _has_no_effect(features):
        return None
    best = used.best
    evidence = [
        f"`{name}` only computes a value" if pure > 0.5 else "",
        best.sentence("the result is used") if best.share >= _LEAST_SHARE else "",
    ]
    if call.kind == "new" and thrown > 0.5:
        message = f"`{name}` is made and not thrown"
        fixes = replacing("throw it", (call.start, call.start, "throw "))
    else:
        called = f"new {name}" if call.kind == "new" else name
        message = f"the result of `{called}()` is dropped"
        fixes = _assign_back(call) if back > 0.03 else ()
    return propose("ignored-result", call.name_span, name, features, message, evidence, fixes)


def _has_no_effect(features: Mapping[str, float]) -> bool:
    """That callers use a result does not show that the call does nothing else."""
    if features["is a constructor"]:
        return features["share thrown"] > 0.5
    may_act = features["is given a function with statements"] or features["share awaited"] > 0.2
    if may_act or (features["stands in a `try`"] and features["share assigned back"] < 0.03):
        return False
    if features["declared only to compute"] > 1:
        return True
    if features["declared with a result"] or features["declared with no result of its own"]:
        return False
    is_usual = features["share used in the corpus, on any owner"] > 0.94
    return bool(features["has an owner"]) and (
        features["share used in the corpus"] > _USUAL or is_usual
    )


def _is_given_statements(call: CallSite, knowledge: Knowledge) -> bool:
    """As a ``map`` is that serves as a loop. A lone call may be a statement too."""
    given = within(call.document.functions, call.name_span[1], call.end)
    return any(function.body or _may_act(function.result, knowledge) for function in given)


def _may_act(result: Expression | None, knowledge: Knowledge) -> bool:
    use = uses(result.document).get(result) if isinstance(result, CallSite) else None
    if use is None:
        return result is not None and result.kind == "assignment"
    is_pure = knowledge.reached(use).share("pure") > 0.5
    return not is_pure and knowledge.tallies(use, _USED, _DROPPED, "").best.share < _LEAST_SHARE


def _assign_back(call: CallSite) -> tuple[Fix, ...]:
    receiver = call.receiver
    variable = receiver.declaration if isinstance(receiver, Reference) else None
    if not receiver or not variable or variable.is_final or variable.kind == "import":
        return ()
    title = f"assign it to `{receiver.text}`"
    return replacing(title, (call.start, call.start, f"{receiver.text} = "))


RULE = Rule(check, "uses", RANKER)
