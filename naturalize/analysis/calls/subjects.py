"""Find the objects of a file that a protocol may concern, and analyse no other function."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial

from naturalize.analysis.calls.linking import Linked
from naturalize.analysis.calls.object_events import ObjectEvent, object_events
from naturalize.analysis.calls.objects import Analysis, Site, made_from
from naturalize.analysis.calls.stated.entries import Patterns, StatedProtocol
from naturalize.analysis.calls.stated.lookup import FOLLOWED, stated_protocols
from naturalize.analysis.calls.stated.patterns import CallFacts, any_names
from naturalize.analysis.findings import Candidate, Finding
from naturalize.languages.calls.facts import SourceFacts
from naturalize.languages.calls.repairs import Repairer
from naturalize.scoring.calls.keys import Keywords, origin_keys, simple_name
from naturalize.scoring.calls.model import CallModel
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import Habits
from naturalize.semantic.history import RECEIVER, UNKNOWN, CallHistory, Signature, Step

_source_facts = once_a_file(SourceFacts)


@dataclass(eq=False)
class Subject:
    """An object in function ``number`` of ``file``."""

    file: "CallFile"
    number: int
    history: CallHistory

    @cached_property
    def events(self) -> list[ObjectEvent]:
        return object_events(self.history, self.file.model)

    @property
    def linked(self) -> Linked:
        return self.file.analysis.linked(self.number)

    @property
    def keys(self) -> tuple[str, ...]:
        return origin_keys(self.history.type, self.history.origin, self.history.made_from)

    @property
    def is_guessed(self) -> bool:
        return self.history.type in self.file.analysis.names.guessed

    @property
    def variable(self) -> str:
        """The variable through which to reach it: its outermost wrapper's, or else its own."""
        flow, name = self.history.flow, self.history.name
        for index in sorted(self.history.wrappers):
            after = flow.ops[index + 1]
            if after.kind == f.COPY and after.inputs == (flow.ops[index].result,):
                name = flow.slots[after.result].name or name
        return name

    @property
    def name(self) -> str:
        return self.history.name or self.variable or simple_name(self.history.type)

    @property
    def is_parameter(self) -> bool:
        return self.history.first.index == 0 and self.history.origin is None

    @property
    def function(self) -> Function | None:
        """``None`` for a module's own statements and an initialiser."""
        return self.file.document.function(self.file.source.functions.scopes[self.number].node)

    @property
    def parameter(self) -> Declaration | None:
        bindings = self.file.source.functions.scopes[self.number].bindings
        named = (binding for binding in bindings if binding.name == self.history.name)
        return next(named, None) if self.is_parameter else None

    @cached_property
    def stated(self) -> list[tuple[ObjectEvent | None, StatedProtocol]]:
        """The protocols that it is under, each with the call on it that starts it, if one does."""
        protocols, history = self.file.stated, self.history
        found: list[tuple[ObjectEvent | None, StatedProtocol]] = []
        op = history.first.op
        # `await client.connect();` gives back the client, if anything.
        if history.origin and not (
            op.flags & f.DISCARDED and op.flags & f.AWAITED and op.inputs[RECEIVER]
        ):
            making = self.file.call_facts(self.linked, history.first.index)
            found += [(None, p) for p in protocols.started_by(making, FOLLOWED) if p.of_result]
        for event in self.events:
            if event.own and not event.call.through and protocols.named(event.call.name):
                started = protocols.started_by(self.facts(event), FOLLOWED)
                found += [(event, p) for p in started if not p.of_result]
        return [(e, p) for e, p in found if not p.only_with or self.calls(p.only_with)]

    def facts(self, event: ObjectEvent) -> CallFacts:
        if event.call.through == "helper":
            return CallFacts(event.call.name, tuple)
        facts, origin = self.file.call_facts(self.linked, event.step.index), self.history.origin
        if not event.own:
            return facts
        made = [f"{origin.owner}.{origin.name}()"] if origin else []
        if self.is_guessed:
            return facts
        return facts._replace(owners=lambda: [self.history.type, *made, *facts.owners()])

    def calls(self, patterns: Patterns) -> list[ObjectEvent]:
        """Its own calls of these kinds."""
        named = (
            e for e in self.events if e.own and any_names(patterns, CallFacts(e.call.name, tuple))
        )
        return [event for event in named if any_names(patterns, self.facts(event))]

    def candidate(
        self, start: int, features: Mapping[str, float], report: Callable[[float], Finding]
    ) -> Candidate:
        """Of all those about one object, one is reported."""
        history = self.history
        about = self.number, history.first.op.start if history.origin else history.name
        return Candidate(start, self.name, {**self._features(), **features}, report, about=about)

    def _features(self) -> dict[str, float]:
        """Where it lives, which bears on any finding about it."""
        history, function = self.history, self.function
        return {
            "its type is a guess": self.is_guessed,
            "it is a parameter": self.is_parameter,
            "it comes from outside": history.origin is None,
            "it is made by a constructor": bool(history.origin and history.origin.name == f.NEW),
            "it has no variable": not history.name,
            "at the top of a program": function is None or history.flow.name == "main",
            "in a constructor": bool(function and function.is_constructor),
        }

    def line(self, step: Step) -> int:
        return self.file.source.line(step.op.start)


class CallFile:
    """One file, with the model of its language. ``own`` are the protocols of its config."""

    def __init__(
        self,
        document: Document,
        model: CallModel,
        habits: Habits | None = None,
        own: tuple[StatedProtocol, ...] = (),
    ) -> None:
        self.document = document
        self.model = model
        self.habits = Habits() if habits is None else habits
        self.stated = stated_protocols(document.language, own)
        self.source = _source_facts(document)
        self.exits = cache(self._exits)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.source.functions.unit(), self.model, amend=self._amended)

    def call_facts(self, linked: Linked, index: int) -> CallFacts:
        return self._facts(linked, linked.flow.ops[index], linked.callees[index].owner)

    def _facts(self, linked: Linked, op: f.Op, owner: str) -> CallFacts:
        first: tuple[str, ...] = ()
        if len(op.inputs) > 1:
            first = op.constants[0] if op.constants else "", linked.argument_type(op, 1)
        owners = partial(self._owners, linked, op, owner)
        return CallFacts(op.name, owners, first, bool(op.flags & f.AWAITED))

    def _owners(self, linked: Linked, op: f.Op, owner: str) -> Iterator[str]:
        receiver = op.inputs[RECEIVER]
        # A type that is only named after a known one need not keep its protocols.
        owner = "" if owner in linked.names.guessed else owner or UNKNOWN
        yield owner
        yield op.owner or linked.flow.slots[receiver].type
        if op.name != f.NEW:
            yield from self.model.supertypes(owner)
            yield linked.spellings[receiver]
            # An imported object and the result of a call have no slot with their name.
            call = None if linked.spellings[receiver] else self.source.call_at(op.start)
            if call and call.receiver:
                yield call.receiver.name + ("()" if call.receiver.kind == "call" else "")

    def _amended(
        self, linked: Linked, op: f.Op, owner: str, signature: Signature | None
    ) -> Signature | None:
        """What stated protocols say of a call's result."""
        for start, protocol in self.stated.amending(op.name):
            if start.fits(self._facts(linked, op, owner)):
                known = signature or Signature(
                    discarded=0.5, parameters=[UNKNOWN] * (len(op.inputs) - 1)
                )
                return known._replace(
                    returns=known.returns or protocol.gives,
                    fluent=protocol.kind == "returns-itself",
                    stable=protocol.kind == "returns-the-same",
                )
        return signature

    def _exits(self, number: int) -> set[int]:
        """A function's operations that end the process."""
        linked = self.analysis.linked(number)
        named = (i for i in linked.callees if self.stated.named(linked.flow.ops[i].name))
        return {i for i in named if self.stated.says(self.call_facts(linked, i), "ends-process")}

    @cached_property
    def repairer(self) -> Repairer:
        return Repairer(self.document, self.analysis.names.unhandled)

    def with_keywords(self, keywords: Keywords) -> set[int]:
        """The functions that spell one of ``keywords``."""
        return self.source.spelling(keywords.among(self.source.words))

    def spelling(self, words: Iterable[str]) -> set[int]:
        return self.with_keywords(Keywords(words))

    def subjects(self, number: int, concerns: Callable[[Site, str], bool]) -> Iterator[Subject]:
        """``concerns`` is given a site and what a constructor there is made from."""
        linked = self.analysis.linked(number)
        for site in self.analysis.sites(number):
            if concerns(site, made_from(linked, site)):
                for history in self.analysis.follow(number, site):
                    yield Subject(self, number, history)

    def types_called(self, number: int, names: Callable[[str], bool]) -> set[str]:
        """The types on which a function calls a method of these ``names``, or starts a protocol."""
        linked, found = self.analysis.linked(number), set()
        for index in linked.callees:
            op = linked.flow.ops[index]
            if (slot := op.inputs[RECEIVER]) and (names(op.name) or self._may_start(op.name)):
                found.add(linked.types[slot] or UNKNOWN)
        return found

    def _may_start(self, name: str) -> bool:
        return name.encode() in self.stated_keywords and any(
            p.kind in FOLLOWED and not p.of_result for _, p in self.stated.named(name)
        )

    @cached_property
    def stated_keywords(self) -> frozenset[bytes]:
        """The words of this file that may start a stated protocol."""
        return frozenset(self.stated.keywords(self.source.words))

    @cached_property
    def with_protocols(self) -> set[int]:
        """The functions in which a learned or a stated protocol may come into play."""
        return self.source.spelling(self.stated_keywords) | self.with_keywords(self.model.keywords)

    def may_owe(self, number: int, site: Site) -> bool:
        """Whether the way in which an object is made puts it under a protocol."""
        linked = self.analysis.linked(number)
        keys = origin_keys(site.type, site.origin, made_from(linked, site))
        if any(p.duty or p.preconditions for p in map(self.model.protocol, keys)):
            return True
        if not self.stated.named(linked.flow.ops[site.index].name):
            return False
        return bool(self.stated.started_by(self.call_facts(linked, site.index), FOLLOWED))
