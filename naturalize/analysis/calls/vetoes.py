"""Reasons to stay silent about a requirement that looks unmet. Each is true when it applies."""

from collections.abc import Callable, Mapping, Sequence

from naturalize.analysis.around import whole_value
from naturalize.analysis.calls import ownership
from naturalize.analysis.calls.branches import (
    all_steps,
    exits_or_meets,
    only_decides,
    repeats_a_test,
)
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.sharing import (
    hands_over,
    is_a_reply,
    is_handed_on_outside,
    uses_in_callbacks,
)
from naturalize.analysis.calls.stated.patterns import any_names
from naturalize.scoring.calls.keys import has_name_of, has_verb_of, name_of, verb, verb_of
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import variable_of
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import RECEIVER, Step, reachable


def serves_instead(obligation: Obligation, event: ObjectEvent) -> bool:
    """An alternative correct pattern, or a call that is too rare to be sure it is not one."""
    requirement = obligation.requirement
    if obligation.stated:
        # A release undoes a transaction too, but nobody means it in place of any commit.
        if obligation.subject.file.names_a_release(event.call.name) and not obligation.meeting:
            return False
        return event.own and any_names(obligation.on_error, obligation.subject.facts(event))
    if not event.own or event.action in requirement.companions or obligation.is_begun_by(event):
        return False
    if has_name_of(event.call.name, requirement.call):
        return True
    if requirement.releases or obligation.trigger:
        # Reading or writing releases nothing, however careless those who do it are.
        signature = obligation.subject.methods.get(event.action)
        # A type that is only named after a known one may have its own way to end.
        if obligation.subject.is_guessed and event.is_bare_command and not signature:
            return True
        if (
            signature
            and signature.returns
            and not obligation.subject.linked.type_names.is_resource(signature.returns)
        ):
            return (
                event.action in requirement.alternatives
                and event.command
                and takes_nothing(event.action)
            )
        return event.action in requirement.alternatives
    if event.action in requirement.alternatives:
        return True
    # `setRareOption` is as harmless as the setters that people are known to use.
    alike = verb(event.call.name) in map(verb_of, requirement.companions)
    return not alike or takes_nothing(event.action)


def is_read(obligation: Obligation, event: ObjectEvent) -> bool:
    """An object whose results are used has served some purpose, if not the usual one."""
    is_due_anyway = obligation.requirement.releases or obligation.trigger or obligation.stated
    return not is_due_anyway and not event.command


def settles(obligation: Obligation, event: ObjectEvent) -> bool:
    """After this event, nothing is due."""
    return any(veto(obligation, event) for veto in (hands_over, serves_instead, is_read))


def acquires_for_its_caller(obligation: Obligation) -> bool:
    """It is named so, as ``lockAll()`` is, returns whether it has acquired, or does no more."""
    if obligation.trigger is None:
        return False
    subject = obligation.subject
    if _is_named_for_acquiring(obligation):
        return True
    if is_a_reply(obligation):
        return _leaves_it_to_others(obligation) or _only_throws(obligation)
    call = obligation.starting_call
    if call and not obligation.on_error and whole_value(call).role == "returned":
        return True
    is_last = subject.file.facts.last_work(subject.number) <= obligation.start.op.start
    return is_last and not any(obligation.later_calls)


def _is_named_for_acquiring(obligation: Obligation) -> bool:
    trigger, name = obligation.trigger, obligation.subject.history.flow.name
    return trigger is not None and has_verb_of(name, trigger.call.name)


def _leaves_it_to_others(obligation: Obligation) -> bool:
    """A middleware calls ``next`` or returns a value; a helper is given nothing but the object."""
    subject, start = obligation.subject, obligation.start
    flow, function = subject.history.flow, subject.function
    if not all(op.inputs[RECEIVER] or op.owner for op in obligation.later_calls):
        return True
    result = function.result if function else None
    if (result and result.start > start.op.end) or any(uses_in_callbacks(subject)):
        return True
    is_alone = not any(event.step.index > start.index for event in subject.events)
    return is_alone and bool(flow.name) and flow.parameters[:1] == [start.op.inputs[RECEIVER]]


def _only_throws(obligation: Obligation) -> bool:
    """A handler that sets a status and throws leaves the reply to the handler of errors."""
    flow = obligation.subject.history.flow
    reached = reachable([all_steps(flow)[obligation.start.index]])
    return not any(step.ends for step in reached)


def released_by_another_function(obligation: Obligation) -> bool:
    """Another function of the file makes the call on this variable without acquiring it."""
    subject = obligation.subject
    if obligation.trigger is None or subject.history.origin:
        return False
    name, calls = subject.history.name, set(map(name_of, obligation.requirement.calls))
    for number in subject.file.calling(calls) - {subject.number}:
        flow = subject.file.facts.functions[number]
        called = {
            op.name
            for op in flow.ops
            if op.kind == f.CALL and flow.slots[op.inputs[RECEIVER]].name == name
        }
        starts = any(has_verb_of(call, obligation.trigger.call.name) for call in called - calls)
        if called & calls and not starts:
            return True
    return False


def may_span_calls(obligation: Obligation) -> bool:
    """A transaction that is begun on a field is often ended by another method."""
    subject = obligation.subject
    if not (obligation.trigger and obligation.on_error) or subject.calls(obligation.on_error):
        return False
    call = obligation.starting_call
    holder = call.receiver if call else None
    variable = variable_of(holder)
    return bool(holder and holder.kind == "member") or bool(variable and variable.kind == "field")


def is_overwritten_next_time(obligation: Obligation) -> bool:
    """``cache.set(value)`` piles nothing up, and harms only where others' work runs under it."""
    trigger, flow = obligation.trigger, obligation.subject.history.flow
    if trigger is None or not obligation.is_met_by(trigger):
        return False
    callees = {op.inputs[RECEIVER] for op in obligation.later_calls if op.flags & f.DISCARDED}
    return callees.isdisjoint(filter(None, flow.parameters))


def was_released_before(obligation: Obligation) -> bool:
    """``unlock(); work(); lock();`` takes back what the caller held."""
    earlier = [
        event for event in obligation.subject.events if event.step.index < obligation.start.index
    ]
    first = next(
        (e for e in earlier if obligation.is_met_by(e) or obligation.is_begun_by(e)),
        None,
    )
    return obligation.trigger is not None and first is not None and obligation.is_met_by(first)


def is_optional_here(obligation: Obligation) -> bool:
    """Nothing is lost without the call, unless the project has the habit of making it."""
    is_optional = obligation.subject.is_stated(obligation.start.index, "release-is-optional")
    return is_optional and not obligation.is_of_the_project


def is_unused(obligation: Obligation) -> bool:
    """An object that was never set up has lost nothing, unless its maker was told what to do."""
    making = obligation.start.op
    if obligation.subject.events or obligation.stated or obligation.requirement.releases:
        return False
    is_made_to_order = making.argument_count > 0 and not (
        obligation.subject.comes_from_an_object or making.flags & f.OWN
    )
    return obligation.is_query(obligation.call) or not is_made_to_order


def goes_to_an_inherited_overload(obligation: Obligation) -> bool:
    """``load(File)`` calls ``load(reader)``: with no other in the file, it is out of sight."""
    if not obligation.subject.file.document.traits.has_overloads:
        return False
    history, helpers = obligation.subject.history, obligation.subject.file.objects.unit.helpers
    name = history.flow.name
    return len(helpers.get(name, ())) == 1 and any(
        step.op.kind == f.CALL and step.op.flags & f.OWN and step.op.name == name
        for step in history.steps
    )


def is_not_its_own(obligation: Obligation) -> bool:
    if obligation.trigger:
        # Those who made such an object close it after that call, but here the caller made it.
        closes = name_of(obligation.call) in obligation.subject.file.stated.releases
        return closes and obligation.is_habit and obligation.subject.is_parameter
    if obligation.stated and not obligation.requirement.releases:
        return obligation.subject.is_stated(obligation.start.index, "managed")
    if ownership.wraps_what_is_not_its_own(obligation) or ownership.wraps_an_unknown_variable(
        obligation
    ):
        return True
    return obligation.requirement.releases and any(
        sign(obligation) for sign in ownership.NOT_ITS_OWN
    )


def is_waived(obligation: Obligation) -> bool:
    """The author has told another linter that this is meant."""
    return any(map(obligation.is_waived_at, (obligation.start, *obligation.subject.copies)))


def lasts_until_the_process_ends(obligation: Obligation) -> bool:
    """The system takes back a resource, but does not write out its buffer."""
    if obligation.is_in_a_loop or not obligation.requirement.releases:
        return False
    return not ownership.is_buffering(obligation) and only_exits(obligation, obligation.start.index)


def only_exits(obligation: Obligation, start: int, leak: Step | None = None) -> bool:
    """Whether each path from ``start`` to a ``leak``, or to the end, makes the call or exits."""
    subject = obligation.subject
    closing = (event.step.index for event in obligation.meeting)
    return exits_or_meets(
        subject.history.flow, subject.file.exits(subject.number), closing, start, leak
    )


ALWAYS: Mapping[Callable[[Obligation], bool], str] = {
    is_not_its_own: "it is someone else's to release",
    is_optional_here: "it need not be released",
    was_released_before: "the function takes back what its caller held",
    is_waived: "another linter's suppression covers it",
}
WHEN_ABSENT: Mapping[Callable[[Obligation], bool], str] = {
    acquires_for_its_caller: "the function leaves the rest to its caller",
    released_by_another_function: "another function of the file makes the call",
    may_span_calls: "another method may end it",
    is_overwritten_next_time: "the next such call replaces it",
    is_handed_on_outside: "the function around it hands the object on",
    is_unused: "nothing was put into it",
    goes_to_an_inherited_overload: "it goes to an overload that is out of sight",
    lasts_until_the_process_ends: "the process ends",
}


def first_reason(
    obligation: Obligation, *tables: Mapping[Callable[[Obligation], bool], str]
) -> str:
    reasons = (reason for table in tables for veto, reason in table.items() if veto(obligation))
    return next(reasons, "")


def is_deliberate(obligation: Obligation, branch: Step, leak: Step) -> bool:
    ops = obligation.subject.history.flow.ops
    call = next((e for e in obligation.meeting if e.step.index > branch.index), None)
    # A call that is made for its result is no reason for a branch.
    if call and not call.is_made_for_its_effect:
        return False
    return only_decides(ops, branch.index, call.step.index if call else len(ops), leak.op)


def is_correlated(obligation: Obligation, branch: Step, leak: Step) -> bool:
    history = obligation.subject.history
    # The same question has another answer for an object that has only now been made.
    if not obligation.trigger and history.name in branch.op.names_tested:
        return False
    return repeats_a_test(history.flow.ops, branch.op, obligation.start.index)


def keeps_it_for_its_caller(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``lockCanvas()`` lets go only where it fails."""
    return _is_named_for_acquiring(obligation)


def ends_the_process(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``System.exit(1); return;``"""
    return only_exits(obligation, branch.index, leak)


def is_taken_when_absent(obligation: Obligation, branch: Step, leak: Step) -> bool:
    """``boolean found = rows != null; if (!found) return;``"""
    subject = obligation.subject
    # `if (!Objects.nonNull(rows))` asks the same.
    asked = (event.step.op for event in subject.lent if event.step.index == branch.index - 1)
    if any(op.argument_count == 1 and not op.flags & f.DISCARDED for op in asked):
        return True
    return subject.file.facts.is_null_flag(branch.op, subject.history.name)


def passes_control_on(obligation: Obligation, branch: Step, leak: Step) -> bool:
    return is_a_reply(obligation) and _leaves_it_to_others(obligation)


ON_A_PATH: Sequence[Callable[[Obligation, Step, Step], bool]] = (
    is_deliberate,
    is_correlated,
    keeps_it_for_its_caller,
    ends_the_process,
    is_taken_when_absent,
    passes_control_on,
)
