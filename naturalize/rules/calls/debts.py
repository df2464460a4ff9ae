"""What an object owes: the duty that applies to it, from the corpus or from custom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.core.history import Step
from naturalize.rules.calls.acts import Act, releases
from naturalize.rules.calls.habits import Customs, habit_key
from naturalize.rules.calls.subjects import Subject
from naturalize.rules.calls.wording import counts
from naturalize.scoring.calls.keys import is_pooled, name_of, trigger_keys
from naturalize.scoring.calls.protocols import UNSURE, Duty

_CLOSE = "close/0"
_SOMETIMES = 0.3
# Where so many uses release a resource, those that do not are leaks, and no other way to use it.
_ATTESTED, _MOSTLY, _A_LEAK = 50, 0.7, 0.65


class Debt(NamedTuple):
    """``duty`` falls due at ``trigger``, or where the object is made if there is none."""

    subject: Subject
    trigger: Act | None
    duty: Duty
    evidence: str
    confidence: float
    is_custom: bool = False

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

    def is_paid_by(self, act: Act) -> bool:
        """Any overload serves, and any other way to release the object."""
        if not act.own:
            return False
        if any(name_of(call) == act.event.name for call in self.duty.calls):
            return True
        subject = self.subject
        return self.duty.releases and releases(act.action, subject.history.type, subject.file.model)


def debts(subject: Subject, customs: Customs) -> Iterator[Debt]:
    history = subject.history
    if history.origin:
        custom = habit_key(history.type, history.origin, history.made_from)
        yield from _debt(subject, None, subject.keys, customs, custom)
    for act in subject.acts:
        if act.own and act.command and act.action.endswith("/0") and not act.event.through:
            keys = trigger_keys(history.type, act.action)
            yield from _debt(subject, act, keys, customs, keys[0])


def _debt(
    subject: Subject, trigger: Act | None, keys: Sequence[str], customs: Customs, custom_key: str
) -> Iterator[Debt]:
    """The surest of the duties that no more specific key overrules."""
    model, options = subject.file.model, list[Debt]()
    for key in keys:
        duty, exempt, *_ = model.protocol(key)
        if exempt and "*" not in key and not options:
            return
        if exempt:
            break
        if duty and (not is_pooled(key) or _may_have(subject, duty.call, trigger)):
            # A more general key adds weight, but cannot make the habit stricter than it is.
            share = min([duty.support.share, *(debt.duty.support.share for debt in options)])
            confidence = model.thresholds.confidence(duty.support._replace(share=share))
            if duty.releases and duty.support.kept >= _ATTESTED and share >= _MOSTLY:
                confidence = max(confidence, _A_LEAK)
            if "*" in key or subject.is_guessed:
                confidence = min(confidence, UNSURE)
            evidence = f"{counts(duty.support, key)} call {_listed(duty)}"
            options.append(Debt(subject, trigger, duty, evidence, confidence))
    if custom := customs.get(custom_key):
        duty = custom.duty
        duty = duty._replace(releases=duty.releases or duty.call in model.releases)
        options.append(Debt(subject, trigger, duty, custom.evidence, custom.confidence, True))
    if options:
        yield max(options, key=lambda debt: debt.confidence)


def _may_have(subject: Subject, call: str, trigger: Act | None) -> bool:
    """What is pooled over other types says nothing of one that lacks the method."""
    methods = subject.file.model.methods(subject.history.type)
    if methods:
        return trigger is not None and call in methods
    return trigger is None or bool(subject.file.spelling([name_of(call)]))


def _listed(duty: Duty) -> str:
    return " or ".join(dict.fromkeys(f"`{name_of(call)}`" for call in duty.calls))
