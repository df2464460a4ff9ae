"""A call that stands where an object's usual last call belongs."""

from collections.abc import Sequence

from naturalize.analysis.calls import vetoes
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import Obligation
from naturalize.scoring.calls.keys import has_name_of, name_of
from naturalize.semantic.flow import IN_FINALLY, NEW, takes_nothing
from naturalize.text.spelling import is_within

_RARE = 0.03
_SHORTEST = 3


def substitute(obligation: Obligation, done: Sequence[ObjectEvent]) -> ObjectEvent | None:
    """``done`` are the events since the requirement fell due, none of which meets it."""
    learned = (
        obligation._replace(stated=None) if obligation.requirement.support.uses else obligation
    )
    odd = [event for event in done if vetoes.settles(learned, event)]
    event = next((event for event in done if _is_misspelled(obligation, event)), None)
    if event is None and odd and _is_a_callback(obligation, odd[0]):
        event = odd[0]
    if event is None and done and _opens_again(obligation, done[-1]):
        event = done[-1]
    if event is None or any(other is not event for other in odd):
        return None
    return event


def _is_candidate(obligation: Obligation, event: ObjectEvent) -> bool:
    is_a_companion = event.action in obligation.requirement.companions
    return event.is_made_here and event.command and not is_a_companion


def _is_a_callback(obligation: Obligation, event: ObjectEvent) -> bool:
    """``Thread.run``: a method that the type has for a supertype's sake, and that clients avoid."""
    model, type_ = obligation.subject.file.model, obligation.subject.history.type
    if (
        obligation.requirement.releases
        or obligation.trigger
        or not _is_candidate(obligation, event)
        or not takes_nothing(event.action)
    ):
        return False
    sentences = model.sentences(type_)
    if sentences is None or has_name_of(event.call.name, obligation.call):
        return False
    counts = sentences.trigram.unigrams
    root = obligation.subject.file.facts.conventions.root_type
    declared = (
        {m for m in model.methods(p).keys() - model.methods(root) if name_of(m) != NEW}
        for p in model.supertypes(type_)
    )
    inherited = {event.action} in declared
    return inherited and counts[event.action] <= _RARE * counts[obligation.requirement.call]


def _opens_again(obligation: Obligation, event: ObjectEvent) -> bool:
    """``save(); draw(); save();``: the first of a pair, written where the second belongs."""
    if (
        not obligation.is_begun_by(event)
        or not takes_nothing(event.action)
        or event.step is obligation.start
    ):
        return False
    again = obligation._replace(trigger=event)
    is_last = bool(event.step.op.flags & IN_FINALLY) or vetoes.acquires_for_its_caller(again)
    return is_last and not vetoes.first_reason(obligation, vetoes.ALWAYS, vetoes.WHEN_ABSENT)


def _is_misspelled(obligation: Obligation, event: ObjectEvent) -> bool:
    """Only where no compiler says that ``restor()`` does not exist."""
    file, usual = obligation.subject.file, name_of(obligation.call)
    methods = obligation.subject.methods
    if file.document.traits.checks_members or not methods or not _is_candidate(obligation, event):
        return False
    is_near = len(usual) > _SHORTEST and is_within(1, event.call.name.lower(), usual.lower())
    return is_near and all(name_of(m) != event.call.name for m in methods)
