"""A call is made only for its result, and the result is dropped.

```java
email.trim();                                 // strings do not change
new IllegalArgumentException("No such age");  // made, and not thrown
```

The evidence is the function's declaration, when its body only computes a value with the help of
others that do, or that other projects nearly always use the result of that method, or of every
method of its class. A constructor is reported when such objects are usually thrown; it counts with
its supertypes, and with others that end in the same word.

The call must give a changed copy, take a function, or be declared only to compute: any other may
have an effect. A function of the project must be given a variable, or be called on one.
It is silent on calls that are often made for their effect, such as a builder's that
returns `this`, on a `map` that serves as a loop, and on a namesake that is given other arguments,
such as a router's `replace`. It is mostly silent on a call in a `try`, which may be there to see
whether it throws, on one in an initialiser or with a comment, and on a run of getters or a Java
getter that is all of its block, which may force a lazy load. So it is on a function that the
project calls several times and only ever for an effect.

Only an exception that is not thrown, and the lost copy of a value such as a Java string, can be
errors.

It misses a result that callers often ignore and should not, such as the count that `read` gives,
a function of the project that has statements for effect, and a method whose owner's type the file
does not show, unless arrays or strings have it or its result is usually assigned back.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from naturalize.analysis.around import is_in_a_namesake
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import (
    DROPPED,
    USED,
    CalleeKeys,
    Use,
    calls_counted,
    constructor,
    owner_key,
    stated_owner,
    times,
    uses,
)
from naturalize.analysis.uses.habits import CALLEES
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge, Tallies
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.analysis.uses.targets import declared_name
from naturalize.rules import Rule
from naturalize.rules.ignored_result.effects import (
    FEW,
    KNOWN,
    LEAST_SHARE,
    gives_a_copy,
    has_other_work,
    may_only_compute,
    of_the_callee,
    share_of,
)
from naturalize.rules.ignored_result.namesakes import namesake
from naturalize.rules.ignored_result.purposes import is_tried, purpose
from naturalize.semantic.expressions import CallSite, variable_of
from naturalize.semantic.flow import CONSTRUCTED
from naturalize.semantic.habits import rough_counts
from naturalize.text.edits import Edit, Fix, offer

_RULE = "ignored-result"


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    may_matter = cache(partial(_may_matter, knowledge))
    for use in uses(context.document).values():
        if use.outcome not in DROPPED or not may_matter(use.callee, declared_name(use.call)):
            continue
        call = use.call
        if call.kind == "new" and (supertypes := knowledge.supertypes(call.name)):
            use = use._replace(callee=use.callee._replace(loose=constructor(supertypes[-1]).loose))
        used = knowledge.tallies(use, USED, DROPPED, use.outcome)
        if used.best.share >= LEAST_SHARE and _is_an_error(use, knowledge):
            yield _unthrown(use, used, knowledge)
        elif call.kind == "call" and may_only_compute(use, used, knowledge):
            yield _dropped(use, used, knowledge)


def _may_matter(knowledge: Knowledge, callee: CalleeKeys, declared_as: str) -> bool:
    """A cheap question: the project does not make a habit of dropping it, and some use it."""
    usual = knowledge.corpus(CALLEES, callee.exact)
    dropped = times(usual, DROPPED)
    if dropped >= KNOWN and calls_counted(usual) < 2 * dropped:
        return knowledge.declares(declared_as, "pure")
    # What only computes is a slip however often it is dropped.
    if knowledge.in_library(callee.exact):
        return True
    is_habit, is_used = knowledge.ask(_dropping, CALLEES, callee.exact)
    if is_habit:
        return False
    wider = (knowledge.corpus(CALLEES, key) for key in (callee.loose, owner_key(callee.exact)))
    return (
        is_used
        or any(map(_is_mostly_used, (usual, *wider)))
        or callee.name.startswith(CONSTRUCTED)
        or knowledge.share_computing(knowledge.signatures(declared_as)) > 0
    )


def _dropping(counts: Mapping[str, int]) -> tuple[bool, bool]:
    """Whether the result is dropped by habit, and whether it is mostly used."""
    row = rough_counts(counts)
    dropped = times(row, DROPPED)
    return dropped > FEW and calls_counted(row) <= 20 * dropped, _is_mostly_used(row)


def _is_mostly_used(row: Mapping[str, float]) -> bool:
    return calls_counted(row) > 4 * times(row, DROPPED)


def _is_an_error(use: Use, knowledge: Knowledge) -> bool:
    call = use.call
    # A function of this file may have the name of what makes an error elsewhere.
    if call.receiver or (call.kind == "call" and call.declaration and not call.declaration.module):
        return False
    # A helper that throws is named after the keyword, whatever the language calls it.
    if call.kind == "call" and call.document.traits.keywords.throw in call.name.lower():
        return False
    is_plain = call.kind == "new" and knowledge.reached(use).signatures
    if is_plain and not (knowledge.supertypes(call.name) or call.document.traits.throws_any_value):
        return False
    return share_of(use, "thrown", knowledge) > 0.5


def _unthrown(use: Use, used: Tallies, knowledge: Knowledge) -> Candidate:
    call = use.call
    features = _features(use, used, knowledge) | {
        "share thrown": share_of(use, "thrown", knowledge),
        "is a constructor": call.kind == "new",
    }
    throw, (start, _) = f"{call.document.traits.keywords.throw} ", call.whole_span
    return propose(
        _RULE,
        call.name_span,
        call.name,
        features,
        f"`{call.name}` is made and not thrown",
        [used.best.sentence("the result is used")],
        replacing("throw it", (start, start, throw)),
        veto="a comment may say why it is made" if features["has a comment"] else "",
        may_block=call.kind == "new",
    )


def _dropped(use: Use, used: Tallies, knowledge: Knowledge) -> Candidate:
    call, name, best = use.call, use.call.name, used.best
    back = share_of(use, "assigned back", knowledge)
    features = _features(use, used, knowledge) | {"share assigned back": back}
    # What others do with a namesake says nothing of the project's own function.
    is_copy, is_pure = gives_a_copy(use, knowledge), features["declared only to compute"] > 1
    if is_pure and knowledge.reached(use).is_of_the_project:
        features["other projects drop it on this owner"] = 0
    evidence = [
        f"`{name}` only computes a value" if is_pure else "",
        best.sentence("the result is used") if best.share >= LEAST_SHARE else "",
    ]
    veto = purpose(use, used, is_copy, is_pure) or namesake(use, used, is_pure, back, knowledge)
    if not any(evidence):
        evidence = ["other projects use what the methods of such an object give"]
    if not veto and has_other_work(call, knowledge):
        veto = "the statement has other work, in a callback or an earlier call"
    return propose(
        _RULE,
        call.name_span,
        name,
        features,
        f"the result of `{name}()` is dropped",
        evidence,
        _assign_back(call) if is_copy else (),
        veto=veto,
        # A needless read does no harm, and an object of no known type may change itself.
        may_block=is_copy and is_pure,
    )


def _features(use: Use, used: Tallies, knowledge: Knowledge) -> dict[str, float]:
    call, receiver = use.call, use.call.receiver
    source = variable_of(receiver)
    given = [variable for variable in map(variable_of, call.arguments[:1]) if variable]
    later = [
        each
        for variable in ([source] if source else given)
        for each in variable.references
        if each.start > call.end
    ]
    return {
        # The project's own counts would speak against every call in a small one.
        "share used in the corpus": used.corpus.share,
        "share used in the corpus, on any owner": used.corpus_by_name.share,
        "times not used here": used.project.misses,
        **of_the_callee(use, knowledge),
        "its owner is a call's result": receiver is not None and receiver.kind == "call",
        "its owner is a member": receiver is not None and receiver.kind == "member",
        "its owner is a variable": source is not None and not source.module,
        "its owner's type is stated": bool(stated_owner(call)),
        "what it starts from is used afterwards": bool(later),
        "is given nothing": not call.argument_count,
        "is given a variable": bool(given),
        "is given a text": call.is_given("string"),
        "is given a function": call.is_given("function"),
        "is given an object": call.is_given("object"),
        "stands in a `try`": is_tried(call),
        "is given a callback": any(knowledge.is_callback(each.name) for each in call.arguments),
        "calls the function it is in": is_in_a_namesake(call),
        "has a comment": is_commented(call.document, call.start),
    }


def _assign_back(call: CallSite) -> tuple[Fix, ...]:
    receiver = call.receiver
    variable = variable_of(receiver)
    if not receiver or not variable or not variable.may_be_reassigned_at(receiver):
        return ()
    title = f"assign it to `{receiver.text}`"
    assignment = call.document.traits.keywords.assignment
    target = call.document.source[receiver.start : receiver.end]
    return offer(title, (Edit(call.start, call.start, target + assignment.encode()),))


RULE = Rule(check, "uses", RANKER)
