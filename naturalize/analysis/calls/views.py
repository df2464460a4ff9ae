"""Results that read from an object as they are used, such as ``reader.lines()``."""

from collections.abc import Iterator

from naturalize.analysis.calls.linking import returns_itself
from naturalize.analysis.calls.object_events import object_events, signature_of
from naturalize.analysis.calls.objects import Site
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.sharing import hands_over
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import is_getter
from naturalize.semantic import flow as f
from naturalize.semantic.history import ONLY_READ, RECEIVER, CallHistory, Step

_LONGEST_CHAIN = 12


def steps_with_a_lasting_view(obligation: Obligation) -> set[Step]:
    """Where the object gives a view that outlives the function, or whose release is its own."""
    if not (obligation.requirement.releases or obligation.views):
        return set()
    return set(_lasting(obligation, obligation.subject.history, True, _LONGEST_CHAIN))


def _lasting(
    obligation: Obligation, history: CallHistory, releasable: bool, depth: int
) -> Iterator[Step]:
    """``releasable`` says that releasing the object of ``history`` meets the obligation."""
    subject = obligation.subject
    file = subject.file
    for step, call in history.calls():
        op = step.op
        if call.role != RECEIVER or call.through == "helper" or op.flags & f.DISCARDED:
            continue
        owner = subject.linked.types[op.inputs[RECEIVER]] or history.type
        signature = signature_of(call.method, owner, file.model)
        if returns_itself(signature):
            continue
        type_ = subject.linked.types[op.result] or (signature.returns if signature else "")
        is_resource = subject.linked.type_names.is_resource(type_)
        is_stated = any_named(obligation.views, op.name)
        # A stream of an unknown class may give the process that feeds it, for a field to keep.
        is_part = signature is None and obligation.is_by_example and _is_stored(subject, step)
        if not (is_resource or is_stated or is_part or type_ in file.facts.conventions.lazy_types):
            continue
        site = Site(step.index, op.result, type_, "", False, call)
        view = next(file.objects.follow(subject.number, site))
        # Closing a filtered stream closes its source, but closing a result set no statement.
        releases_it = releasable and (
            type_ == history.type or call.action not in obligation.requirement.companions
        )
        if subject.is_stated(step.index, "managed"):
            releases_it = releasable
        elif subject.is_stated(step.index, "release") or (
            is_stated and obligation.requirement.releases
        ):
            releases_it = False
        # A library's function that is given a mere view does not keep the object for it.
        is_taken = (is_resource or is_stated) and any(
            (
                hands_over(obligation, event)
                and (is_resource or not subject.signature_at(event.step))
            )
            or (releases_it and obligation.is_met_by(event))
            for event in object_events(view, file.model)
        )
        if (
            is_taken
            or any(_outlives(obligation, later) for later in view.steps)
            or (depth and any(_lasting(obligation, view, releases_it, depth - 1)))
        ):
            yield step


def _is_stored(subject: Subject, step: Step) -> bool:
    slot = subject.linked.variable_of(step.index) or 0
    return is_getter(step.op.name) and subject.history.flow.slots[slot].kind == "outer"


def _outlives(obligation: Obligation, step: Step) -> bool:
    if step.escape:
        return step.escape not in ONLY_READ
    return obligation.subject.is_released_by_annotation(step)
