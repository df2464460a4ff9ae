"""Functions that undo each other, such as ``lock(id)`` and ``unlock(id)``, and no object to follow.

Nothing is known of them but their names, so the function must make both calls, and skip the second
on one path.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from naturalize.analysis.around import holds, is_on_no_object
from naturalize.analysis.calls import (
    A_RELEASE,
    SECOND_OF_A_PAIR,
    SKIPPED_BY_A_JUMP,
    SKIPPED_BY_AN_EXCEPTION,
    SKIPPED_ON_A_PATH,
    STATED,
    USUAL_RELEASE,
)
from naturalize.analysis.calls.branches import (
    all_steps,
    exits_or_meets,
    only_decides,
    repeats_a_test,
    turning_points,
    uncaught,
)
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.evidence import where_skipped
from naturalize.analysis.calls.screening import GIVEN_AWAY
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.scoring.calls.keys import has_verb_of
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import CallSite, variable_of
from naturalize.semantic.flow import FlowGraph, Op
from naturalize.semantic.history import reachable
from naturalize.text.verbs import OPPOSITES
from naturalize.text.words import split

_UNDOES = {
    "unlock": OPPOSITES["unlock"][1],
    "release": (*OPPOSITES["release"][1], "get", "obtain"),
    "close": (*OPPOSITES["close"][1], "get", "create"),
}
_VERBS = tuple(_UNDOES)
_LOCKING = OPPOSITES["lock"][0]


class _Skipped(NamedTuple):
    """At ``branch`` a path turns away from ``second``, and it leaves the function at ``exit``.

    Without a branch, ``exit`` is an awaited call whose failure nothing cleans up after.
    """

    first: CallSite
    second: CallSite
    branch: Op | None
    exit: Op


def candidates(file: CallFile) -> Iterator[Candidate]:
    for first, later in _pairs(file):
        if (skipped := _skipped(file, first, later)) and not _leaves_last(skipped):
            features = {
                # The names state it, and the corpus has too few such pairs to learn more from.
                STATED: 1,
                SECOND_OF_A_PAIR: 1,
                A_RELEASE: 1,
                USUAL_RELEASE: 1,
                SKIPPED_ON_A_PATH: skipped.branch is not None,
                SKIPPED_BY_AN_EXCEPTION: skipped.branch is None,
                SKIPPED_BY_A_JUMP: skipped.exit.kind == f.JUMP,
            }
            yield Candidate(first.name_span[0], first.name, features, partial(_finding, skipped))


def _leaves_last(skipped: _Skipped) -> bool:
    """Then it is the usual way out that skips the second call, so that is meant."""
    function = skipped.first.enclosing_function
    result = function.result if function else None
    return result is not None and holds(skipped.exit, result.start)


def _pairs(file: CallFile) -> Iterator[tuple[CallSite, list[CallSite]]]:
    """Each first call, with those later in its function that undo it."""
    for name, seconds in file.calls.by_name.items():
        is_undoing = name.startswith(_VERBS) and split(name)[0] in _UNDOES
        for first in _firsts(file, name) if is_undoing else ():
            end = first.enclosing_function.end if first.enclosing_function else 0
            if later := [c for c in seconds if first.end <= c.start < end and _undoes(c, first)]:
                yield first, later


def _firsts(file: CallFile, second: str) -> Iterator[CallSite]:
    verb = split(second)[0]
    for opposite in _UNDOES[verb]:
        # A bare `get` or `create` says nothing of what it acquires.
        if second != verb or opposite not in ("get", "create"):
            calls = file.calls.by_name.get(opposite + second[len(verb) :], ())
            yield from filter(is_on_no_object, calls)


def _undoes(second: CallSite, first: CallSite) -> bool:
    receivers = {first.receiver_text, second.receiver_text}
    if len(receivers) > 1 or not second.arguments:
        return len(receivers) == 1
    held = [*first.arguments[:1], *filter(None, [first.target])]
    return any(each.text == second.arguments[0].text for each in held)


def _skipped(file: CallFile, first: CallSite, later: Sequence[CallSite]) -> _Skipped | None:
    functions, function = file.facts.functions, first.enclosing_function
    number = functions.holding(first.start)
    if function is None or number is None or has_verb_of(function.name, first.name):
        return None
    # A callback may make the call at any time.
    if any(functions.holding(call.start) != number for call in later):
        return None
    # What is opened again after it was closed is meant to stay open.
    if any(
        later[-1].start < again.start < function.end for again in file.calls.by_name[first.name]
    ):
        return None
    variable = variable_of(first.target)
    if variable and any(use.role in GIVEN_AWAY for use in variable.references):
        return None
    if file.facts.is_call_waived(first, later[0].name, True):
        return None
    flow = functions[number]
    starts, ends = _operations(flow, [first]), _operations(flow, later)
    steps = all_steps(flow)
    met = {steps[end] for end in ends}
    trail = reachable((steps[start] for start in starts), met.__contains__)
    for turning, leak in turning_points(steps, trail, met):
        index, branch, exit_ = turning.index, turning.op, leak.op
        tested = branch.names_tested
        asks_if_it_worked = first.name in tested or (first.target and first.target.name in tested)
        undoing = min((end for end in ends if end > index), default=index)
        if not (
            asks_if_it_worked
            or repeats_a_test(flow.ops, branch, min(starts))
            or only_decides(flow.ops, index, undoing, exit_)
            or exits_or_meets(flow, file.exits(number), ends, index, leak)
        ):
            return _Skipped(first, later[0], branch, exit_)
    hazard = _unguarded_wait(flow, starts, ends) if first.name.startswith(_LOCKING) else None
    return _Skipped(first, later[-1], None, hazard) if hazard else None


def _unguarded_wait(flow: FlowGraph, starts: set[int], ends: set[int]) -> Op | None:
    if not (starts and ends) or any(flow.ops[end].flags & f.IN_FINALLY for end in ends):
        return None
    waits = uncaught(flow, min(starts), max(ends), lambda call: not call.flags & f.AWAITED)
    return next((flow.ops[n] for n in waits if n not in ends and not flow.ops[n].is_throw), None)


def _operations(flow: FlowGraph, calls: Sequence[CallSite]) -> set[int]:
    starts = {call.name_span[0] for call in calls}
    return {n for n, op in enumerate(flow.ops) if op.kind == f.CALL and op.start in starts}


def _finding(skipped: _Skipped, confidence: float) -> Finding:
    first, second, branch, exit_ = skipped
    line = first.document.line
    path = where_skipped(branch, exit_, line)
    return Finding(
        ID,
        *first.name_span,
        first.name,
        f"`{first.name}()` is not followed by `{second.name}()` {path}",
        (second.name,),
        (f"another path calls `{second.name}` at line {line(second.start)}",),
        confidence,
        may_block=False,
    )
