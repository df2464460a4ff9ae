"""A branch makes a call that usually ends its path, and the function goes on.

```js
if (err) {
  next(err);  // `next` is followed by a return in 41 of its 42 other calls here
}
res.json(JSON.parse(text));
```

The call is the last in a branch of an `if` or in a `catch`. The evidence is how often the project
and other projects leave after that callee, and whether the code that follows calls it again,
answers through the same object, uses the value that the branch found missing, or uses a callback's
result after its error.

It is silent when nothing follows, as in a chain of `else if`, and on a branch that ends a loop's
round. It is also silent after a function of the project that throws, or that only closes branches
and seldom with a `return`, where a later loop repeats the call or has nothing to run over, and
where all that follows settles the same promise again, which does nothing. It is an error only where
the missing value is used, or the call is surely made again.

It misses a call in the middle of a branch, a `case` without `break`, and a callee that the project
often goes on after, such as a logger, unless a missing value is used next.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.around import call_with_callback, given_results
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.branches import (
    BranchEnd,
    absent,
    branch_ends,
    fails_if_missing,
    others_may_assign,
)
from naturalize.analysis.uses.callees import DROPPED, USED, Use, times, uses
from naturalize.analysis.uses.habits import CALLEES
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge, Tallies, Tally
from naturalize.analysis.uses.proposals import RANKER, propose, quoted, replacing
from naturalize.rules import Rule
from naturalize.rules.missing_return.loops import guards_an_empty_loop, is_repeated
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import bindings_within, within
from naturalize.text.edits import Fix

_RULE = "missing-return"
_LEAST_SHARE = 0.7
_CLOSING = ("leaves", "last")
_MIDWAY = 0.2
_FEW = 5


def check(context: Context) -> Iterator[Candidate]:
    knowledge, found = context.shared(Knowledge), uses(context.document)
    for end in branch_ends(context.document):
        if end.ending != "goes on" or end.call.kind == "new":
            continue
        if candidate := _candidate(end, found[end.call], knowledge):
            yield candidate


class _Following(NamedTuple):
    """What the code after the branch does that the branch's call should have ruled out."""

    calls: Sequence[CallSite]
    again: CallSite | None
    answer: CallSite | None
    """It goes through the parameter that the branch answered through, or through one beside it."""
    missing: Reference | None
    passed: Reference | None

    @property
    def is_harmed(self) -> bool:
        return bool(self.missing or self.passed)


class _Habits(NamedTuple):
    """How the callee's other calls fare."""

    leaves: Tallies
    closing: Tallies
    share_used: float


def _candidate(end: BranchEnd, use: Use, knowledge: Knowledge) -> Candidate | None:
    call, following = end.call, _following(end, use, knowledge)
    if not following:
        return None
    least = _MIDWAY if following.answer else _LEAST_SHARE
    if not following.is_harmed and not knowledge.may_reach(least, use, ["leaves"], ["goes on"]):
        return None
    leaves = knowledge.tallies(use, ["leaves"], ["goes on"], "goes on")
    best = leaves.best
    is_habit = best.share >= _LEAST_SHARE and best.hits >= _FEW
    if not (is_habit or following.is_harmed or (following.answer and best.share >= _MIDWAY)):
        return None
    closing = knowledge.tallies(use, _CLOSING, DROPPED, "discarded")
    habits = _Habits(leaves, closing, knowledge.tallies(use, USED, DROPPED, "").best.share)
    features = _features(end, use, following, habits, knowledge)
    line = call.document.line
    _, again, answer, missing, passed = following
    evidence = [
        best.sentence("followed by a return") if best.share >= 0.5 else "",
        f"line {line(again.start)} calls it again" if again else "",
        f"line {line(answer.start)} goes on to `{answer.name}`" if answer and not again else "",
        f"line {line(passed.start)} uses `{passed.name}` again" if passed else "",
        f"line {line(missing.start)} uses `{missing.name}` though it is missing" if missing else "",
    ]
    return propose(
        _RULE,
        call.name_span,
        call.name,
        features,
        f"the function goes on after {quoted(call.text)}",
        evidence,
        _fix(end),
        veto=_excuse(end, use, following, habits, knowledge),
        # Without these, what follows may do no harm.
        may_block=bool(missing or features["is called again without a test"]),
    )


def _following(end: BranchEnd, use: Use, knowledge: Knowledge) -> _Following | None:
    call, rest = end.call, end.rest
    assert rest
    stop = (rest.parent or rest).end
    passed = _passed_and_used(end, stop, knowledge)
    # What no one ever returns after may well throw.
    if not passed and not knowledge.has_outcome(use, "leaves"):
        return None
    later = within(call.document.calls, rest.start, stop)
    again = next((each for each in later if _has_callee_of(each, call)), None)
    answers = (e for e in later if _answers(e, end, knowledge) and not _has_own_test(e, end))
    return _Following(later, again, next(answers, None), _missing_and_used(end, stop), passed)


def _answers(later: CallSite, end: BranchEnd, knowledge: Knowledge) -> bool:
    """As a second response does, or a middleware's call of the next."""
    own, root = end.call.origin.declaration, later.origin.declaration
    if not own or not root or own.kind != "parameter" or root.scope is not own.scope:
        return False
    is_given = any(variable_of(each) is own for each in later.arguments)
    is_onward = is_given or knowledge.is_callback(root.name)
    return later.role in ("discarded", "returned") and (root is own or is_onward)


def _excuse(
    end: BranchEnd, use: Use, following: _Following, habits: _Habits, knowledge: Knowledge
) -> str:
    call, leaves = end.call, habits.leaves
    if (root := call.origin.declaration) and _is_tested_for(root, end) and not following.again:
        return "the branch only asks whether there is something to call"
    if _never_returns(use, leaves, knowledge) or _may_throw(use, habits, knowledge):
        return "it may throw"
    if following.is_harmed:
        return ""
    if habits.share_used > 0.5 and not following.answer:
        return "it is followed by a return because its value is returned"
    if following.again and is_repeated(following.again, end):
        return "a loop calls it too, so one call is not the last"
    if guards_an_empty_loop(end, following.calls, knowledge):
        return "what follows is done for each of nothing"
    usual = max(leaves.corpus.share, leaves.corpus_by_name.share)
    if leaves.project.hits < _FEW and usual < 2 * _MIDWAY:
        return "too few calls of it are followed by a return"
    if knowledge.is_of_any_function(use) and not knowledge.is_callback(call.origin.name):
        return "every function has a method of that name, so its habits are not this one's"
    if call.is_given("function"):
        return "its name does not say whether the work that it is given is the last"
    return "settling a promise again does nothing" if _only_settles(end, following.calls) else ""


def _features(
    end: BranchEnd, use: Use, following: _Following, habits: _Habits, knowledge: Knowledge
) -> dict[str, float]:
    call, document, rest = end.call, end.call.document, end.rest
    later, again, answer, missing, passed = following
    line = document.line
    assert rest
    answers = [
        knowledge.tallies(uses(document)[each], _CLOSING, ["goes on"], "").best.share
        for each in later
        if each in uses(document) and _is_handed_over(each, end) and not _has_own_test(each, end)
    ]
    leaves, closing, share_used = habits
    return {
        **leaves.features("followed by a return"),
        **_of_the_branch(end),
        **_of_the_rest(rest, later),
        "share that closes a branch here": _closing(closing.project),
        "share that closes a branch in the corpus": _closing(closing.corpus),
        "is a callback": knowledge.is_callback(use.callee.exact),
        "is called again afterwards": again is not None,
        "what it answers through is used afterwards": max(answers, default=0),
        "another answer follows": answer is not None,
        "a missing value is used afterwards": missing is not None,
        "a callback that it is given is used afterwards": passed is not None,
        "share whose result is used": share_used,
        "is called again without a test": again is not None and not _has_own_test(again, end),
        "lines to the second call": line((again or call).start) - line(call.start),
        "a like test follows": rest.kind == "if" and again is not None and again.end <= rest.end,
    }


def _of_the_branch(end: BranchEnd) -> dict[str, float]:
    call, holder, steps = end.call, end.holder, end.branch.steps
    condition, root = holder.condition, call.origin.declaration
    return {
        "is given a function": call.is_given("function"),
        "is given a text": call.is_given("string"),
        "is given a new object": call.is_given("new"),
        "is given what the branch tests": not _variables(condition).isdisjoint(_variables(call)),
        "is given nothing": not call.argument_count,
        "arguments": call.argument_count,
        "answers through a parameter": root is not None and root.kind == "parameter",
        "has an owner": call.receiver is not None,
        "is awaited": call.is_awaited,
        "has a comment": is_commented(call.document, call.start),
        "the branch tests a negation": condition is not None and condition.is_negation,
        "the branch tests several things": condition is not None and condition.is_conjunction,
        "the branch tests a first parameter": _tests_first_parameter(end),
        "the branch tests for absence": bool(absent(condition)),
        "the branch has an alternative": holder.kind == "if" and len(holder.parts) > 1,
        "the branch is an `else`": holder.kind == "if" and not end.is_first,
        "the branch is a `catch`": holder.kind == "try",
        "the branch assigns": any(
            s.expression and s.expression.kind == "assignment" for s in steps
        ),
        "statements in the branch": len(steps),
        "statements around the branch": sum(each.kind != "block" for each in holder.holders),
    }


def _of_the_rest(rest: Statement, later: Sequence[CallSite]) -> dict[str, float]:
    block = rest.parent or rest
    last, functions = block.last, within(rest.document.functions, rest.start, block.end)
    return {
        "calls that follow": len(later),
        "a function is made afterwards": bool(functions),
        "something is awaited afterwards": any(each.is_awaited for each in later),
        "a value is returned afterwards": bool(last and last.kind == "return" and last.expression),
        "only a return follows": rest.kind == "return",
    }


def _never_returns(use: Use, leaves: Tallies, knowledge: Knowledge) -> bool:
    """An exit or a throw needs no ``return``, and so has none after it."""
    reached = knowledge.reached(use)
    if reached.share("never") >= 0.5 or use.callee.name == use.call.document.traits.keywords.throw:
        return True
    # What other projects call by that name is not this project's own function.
    if (
        reached.signatures
        and not leaves.project.hits
        and not knowledge.is_callback(use.callee.exact)
    ):
        return reached.is_certain or not leaves.corpus.total
    if leaves.project.is_enough and not leaves.project.hits and leaves.corpus.share > 0.5:
        return True
    closing = knowledge.tallies(use, ["leaves", "last", "goes on"], DROPPED, "").corpus
    return leaves.corpus.total > 10 and leaves.corpus.share < 0.3 and _closing(closing) > 0.5


def _may_throw(use: Use, habits: _Habits, knowledge: Knowledge) -> bool:
    """A helper of the project that only ever closes a branch, and seldom with a ``return``."""
    leaves, closing, _ = habits
    is_of_a_library = use.call.receiver is not None and closing.corpus.total > 0
    if is_of_a_library or knowledge.is_callback(use.callee.exact):
        return False
    here = closing.project
    row = knowledge.roughly(CALLEES, use.callee.exact)
    midway = times(row, DROPPED) - here.hits - row.get("goes on", 0)
    is_often_midway = midway > _MIDWAY * times(row, DROPPED)
    return leaves.project.share < _LEAST_SHARE and not is_often_midway


def _only_settles(end: BranchEnd, later: Sequence[CallSite]) -> bool:
    """Settling a promise a second time does nothing."""
    callee, document = end.call.declaration, end.call.document
    maker = call_with_callback(callee.scope) if callee and callee.kind == "parameter" else None
    promise = document.traits.promise_type
    if not (callee and maker and promise and maker.name.endswith(promise)):
        return False
    return all(
        each.kind == "new" or (each.declaration and each.declaration.scope is callee.scope)
        for each in later
        if not _has_own_test(each, end) and each.statement.kind != "if" and each.role != "argument"
    )


def _is_tested_for(callee: Declaration, end: BranchEnd) -> bool:
    """The branch only asks whether there is something to call, as for an optional callback."""
    condition = end.holder.condition
    return end.is_first and not end.call.receiver and _variables(condition) == {callee}


def _has_own_test(later: CallSite, end: BranchEnd) -> bool:
    """It stands in a later ``if`` without ``else``, which may well exclude the branch."""
    return any(each.kind == "if" and len(each.parts) == 1 for each in end.opened_later(later))


def _closing(closing: Tally) -> float:
    """Calls that close a branch are counted as discarded too."""
    return min(1, closing.hits / (closing.misses + 1))


def _has_callee_of(other: CallSite, call: CallSite) -> bool:
    if other.name != call.name or other.declaration is not call.declaration:
        return False
    return other.receiver_text == call.receiver_text


def _is_handed_over(later: CallSite, end: BranchEnd) -> bool:
    """Whether ``later`` goes through a parameter that the branch's call used or was given."""
    root = later.origin.declaration
    if root is None or root.kind != "parameter":
        return False
    return root is end.call.origin.declaration or root in map(variable_of, end.call.arguments)


def _variables(expression: Expression | None) -> set[Declaration]:
    if expression is None:
        return set()
    return set(bindings_within(expression.document.tokens, expression.start, expression.end))


def _tests_first_parameter(end: BranchEnd) -> bool:
    variable = variable_of(end.holder.condition)
    return bool(
        variable and variable.kind == "parameter" and variable.scope.bindings[0] is variable
    )


def _results(end: BranchEnd) -> list[Declaration]:
    """What a callback is not given, where the branch reports the error that it is given instead."""
    function, error = end.call.enclosing_function, variable_of(end.holder.condition)
    if not function or error not in _variables(end.call):
        return []
    later = given_results(function)
    results = later[:1] if error in function.scope.parameters and error not in later else []
    return [each for each in results if not each.is_called]


def _passed_and_used(end: BranchEnd, stop: int, knowledge: Knowledge) -> Reference | None:
    """The next use of a callback that the branch's call was given last."""
    last = end.call.arguments[-1] if end.call.argument_count else None
    variable = variable_of(last)
    if not variable or variable.kind != "parameter":
        return None
    if not knowledge.is_callback(variable.name):
        return None
    after = variable.references_between(end.holder.end, stop)
    return next((each for each in after if each.role in ("called", "argument")), None)


def _missing_and_used(end: BranchEnd, stop: int) -> Reference | None:
    """The first use of a variable that the branch found missing, if it would throw."""
    if not end.rest or not end.is_first:
        return None
    tests = absent(end.holder.condition)
    missing = [variable for variable, test in tests if test.shows_absence(surely=False)]
    for variable in missing or _results(end):
        if variable.scope.kind == "module" or others_may_assign(
            variable, end.call.enclosing_function
        ):
            continue
        after = variable.references_between(end.branch.start, stop)
        first = next((each for each in after if each.is_write or each.start > end.holder.end), None)
        if first and fails_if_missing(first):
            return first
    return None


def _fix(end: BranchEnd) -> tuple[Fix, ...]:
    statement, function = end.call.statement, end.call.enclosing_function
    if function is None:
        return ()
    traits = end.call.document.traits
    leave = traits.keywords.return_
    if traits.returns_any_call and not function.result_type:
        return replacing("return there", (statement.start, statement.start, f"{leave} "))
    if function.gives_nothing and end.branch.kind == "block":
        ending = f"{statement.terminator} {leave}{traits.keywords.terminator}"
        return replacing("return there", (statement.end, statement.end, ending))
    return ()


RULE = Rule(check, "uses", RANKER)
