"""Findings about an object that was followed through its function."""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.calls.breaches import Excused, NeverMet, Replaced, Skipped, Unprotected
from naturalize.analysis.calls.edits import LikelierHistory
from naturalize.analysis.calls.evidence import as_call, names_of, never_called, where_skipped
from naturalize.analysis.calls.features import breach_features, may_block
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.preconditions import EarlyCall
from naturalize.analysis.calls.sharing import is_a_reply
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.survey import Survey
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.scoring.calls.keys import name_of
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import Declaration
from naturalize.text.edits import Fix


def candidates(found: Survey) -> Iterator[Candidate]:
    for breach in found.breaches:
        if not isinstance(breach, Replaced):
            subject, report = breach.obligation.subject, partial(_unmet, breach)
            start = _place(breach).start
            if isinstance(breach, Excused):
                yield Candidate(start, subject.name, {}, report, breach.reason)
            else:
                yield subject.candidate(start, breach_features(breach), report)
    for early in found.early_calls:
        if not early.belated:
            yield early.subject.candidate(
                early.step.op.start, early.features, partial(_unprepared, early)
            )
    for edit in found.edits:
        if edit.kind == "insert":
            start = edit.subject.history.first.op.start
            yield edit.subject.candidate(start, edit.features, partial(_improbable, edit))


def _place(breach: NeverMet | Skipped | Unprotected | Excused) -> f.Op | Declaration:
    """A handler that starts a reply and never ends it is blamed where it takes that on."""
    obligation = breach.obligation
    subject, op = obligation.subject, obligation.start.op
    parameter = (
        subject.parameter if isinstance(breach, NeverMet) and is_a_reply(obligation) else None
    )
    is_handler = parameter and not subject.history.flow.name
    return parameter if parameter and is_handler else op


def _unmet(breach: NeverMet | Skipped | Unprotected | Excused, confidence: float) -> Finding:
    from naturalize.analysis.calls import repairs

    obligation = breach.obligation
    subject, names = obligation.subject, names_of((obligation.call, *obligation.requirement.calls))
    notes: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    words, line = subject.file.document.traits.keywords, subject.file.document.line
    if isinstance(breach, Skipped):
        path = where_skipped(breach.branch.op, breach.leak.op, line)
        message = _not_called(subject, names[0], path)
        how = "returns it" if breach.met.escape else f"calls `{breach.met.op.name}`"
        notes = (f"another path {how} at line {subject.line(breach.met)}",)
        fixes = repairs.cover_every_path(breach)
    elif isinstance(breach, Unprotected):
        if obligation.on_error:
            names = (obligation.on_error[0].shown,)
        else:
            notes = (
                f"the call at line {subject.line(breach.met)} is in no `{words.finally_}` block",
            )
            fixes = repairs.cover_every_path(breach)
        hazard = (breach.hazards.sure or breach.hazards.possible)[0]
        message = _not_called(subject, names[0], where_skipped(None, hazard, line))
    elif isinstance(breach, NeverMet) and breach.handler:
        message = f"{as_call(names[0])} is called on `{subject.name}` only after an exception"
        notes = (f"the call at line {subject.line(breach.handler)} is in a `{words.catch}` block",)
    else:
        message = _never(obligation)
        fixes = repairs.add_last_call(breach) if isinstance(breach, NeverMet) else ()
    evidence = (*obligation.evidence, *notes)
    return subject.finding(
        ID, _place(breach), message, names, evidence, confidence, fixes, may_block(breach)
    )


def _never(obligation: Obligation) -> str:
    name, call = obligation.subject.name, as_call(name_of(obligation.call))
    if obligation.trigger:
        message = f"`{name}.{obligation.trigger.call.name}()` has no matching {call}"
    else:
        message = _missing(obligation.subject, name_of(obligation.call))
    if obligation.is_of_a_learned_query:
        return f"{message}, so what is put into it is lost"
    return message


def _unprepared(early: EarlyCall, confidence: float) -> Finding:
    from naturalize.analysis.calls import repairs

    subject, names = early.subject, names_of(early.needed)
    message, fixes = _missing(subject, names[0], early.event), repairs.add_first_call(early)
    return subject.finding(
        ID, early.step.op, message, names, (early.evidence,), confidence, fixes, early.may_block
    )


def _improbable(edit: LikelierHistory, confidence: float) -> Finding:
    subject, name, op = edit.subject, name_of(edit.word), edit.subject.history.first.op
    message = _missing(subject, name, edit.event)
    return subject.finding(ID, op, message, (name,), (edit.evidence,), confidence)


def _missing(subject: Subject, name: str, before: ObjectEvent | None = None) -> str:
    if before is None:
        return never_called(name, subject.name)
    when = f"before `{before.call.name}()` at line {subject.line(before.step)}"
    return _not_called(subject, name, when)


def _not_called(subject: Subject, call: str, when: str) -> str:
    return f"{as_call(call)} is not called on `{subject.name}` {when}"
