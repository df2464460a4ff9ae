"""Duties that are never met, or not on one path."""

from collections.abc import Iterator, Sequence

from naturalize.core import flow as f
from naturalize.core.findings import Edit, Finding, offer
from naturalize.core.history import WRAPPED, Step, reachable
from naturalize.languages.calls import repairs
from naturalize.rules.calls import vetoes
from naturalize.rules.calls.acts import Act
from naturalize.rules.calls.debts import Debt, debts
from naturalize.rules.calls.habits import Customs
from naturalize.rules.calls.subjects import Subject
from naturalize.rules.calls.unusual import stranger
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.protocols import UNSURE

RULE = "missing-call"
_ON_EVERY_PATH = 0.8
_SHOWN = 0.6

Trail = dict[Step, Step | None]


def unmet_duties(subjects: Sequence[Subject], customs: Customs) -> Iterator[Finding]:
    """One finding an object. A wrapper is not blamed along with what it wraps."""
    blamed: set[tuple[int, int]] = set()
    for subject in subjects:
        history = subject.history
        if history.origin and (subject.number, history.first.index) in blamed:
            continue
        found = (_unmet(debt) for debt in debts(subject, customs) if debt.confidence >= _SHOWN)
        if finding := max(filter(None, found), key=lambda f: f.confidence, default=None):
            blamed.update((subject.number, index) for index in history.wrappers)
            yield finding


def _unmet(debt: Debt) -> Finding | None:
    start, history = debt.start, debt.subject.history
    later = reachable(start.successors, thrown=True)
    done = [act for act in debt.subject.acts if act.step in later]
    payments = {act.step for act in done if debt.is_paid_by(act)}
    paid = payments - _of_inner_pairs(debt, done, payments)
    escaped = {
        step for step in history.steps if step.escape and (step in later or not debt.trigger)
    }
    if not paid and not escaped and (instead := stranger(debt, done)):
        return instead
    if start in escaped or any(step.escape == "captured" for step in history.steps):
        return None
    unpaid = [act for act in done if act.step not in payments]
    settled = escaped | {a.step for a in unpaid if any(veto(debt, a) for veto in vetoes.SETTLING)}
    trail = reachable(start.successors, (paid | settled).__contains__)
    leaks = [step for step in trail if step.ends]
    if not (leaks or start.ends) or any(veto(debt) for veto in vetoes.ALWAYS):
        return None
    if not paid and not settled:
        return _absent(debt, done)
    duty = debt.duty
    if duty.releases or (debt.trigger and duty.every_path >= _ON_EVERY_PATH * duty.support.kept):
        returned = {step for step in escaped if step.escape == "returned"}
        return _on_one_path(
            debt, trail, leaks, paid | returned if paid or not debt.trigger else paid
        )
    return None


def _of_inner_pairs(debt: Debt, done: Sequence[Act], payments: set[Step]) -> set[Step]:
    """In ``save(); save(); restore();`` the last call answers the second, on every path to it."""
    opens = {act.step for act in done if debt.trigger and act.action == debt.trigger.action}
    depths, inner = {debt.start: 0}, set()
    for step in debt.subject.history.steps if opens else ():
        if (depth := depths.get(step)) is None:
            continue
        if step in payments and depth:
            inner.add(step)
        depth = max(0, depth + (step in opens and step is not debt.start) - (step in payments))
        for after in filter(None, (*step.successors, step.thrown)):
            depths[after] = min(depth, depths.get(after, depth))
    return inner


def _absent(debt: Debt, done: Sequence[Act]) -> Finding | None:
    if any(veto(debt) for veto in vetoes.WHEN_ABSENT) or not _is_far_likelier(debt):
        return None
    subject, call = debt.subject, name_of(debt.call)
    if debt.trigger:
        message = f"`{subject.name}.{debt.trigger.event.name}()` has no matching `{call}()`"
    else:
        message = f"`{call}()` is never called on `{subject.name}`"
    lent = [act for act in done if not act.own]
    sure = all(act.action in subject.file.model.borrowers for act in lent) or not lent
    last = max((step.op.end for step in subject.history.steps if step.events), default=0)
    repair = repairs.finish(
        subject.file.document, _code(debt), debt.start.op.start, last, debt.duty.releases
    )
    if debt.is_query(debt.call):
        # Only the author knows where the result was meant to go.
        message, repair = f"{message}, so what is put into it is lost", ()
    return _finding(
        debt, message, (), debt.confidence if sure else min(debt.confidence, UNSURE), repair
    )


def _on_one_path(debt: Debt, trail: Trail, leaks: Sequence[Step], met: set[Step]) -> Finding | None:
    """``met`` are the steps at which other paths meet the duty."""
    hopeful = _leading_to(debt, met)
    for leak in sorted(leaks, key=lambda step: step.index):
        branch: Step | None = leak
        while branch and not (branch in hopeful and branch.op.kind == f.BRANCH):
            # After a `finally` block a jump is resumed, and the first one is the place to show.
            leak = branch if branch.op.kind == f.JUMP and branch.op.name == leak.op.name else leak
            branch = trail[branch]
        if branch and not any(veto(debt, branch, leak) for veto in vetoes.ON_A_PATH):
            return _leak(debt, branch, leak, min(met, key=lambda step: step.index))
    return None


def _leading_to(debt: Debt, targets: set[Step]) -> set[Step]:
    """Without going round a loop, in which the object would be another one."""
    found = set(targets)
    for step in reversed(debt.subject.history.steps):
        if not found.isdisjoint(step.successors):
            found.add(step)
    return found


def _leak(debt: Debt, branch: Step, leak: Step, met: Step) -> Finding:
    subject, call = debt.subject, name_of(debt.call)
    document, is_jump = subject.file.document, leak.op.kind == f.JUMP
    if is_jump:
        path = f"before the `{leak.op.name}` at line {subject.line(leak)}"
    else:
        path = f"on one side of the condition at line {subject.line(branch)}"
    how = "returns it" if met.escape else f"calls `{call}`"
    payments = [act.step.op.start for act in subject.acts if debt.is_paid_by(act)]
    repair = repairs.before_jump(document, _code(debt), leak.op.start) if is_jump else ()
    if not repair and not any(step.escape for step in subject.history.steps):
        last = max(step.op.end for step in subject.history.steps if step.events)
        repair = repairs.protect(document, _code(debt), debt.start.op.start, last, payments)
    return _finding(
        debt,
        f"`{call}()` is not called on `{subject.name}` {path}",
        (f"another path {how} at line {subject.line(met)}",),
        debt.confidence if is_jump and not met.escape else min(debt.confidence, UNSURE),
        repair,
    )


def _is_far_likelier(debt: Debt) -> bool:
    """Whether the trigram agrees. It cannot see across the calls that lie between a pair.

    Nor is it asked about a resource: it cannot tell a function that borrows one from a function
    that keeps it, and the counts behind the duty can.
    """
    history, model = debt.subject.history, debt.subject.file.model
    if debt.duty.releases:
        return True
    sentences = model.sentences(history.type)
    if debt.trigger or debt.is_custom or sentences is None or history.farewell not in sentences:
        return True
    spoken = [
        words for words in map(history.words, history.paths()) if words[-1] == history.farewell
    ]
    # After a word that it never saw, the trigram has no opinion.
    if any(words[-2] not in sentences for words in spoken):
        return True
    calls = [WRAPPED * bool(history.wrappers) + call for call in debt.duty.calls]
    gains = [
        sentences.gain(w, (*w[:-1], call, w[-1]))
        for w in spoken
        for call in calls
        if call in sentences
    ]
    return not gains or max(gains) >= model.thresholds.gain


def _code(debt: Debt) -> repairs.Call:
    action = debt.call
    module = action.rpartition("/")[0].rpartition(".")[0]
    signature = debt.subject.file.model.methods(debt.subject.history.type).get(action)
    variable = debt.subject.history.name if debt.trigger else debt.subject.variable
    return repairs.Call(
        variable, name_of(action), bool(module), bool(signature and signature.awaited)
    )


def _finding(
    debt: Debt, message: str, notes: tuple[str, ...], confidence: float, repair: tuple[Edit, ...]
) -> Finding:
    op = debt.start.op
    suggestions = tuple(dict.fromkeys(map(name_of, (debt.call, *debt.duty.calls))))
    evidence = (debt.evidence, *notes)
    return Finding(
        RULE,
        op.start,
        op.end,
        debt.subject.name,
        message,
        suggestions,
        evidence,
        confidence,
        fixes=offer(f"call `{suggestions[0]}`", repair),
    )
