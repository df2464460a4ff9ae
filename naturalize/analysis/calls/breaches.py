"""Requirements that are never met, or not on one path."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.calls import STATED, vetoes
from naturalize.analysis.calls.branches import turning_points
from naturalize.analysis.calls.exceptions import Hazards, hazards
from naturalize.analysis.calls.habits import CallHabits
from naturalize.analysis.calls.helpers import Helpers
from naturalize.analysis.calls.lifetimes import needed_until
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation, obligations
from naturalize.analysis.calls.sharing import hands_over, is_a_reply, is_out_of_sight
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.substitutes import substitute
from naturalize.analysis.calls.views import steps_with_a_lasting_view
from naturalize.scoring.calls.keys import fills_in
from naturalize.semantic import flow as f
from naturalize.semantic.history import Step, reachable

_ON_EVERY_PATH = 0.8


class NeverMet(NamedTuple):
    """No path makes the call, except at ``handler``, to which only an exception leads."""

    obligation: Obligation
    handler: Step | None = None


class Skipped(NamedTuple):
    """From ``branch``, one path leaves at ``leak`` without the call, and another reaches ``met``.

    ``is_only_leak`` says that every other path makes the call.
    """

    obligation: Obligation
    branch: Step
    leak: Step
    met: Step
    is_only_leak: bool


class Unprotected(NamedTuple):
    """Every path reaches the call at ``met``, unless one of ``hazards`` throws."""

    obligation: Obligation
    met: Step
    hazards: Hazards


class Replaced(NamedTuple):
    """``substitute`` stands where the call belongs."""

    obligation: Obligation
    substitute: ObjectEvent


class Excused(NamedTuple):
    """The call is not made here, for a ``reason``."""

    obligation: Obligation
    reason: str


Breach = NeverMet | Skipped | Unprotected | Replaced | Excused


def breaches(subjects: Sequence[Subject], habits: CallHabits, helpers: Helpers) -> Iterator[Breach]:
    """The gravest for each object. What wraps it or ends with it is not blamed along with it."""
    blamed: set[tuple[int, int]] = set()
    for subject in subjects:
        history = subject.history
        found = filter(None, map(_unmet, obligations(subject, habits, helpers)))
        if history.origin and (subject.number, history.first.index) in blamed:
            blamed.update((subject.number, step.index) for step, _ in history.calls())
            found = filter(lambda breach: not breach.obligation.requirement.releases, found)
        breach = max(found, key=_gravity, default=None)
        if breach is None:
            continue
        yield breach
        if not isinstance(breach, Excused):
            blamed.update((subject.number, index) for index in history.wrappers)
            if _ends_what_it_made(breach.obligation):
                blamed.update((subject.number, e.step.index) for e in subject.events if e.own)


def _ends_what_it_made(obligation: Obligation) -> bool:
    """And its own release is surely due, so that one finding says all."""
    subject = obligation.subject
    # A project's own type, such as a database adapter, is not known to track what it made.
    is_known = subject.linked.type_names.is_surely_known(subject.history.type)
    ends_them = is_known and subject.file.facts.conventions.known_types_end_what_they_made
    is_sure = _is_attested(obligation) and not obligation.is_by_type_alone
    return ends_them and obligation.is_of_a_resource and is_sure


def _gravity(breach: Breach) -> tuple[float, ...]:
    obligation = breach.obligation
    return (
        not isinstance(breach, Excused),
        _is_attested(obligation),
        not isinstance(breach, Unprotected),
        obligation.requirement.releases,
        obligation.requirement.support.reliability,
        obligation.trigger is not None,
    )


def _is_attested(obligation: Obligation) -> bool:
    return STATED in obligation.features or obligation.requirement.support.is_well_attested


def _unmet(obligation: Obligation) -> Breach | None:
    start, history = obligation.start, obligation.subject.history
    later = reachable(start.successors, thrown=True)
    done = [event for event in obligation.subject.events if event.step in later]
    balanced = _of_balanced_helpers(obligation, done)
    done = [event for event in done if event.step not in balanced]
    closing = {event.step for event in done if obligation.is_met_by(event)}
    meeting = closing - _of_inner_pairs(obligation, done, closing)
    hidden = {step for step in history.steps if step.escape and is_out_of_sight(obligation, step)}
    hidden -= balanced
    escaped = {step for step in hidden if step in later or not obligation.trigger}
    if not meeting and not escaped and (instead := substitute(obligation, done)):
        return None if obligation.is_waived_at(instead.step) else Replaced(obligation, instead)
    if start in escaped or any(step.escape == "captured" for step in hidden):
        return None if meeting else Excused(obligation, "a callback or a field may finish it")
    others = [event for event in done if event.step not in closing]
    given_away = escaped | steps_with_a_lasting_view(obligation)
    given_away |= {event.step for event in others if hands_over(obligation, event)}
    settled = given_away | {e.step for e in others if vetoes.settles(obligation, e)}
    trail = reachable(start.successors, (meeting | settled).__contains__)
    leaks = [step for step in trail if step.ends]
    if not (leaks or start.ends):
        if not meeting:
            return Excused(obligation, "it is handed on, or another call serves instead")
        return None if given_away else _unprotected(obligation, done, meeting)
    if reason := vetoes.first_reason(obligation, vetoes.ALWAYS):
        return Excused(obligation, reason)
    if not meeting and not (given_away if obligation.stated else settled):
        return _never_met(obligation)
    requirement = obligation.requirement
    is_alone = not (obligation.trigger or settled) and all(event.own for event in done)
    if requirement.releases and is_alone and meeting.isdisjoint(reachable(start.successors)):
        # Where a result lives on, the object is meant to stay open unless that fails.
        if needed_until(obligation.subject) is None:
            return None
        return _never_met(obligation, _first(meeting))
    is_strict = (
        obligation.stated or requirement.every_path >= _ON_EVERY_PATH * requirement.support.kept
    )
    if not (requirement.releases or (obligation.trigger and is_strict)):
        return None
    # Which way a test such as `if (lock.tryLock())` went is not known.
    if obligation.trigger and not obligation.trigger.command:
        return None
    returned = {step for step in escaped if step.escape == "returned"}
    met = meeting | returned if meeting or not obligation.trigger else meeting
    for branch, leak in turning_points(history.steps, trail, met):
        if not any(veto(obligation, branch, leak) for veto in vetoes.ON_A_PATH):
            return Skipped(obligation, branch, leak, _first(met), len(leaks) == 1)
    return None


def _first(steps: set[Step]) -> Step:
    return min(steps, key=lambda step: step.index)


def _never_met(obligation: Obligation, handler: Step | None = None) -> Breach:
    reason = vetoes.first_reason(obligation, vetoes.WHEN_ABSENT)
    return Excused(obligation, reason) if reason else NeverMet(obligation, handler)


def _unprotected(
    obligation: Obligation, done: Sequence[ObjectEvent], meeting: set[Step]
) -> Breach | None:
    """A release belongs in ``finally`` or in every ``catch``, and a rollback in a ``catch``."""
    if obligation.on_error:
        if obligation.subject.calls(obligation.on_error):
            return None
    elif not obligation.requirement.releases or any(
        step.op.flags & f.IN_FINALLY for step in meeting
    ):
        return None
    usual = reachable(obligation.start.successors)
    is_handled = any(e.step not in usual and (e.step in meeting or not e.own) for e in done)
    if is_handled or any(e.call.through == "helper" for e in done if e.step in meeting):
        return None
    met = _first(meeting)
    found = hazards(obligation, met.index)
    if not (found.sure or found.possible) or vetoes.first_reason(obligation, vetoes.ALWAYS):
        return None
    return Unprotected(obligation, met, found)


def _of_balanced_helpers(obligation: Obligation, done: Sequence[ObjectEvent]) -> set[Step]:
    """A helper that begins with the first call of the pair only answers its own."""
    trigger, firsts = obligation.trigger, dict[Step, ObjectEvent]()
    if trigger is None or not trigger.is_bare_command:
        return set()
    for event in (event for event in done if event.call.through == "helper"):
        if obligation.is_begun_by(event) or obligation.is_met_by(event):
            firsts.setdefault(event.step, event)
    return {step for step, first in firsts.items() if obligation.is_begun_by(first)}


def _of_inner_pairs(
    obligation: Obligation, done: Sequence[ObjectEvent], closing: set[Step]
) -> set[Step]:
    """In ``save(); save(); restore();`` the last call answers the second, on every path to it."""
    trigger = obligation.trigger
    if (
        trigger is None
        # One call sends off all that was added.
        or fills_in(trigger.action)
        or is_a_reply(obligation)
        or obligation.on_error
    ):
        return set()
    opens = {event.step for event in done if obligation.is_begun_by(event)} - closing
    depths, inner = {obligation.start: 0}, set()
    for step in obligation.subject.history.steps if opens else ():
        if (depth := depths.get(step)) is None:
            continue
        if step in closing and depth:
            inner.add(step)
        depth = max(0, depth + (step in opens and step is not obligation.start) - (step in closing))
        for after in filter(None, (*step.successors, step.thrown)):
            depths[after] = min(depth, depths.get(after, depth))
    return inner
