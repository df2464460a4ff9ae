"""Which repair a fault needs. The front end writes it."""

from naturalize.analysis.calls.breaches import NeverMet, Replaced, Skipped
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.preconditions import EarlyCall
from naturalize.analysis.calls.subjects import Subject
from naturalize.core import flow as f
from naturalize.core.findings import Edit, Fix, offer
from naturalize.languages.calls import repairs
from naturalize.scoring.calls.keys import name_of


def add_last_call(breach: NeverMet) -> tuple[Fix, ...]:
    obligation = breach.obligation
    if obligation.is_query(obligation.call):
        return ()
    subject, call = obligation.subject, _call(obligation)
    edits = repairs.finish(
        subject.file.document,
        call,
        obligation.start.op.start,
        _last(subject),
        obligation.duty.releases,
    )
    return offer(f"call `{call.name}`", edits)


def cover_every_path(breach: Skipped) -> tuple[Fix, ...]:
    obligation, leak = breach.obligation, breach.leak.op
    subject, call = obligation.subject, _call(obligation)
    document = subject.file.document
    edits = repairs.before_jump(document, call, leak.start) if leak.kind == f.JUMP else ()
    if not edits and not any(step.escape for step in subject.history.steps):
        payments = [e.step.op.start for e in subject.events if obligation.is_paid_by(e)]
        edits = repairs.protect(document, call, obligation.start.op.start, _last(subject), payments)
    return offer(f"call `{call.name}`", edits)


def replace_call(breach: Replaced) -> tuple[Fix, ...]:
    op, usual = breach.substitute.step.op, name_of(breach.obligation.call)
    return offer(f"call `{usual}`", (Edit(op.start, op.end, usual.encode()),))


def add_first_call(early: EarlyCall) -> tuple[Fix, ...]:
    subject, needed = early.subject, early.needed[0]
    call = repairs.Call(
        subject.variable, name_of(needed), takes_arguments=not needed.endswith("/0")
    )
    return offer(
        f"call `{call.name}`",
        repairs.before(subject.file.document, call, early.event.step.op.start),
    )


def move_earlier(subject: Subject, moved: ObjectEvent, needing: ObjectEvent) -> tuple[Fix, ...]:
    edits = repairs.move(
        subject.file.document, moved.step.op.start, needing.step.op.start, after=False
    )
    return offer(f"call `{moved.call.name}` first", edits)


def move_to_the_end(subject: Subject, moved: ObjectEvent) -> tuple[Fix, ...]:
    edits = repairs.move(subject.file.document, moved.step.op.start, _last(subject) - 1, after=True)
    return offer(f"call `{moved.call.name}` last", edits)


def _last(subject: Subject) -> int:
    return max((step.op.end for step in subject.history.steps if step.events), default=0)


def _call(obligation: Obligation) -> repairs.Call:
    action, subject = obligation.call, obligation.subject
    module = action.rpartition("/")[0].rpartition(".")[0]
    signature = subject.file.model.methods(subject.history.type).get(action)
    variable = subject.history.name if obligation.trigger else subject.variable
    return repairs.Call(
        variable, name_of(action), bool(module), bool(signature and signature.awaited)
    )
