"""An object that a protocol may concern."""

from collections.abc import Callable, Mapping
from functools import cached_property

from naturalize.analysis.calls import GUESSED_TYPE
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.linking import Linked, returns_itself
from naturalize.analysis.calls.object_events import ObjectEvent, object_events
from naturalize.analysis.calls.stated.entries import Patterns, StatedProtocol
from naturalize.analysis.calls.stated.patterns import CallFacts, any_named, any_names
from naturalize.analysis.findings import Candidate, Finding
from naturalize.scoring.calls.keys import origin_keys, short_name
from naturalize.scoring.calls.protocols import Support
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.functions import Function
from naturalize.semantic.history import RECEIVER, CallHistory, Signature, Step
from naturalize.semantic.type_names import named_by_maker
from naturalize.text.edits import Fix


class Subject:
    """An object in function ``number`` of ``file``."""

    def __init__(self, file: CallFile, number: int, history: CallHistory) -> None:
        self.file = file
        self.number = number
        self.history = history

    @cached_property
    def events(self) -> list[ObjectEvent]:
        return object_events(self.history, self.file.model)

    @property
    def lent(self) -> list[ObjectEvent]:
        """The calls that are given it as an argument."""
        return [event for event in self.events if not event.own]

    @property
    def methods(self) -> Mapping[str, Signature]:
        """What the corpus knows of its type's."""
        return self.file.model.methods(self.history.type)

    @property
    def linked(self) -> Linked:
        return self.file.objects.linked(self.number)

    @property
    def keys(self) -> tuple[str, ...]:
        return origin_keys(self.history.type, self.history.origin, self.history.made_from)

    @property
    def is_guessed(self) -> bool:
        return self.history.type in self.linked.type_names.guessed

    def is_surely_held_to(self, support: Support) -> bool:
        """What only two projects agree on may be their style, and stops no commit."""
        return support.projects > 2 and not self.is_guessed

    def is_fluent(self, action: str) -> bool:
        """The call is a builder's step."""
        return returns_itself(self.methods.get(action))

    @property
    def copies(self) -> list[Step]:
        """Where it is put into a variable."""
        return [step for step in self.history.steps if step.op.kind == f.COPY]

    def is_released_by_annotation(self, step: Step) -> bool:
        return step.op.kind == f.COPY and self.file.facts.is_released_by_annotation(step.op.start)

    @property
    def variable(self) -> str:
        """The variable through which to reach it: its outermost wrapper's, or else its own."""
        flow, name = self.history.flow, self.history.name
        for index in sorted(self.history.wrappers):
            if slot := self.linked.variable_of(index):
                name = flow.slots[slot].name or name
        return name

    @property
    def name(self) -> str:
        return self.history.name or self.variable or short_name(self.history.type)

    @property
    def is_parameter(self) -> bool:
        return self.history.first.index == 0 and self.history.origin is None

    @property
    def comes_from_an_object(self) -> bool:
        """The call that gives it has a receiver."""
        return bool(self.history.first.op.inputs[RECEIVER])

    @property
    def function(self) -> Function | None:
        return self.file.facts.function(self.number)

    @property
    def is_at_the_top(self) -> bool:
        """In code that runs once, as the whole program."""
        is_main = self.history.flow.name == self.file.facts.conventions.entry_point
        return is_main or self.function is None

    @property
    def parameter(self) -> Declaration | None:
        bindings = self.file.facts.functions.scopes[self.number].bindings
        named = (binding for binding in bindings if binding.name == self.history.name)
        return next(named, None) if self.is_parameter else None

    @cached_property
    def stated(self) -> list[tuple[ObjectEvent | None, StatedProtocol]]:
        """The protocols that it is under, each with the call on it that starts it, if one does."""
        protocols, history = self.file.stated, self.history
        found: list[tuple[ObjectEvent | None, StatedProtocol]] = []
        op = history.first.op
        # `await client.connect();` gives back the client, if anything.
        is_awaited_command = op.flags & f.DISCARDED and op.flags & f.AWAITED
        if history.origin and not (is_awaited_command and self.comes_from_an_object):
            making = self.file.call_facts(self.linked, history.first.index)
            found += [(None, p) for p in protocols.binding_the_result(making)]
        for event in self.events:
            if event.is_made_here and protocols.named(event.call.name):
                found += [(event, p) for p in protocols.binding_the_receiver(self.facts(event))]
        found = [(e, p) for e, p in found if self.file.facts.contains(f" {p.imports}")]
        return [(e, p) for e, p in found if not p.only_with or self.calls(p.only_with)]

    def facts(self, event: ObjectEvent) -> CallFacts:
        if event.call.through == "helper":
            return CallFacts(event.call.name)
        facts, origin = self.file.call_facts(self.linked, event.step.index), self.history.origin
        if not event.own:
            return facts
        made = [named_by_maker(origin.owner, origin.name)] if origin else []
        if self.is_guessed:
            return facts
        return facts._replace(owners=lambda: [self.history.type, *made, *facts.owners()])

    def signature_at(self, step: Step) -> Signature | None:
        """That of the call there, if the corpus knows it."""
        return self.linked.callees[step.index].signature

    def is_stated(self, index: int, kind: str) -> bool:
        """Whether a protocol of this kind concerns the call at an operation of its function."""
        return self.file.stated.says(self.file.call_facts(self.linked, index), kind)

    def calls(self, patterns: Patterns) -> list[ObjectEvent]:
        """Its own calls of these kinds."""
        named = (e for e in self.events if e.own and any_named(patterns, e.call.name))
        return [event for event in named if any_names(patterns, self.facts(event))]

    def is_excused_from(self, protocol: StatedProtocol) -> bool:
        return bool(self.calls(protocol.unless))

    def candidate(
        self, start: int, features: Mapping[str, float], report: Callable[[float], Finding]
    ) -> Candidate:
        """Of all those about one object, one is reported."""
        history = self.history
        about = self.number, history.first.op.start if history.origin else history.name
        return Candidate(start, self.name, {**self._features(), **features}, report, about=about)

    def finding(
        self,
        rule: str,
        at: f.Op | Declaration,
        message: str,
        suggestions: tuple[str, ...],
        evidence: tuple[str, ...],
        confidence: float,
        fixes: tuple[Fix, ...] = (),
        may_block: bool = False,
    ) -> Finding:
        said = message, suggestions, evidence, confidence
        return Finding(rule, at.start, at.end, self.name, *said, fixes=fixes, may_block=may_block)

    def _features(self) -> dict[str, float]:
        """Where it lives, which bears on any finding about it."""
        history, function = self.history, self.function
        return {
            GUESSED_TYPE: self.is_guessed,
            "it is a parameter": self.is_parameter,
            "it comes from outside": history.origin is None,
            "it is made by a constructor": bool(history.origin and history.origin.name == f.NEW),
            "it has no variable": not history.name,
            "at the top of a program": self.is_at_the_top,
            "in a constructor": bool(function and function.is_constructor),
        }

    def line(self, step: Step) -> int:
        return self.file.facts.line(step.op.start)
