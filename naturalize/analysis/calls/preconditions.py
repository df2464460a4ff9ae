"""Calls that come before the call that prepares for them."""

from collections.abc import Sequence
from typing import NamedTuple

from naturalize.analysis.calls.evidence import counts, listed
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.protocols import Precondition
from naturalize.semantic import flow as f
from naturalize.semantic.history import CallHistory, Step, reachable


class EarlyCall(NamedTuple):
    """``event`` needs one of ``needed`` first; ``belated`` is such a call, if one follows."""

    subject: Subject
    event: ObjectEvent
    needed: Sequence[str]
    belated: ObjectEvent | None
    evidence: str
    confidence: float

    @property
    def step(self) -> Step:
        """Where it is reported: at the misplaced call, or else where the object is made."""
        return self.event.step if self.belated else self.subject.history.first


def first_early_call(subject: Subject) -> EarlyCall | None:
    """Later ones follow from the first."""
    actions = {event.action for event in subject.events}
    found = (
        _too_early(subject, key, precondition)
        for key in subject.keys
        for precondition in subject.file.model.protocol(key).preconditions
        if precondition.call in actions
    )
    return min(filter(None, found), key=lambda e: (e.step.op.start, -e.confidence), default=None)


def _too_early(subject: Subject, key: str, precondition: Precondition) -> EarlyCall | None:
    """Nothing but neutral calls can have come before this one."""
    history = subject.history
    event = next(event for event in subject.events if event.action == precondition.call)
    earlier = set(map(name_of, precondition.earlier))
    following = reachable(event.step.successors)
    belated = next(
        (e for e in subject.events if e.own and e.call.name in earlier and e.step in following),
        None,
    )
    if any(
        other.action not in precondition.neutral
        for other in subject.events[: subject.events.index(event)]
    ):
        return None
    # In a loop, a call further down may have run on an earlier round.
    if (
        event.call.through
        or history.wrappers
        or (belated and event.step in reachable(belated.step.successors))
    ):
        return None
    escapes = {step.escape for step in history.steps if step.index < event.step.index} - {""}
    between = history.flow.ops[history.first.index + 1 : event.step.index]
    if escapes and (
        escapes != {"stored"} or not belated or any(op.flags & f.OWN for op in between)
    ):
        return None
    # A builder that is left empty builds something empty, which may be just what is wanted.
    signature = subject.file.model.methods(history.type).get(precondition.earlier[0])
    if belated is None and signature and signature.fluent:
        return None
    if belated is None and _may_be_replaced(history, event.step):
        return None
    support, call = precondition.support, event.call.name
    evidence = (
        f"{counts(support, key)} that call `{call}` call {listed(precondition.earlier)} first"
    )
    return EarlyCall(
        subject, event, precondition.earlier, belated, evidence, subject.confidence(support)
    )


def _may_be_replaced(history: CallHistory, use: Step) -> bool:
    """``list = new ArrayList<>(); if (all) list = everyone();``: the new one is only a default."""
    ops = history.flow.ops
    # A later round of a loop sees what is assigned further down.
    ends = (
        end for head, end in history.flow.loops if history.first.index < head <= use.index <= end
    )
    between = ops[history.first.index : max(ends, default=use.index)]
    return sum(op.kind == f.COPY and op.result == use.op.inputs[0] for op in between) > 1
