"""What the ranker is told about a breach of a requirement."""

from naturalize.analysis.calls import ownership
from naturalize.analysis.calls.breaches import Breach, NeverMet, Replaced, Skipped, Unprotected
from naturalize.analysis.calls.evidence import is_widely_kept
from naturalize.analysis.calls.object_events import BORROWS, signature_of
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.sharing import borrowing
from naturalize.semantic import flow as f
from naturalize.semantic.history import HELD, UNKNOWN, WRAPPED

_NEARLY_ALL = 0.9


def breach_features(breach: Breach) -> dict[str, float]:
    obligation = breach.obligation
    subject, history = obligation.subject, obligation.subject.history
    features = {
        **obligation.features,
        "it rests on no guess": _rests_on_no_guess(breach),
        "a release": obligation.requirement.releases,
        "the second of a pair": obligation.trigger is not None,
        "the call is a query": obligation.is_query(obligation.call),
        "a callee may keep it": _chance_of_keeping(obligation),
        "a callback uses it": any(step.escape == "captured" for step in history.steps),
        "it is kept in a field": any(
            s.escape == "stored" and s.op.kind == f.COPY for s in history.steps
        ),
        "it wraps something unknown": history.made_from == UNKNOWN,
        "it is written to": ownership.is_buffering(obligation),
        "it starts with an awaited call": not obligation.stated
        and bool(obligation.start.op.flags & f.AWAITED),
        "it wraps a variable": history.made_from.startswith(HELD),
        "it comes from a getter": not (obligation.stated or obligation.trigger)
        and bool(history.origin and history.origin.name.startswith("get")),
        "a helper makes calls on it": any(e.call.through == "helper" for e in subject.events),
        "in a loop": bool(obligation.start.op.flags & f.IN_LOOP),
    }
    if isinstance(breach, NeverMet):
        features |= {"never called": 1, "gain of the edit": _gain(obligation)}
    elif isinstance(breach, Replaced):
        features["another call in its place"] = 1
    elif isinstance(breach, Skipped):
        features["skipped on a path"] = 1
        features["skipped by a jump"] = breach.leak.op.kind == f.JUMP
        features["another path returns it"] = bool(breach.met.escape)
    elif isinstance(breach, Unprotected):
        source, start = subject.file.source, obligation.start.op.start
        features |= {
            "skipped by an exception": 1,
            "calls between that throw": len(breach.hazards.sure),
            "unknown calls between": len(breach.hazards.possible),
            "checked exceptions occur here": source.conventions.expects_exceptions(
                subject.file.document, start
            ),
        }
    return features


def may_block(breach: Breach) -> bool:
    obligation = breach.obligation
    is_minor = (
        obligation.requirement.releases
        and not obligation.trigger
        and (_ends_with_its_maker(obligation) or _lacks_the_call(obligation))
    )
    return _rests_on_no_guess(breach) and not is_minor


def _ends_with_its_maker(obligation: Obligation) -> bool:
    """As a statement does with its connection."""
    linked = obligation.subject.linked
    return any(
        linked.type_names.releases_of(linked.types[slot]) for slot in obligation.start.op.inputs[:1]
    )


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
        subject.is_guessed
        or features.get("counted over many makers", obligation.is_habit)
        or obligation.requirement.support.share < _NEARLY_ALL
        or not is_widely_kept(obligation.requirement.support)
    ):
        return False
    if isinstance(breach, Skipped) and (breach.leak.op.kind != f.JUMP or breach.met.escape):
        return False
    # Where no variable holds it, it is often part of something larger that does get released.
    if not (subject.variable or obligation.trigger):
        return False
    is_shared = any(step.escape in ("stored", "captured") for step in subject.history.steps)
    is_lent = _chance_of_keeping(obligation) > 1 - BORROWS
    return not (isinstance(breach, Unprotected) or is_shared or is_lent)


def _chance_of_keeping(obligation: Obligation) -> float:
    lent = (event for event in obligation.subject.events if not event.own)
    return 1 - min((borrowing(obligation, event) for event in lent), default=1)


def _gain(obligation: Obligation) -> float:
    """How much likelier the trigram finds the history with the call at its end, in nats.

    It is 0 where the trigram cannot tell: across a pair, or after a word that it never saw. Nor
    can it tell a function that borrows a resource from one that keeps it.
    """
    history = obligation.subject.history
    if obligation.requirement.releases or obligation.trigger:
        return 0
    sentences = obligation.subject.file.model.sentences(history.type)
    if sentences is None or history.closing_word not in sentences:
        return 0
    spoken = [w for w in map(history.words, history.paths()) if w[-1] == history.closing_word]
    calls = [WRAPPED * bool(history.wrappers) + call for call in obligation.requirement.calls]
    gains = (
        sentences.gain(words, (*words[:-1], call, words[-1]))
        for words in spoken
        for call in calls
        if call in sentences and words[-2] in sentences
    )
    return max(gains, default=0)
