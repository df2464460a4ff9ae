"""Duties that are never met, or not on one path."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.calls import vetoes
from naturalize.analysis.calls.evidence import capped
from naturalize.analysis.calls.habits import CallHabits
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation, obligations
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.substitutes import substitute
from naturalize.analysis.calls.views import steps_with_a_lasting_view
from naturalize.scoring.calls.keys import name_of
from naturalize.semantic import flow as f
from naturalize.semantic.history import WRAPPED, Step, reachable

_ON_EVERY_PATH = 0.8
_SHOWN = 0.6

Trail = dict[Step, Step | None]


class NeverMet(NamedTuple):
    """No path makes the call."""

    obligation: Obligation
    confidence: float


class Skipped(NamedTuple):
    """From ``branch``, one path leaves at ``leak`` without the call, and another reaches ``met``.

    ``is_only_leak`` says that every other path makes the call.
    """

    obligation: Obligation
    confidence: float
    branch: Step
    leak: Step
    met: Step
    is_only_leak: bool


class Replaced(NamedTuple):
    """``substitute`` stands where the call belongs."""

    obligation: Obligation
    confidence: float
    substitute: ObjectEvent


Breach = NeverMet | Skipped | Replaced


def breaches(subjects: Sequence[Subject], habits: CallHabits) -> Iterator[Breach]:
    """One breach an object. A wrapper is not blamed along with what it wraps."""
    blamed: set[tuple[int, int]] = set()
    for subject in subjects:
        history = subject.history
        if history.origin and (subject.number, history.first.index) in blamed:
            continue
        found = (
            _unmet(obligation)
            for obligation in obligations(subject, habits)
            if obligation.confidence >= _SHOWN
        )
        if breach := max(filter(None, found), key=lambda b: b.confidence, default=None):
            blamed.update((subject.number, index) for index in history.wrappers)
            yield breach


def _unmet(obligation: Obligation) -> Breach | None:
    start, history = obligation.start, obligation.subject.history
    later = reachable(start.successors, thrown=True)
    done = [event for event in obligation.subject.events if event.step in later]
    payments = {event.step for event in done if obligation.is_paid_by(event)}
    paid = payments - _of_inner_pairs(obligation, done, payments)
    escaped = {
        step for step in history.steps if step.escape and (step in later or not obligation.trigger)
    }
    if not paid and not escaped and (instead := substitute(obligation, done)):
        source, call = obligation.subject.file.source, name_of(obligation.call)
        if source.is_waived(instead.step.op.start, call, obligation.duty.releases):
            return None
        return Replaced(obligation, obligation.confidence, instead)
    if start in escaped or any(step.escape == "captured" for step in history.steps):
        return None
    unpaid = [event for event in done if event.step not in payments]
    settled = escaped | {
        e.step for e in unpaid if any(veto(obligation, e) for veto in vetoes.SETTLING)
    }
    settled |= steps_with_a_lasting_view(obligation)
    trail = reachable(start.successors, (paid | settled).__contains__)
    leaks = [step for step in trail if step.ends]
    if not (leaks or start.ends) or any(veto(obligation) for veto in vetoes.ALWAYS):
        return None
    if not paid and not settled:
        return _absent(obligation, done)
    duty = obligation.duty
    if duty.releases or (
        obligation.trigger and duty.every_path >= _ON_EVERY_PATH * duty.support.kept
    ):
        returned = {step for step in escaped if step.escape == "returned"}
        return _on_one_path(
            obligation, trail, leaks, paid | returned if paid or not obligation.trigger else paid
        )
    return None


def _of_inner_pairs(
    obligation: Obligation, done: Sequence[ObjectEvent], payments: set[Step]
) -> set[Step]:
    """In ``save(); save(); restore();`` the last call answers the second, on every path to it."""
    opens = {
        event.step
        for event in done
        if obligation.trigger and event.action == obligation.trigger.action
    }
    depths, inner = {obligation.start: 0}, set()
    for step in obligation.subject.history.steps if opens else ():
        if (depth := depths.get(step)) is None:
            continue
        if step in payments and depth:
            inner.add(step)
        depth = max(
            0, depth + (step in opens and step is not obligation.start) - (step in payments)
        )
        for after in filter(None, (*step.successors, step.thrown)):
            depths[after] = min(depth, depths.get(after, depth))
    return inner


def _absent(obligation: Obligation, done: Sequence[ObjectEvent]) -> Breach | None:
    if any(veto(obligation) for veto in vetoes.WHEN_ABSENT) or not _is_far_likelier(obligation):
        return None
    borrowers = obligation.subject.file.model.borrowers
    is_sure = all(event.own or event.action in borrowers for event in done)
    return NeverMet(obligation, capped(obligation.confidence, is_sure))


def _on_one_path(
    obligation: Obligation, trail: Trail, leaks: Sequence[Step], met: set[Step]
) -> Breach | None:
    """``met`` are the steps at which other paths meet the duty."""
    hopeful = _leading_to(obligation, met)
    for leak in sorted(leaks, key=lambda step: step.index):
        branch: Step | None = leak
        while branch and not (branch in hopeful and branch.op.kind == f.BRANCH):
            # After a `finally` block a jump is resumed, and the first one is the place to show.
            leak = branch if branch.op.kind == f.JUMP and branch.op.name == leak.op.name else leak
            branch = trail[branch]
        if branch and not any(veto(obligation, branch, leak) for veto in vetoes.ON_A_PATH):
            first = min(met, key=lambda step: step.index)
            is_sure = leak.op.kind == f.JUMP and not first.escape
            confidence = capped(obligation.confidence, is_sure)
            return Skipped(obligation, confidence, branch, leak, first, len(leaks) == 1)
    return None


def _leading_to(obligation: Obligation, targets: set[Step]) -> set[Step]:
    """Without going round a loop, in which the object would be another one."""
    found = set(targets)
    for step in reversed(obligation.subject.history.steps):
        if not found.isdisjoint(step.successors):
            found.add(step)
    return found


def _is_far_likelier(obligation: Obligation) -> bool:
    """Whether the trigram agrees. It cannot see across the calls that lie between a pair.

    Nor is it asked about a resource: it cannot tell a function that borrows one from a function
    that keeps it, and the counts behind the duty can.
    """
    history, model = obligation.subject.history, obligation.subject.file.model
    if obligation.duty.releases:
        return True
    sentences = model.sentences(history.type)
    if (
        obligation.trigger
        or obligation.is_habit
        or sentences is None
        or history.farewell not in sentences
    ):
        return True
    spoken = [
        words for words in map(history.words, history.paths()) if words[-1] == history.farewell
    ]
    # After a word that it never saw, the trigram has no opinion.
    if any(words[-2] not in sentences for words in spoken):
        return True
    calls = [WRAPPED * bool(history.wrappers) + call for call in obligation.duty.calls]
    gains = [
        sentences.gain(w, (*w[:-1], call, w[-1]))
        for w in spoken
        for call in calls
        if call in sentences
    ]
    return not gains or max(gains) >= model.thresholds.gain
