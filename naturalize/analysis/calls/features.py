"""What the ranker is told about a breach of a requirement."""

from naturalize.analysis.calls import (
    A_RELEASE,
    GUESSED_TYPE,
    NEVER_CALLED,
    SECOND_OF_A_PAIR,
    SKIPPED_BY_A_JUMP,
    SKIPPED_BY_AN_EXCEPTION,
    SKIPPED_ON_A_PATH,
    USUAL_RELEASE,
    ownership,
)
from naturalize.analysis.calls.breaches import Breach, NeverMet, Replaced, Skipped, Unprotected
from naturalize.analysis.calls.evidence import IN_A_LOOP
from naturalize.analysis.calls.object_events import ObjectEvent, signature_of
from naturalize.analysis.calls.obligations import BY_TYPE, MANY_MAKERS, MANY_TYPES, Obligation
from naturalize.analysis.calls.sharing import (
    is_known_to_borrow,
    least_borrowing,
    may_be_kept,
)
from naturalize.scoring.calls.keys import is_getter, name_of
from naturalize.semantic import flow as f
from naturalize.semantic.history import HELD, RECEIVER, UNKNOWN

_NEARLY_ALL = 0.9
_POOLED = (MANY_MAKERS, BY_TYPE, MANY_TYPES)


def breach_features(breach: Breach) -> dict[str, float]:
    obligation = breach.obligation
    subject, requirement = obligation.subject, obligation.requirement
    history = subject.history
    stated, name = subject.file.stated, name_of(obligation.call)
    is_set_up = ownership.is_buffering(obligation)
    features = {
        **obligation.features,
        "it rests on no guess": _rests_on_no_guess(breach),
        A_RELEASE: requirement.releases,
        SECOND_OF_A_PAIR: obligation.trigger is not None,
        # Whoever else has the object may make the second call, but here nobody does.
        "a pair on its own object": bool(obligation.trigger and history.origin),
        "the call is a query": obligation.is_of_a_learned_query,
        "a callee may keep it": 1 - least_borrowing(obligation),
        "a callback uses it": "captured" in history.escapes,
        "it is kept in a field": any(step.escape == "stored" for step in subject.copies),
        "it is written to": is_set_up,
        "it starts with an awaited call": not obligation.stated
        and bool(obligation.start.op.flags & f.AWAITED),
        "a helper makes calls on it": any(e.call.through == "helper" for e in subject.events),
        IN_A_LOOP: obligation.is_in_a_loop,
        USUAL_RELEASE: name in stated.release_words or name in stated.pair_ends,
        "it gets no call": not any(event.own for event in subject.events),
        **_ownership_features(breach),
    }
    if is_set_up and not requirement.releases:
        # Calls that fit the type bear a guess out.
        features[GUESSED_TYPE] = 0
    if isinstance(breach, NeverMet):
        features[NEVER_CALLED] = 1
    elif isinstance(breach, Replaced):
        features["another call in its place"] = 1
    elif isinstance(breach, Skipped):
        features[SKIPPED_ON_A_PATH] = 1
        features[SKIPPED_BY_A_JUMP] = breach.leak.op.kind == f.JUMP
        features["another path returns it"] = bool(breach.met.escape)
    elif isinstance(breach, Unprotected):
        source, start = subject.file.facts, obligation.start.op.start
        features |= {
            SKIPPED_BY_AN_EXCEPTION: 1,
            "calls between that throw": len(breach.hazards.sure),
            "unknown calls between": len(breach.hazards.possible),
            "checked exceptions occur here": source.conventions.expects_exceptions(
                subject.file.document, start
            ),
        }
    return features


def _ownership_features(breach: Breach) -> dict[str, float]:
    """Whose a resource is. That is not in doubt if this function or its project releases such."""
    obligation = breach.obligation
    if not obligation.is_of_a_resource:
        return dict.fromkeys(_POOLED[:2], 0)
    subject, making = obligation.subject, obligation.start.op
    linked, made_from = subject.linked, subject.history.made_from
    features: dict[str, float] = {
        "it wraps something unknown": made_from == UNKNOWN,
        "it wraps a variable": made_from.startswith(HELD),
        "it ends with its maker": ownership.ends_with_its_maker(obligation),
    }
    if obligation.is_of_the_project or not isinstance(breach, NeverMet | Replaced):
        return features | dict.fromkeys(_POOLED, 0)
    doubtful = _doubtful_loans(obligation)
    is_shown = obligation.is_opened_by_a_helper
    is_unknown = making.name != f.NEW and not (obligation.stated or is_shown)
    receiver = linked.flow.slots[making.inputs[RECEIVER]]
    return features | {
        "it comes from a getter": is_unknown and is_getter(making.name),
        "its maker takes no argument": is_unknown and not making.argument_count,
        "its maker is a parameter's": is_unknown and receiver.kind == "parameter",
        "its maker is given a resource": making.name != f.NEW
        and any(linked.is_resource(slot) for slot in making.inputs[1:]),
        "it is lent to an unknown function": any(
            subject.signature_at(event.step) is None for event in doubtful
        ),
        "a borrower's result may hold it": any(_may_hold_it(obligation, e) for e in doubtful),
    }


def _doubtful_loans(obligation: Obligation) -> list[ObjectEvent]:
    return [event for event in obligation.subject.lent if not is_known_to_borrow(obligation, event)]


def _may_hold_it(obligation: Obligation, event: ObjectEvent) -> bool:
    """The result is a resource too, or is of no known type and is not dropped."""
    linked, op = obligation.subject.linked, event.step.op
    if op.flags & f.DISCARDED:
        return False
    return not linked.types[op.result] or linked.is_resource(op.result)


def may_block(breach: Breach) -> bool:
    """Only a sure fault, and one that does harm."""
    obligation = breach.obligation
    subject = obligation.subject
    if obligation.trigger:
        # Another class or a caller may make the second call of a pair.
        is_doubtful = isinstance(breach, NeverMet) and not subject.history.origin
    elif obligation.requirement.releases:
        is_doubtful = (
            ownership.ends_with_its_maker(obligation)
            or _lacks_the_call(obligation)
            or bool(_doubtful_loans(obligation))
            or subject.is_at_the_top
        )
    else:
        # An object that is never read, or never set up, is only dead code.
        is_dead = obligation.is_query(obligation.call) or not subject.events
        # Where any member may be read, it may have been made just to ask what it supports.
        is_doubtful = is_dead or not subject.file.document.traits.checks_members
    return _rests_on_no_guess(breach) and not is_doubtful


def _lacks_the_call(obligation: Obligation) -> bool:
    """Its variable is declared as a type that has no such method, so the repair is not plain."""
    history, model = obligation.subject.history, obligation.subject.file.model
    is_known = history.declared and model.methods(history.type)
    return bool(is_known) and not signature_of(obligation.call, history.type, model)


def _rests_on_no_guess(breach: Breach) -> bool:
    """Nor on a habit or a rare exception, and so it may stop a commit."""
    obligation = breach.obligation
    subject, features = obligation.subject, obligation.features
    if obligation.stated is None and (
        features.get(MANY_MAKERS, obligation.is_habit)
        or obligation.requirement.support.share < _NEARLY_ALL
        or not subject.is_surely_held_to(obligation.requirement.support)
    ):
        return False
    if isinstance(breach, Skipped) and (breach.leak.op.kind != f.JUMP or breach.met.escape):
        return False
    # Where no variable holds it, it is often part of something larger that does get released.
    if not (subject.variable or obligation.trigger):
        return False
    is_shared = subject.history.is_shared or may_be_kept(obligation)
    return not (isinstance(breach, Unprotected) or is_shared)
