"""The calls of an object that stand on the wrong side of another."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from naturalize.analysis.calls import A_RELEASE, STATED
from naturalize.analysis.calls.evidence import counts, support_features
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.survey import Survey
from naturalize.analysis.findings import Candidate, Finding
from naturalize.scoring.calls.protocols import Order
from naturalize.semantic import flow as f
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import Step, reachable
from naturalize.text.edits import Fix

_ID = "call-order"


class _Misplaced(NamedTuple):
    """``event`` is on the wrong ``side`` of ``other``."""

    subject: Subject
    event: ObjectEvent
    side: str
    other: ObjectEvent
    evidence: str
    features: Mapping[str, float]
    may_block: bool
    repair: Callable[[], tuple[Fix, ...]] = tuple


def candidates(found: Survey) -> Iterator[Candidate]:
    faults = list(filter(None, map(_first_late_call, found.subjects)))
    for early in found.early_calls:
        if belated := early.belated:
            repair = partial(_moved_earlier, early.subject, belated, early.event)
            faults.append(
                _Misplaced(
                    early.subject,
                    early.event,
                    "before",
                    belated,
                    early.evidence,
                    early.features,
                    early.may_block,
                    repair,
                )
            )
    for edit in found.edits:
        if edit.event and edit.moved:
            faults.append(
                _Misplaced(
                    edit.subject,
                    edit.event,
                    "before",
                    edit.moved,
                    edit.evidence,
                    edit.features,
                    False,
                )
            )
    for fault in faults:
        yield fault.subject.candidate(
            fault.event.step.op.start, fault.features, partial(_finding, fault)
        )


def _finding(fault: _Misplaced, confidence: float) -> Finding:
    subject, op, name = fault.subject, fault.event.step.op, fault.other.call.name
    when = f"{fault.side} `{name}()` at line {subject.line(fault.other.step)}"
    message = f"`{fault.event.call.name}()` is called on `{subject.name}` {when}"
    return subject.finding(
        _ID, op, message, (name,), (fault.evidence,), confidence, fault.repair(), fault.may_block
    )


def _moved_earlier(subject: Subject, moved: ObjectEvent, needing: ObjectEvent) -> tuple[Fix, ...]:
    from naturalize.analysis.calls.repairs import move_earlier

    return move_earlier(subject, moved, needing)


def _moved_to_the_end(subject: Subject, moved: ObjectEvent) -> tuple[Fix, ...]:
    from naturalize.analysis.calls.repairs import move_to_the_end

    return move_to_the_end(subject, moved)


def _first_late_call(subject: Subject) -> _Misplaced | None:
    """Later ones follow from the first."""
    actions = {event.action for event in subject.events}
    orders = subject.file.model.protocol(subject.history.type).orders
    found = [_forbidden(subject, p) for p in {p: 0 for _, p in subject.stated} if p.kind == "never"]
    found += [_too_late(subject, order) for order in orders if {order.call, order.last} <= actions]
    return min(filter(None, found), key=lambda late: late.event.step.op.start, default=None)


def _forbidden(subject: Subject, protocol: StatedProtocol) -> _Misplaced | None:
    lasts = [event for event, started in subject.stated if event and started is protocol]
    # Of a chain on it, the last call says most.
    late = [
        event
        for event in subject.calls(protocol.calls)
        if not event.call.through and (event.step.op.flags & f.DISCARDED or not event.command)
    ]
    reviving = {event.step for event in subject.calls(protocol.unless)}
    for event, last in _after_the_end(subject, lasts, late, reviving):
        evidence = f"by {protocol.source}, `{event.call.name}` cannot follow `{last.call.name}`"
        file = subject.file
        is_release = last.action in file.model.releases or file.names_a_release(last.call.name)
        repair = (
            partial(_moved_to_the_end, subject, last)
            if is_release and not subject.is_parameter
            else tuple
        )
        features = {STATED: 1, "a call after the last": 1}
        return _Misplaced(subject, event, "after", last, evidence, features, True, repair)
    return None


def _too_late(subject: Subject, order: Order) -> _Misplaced | None:
    history, model = subject.history, subject.file.model
    lasts = [e for e in subject.events if e.action == order.last and e.call.through != "helper"]
    if any(subject.file.stated.says(subject.facts(last), "stays-live") for last in lasts):
        return None
    late = [e for e in subject.events if e.action == order.call and _is_harmful(subject, e, lasts)]
    dead = {
        order.last,
        *(o.call for o in model.protocol(history.type).orders if o.last == order.last),
    }
    # Any other command may make it usable again, as `reset()` or `open()` does.
    reviving = {
        event.step for event in subject.events if event.command and event.action not in dead
    }
    for event, last in _after_the_end(subject, lasts, late, reviving):
        uses = counts(order.support, history.type, subject.file.keywords)
        evidence = f"{uses} that call both have `{event.call.name}` first"
        is_dead = model.ends_in_a_release(order)
        features = {
            **support_features(order.support),
            "a call after the last": 1,
            A_RELEASE: is_dead,
        }
        may_block = is_dead and subject.is_surely_held_to(order.support)
        repair = partial(_moved_to_the_end, subject, last)
        return _Misplaced(subject, event, "after", last, evidence, features, may_block, repair)
    return None


def _after_the_end(
    subject: Subject,
    lasts: Sequence[ObjectEvent],
    late: Sequence[ObjectEvent],
    reviving: Collection[Step],
) -> Iterator[tuple[ObjectEvent, ObjectEvent]]:
    """Each of ``late`` that no path reaches with the object unfinished, and what finished it."""
    if not late:
        return
    first, ends = subject.history.first, {last.step for last in lasts}
    unfinished = reachable([first], ends.__contains__, thrown=True)
    entered = {first, *(after for step in unfinished for after in (*step.successors, step.thrown))}
    for last in lasts:
        stops = {*reviving, *_replacing(subject, last.step)}
        after = reachable(last.step.successors, stops.__contains__)
        yield from (
            (e, last)
            for e in late
            if e.step in after and e.step not in entered and e.step is not last.step
        )


def _replacing(subject: Subject, last: Step) -> list[Step]:
    """Any function of the file may put a new object in a field."""
    history = subject.history
    if subject.is_parameter or (history.origin and not history.is_shared):
        return []
    ops = history.flow.ops
    own = next((n for n in range(last.index, len(ops)) if ops[n].flags & f.OWN), len(ops))
    return [step for step in history.steps if step.index >= own]


def _is_harmful(subject: Subject, event: ObjectEvent, lasts: Sequence[ObjectEvent]) -> bool:
    """A plain getter does no harm, and neither does a second round that is finished again."""
    signature = subject.methods.get(event.action)
    only_reads = (
        not event.command and takes_nothing(event.action) and not (signature and signature.throws)
    )
    is_release = any(last.action in subject.file.model.releases for last in lasts)
    following = () if is_release else reachable(event.step.successors)
    return not (only_reads or any(last.step in following for last in lasts) or event.call.through)
