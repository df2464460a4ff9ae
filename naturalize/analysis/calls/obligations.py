"""What an object owes: the duty that applies to it, from the corpus or from habit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.calls.evidence import counts, listed
from naturalize.analysis.calls.habits import CallHabits, habit_key
from naturalize.analysis.calls.object_events import ObjectEvent, releases
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import is_pooled, name_of, trigger_keys
from naturalize.scoring.calls.protocols import UNSURE, Duty
from naturalize.semantic.history import Step

_CLOSE = "close/0"
_SOMETIMES = 0.3
# Where so many uses release a resource, those that do not are leaks, and no other way to use it.
_ATTESTED, _MOSTLY, _A_LEAK = 50, 0.7, 0.65


class Obligation(NamedTuple):
    """``duty`` falls due at ``trigger``, or where the object is made if there is none."""

    subject: Subject
    trigger: ObjectEvent | None
    duty: Duty
    evidence: str
    confidence: float
    is_habit: bool = False

    @property
    def start(self) -> Step:
        return self.trigger.step if self.trigger else self.subject.history.first

    @property
    def call(self) -> str:
        """The one to suggest: ``show()`` mends a dialog's builder, and a bare ``create()`` not."""
        calls, final = self.duty.calls, self.subject.file.model.releases
        # `close()` is often a later alias of a type's own release, and absent from old platforms.
        own = [call for call in calls if call in final and call != _CLOSE]
        if own and self.duty.call == _CLOSE and 2 * calls[own[0]] >= calls[_CLOSE]:
            return own[0]
        return min(calls, key=self.is_query)

    def is_query(self, call: str) -> bool:
        signature = self.subject.file.model.methods(self.subject.history.type).get(call)
        return signature is not None and signature.discarded < _SOMETIMES and not self.duty.releases

    def is_paid_by(self, event: ObjectEvent) -> bool:
        """Any overload serves, and any other way to release the object."""
        if not event.own:
            return False
        if any(name_of(call) == event.call.name for call in self.duty.calls):
            return True
        subject = self.subject
        return self.duty.releases and releases(
            event.action, subject.history.type, subject.file.model
        )


def obligations(subject: Subject, habits: CallHabits) -> Iterator[Obligation]:
    history = subject.history
    if history.origin:
        habitual = habit_key(history.type, history.origin, history.made_from)
        yield from _obligation(subject, None, subject.keys, habits, habitual)
    for event in subject.events:
        if event.own and event.command and event.action.endswith("/0") and not event.call.through:
            keys = trigger_keys(history.type, event.action)
            yield from _obligation(subject, event, keys, habits, keys[0])


def _obligation(
    subject: Subject,
    trigger: ObjectEvent | None,
    keys: Sequence[str],
    habits: CallHabits,
    habit: str,
) -> Iterator[Obligation]:
    """The surest of the duties that no more specific key overrules."""
    model, options = subject.file.model, list[Obligation]()
    for key in keys:
        duty, exempt, *_ = model.protocol(key)
        if exempt and "*" not in key and not options:
            return
        if exempt:
            break
        if duty and (not is_pooled(key) or _may_have(subject, duty.call, trigger)):
            # A more general key adds weight, but cannot make the habit stricter than it is.
            share = min(
                [duty.support.share, *(obligation.duty.support.share for obligation in options)]
            )
            confidence = model.thresholds.confidence(duty.support._replace(share=share))
            if duty.releases and duty.support.kept >= _ATTESTED and share >= _MOSTLY:
                confidence = max(confidence, _A_LEAK)
            if "*" in key or subject.is_guessed:
                confidence = min(confidence, UNSURE)
            evidence = f"{counts(duty.support, key)} call {listed(duty.calls)}"
            options.append(Obligation(subject, trigger, duty, evidence, confidence))
    habitual = habits.get(habit)
    # A `finally` block is copied for each way out, so its call seems to be followed by itself.
    if habitual and not (trigger and trigger.action == habitual.duty.call):
        duty = habitual.duty
        duty = duty._replace(releases=duty.releases or duty.call in model.releases)
        options.append(
            Obligation(subject, trigger, duty, habitual.evidence, habitual.confidence, True)
        )
    if options:
        yield max(options, key=lambda obligation: obligation.confidence)


def _may_have(subject: Subject, call: str, trigger: ObjectEvent | None) -> bool:
    """What is pooled over other types says nothing of one that lacks the method."""
    methods = subject.file.model.methods(subject.history.type)
    if methods:
        return trigger is not None and call in methods
    return trigger is None or bool(subject.file.spelling([name_of(call)]))
