"""Calls that come before the call that prepares for them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from naturalize.analysis.calls import STATED
from naturalize.analysis.calls.evidence import (
    counts,
    expectation_features,
    listed,
    support_features,
)
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.sharing import uses_in_callbacks
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import name_of, verb
from naturalize.scoring.calls.protocols import Precondition
from naturalize.semantic import flow as f
from naturalize.semantic.flow import bare
from naturalize.semantic.history import SHARING, CallHistory, Step, reachable


class EarlyCall(NamedTuple):
    """``event`` needs one of ``needed`` first; ``belated`` is such a call, if one follows."""

    subject: Subject
    event: ObjectEvent
    needed: Sequence[str]
    belated: ObjectEvent | None
    evidence: str
    features: Mapping[str, float]
    may_block: bool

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
    stated = (_unprepared(subject, p) for _, p in subject.stated if p.kind == "needs")
    return min(filter(None, (*stated, *found)), key=lambda e: e.event.step.index, default=None)


def _unprepared(subject: Subject, protocol: StatedProtocol) -> EarlyCall | None:
    """No path to the call has made an earlier one, or let another function make it."""
    needing, earlier = subject.calls(protocol.needing), subject.calls(protocol.calls)
    needing = [e for e in needing if any(p.fits(subject.facts(e)) for p in protocol.needing)]
    given = [e for e in subject.lent if _is_taken_by(subject, e, protocol)]
    needing = sorted([*needing, *given], key=lambda event: event.step.index)
    lent = [event.step for event in subject.lent if event not in given]
    prepared = reachable([*(event.step for event in earlier), *lent], thrown=True)
    event = next((e for e in needing if e.step not in prepared and not e.call.through), None)
    if event is None or _may_be_prepared_elsewhere(subject, event, protocol):
        return None
    belated = _first_after(event, earlier)
    # Where another path makes the call, this one was meant to do without.
    if earlier and belated is None:
        return None
    needed = [bare(call.shown) for call in protocol.named_calls]
    evidence = f"by {protocol.source}, {listed(needed)} comes before `{event.call.name}`"
    features = {STATED: 1.0, **_features(belated)}
    return EarlyCall(subject, event, needed, belated, evidence, features, event.own)


def _first_after(event: ObjectEvent, others: Iterable[ObjectEvent]) -> ObjectEvent | None:
    following = reachable(event.step.successors)
    return next((other for other in others if other.step in following), None)


def _features(belated: ObjectEvent | None) -> dict[str, float]:
    return {"a call too early": 1, "the earlier call follows": belated is not None}


def _before(history: CallHistory, event: ObjectEvent) -> Sequence[f.Op]:
    """What the function does from making the object up to the event."""
    return history.flow.ops[history.first.index + 1 : event.step.index]


def _is_taken_by(subject: Subject, event: ObjectEvent, protocol: StatedProtocol) -> bool:
    """A call that is written with its owner is another object's, and takes this one."""
    facts = subject.facts(event)
    return any(
        call.owner and call.names(facts) and call.has_one_of(facts.owners())
        for call in protocol.needing
    )


def _may_be_prepared_elsewhere(
    subject: Subject, event: ObjectEvent, protocol: StatedProtocol
) -> bool:
    history = subject.history
    escapes = history.escapes_before(event.step)
    if not escapes <= SHARING or _may_be_replaced(history, event):
        return True
    between = _before(history, event) if escapes else ()
    is_kept_nearby = escapes == {"captured"} or not history.name
    if is_kept_nearby and any(
        any_named(protocol.calls, use.member_name) or not use.member_name
        for use in uses_in_callbacks(subject)
    ):
        return True
    return any(op.flags & f.OWN or (op.kind == f.ESCAPE and op.name == "stored") for op in between)


def _too_early(subject: Subject, key: str, precondition: Precondition) -> EarlyCall | None:
    """Nothing but neutral calls can have come before this one."""
    history = subject.history
    event = next(event for event in subject.events if event.action == precondition.call)
    earlier = set(map(name_of, precondition.earlier))
    belated = _first_after(event, (e for e in subject.events if e.own and e.call.name in earlier))
    if any(
        other.action not in precondition.neutral or verb(other.call.name) in map(verb, earlier)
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
    escapes = history.escapes_before(event.step)
    between = _before(history, event)
    if escapes and (
        escapes != {"stored"} or not belated or any(op.flags & f.OWN for op in between)
    ):
        return None
    # A builder that is left empty builds something empty, which may be just what is wanted.
    if belated is None and subject.is_fluent(precondition.earlier[0]):
        return None
    if belated is None and _may_be_replaced(history, event):
        return None
    support, call = precondition.support, event.call.name
    uses = counts(support, key, subject.file.keywords)
    evidence = f"{uses} that call `{call}` call {listed(precondition.earlier)} first"
    features = {
        **support_features(support),
        **_features(belated),
        **expectation_features(
            precondition.earlier[0], event.step.op, subject.comes_from_an_object
        ),
    }
    may_block = subject.is_surely_held_to(support)
    return EarlyCall(subject, event, precondition.earlier, belated, evidence, features, may_block)


def _may_be_replaced(history: CallHistory, event: ObjectEvent) -> bool:
    """``list = new ArrayList<>(); if (all) list = everyone();``: the new one is only a default."""
    ops, use = history.flow.ops, event.step
    slot = use.op.inputs[event.call.role]
    # A later round of a loop sees what is assigned further down.
    ends = (
        end for head, end in history.flow.loops if history.first.index < head <= use.index <= end
    )
    between = ops[history.first.index : max(ends, default=use.index)]
    return sum(op.kind == f.COPY and op.result == slot for op in between) > 1
