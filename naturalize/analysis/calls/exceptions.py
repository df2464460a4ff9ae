"""What can throw between an object's acquisition and its release."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from naturalize.analysis.calls.branches import uncaught
from naturalize.analysis.calls.obligations import Obligation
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
    is_scarce = obligation.trigger or (obligation.stated and obligation.stated.is_scarce)
    for index in uncaught(flow, start, end, partial(_is_harmless, obligation)):
        op = flow.ops[index]
        if index in wrappers:
            continue
        if op.is_throw:
            if any(step.index == index for step in obligation.subject.history.steps):
                found.sure.append(op)
        elif is_scarce or index in flow.handlers:
            callee = linked.callees[index]
            methods = linked.type_names.library.methods(callee.owner)
            signature = callee.signature or _any_overload(methods, op.name)
            throws = signature.throws if signature else ()
            if op.flags & f.AWAITED or linked.type_names.unhandled(throws, ()):
                found.sure.append(op)
            # Where the project's own pairs get no `finally`, nobody expects an exception.
            elif not methods and (index in flow.handlers or not obligation.is_habit):
                found.possible.append(op)
    return found


def _is_harmless(obligation: Obligation, call: Op) -> bool:
    """Another object's release, or in an untyped language a question that is not awaited."""
    file = obligation.subject.file
    if len(call.inputs) > 1 or call.flags & f.AWAITED:
        return False
    is_query = not (call.flags & f.DISCARDED or file.facts.conventions.is_compiled)
    return is_query or call.name in file.stated.releases


def _any_overload(methods: Mapping[str, Signature], name: str) -> Signature | None:
    """A method with variable arguments is declared at one arity only."""
    named = (s for method, s in methods.items() if s.throws and method.startswith(f"{name}/"))
    return next(named, None)
