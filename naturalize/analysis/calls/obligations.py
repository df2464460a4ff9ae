"""The requirements that apply to an object: from the corpus, from habit, or as stated."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from naturalize.analysis.calls import RELIABILITY, STATED
from naturalize.analysis.calls.evidence import counts, listed, support_features
from naturalize.analysis.calls.habits import CallHabits, habit_key
from naturalize.analysis.calls.helpers import SHARED, Helpers
from naturalize.analysis.calls.object_events import ObjectEvent, releases
from naturalize.analysis.calls.stated.entries import Patterns, StatedProtocol
from naturalize.analysis.calls.stated.patterns import any_named, any_names
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import (
    has_name_of,
    is_general,
    is_getter,
    is_pooled,
    name_of,
    parse_key,
    trigger_keys,
)
from naturalize.scoring.calls.protocols import Requirement, Support
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.flow import AWAITED, CALL, IN_LOOP, Op, bare
from naturalize.semantic.history import KnownTypes, Step

_OF_THE_PROJECT = "share of the project that agrees"
_BY_A_HELPER = "a helper returns it open"
_BY_EXAMPLE = "only other callers show it"
MANY_MAKERS = "counted over many makers"
BY_TYPE = "only its type suggests it"
MANY_TYPES = "counted over many types"
_SOMETIMES = 0.3
_UNCOUNTED = Support(0, 0, 0, 0)


class Obligation(NamedTuple):
    """``requirement`` falls due at ``trigger``, or where the object is made if there is none.

    ``features`` say where the requirement comes from, and how well it is attested. ``inherited``
    are the protocols under which a helper made the object: they say what meets the requirement,
    but do not make it as strict as one that is ``stated``.
    """

    subject: Subject
    trigger: ObjectEvent | None
    requirement: Requirement
    evidence: tuple[str, ...]
    features: Mapping[str, float]
    is_habit: bool = False
    stated: StatedProtocol | None = None
    inherited: tuple[StatedProtocol, ...] = ()

    @property
    def protocols(self) -> tuple[StatedProtocol, ...]:
        return (self.stated,) if self.stated else self.inherited

    @property
    def start(self) -> Step:
        return self.trigger.step if self.trigger else self.subject.history.first

    @property
    def is_of_a_resource(self) -> bool:
        """A release is due from the moment that the object is made."""
        return self.requirement.releases and not self.trigger

    @property
    def is_in_a_loop(self) -> bool:
        return bool(self.start.op.flags & IN_LOOP)

    @property
    def is_scarce(self) -> bool:
        """Others wait for it, as they do for a lock or a pooled connection."""
        return bool(self.trigger or (self.stated and self.stated.is_scarce))

    @property
    def starting_call(self) -> CallSite | None:
        return self.subject.file.document.call_at(self.start.op.start)

    @property
    def later_calls(self) -> Iterator[Op]:
        """All that its function makes further down, on any object."""
        later = islice(self.subject.history.flow.ops, self.start.index + 1, None)
        return (op for op in later if op.kind == CALL)

    @property
    def on_error(self) -> Patterns:
        """The calls that undo a transaction. Empty for anything else."""
        return self.stated.on_error if self.stated else ()

    @property
    def views(self) -> Patterns:
        """The calls that are stated to give what reads from the object."""
        return tuple(view for protocol in self.protocols for view in protocol.views)

    @property
    def is_of_the_project(self) -> bool:
        """Whether the project's own uses of such objects ask for the call."""
        return _OF_THE_PROJECT in self.features

    @property
    def is_by_type_alone(self) -> bool:
        """Nothing is known of its maker, only of many that give such a type."""
        return bool(self.features.get(MANY_MAKERS)) and not self.is_of_the_project

    @property
    def is_by_example(self) -> bool:
        """Only other callers of its maker show that it needs a release."""
        return bool(self.features.get(_BY_EXAMPLE))

    @property
    def is_opened_by_a_helper(self) -> bool:
        """Whether the code of its maker shows that, and not only other callers."""
        return _BY_A_HELPER in self.features and not self.is_by_example

    @property
    def call(self) -> str:
        """The one to suggest: ``show()`` mends a dialog's builder, and a bare ``create()`` not."""
        calls, final = self.requirement.calls, self.subject.file.model.releases
        if self.stated:
            return self.requirement.call
        # A clause's release is often a later alias of a type's own, and absent from old platforms.
        usual = bare(self.subject.file.facts.conventions.clause_release)
        own = [call for call in calls if call in final and call != usual]
        if own and self.requirement.call == usual and 2 * calls[own[0]] >= calls[usual]:
            return own[0]
        return min(calls, key=self.is_query)

    @property
    def meeting(self) -> list[ObjectEvent]:
        return list(filter(self.is_met_by, self.subject.events))

    @property
    def is_of_a_learned_query(self) -> bool:
        """No protocol states it, and its call only reads the object."""
        return not self.stated and self.is_query(self.call)

    def is_query(self, call: str) -> bool:
        signature = self.subject.methods.get(call)
        return (
            signature is not None
            and signature.discarded < _SOMETIMES
            and not self.requirement.releases
        )

    def is_met_by(self, event: ObjectEvent) -> bool:
        """Any overload serves, and any other way to release the object."""
        if not event.own:
            return False
        subject = self.subject
        if any(any_names(protocol.calls, subject.facts(event)) for protocol in self.protocols):
            return True
        if any(name_of(call) == event.call.name for call in self.requirement.calls):
            return True
        is_final = releases(event.action, subject.history.type, subject.file.model)
        return self.requirement.releases and is_final and not (self.stated and self.trigger)

    def is_begun_by(self, event: ObjectEvent) -> bool:
        """It is the first call of the pair, here or once more."""
        return self.trigger is not None and event.action == self.trigger.action

    def is_waived_at(self, step: Step) -> bool:
        """Whether the author has told another linter that the call is not needed there."""
        facts = self.subject.file.facts
        return facts.is_waived(step.op.start, name_of(self.call), self.requirement.releases)

    def may_be_met_by(self, name: str) -> bool:
        """For a callback's call, by its name: it meets this requirement, or may cancel it."""
        if any(any_named((*p.calls, *p.unless, *p.on_error), name) for p in self.protocols):
            return True
        is_release = bare(name) in self.subject.file.model.releases
        return is_release or any(has_name_of(name, usual) for usual in self.requirement.calls)


def obligations(subject: Subject, habits: CallHabits, helpers: Helpers) -> Iterator[Obligation]:
    history, is_resource = subject.history, False
    if history.origin:
        habitual = habit_key(history.type, history.origin, history.made_from)
        learned = _learned(subject, None, subject.keys, habits, habitual)
        required = list(_with_stated(subject, None, _with_helper(subject, learned, helpers)))
        if not any(each.requirement.releases or each.stated for each in required) and (
            shown := _shown_here(subject)
        ):
            required.append(shown)
        is_resource = any(obligation.requirement.releases for obligation in required)
        yield from required
    started = {id(event) for event, _ in subject.stated}
    for event in subject.events:
        learned = None
        if event.is_bare_command and event.is_made_here:
            keys = trigger_keys(history.type, event.action)
            # That resources are closed after some call is no news about one that is closed anyway.
            learned = _learned(subject, event, keys[:1] if is_resource else keys, habits, keys[0])
        if learned or id(event) in started:
            yield from _with_stated(subject, event, learned)


def _shown_here(subject: Subject) -> Obligation | None:
    """What a function makes and releases on one path, it should release on every path."""
    file, history = subject.file, subject.history
    if not history.name or any(file.model.protocol(key).exempt for key in subject.keys):
        return None
    # What is fetched from another object may be released here on that one's behalf.
    op = history.first.op
    if is_getter(op.name) and subject.comes_from_an_object and not op.flags & AWAITED:
        return None
    made = [
        event
        for event in reversed(subject.events)
        if event.is_bare_command and event.is_made_here and event.call.name in file.stated.releases
    ]
    if not made:
        return None
    requirement = Requirement(_UNCOUNTED, {event.action: 0 for event in made}, True)
    evidence = f"this function itself calls `{made[0].call.name}` on it"
    features = {"the function itself releases it": 1}
    return Obligation(subject, None, requirement, (evidence,), features, True)


def _with_helper(
    subject: Subject, learned: Obligation | None, helpers: Helpers
) -> Obligation | None:
    """What the project's own function returns is known better than the corpus can guess."""
    first = subject.history.first
    opened = helpers.opened(subject.number, first.index, subject.history.type)
    if opened is None or (opened.is_by_example and _may_end_otherwise(subject)):
        return learned
    if opened.release == SHARED or any(map(subject.is_excused_from, opened.protocols)):
        return None if learned and learned.requirement.releases else learned
    where = "this file" if opened.is_here else "this project"
    evidence = f"`{first.op.name}` in {where} returns it open, for `{name_of(opened.release)}`"
    if opened.is_by_example:
        evidence = f"elsewhere in {where}, a resource clause closes what this call gives"
    if not (learned and learned.requirement.releases):
        learned = Obligation(
            subject, None, Requirement(_UNCOUNTED, {opened.release: 0}, True), (), {}, True
        )
    # The helper's code states the protocol, so counts for makers of such a name add nothing.
    features = {STATED: 1, _BY_A_HELPER: 1, _BY_EXAMPLE: opened.is_by_example}
    return learned._replace(
        evidence=(*learned.evidence, evidence), features=features, inherited=opened.protocols
    )


def _may_end_otherwise(subject: Subject) -> bool:
    """Nothing is known of its type, so any last command may finish it, and any callee."""
    own = [event for event in subject.events if event.own]
    return own[-1].is_bare_command if own else not subject.history.name


def _with_stated(
    subject: Subject, trigger: ObjectEvent | None, learned: Obligation | None
) -> Iterator[Obligation]:
    """A stated protocol takes the place and the counts of the learned one that agrees with it."""
    is_covered = False
    for event, protocol in subject.stated:
        if event is not trigger or protocol.kind not in ("release", "then"):
            continue
        names = map(name_of, learned.requirement.calls if learned else ())
        agreeing = learned if any(any_named(protocol.calls, name) for name in names) else None
        is_covered = is_covered or agreeing is not None
        if not subject.is_excused_from(protocol):
            yield _stated(subject, trigger, protocol, agreeing)
    if learned and not is_covered:
        yield learned


def _stated(
    subject: Subject,
    trigger: ObjectEvent | None,
    protocol: StatedProtocol,
    learned: Obligation | None,
) -> Obligation:
    calls = dict.fromkeys((call.action for call in protocol.named_calls), 0)
    evidence = protocol.demand(trigger.call.name if trigger else "")
    requirement = learned.requirement if learned else Requirement(_UNCOUNTED, {})
    return Obligation(
        subject,
        trigger,
        requirement._replace(calls=calls, releases=protocol.kind == "release"),
        (*(learned.evidence if learned else ()), evidence),
        {STATED: 1},
        stated=protocol,
    )


def _learned(
    subject: Subject,
    trigger: ObjectEvent | None,
    keys: Sequence[str],
    habits: CallHabits,
    habit: str,
) -> Obligation | None:
    """The most reliable of the requirements that no more specific key overrules."""
    model, options = subject.file.model, list[Obligation]()
    for key in keys:
        requirement, exempt, *_ = model.protocol(key)
        if exempt and not is_general(key) and not options:
            return None
        if exempt or (is_general(key) and not trigger and _is_derived(subject)):
            break
        if requirement and (not is_pooled(key) or _may_have(subject, requirement.call, trigger)):
            # A more general key adds weight, but cannot make the habit stricter than it is.
            share = min(
                [
                    requirement.support.share,
                    *(option.requirement.support.share for option in options),
                ]
            )
            requirement = _with_releases(requirement, model)
            features = support_features(requirement.support._replace(share=share))
            features[MANY_MAKERS] = is_general(key)
            features[BY_TYPE] = parse_key(key).maker == "*" and not options
            features[MANY_TYPES] = is_pooled(key)
            uses = counts(requirement.support, key, subject.file.keywords)
            evidence = f"{uses} call {listed(requirement.calls)}"
            options.append(Obligation(subject, trigger, requirement, (evidence,), features))
    best = max(options, key=lambda option: option.features[RELIABILITY], default=None)
    habitual = habits.get(habit)
    # A `finally` block is copied for each way out, so its call seems to be followed by itself.
    if not habitual or (trigger and trigger.action == habitual.requirement.call):
        return best
    requirement = _with_releases(habitual.requirement, model)
    features = {
        _OF_THE_PROJECT: requirement.support.share,
        "uses in the project that agree": requirement.support.kept,
    }
    if best and name_of(requirement.call) in map(name_of, best.requirement.calls):
        return best._replace(
            evidence=(*best.evidence, habitual.evidence), features={**best.features, **features}
        )
    features |= support_features(requirement.support)
    return Obligation(subject, trigger, requirement, (habitual.evidence,), features, True)


def _with_releases(requirement: Requirement, model: KnownTypes) -> Requirement:
    return requirement._replace(releases=requirement.releases or requirement.call in model.releases)


def _is_derived(subject: Subject) -> bool:
    """What an object gives of its own type, such as a slice, is mostly a view of it."""
    origin = subject.history.origin
    return bool(origin and origin.owner == subject.history.type and subject.comes_from_an_object)


def _may_have(subject: Subject, call: str, trigger: ObjectEvent | None) -> bool:
    """What is pooled over other types says nothing of one that lacks the method."""
    methods = subject.methods
    if methods:
        return trigger is not None and call in methods
    if trigger is None:
        return bool(subject.variable)
    return subject.file.spells(name_of(call))
