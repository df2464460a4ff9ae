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
throws, and on one in an initialiser or with a comment.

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
    SELF,
    CalleeKeys,
    Use,
    argument_word,
    constructor,
    type_of,
    uses,
)
from naturalize.analysis.uses.habits import ARGUMENTS, CALLEES, FUNCTIONS
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge, Tallies
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.tokens import within
from naturalize.text.edits import Fix
from naturalize.text.words import split

_USED = ("examined", "measured", "kept", "assigned back", "thrown")
"""Not ``returned``: a short callback returns whatever its one call gives."""
_LEAST_SHARE = 0.75
_FEW = 3
_KNOWN = 10
_USUAL = 0.9
_ALWAYS = 0.97
_ASSIGNED_BACK = 0.03


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    may_matter = cache(partial(_may_matter, knowledge))
    for use in uses(context.document).values():
        is_suspect = use.outcome in DROPPED and may_matter(use.callee)
        if is_suspect and (candidate := _candidate(use, knowledge)):
            yield candidate


def _may_matter(knowledge: Knowledge, callee: CalleeKeys) -> bool:
    """A cheap question: the project does not make a habit of dropping it, and some use it."""
    row = knowledge.roughly(CALLEES, callee.exact)
    dropped = _dropped(row)
    if dropped > _FEW and sum(row.values()) <= 20 * dropped:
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
    used = knowledge.tallies(use, _USED, DROPPED, use.outcome)
    pure = reached.share("pure") if call.kind == "call" else 0
    # A library's method may load or check something, whatever its declaration suggests.
    if used.corpus.total >= _KNOWN and used.corpus.share < _USUAL and reached.tie != "scope":
        return None
    if used.best.share < _LEAST_SHARE and not (pure > 0.5 and reached.tie != "name"):
        return None
    thrown = knowledge.tallies(use, ["thrown"], (*_USED, *DROPPED), use.outcome).best.share
    back = _share_assigned_back(use, knowledge)
    # A function of this file may have the name of what makes an error elsewhere.
    is_local = call.kind == "call" and call.declaration and not call.declaration.module
    is_error = thrown > 0.5 and not call.receiver and not is_local
    if not is_error and (call.kind == "new" or not _has_no_effect(use, used, knowledge)):
        return None
    returned = knowledge.tallies(use, ["returned"], _USED, "").best.share
    statement, function, receiver = call.statement, call.enclosing_function, call.receiver
    block = statement.parent
    holder = block.parent if block else None
    is_tried = holder is not None and holder.kind == "try"
    is_alone = not statement.following and not statement.preceding
    veto = ""
    is_short = block is not None and len(block.parts) <= 2
    is_trial = (is_tried and is_short) or (
        back <= _ASSIGNED_BACK and (is_tried or _is_tried_in_a_loop(call))
    )
    if is_trial and not is_error:
        veto = "it may be called to see whether it throws"
    elif _is_asked_first(call):
        veto = "it may be called to move on, as its loop asks whether there is more"
    elif is_commented(call.document, call.start) and not (pure > 0.5 and back > _ASSIGNED_BACK):
        veto = "a comment may say why it is called"
    elif not is_error and back <= _ASSIGNED_BACK and _may_initialize(call):
        veto = "it may be called to have something loaded"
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
        and _has_typed_owner(call),
        "is given a text": any(argument.kind == "string" for argument in call.arguments),
        "is of arrays or strings": name in knowledge.sequence_members,
        "is given a function": any(argument.kind == "function" for argument in call.arguments),
        "arguments": len(call.arguments),
        "stands in a `try`": is_tried,
        "is given a callback": any(knowledge.is_callback(each.name) for each in call.arguments),
        "is alone in its block": is_alone,
        "is last in its block": not statement.following,
        "calls the function it is in": function is not None and function.name == name,
        "has a comment": is_commented(call.document, call.start),
        "types are checked": call.document.traits.checks_members,
    }
    best = used.best
    evidence = [
        f"`{name}` only computes a value" if pure > 0.5 and reached.certainty > 1 else "",
        best.sentence("the result is used") if best.share >= _LEAST_SHARE else "",
    ]
    if is_error:
        message = f"`{name}` is made and not thrown"
        fixes = replacing(
            "throw it", (call.start, call.start, f"{call.document.traits.keywords.throw} ")
        )
    else:
        called = constructor(name).name if call.kind == "new" else name
        message = f"the result of `{called}()` is dropped"
        fixes = _assign_back(call) if back > _ASSIGNED_BACK else ()
    return propose(
        "ignored-result", call.name_span, name, features, message, evidence, fixes, veto=veto
    )


def _has_no_effect(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    """That callers use a result does not show that the call does nothing else."""
    reached = knowledge.reached(use)
    call, name = use.call, use.callee.name
    if _is_given_statements(call, knowledge) or _ends_a_chain_of_effects(call, knowledge):
        return False
    if reached.certainty > 1:
        return reached.share("pure") > 0.5
    by_name = used.corpus_by_name.share
    is_of_values = name in knowledge.sequence_members
    is_of_values = is_of_values or _share_assigned_back(use, knowledge) > _ASSIGNED_BACK
    # Callers use what `next` and `read` give nearly as often, but some only want to move on.
    if by_name <= (_USUAL if is_of_values else _ALWAYS):
        return False
    # Without its owner, a name says little: `keys` or `get` also set, fetch and wait.
    is_telling = (is_of_values or not call.argument_count) and _has_usual_arguments(use, knowledge)
    is_habit = used.project_by_name.total - used.project_by_name.hits >= _FEW
    is_usual = used.corpus.share > _USUAL or (is_telling and not is_habit)
    # A getter or a parser may be called for its effect, unless this project never does so.
    is_usual = is_usual and (is_of_values or used.project.is_enough or _is_pipeline(call))
    if call.document.traits.checks_members and _has_typed_owner(call):
        is_usual = is_usual and (used.corpus.is_enough or used.project.is_enough)
    awaited = knowledge.tallies(use, ["awaited"], _USED, "").best.share
    return use.callee.owner not in ("", SELF) and is_usual and awaited <= 0.2


def _has_usual_arguments(use: Use, knowledge: Knowledge) -> bool:
    """A router's ``replace`` and a socket's ``bind`` are given other things than namesakes."""
    row, arguments = knowledge.corpus(ARGUMENTS, use.callee.loose), use.call.arguments
    if len(arguments) > 1:
        has_as_many = any(word.startswith(f"{len(arguments) - 1} ") for word in row)
        return not row or (has_as_many and f"0 {argument_word(arguments[0])}" in row)
    if arguments and "0 <this>" in row and use.callee.name not in knowledge.sequence_members:
        return arguments[0].kind == "this"
    firsts = {word: count for word, count in row.items() if word.startswith("0 ")}
    usual = max(firsts, key=firsts.__getitem__, default="")
    if arguments and usual in ("0 <function>", "0 <string>"):
        return usual == f"0 {argument_word(arguments[0])}"
    # As with `game.join(user)`. What is often assigned back, as `concat` is, takes variables.
    is_variable = bool(arguments) and isinstance(arguments[0], Reference)
    if is_variable and _share_assigned_back(use, knowledge) <= _ASSIGNED_BACK:
        return False
    return sum(row.values()) < sum(knowledge.corpus(CALLEES, use.callee.loose).values())


def _is_pipeline(call: CallSite) -> bool:
    """As a stream's step is, which is given a function and follows another call."""
    is_given_one = any(argument.kind == "function" for argument in call.arguments)
    return is_given_one and isinstance(call.receiver, CallSite)


def _is_tried_in_a_loop(call: CallSite) -> bool:
    holder = call.statement.parent
    while holder and holder.kind in ("block", "loop"):
        holder = holder.parent
    return holder is not None and holder.kind == "try"


def _is_asked_first(call: CallSite) -> bool:
    holder = call.statement.parent
    holder = holder.parent if holder and holder.kind == "block" else holder
    test = holder.condition if holder and holder.kind == "loop" else None
    if not isinstance(test, CallSite) or not test.receiver or not call.receiver:
        return False
    return not test.argument_count and test.receiver.text == call.receiver.text


def _may_initialize(call: CallSite) -> bool:
    """It stands in an initialiser, or asks a class for something."""
    origin = call.origin
    is_static = origin.name[:1].isupper() and not origin.declaration and not call.argument_count
    return call.document.traits.has_class_initializers and (
        is_static or not call.enclosing_function
    )


def _ends_a_chain_of_effects(call: CallSite, knowledge: Knowledge) -> bool:
    """The statement is there for an earlier call, as with a builder."""
    earlier = call.receiver
    while isinstance(earlier, CallSite):
        use = uses(call.document).get(earlier)
        used = knowledge.tallies(use, _USED, DROPPED, "") if use else None
        if not used or used.corpus_by_name.share < _LEAST_SHARE:
            return True
        earlier = earlier.receiver
    return False


def _share_assigned_back(use: Use, knowledge: Knowledge) -> float:
    return knowledge.tallies(use, ["assigned back"], (*_USED, *DROPPED), use.outcome).best.share


def _verb_share(call: CallSite, knowledge: Knowledge) -> float:
    """A ``get`` is hardly ever called for its effect, and a ``read`` or a ``next`` often is."""
    verb = "".join(split(call.name)[:1])
    keys = (f".{verb}", f".{verb}/0", f".{verb}/1")
    rows = [knowledge.corpus(CALLEES, key) for key in keys]
    used = sum(row.get(outcome, 0) for row in rows for outcome in _USED)
    return used / (used + sum(map(_dropped, rows)) + 1)


def _has_typed_owner(call: CallSite) -> bool:
    owner = variable_of(call.receiver)
    return owner is not None and bool(type_of(owner))


def _is_given_statements(call: CallSite, knowledge: Knowledge) -> bool:
    """As a ``map`` is that serves as a loop. A lone call may be a statement too."""
    given = (
        each
        for each in within(call.document.functions, call.name_span[1], call.end)
        if each.expression.user is call
    )
    named = (each.declaration for each in call.arguments if isinstance(each, Reference))
    if any(each and (each.function or each.kind == "import") for each in named):
        return True
    if any(each.kind == "member" and knowledge.signatures(each.name) for each in call.arguments):
        return call.name in knowledge.sequence_members
    return any(function.body or _may_act(function.result, knowledge) for function in given)


def _may_act(result: Expression | None, knowledge: Knowledge) -> bool:
    use = uses(result.document).get(result) if isinstance(result, CallSite) else None
    if use is None:
        return result is not None and (result.kind == "assignment" or result.is_deletion)
    is_pure = knowledge.reached(use).share("pure") > 0.5
    return not is_pure and knowledge.tallies(use, _USED, DROPPED, "").corpus_by_name.share < _USUAL


def _assign_back(call: CallSite) -> tuple[Fix, ...]:
    receiver = call.receiver
    variable = variable_of(receiver)
    if not receiver or not variable or variable.is_final or variable.kind == "import":
        return ()
    title = f"assign it to `{receiver.text}`"
    return replacing(title, (call.start, call.start, f"{receiver.text} = "))


RULE = Rule(check, "uses", RANKER)
