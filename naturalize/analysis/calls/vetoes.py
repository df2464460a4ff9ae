"""Reasons to stay silent about a duty that looks unmet. Each is true when it applies."""

from collections.abc import Callable, Sequence

from naturalize.analysis.calls.object_events import BORROWS, ObjectEvent, object_events, releases
from naturalize.analysis.calls.obligations import Obligation
from naturalize.core import flow as f
from naturalize.core.history import BORROWED, HELD, RECEIVER, UNKNOWN, Step
from naturalize.core.words import split
from naturalize.languages.calls.facts import names_tested
from naturalize.languages.calls.objects import Site
from naturalize.scoring.calls.keys import name_of, verb

_GUARD_OPERATIONS = 6


def borrowing(obligation: Obligation, event: ObjectEvent) -> float:
    """How likely a function that is lent the object leaves the duty with the caller."""
    rates = obligation.subject.file.model.borrowers
    return next((rates[name] for name in event.borrowers if name in rates), 0.0)


def hands_over(obligation: Obligation, event: ObjectEvent) -> bool:
    """The object is given to a function that may keep it or finish it."""
    if event.own:
        return False
    return (
        not (obligation.duty.releases or obligation.trigger)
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


def lives_on_in_result(obligation: Obligation, event: ObjectEvent) -> bool:
    """``in.getChannel()`` or ``statement.executeQuery()`` gives a resource that needs this one."""
    subject, op = obligation.subject, event.step.op
    if not obligation.duty.releases or event.command or not event.own or not op.result:
        return False
    analysis, model, type_ = (
        subject.file.analysis,
        subject.file.model,
        subject.linked.types[op.result],
    )
    if not analysis.names.releases_of(type_):
        return False
    history = next(
        analysis.follow(
            subject.number, Site(event.step.index, op.result, type_, "", False, event.call)
        )
    )
    if any(step.escape for step in history.steps):
        return True
    return any(
        hands_over(obligation, e)
        or (obligation.is_paid_by(e) and event.action not in obligation.duty.companions)
        for e in object_events(history, model)
    )


SETTLING: Sequence[Callable[[Obligation, ObjectEvent], bool]] = (
    hands_over,
    serves_instead,
    is_read,
    lives_on_in_result,
)
"""After an event for which one of these holds, nothing is due."""


def released_with_its_maker(obligation: Obligation) -> bool:
    """Closing a statement closes its results, and closing a socket its streams.

    A project's own maker, such as a database adapter, is not known to keep track of what it made.
    """
    linked, model = obligation.subject.linked, obligation.subject.file.model
    maker = (
        obligation.start.op.inputs[RECEIVER]
        if obligation.duty.releases and not obligation.trigger
        else 0
    )
    return bool(maker) and any(
        index > obligation.start.index
        and (callee := linked.callees.get(index)) is not None
        and linked.flow.ops[index].inputs[RECEIVER] == maker
        and bool(model.methods(callee.owner))
        and releases(callee.method, callee.owner, model)
        for index in linked.mentions[maker]
    )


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


def wraps_what_is_not_its_own(obligation: Obligation) -> bool:
    """The wrapped object is judged by itself, unless what was written may be stuck in a buffer."""
    made_from, done = obligation.subject.history.made_from, obligation.subject.events
    if obligation.trigger or not made_from.startswith((HELD, BORROWED)):
        return False
    written = [event for event in done if event.own and not obligation.is_paid_by(event)]
    is_buffering = (
        bool(written)
        and all(event.command for event in written)
        and not written[-1].action.endswith("/0")
    )
    return made_from.startswith(BORROWED) or not is_buffering


def wraps_an_unknown_variable(obligation: Obligation) -> bool:
    """``System.in`` has no known type, but the constructor that takes it usually takes a stream."""
    linked, index = obligation.subject.linked, obligation.start.index
    if obligation.trigger or obligation.subject.history.made_from != UNKNOWN:
        return False
    flow = linked.flow
    while (slot := flow.ops[index].inputs[1]) and flow.slots[slot].kind == "temporary":
        index = linked.mentions[slot][0]
        if flow.ops[index].name != f.NEW or len(flow.ops[index].inputs) < 2:
            return False
    signature = linked.callees[index].signature
    return bool(signature and linked.names.releases_of(signature.parameters[0]))


ALWAYS: Sequence[Callable[[Obligation], bool]] = (
    released_with_its_maker,
    wraps_what_is_not_its_own,
    wraps_an_unknown_variable,
    was_released_before,
)
WHEN_ABSENT: Sequence[Callable[[Obligation], bool]] = (
    acquires_for_its_caller,
    released_by_another_function,
    is_unused,
    goes_to_an_inherited_overload,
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


ON_A_PATH: Sequence[Callable[[Obligation, Step, Step], bool]] = (is_deliberate, is_correlated)
