"""How long an object is needed, so that a repair does not finish it too soon."""

from naturalize.analysis.calls.linking import returns_itself
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.tracing import escape_into
from naturalize.semantic import flow as f
from naturalize.semantic.history import ONLY_READ, Step


def needed_until(subject: Subject) -> int | None:
    """The offset after the last use of it, or of a result that may read from it.

    ``None`` when such a result gets out of sight.
    """
    history, linked = subject.history, subject.linked
    flow, conventions = history.flow, subject.file.facts.conventions
    uses = {step.index for step, _ in history.calls()}
    until = max(step.op.end for step in history.steps if step.events or step is history.first)
    results: set[int] = set()
    for index in range(history.first.index + 1, len(flow.ops)):
        op = flow.ops[index]
        is_derived = not results.isdisjoint(op.inputs)
        if is_derived:
            until = max(until, op.end)
            is_lent = op.kind == f.CALL and not results.isdisjoint(op.inputs[1:])
            if is_lent or (op.kind == f.ESCAPE and op.name not in ONLY_READ):
                return None
        if not (is_derived or index in uses) or not op.result or op.flags & f.DISCARDED:
            continue
        signature = linked.callees[index].signature if op.kind == f.CALL else None
        is_itself = index in history.wrappers or (index in uses and returns_itself(signature))
        if is_itself or conventions.is_data(linked.types[op.result], signature is not None):
            continue
        if escape_into(flow.slots[op.result]):
            return None
        results.add(op.result)
    return until


def is_used_in_the_background(subject: Subject, *releases: Step) -> bool:
    """Whether a call other than ``releases`` may still be at work when it has returned."""
    conventions = subject.file.facts.conventions
    return any(
        step not in releases and conventions.may_run_on(step.op)
        for step, _ in subject.history.calls()
    )
