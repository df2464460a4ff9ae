"""Reasons to stay silent about a duty that looks unmet. Each is true when it applies."""

import re
from collections.abc import Callable, Sequence

from naturalize.core import flow as f
from naturalize.core.history import BORROWED, HELD, RECEIVER, UNKNOWN, Step
from naturalize.core.words import split
from naturalize.languages.calls.objects import Site
from naturalize.rules.calls.acts import BORROWS, Act, acts, releases
from naturalize.rules.calls.debts import Debt
from naturalize.scoring.calls.keys import name_of, verb

_GUARD_OPERATIONS = 6
_NAME = re.compile(r"[A-Za-z_$][\w$]*")


def borrowing(debt: Debt, act: Act) -> float:
    """How likely a function that is lent the object leaves the duty with the caller."""
    rates = debt.subject.file.model.borrowers
    return next((rates[name] for name in act.borrowers if name in rates), 0.0)


def hands_over(debt: Debt, act: Act) -> bool:
    """The object is given to a function that may keep it or finish it."""
    if act.own:
        return False
    return not (debt.duty.releases or debt.trigger) or borrowing(debt, act) < BORROWS


def serves_instead(debt: Debt, act: Act) -> bool:
    """An alternative correct pattern, or a call that is too rare to be sure it is not one."""
    duty = debt.duty
    if (
        not act.own
        or act.action in duty.companions
        or (debt.trigger and act.action == debt.trigger.action)
    ):
        return False
    if name_of(duty.call).lower() in act.event.name.lower():
        return True
    if duty.releases or debt.trigger:
        # Reading or writing releases nothing, however careless those who do it are.
        signature = debt.subject.file.model.methods(debt.subject.history.type).get(act.action)
        if (
            signature
            and signature.returns
            and not debt.subject.file.analysis.names.releases_of(signature.returns)
        ):
            return act.action in duty.alternatives and act.command and act.action.endswith("/0")
        return act.action in duty.alternatives
    if act.action in duty.alternatives:
        return True
    # `setRareOption` is as harmless as the setters that people are known to use.
    alike = verb(act.event.name) in {verb(name_of(companion)) for companion in duty.companions}
    return not alike or act.action.endswith("/0")


def is_read(debt: Debt, act: Act) -> bool:
    """An object whose results are used has served some purpose, if not the usual one."""
    return not (debt.duty.releases or debt.trigger) and not act.command


def lives_on_in_result(debt: Debt, act: Act) -> bool:
    """``in.getChannel()`` or ``statement.executeQuery()`` gives a resource that needs this one."""
    subject, op = debt.subject, act.step.op
    if not debt.duty.releases or act.command or not act.own or not op.result:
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
            subject.number, Site(act.step.index, op.result, type_, "", False, act.event)
        )
    )
    if any(step.escape for step in history.steps):
        return True
    return any(
        hands_over(debt, a) or (debt.is_paid_by(a) and act.action not in debt.duty.companions)
        for a in acts(history, model)
    )


SETTLING: Sequence[Callable[[Debt, Act], bool]] = (
    hands_over,
    serves_instead,
    is_read,
    lives_on_in_result,
)
"""After an act for which one of these holds, nothing is due."""


def released_with_its_maker(debt: Debt) -> bool:
    """Closing a statement closes its results, and closing a socket its streams.

    A project's own maker, such as a database adapter, is not known to keep track of what it made.
    """
    linked, model = debt.subject.linked, debt.subject.file.model
    maker = debt.start.op.inputs[RECEIVER] if debt.duty.releases and not debt.trigger else 0
    return bool(maker) and any(
        index > debt.start.index
        and (callee := linked.callees.get(index)) is not None
        and linked.flow.ops[index].inputs[RECEIVER] == maker
        and bool(model.methods(callee.owner))
        and releases(callee.method, callee.owner, model)
        for index in linked.mentions[maker]
    )


def acquires_for_its_caller(debt: Debt) -> bool:
    """A function such as ``lockAll()``, or one that does nothing once it has acquired."""
    if debt.trigger is None:
        return False
    flow = debt.subject.history.flow
    if not set(split(debt.trigger.event.name)[:1]).isdisjoint(split(flow.name)):
        return True
    return not any(op.kind in (f.CALL, f.COPY) for op in flow.ops[debt.start.index + 1 :])


def released_by_another_function(debt: Debt) -> bool:
    """Another function of the file makes the call on this variable without acquiring it."""
    subject = debt.subject
    if debt.trigger is None or subject.history.origin:
        return False
    name, calls = subject.history.name, set(map(name_of, debt.duty.calls))
    for number in subject.file.spelling(calls) - {subject.number}:
        flow = subject.file.functions[number]
        called = {
            op.name
            for op in flow.ops
            if op.kind == f.CALL and flow.slots[op.inputs[RECEIVER]].name == name
        }
        starts = any(split(debt.trigger.event.name)[0] in split(call) for call in called - calls)
        if called & calls and not starts:
            return True
    return False


def was_released_before(debt: Debt) -> bool:
    """``unlock(); work(); lock();`` takes back what the caller held."""
    earlier = [act for act in debt.subject.acts if act.step.index < debt.start.index]
    first = next(
        (
            a
            for a in earlier
            if debt.is_paid_by(a) or (debt.trigger and a.action == debt.trigger.action)
        ),
        None,
    )
    return debt.trigger is not None and first is not None and debt.is_paid_by(first)


def is_unused(debt: Debt) -> bool:
    """Where the usual call is a query, an object that was never set up has lost nothing."""
    return debt.is_query(debt.call) and not debt.subject.acts


def goes_to_an_inherited_overload(debt: Debt) -> bool:
    """``load(File)`` calls ``load(reader)``: with no other in the file, it is out of sight."""
    history, helpers = debt.subject.history, debt.subject.file.analysis.unit.helpers
    name = history.flow.name
    return len(helpers.get(name, ())) == 1 and any(
        step.op.kind == f.CALL and step.op.flags & f.OWN and step.op.name == name
        for step in history.steps
    )


def wraps_what_is_not_its_own(debt: Debt) -> bool:
    """The wrapped object is judged by itself, unless what was written may be stuck in a buffer."""
    made_from, done = debt.subject.history.made_from, debt.subject.acts
    if debt.trigger or not made_from.startswith((HELD, BORROWED)):
        return False
    written = [act for act in done if act.own and not debt.is_paid_by(act)]
    is_buffering = (
        bool(written)
        and all(act.command for act in written)
        and not written[-1].action.endswith("/0")
    )
    return made_from.startswith(BORROWED) or not is_buffering


def wraps_an_unknown_variable(debt: Debt) -> bool:
    """``System.in`` has no known type, but the constructor that takes it usually takes a stream."""
    linked, index = debt.subject.linked, debt.start.index
    if debt.trigger or debt.subject.history.made_from != UNKNOWN:
        return False
    flow = linked.flow
    while (slot := flow.ops[index].inputs[1]) and flow.slots[slot].kind == "temporary":
        index = linked.mentions[slot][0]
        if flow.ops[index].name != f.NEW or len(flow.ops[index].inputs) < 2:
            return False
    signature = linked.callees[index].signature
    return bool(signature and linked.names.releases_of(signature.parameters[0]))


ALWAYS: Sequence[Callable[[Debt], bool]] = (
    released_with_its_maker,
    wraps_what_is_not_its_own,
    wraps_an_unknown_variable,
    was_released_before,
)
WHEN_ABSENT: Sequence[Callable[[Debt], bool]] = (
    acquires_for_its_caller,
    released_by_another_function,
    is_unused,
    goes_to_an_inherited_overload,
)


def is_deliberate(debt: Debt, branch: Step, leak: Step) -> bool:
    """``if (owned) in.close();``: the branch is there to decide on the call."""
    if leak.op.kind == f.JUMP:
        return False
    ops = debt.subject.history.flow.ops
    later = (
        a.step.index
        for a in debt.subject.acts
        if a.step.index > branch.index and debt.is_paid_by(a)
    )
    between = ops[branch.index : next(later, len(ops))]
    works = any(op.flags & f.DISCARDED for op in between) or len(between) > _GUARD_OPERATIONS
    return not works or bool(branch.op.flags & f.ON_FLAG)


def is_correlated(debt: Debt, branch: Step, leak: Step) -> bool:
    """The same condition decided whether the object was acquired, so the path may not exist."""
    ops = debt.subject.history.flow.ops
    names = set(_NAME.findall(branch.op.name))
    earlier = (op for op in ops[: debt.start.index] if op.kind == f.BRANCH)
    return bool(names) and any(names == set(_NAME.findall(op.name)) for op in earlier)


ON_A_PATH: Sequence[Callable[[Debt, Step, Step], bool]] = (is_deliberate, is_correlated)
