"""Reasons to stay silent about a duty that looks unmet. Each is true when it applies."""

from collections.abc import Callable, Sequence

from naturalize.analysis.calls import ownership
from naturalize.analysis.calls.object_events import BORROWS, ObjectEvent
from naturalize.analysis.calls.obligations import Obligation
from naturalize.languages.calls.facts import names_tested
from naturalize.scoring.calls.keys import name_of, verb
from naturalize.semantic import flow as f
from naturalize.semantic.history import RECEIVER, Step
from naturalize.text.words import split

_GUARD_OPERATIONS = 6


def borrowing(obligation: Obligation, event: ObjectEvent) -> float:
    """How likely a function that is lent the object leaves the duty with the caller."""
    rates = obligation.subject.file.model.borrowers
    return next((rates[name] for name in event.borrowers if name in rates), 0.0)


def hands_over(obligation: Obligation, event: ObjectEvent) -> bool:
    """The object is given to a function that may keep it or finish it."""
    if event.own:
        return False
    conventions = obligation.subject.file.source.conventions
    return (
        not (obligation.duty.releases or obligation.trigger)
        or conventions.closes_argument(event.call.owner, event.call.name)
        or borrowing(obligation, event) < BORROWS
    )


def serves_instead(obligation: Obligation, event: ObjectEvent) -> bool:
    """An alternative correct pattern, or a call that is too rare to be sure it is not one."""
    duty = obligation.duty
    if (
        not event.own
        or event.action in duty.companions
        or (obligation.trigger and event.action == obligation.trigger.action)
    ):
        return False
    if name_of(duty.call).lower() in event.call.name.lower():
        return True
    if duty.releases or obligation.trigger:
        # Reading or writing releases nothing, however careless those who do it are.
        signature = obligation.subject.file.model.methods(obligation.subject.history.type).get(
            event.action
        )
        if (
            signature
            and signature.returns
            and not obligation.subject.file.analysis.names.releases_of(signature.returns)
        ):
            return (
                event.action in duty.alternatives and event.command and event.action.endswith("/0")
            )
        return event.action in duty.alternatives
    if event.action in duty.alternatives:
        return True
    # `setRareOption` is as harmless as the setters that people are known to use.
    alike = verb(event.call.name) in {verb(name_of(companion)) for companion in duty.companions}
    return not alike or event.action.endswith("/0")


def is_read(obligation: Obligation, event: ObjectEvent) -> bool:
    """An object whose results are used has served some purpose, if not the usual one."""
    return not (obligation.duty.releases or obligation.trigger) and not event.command


SETTLING: Sequence[Callable[[Obligation, ObjectEvent], bool]] = (
    hands_over,
    serves_instead,
    is_read,
)
"""After an event for which one of these holds, nothing is due."""


def acquires_for_its_caller(obligation: Obligation) -> bool:
    """A function such as ``lockAll()``, or one that does nothing once it has acquired."""
    if obligation.trigger is None:
        return False
    flow = obligation.subject.history.flow
    if not set(split(obligation.trigger.call.name)[:1]).isdisjoint(split(flow.name)):
        return True
    return not any(op.kind in (f.CALL, f.COPY) for op in flow.ops[obligation.start.index + 1 :])


def released_by_another_function(obligation: Obligation) -> bool:
    """Another function of the file makes the call on this variable without acquiring it."""
    subject = obligation.subject
    if obligation.trigger is None or subject.history.origin:
        return False
    name, calls = subject.history.name, set(map(name_of, obligation.duty.calls))
    for number in subject.file.spelling(calls) - {subject.number}:
        flow = subject.file.source.functions[number]
        called = {
            op.name
            for op in flow.ops
            if op.kind == f.CALL and flow.slots[op.inputs[RECEIVER]].name == name
        }
        starts = any(
            split(obligation.trigger.call.name)[0] in split(call) for call in called - calls
        )
        if called & calls and not starts:
            return True
    return False


def was_released_before(obligation: Obligation) -> bool:
    """``unlock(); work(); lock();`` takes back what the caller held."""
    earlier = [
        event for event in obligation.subject.events if event.step.index < obligation.start.index
    ]
    first = next(
        (
            e
            for e in earlier
            if obligation.is_paid_by(e)
            or (obligation.trigger and e.action == obligation.trigger.action)
        ),
        None,
    )
    return obligation.trigger is not None and first is not None and obligation.is_paid_by(first)


def is_unused(obligation: Obligation) -> bool:
    """Where the usual call is a query, an object that was never set up has lost nothing."""
    return obligation.is_query(obligation.call) and not obligation.subject.events


def goes_to_an_inherited_overload(obligation: Obligation) -> bool:
    """``load(File)`` calls ``load(reader)``: with no other in the file, it is out of sight."""
    history, helpers = obligation.subject.history, obligation.subject.file.analysis.unit.helpers
    name = history.flow.name
    return len(helpers.get(name, ())) == 1 and any(
        step.op.kind == f.CALL and step.op.flags & f.OWN and step.op.name == name
        for step in history.steps
    )


def is_not_its_own(obligation: Obligation) -> bool:
    if obligation.trigger:
        return False
    if ownership.wraps_what_is_not_its_own(obligation) or ownership.wraps_an_unknown_variable(
        obligation
    ):
        return True
    return obligation.duty.releases and any(sign(obligation) for sign in ownership.NOT_ITS_OWN)


def is_waived(obligation: Obligation) -> bool:
    """The author has told another linter that this is meant."""
    subject, call = obligation.subject, name_of(obligation.call)
    copies = (step for step in subject.history.steps if step.op.kind == f.COPY)
    return any(
        subject.file.source.is_waived(step.op.start, call, obligation.duty.releases)
        for step in (obligation.start, *copies)
    )


def lasts_until_the_process_ends(obligation: Obligation) -> bool:
    """The system takes back a resource, but does not write out its buffer."""
    if obligation.start.op.flags & f.IN_LOOP:
        return False
    if not obligation.duty.releases or ownership.is_buffering(obligation):
        return False
    return _only_exits(obligation, obligation.start, len(obligation.subject.history.flow.ops) - 1)


def _only_exits(obligation: Obligation, start: Step, target: int) -> bool:
    """Whether each unpaid path from ``start`` to operation ``target`` ends the process first."""
    subject = obligation.subject
    flow, conventions = subject.history.flow, subject.file.source.conventions
    exits = {
        index
        for index, callee in subject.linked.callees.items()
        if conventions.ends_process(flow.ops[index], callee.owner)
    }
    if not exits:
        return False
    payments = {event.step.index for event in subject.events if obligation.is_paid_by(event)}
    reached, pending = set[int](), [start.index]
    while pending:
        index = pending.pop()
        if index not in reached and index not in payments:
            reached.add(index)
            pending += () if index in exits else flow.successors[index]
    returns = any(flow.ops[i].kind == f.JUMP and flow.ops[i].name == "return" for i in reached)
    is_the_end = target == len(flow.ops) - 1
    return bool(reached & exits) and target not in reached and not (is_the_end and returns)


ALWAYS: Sequence[Callable[[Obligation], bool]] = (
    is_not_its_own,
    was_released_before,
    is_waived,
)
WHEN_ABSENT: Sequence[Callable[[Obligation], bool]] = (
    acquires_for_its_caller,
    released_by_another_function,
    is_unused,
    goes_to_an_inherited_overload,
    lasts_until_the_process_ends,
)


def is_deliberate(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``if (owned) in.close();``: the branch is there to decide on the call."""
    if leak.op.kind == f.JUMP:
        return False
    ops = obligation.subject.history.flow.ops
    later = (
        e.step.index
        for e in obligation.subject.events
        if e.step.index > branch.index and obligation.is_paid_by(e)
    )
    between = ops[branch.index : next(later, len(ops))]
    works = any(op.flags & f.DISCARDED for op in between) or len(between) > _GUARD_OPERATIONS
    return not works or bool(branch.op.flags & f.ON_FLAG)


def is_correlated(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """The same condition decided whether the object was acquired, so the path may not exist."""
    ops = obligation.subject.history.flow.ops
    names = names_tested(branch.op)
    earlier = (op for op in ops[: obligation.start.index] if op.kind == f.BRANCH)
    return bool(names) and any(names == names_tested(op) for op in earlier)


def ends_the_process(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``System.exit(1); return;``"""
    end = len(obligation.subject.history.flow.ops) - 1
    return _only_exits(obligation, branch, leak.index if leak.op.kind == f.JUMP else end)


def is_taken_when_absent(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``boolean found = rows != null; if (!found) return;``"""
    subject = obligation.subject
    return subject.file.source.is_null_flag(branch.op, subject.history.name)


ON_A_PATH: Sequence[Callable[[Obligation, Step, Step], bool]] = (
    is_deliberate,
    is_correlated,
    ends_the_process,
    is_taken_when_absent,
)
