"""What can throw between an object's acquisition and its release."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from naturalize.analysis.calls import vetoes
from naturalize.analysis.calls.branches import uncaught
from naturalize.analysis.calls.obligations import Obligation
from naturalize.scoring.calls.keys import is_predicate, name_of
from naturalize.semantic import flow as f
from naturalize.semantic.flow import Op
from naturalize.semantic.history import Signature


class Hazards(NamedTuple):
    """``sure`` are throws, awaited calls and calls that declare a checked exception.

    ``possible`` are calls of functions that nothing is known about.
    """

    sure: list[Op]
    possible: list[Op]


def hazards(obligation: Obligation, end: int) -> Hazards:
    """Those before operation ``end``.

    An exception that leaves the function often ends the task, and what it held. That counts only
    for a pair, such as a lock, and for what is stated to be scarce, such as a pooled connection.
    """
    linked, start = obligation.subject.linked, obligation.start.index
    flow, found = linked.flow, Hazards([], [])
    wrappers = obligation.subject.history.wrappers
    is_scarce = obligation.is_scarce or obligation.on_error
    for index in uncaught(flow, start, end, partial(_is_harmless, obligation)):
        op = flow.ops[index]
        if index in wrappers or _ends_the_program(obligation, index):
            continue
        if op.is_throw:
            if any(step.index == index for step in obligation.subject.history.steps):
                found.sure.append(op)
        elif is_scarce or index in flow.handlers:
            callee = linked.callees[index]
            methods = linked.type_names.library.methods(callee.owner)
            signature = callee.signature or _any_overload(methods, op.name)
            throws = signature.throws if signature else ()
            is_known = linked.type_names.is_surely_known(callee.owner)
            if op.flags & f.AWAITED or linked.type_names.unhandled(throws, ()):
                found.sure.append(op)
            elif _may_fail(obligation, op, is_known, index in flow.handlers):
                found.possible.append(op)
    return found


def _may_fail(obligation: Obligation, call: Op, is_known: bool, is_caught: bool) -> bool:
    """For a call that declares no exception."""
    if is_known:
        # What a transaction is there for may fail all the same.
        is_begun = bool(obligation.stated and obligation.trigger)
        return is_begun and call.argument_count > 0 and _is_on_it(obligation, call)
    # Where the project's own pairs get no `finally`, nobody expects an exception.
    return is_caught or not obligation.is_habit


def _ends_the_program(obligation: Obligation, index: int) -> bool:
    """Whether a failure there is as good as the end, after which the system releases all."""
    handler = obligation.subject.history.flow.handlers.get(index)
    if handler and vetoes.only_exits(obligation, handler):
        return True
    return obligation.subject.is_at_the_top and not (
        obligation.is_in_a_loop or obligation.is_scarce
    )


def _is_harmless(obligation: Obligation, call: Op) -> bool:
    """A release, or a call that takes nothing and does no work."""
    file = obligation.subject.file
    # What goes on in the background fails there too.
    is_started = call.flags & f.DISCARDED and file.facts.conventions.may_run_on(call)
    if is_started and _is_on_it(obligation, call):
        return True
    if call.argument_count > 0 or call.flags & f.AWAITED:
        return False
    if file.facts.conventions.work_is_awaited:
        does_no_work = not call.flags & f.DISCARDED
    else:
        is_known = call.method in obligation.subject.methods
        does_no_work = _is_on_it(obligation, call) and (is_predicate(call.name) or not is_known)
    return does_no_work or call.name in file.stated.releases


def _is_on_it(obligation: Obligation, call: Op) -> bool:
    return any(e.step.op is call and e.is_made_here for e in obligation.subject.events)


def _any_overload(methods: Mapping[str, Signature], name: str) -> Signature | None:
    """A method with variable arguments is declared at one arity only."""
    named = (s for method, s in methods.items() if s.throws and name_of(method) == name)
    return next(named, None)
