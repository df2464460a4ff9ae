"""One file as the call rules see it. What follows objects is imported once a function needs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from naturalize.analysis.around import alternatives
from naturalize.analysis.calls.screening import NamedCalls, owner_name
from naturalize.analysis.calls.stated.lookup import FOLLOWED, binds_the_receiver, stated_protocols
from naturalize.analysis.calls.stated.patterns import CallFacts
from naturalize.languages.calls.facts import SourceFacts
from naturalize.scoring.calls.keys import origin_keys
from naturalize.semantic import flow as f
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.habits import Habits
from naturalize.semantic.history import RECEIVER, UNKNOWN, Signature
from naturalize.text.words import split

if TYPE_CHECKING:
    from naturalize.analysis.calls.linking import Linked
    from naturalize.analysis.calls.objects import ObjectFinder, Site
    from naturalize.analysis.calls.stated.entries import StatedProtocol
    from naturalize.analysis.calls.subjects import Subject
    from naturalize.languages.calls.repairs import Repairer
    from naturalize.scoring.calls.model import CallModel
    from naturalize.semantic.expressions import CallSite

_source_facts = once_a_file(SourceFacts)


@once_a_file
def _named_calls(document: Document) -> NamedCalls:
    return NamedCalls(document, _source_facts(document))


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
        self.keywords = document.traits.keywords
        self.stated = stated_protocols(document.language, own)
        self.facts = _source_facts(document)
        self.calls = _named_calls(document)
        self.exits = cache(self._exits)
        self.call_facts = cache(self._call_facts)

    @cached_property
    def objects(self) -> ObjectFinder:
        from naturalize.analysis.calls.objects import ObjectFinder

        return ObjectFinder(self.facts.functions.unit(), self.model, amend=self._amended)

    def _call_facts(self, linked: Linked, index: int) -> CallFacts:
        return self._facts(linked, linked.flow.ops[index], linked.callees[index].owner)

    def _facts(self, linked: Linked, op: f.Op, owner: str) -> CallFacts:
        first: tuple[str, ...] = ()
        if op.argument_count > 0:
            constant, type_ = linked.argument(op, 1)
            first = self.keywords.unquoted(constant), type_
            if not constant and op.name in self.stated.told_by_text:
                first += self._texts(op)
        owners = partial(self._owners, linked, op, owner)
        return CallFacts(op.name, owners, first, bool(op.flags & f.AWAITED))

    def _texts(self, op: f.Op) -> tuple[str, ...]:
        """Its first argument if that is a template, or the texts that it chooses between."""
        call = self.document.call_at(op.start)
        parts = alternatives(call.arguments[0]) if call and call.arguments else ()
        return tuple(self.keywords.unquoted(part.text) for part in parts if part.kind == "string")

    def _owners(self, linked: Linked, op: f.Op, owner: str) -> Iterator[str]:
        receiver = op.inputs[RECEIVER]
        # A type that is only named after a known one need not keep its protocols.
        owner = "" if owner in linked.type_names.guessed else owner or UNKNOWN
        yield owner
        written = op.owner or linked.flow.slots[receiver].type
        yield linked.type_names.unit.imports.names.get(written, written)
        if op.name != f.NEW:
            yield from self.model.supertypes(owner)
            yield linked.spellings[receiver]
            # An imported object and the result of a call have no slot with their name.
            call = None if linked.spellings[receiver] else self.document.call_at(op.start)
            if call and call.receiver:
                yield owner_name(call.receiver)

    def _amended(
        self, linked: Linked, op: f.Op, owner: str, signature: Signature | None
    ) -> Signature | None:
        """What stated protocols say of a call's result."""
        # An unknown call in a chain is taken for a getter, unless it is stated to make something.
        is_link = signature is None and linked.flow.slots[op.result].kind == "chain"
        if not (self.stated.may_amend(op.name) or (is_link and self.stated.named(op.name))):
            return signature
        facts = self._facts(linked, op, owner)
        protocol = self.stated.amending(facts)
        if protocol is None and is_link:
            protocol = next(iter(self.stated.binding_the_result(facts)), None)
        if protocol is None:
            return signature
        known = signature or Signature(discarded=0.5, parameters=[UNKNOWN] * op.argument_count)
        return known._replace(
            returns=known.returns or protocol.gives,
            fluent=protocol.kind == "returns-itself",
            stable=protocol.kind == "returns-the-same",
        )

    def _exits(self, number: int) -> set[int]:
        """A function's operations that end the process."""
        linked = self.objects.linked(number)
        named = (i for i in linked.callees if self.stated.named(linked.flow.ops[i].name))
        return {i for i in named if self.stated.says(self.call_facts(linked, i), "ends-process")}

    @cached_property
    def repairer(self) -> Repairer:
        from naturalize.languages.calls.repairs import Repairer

        return Repairer(self.document, self.objects.type_names.unhandled)

    def names_a_release(self, name: str) -> bool:
        """Such as ``closeQuietly`` or ``copyAndClose``."""
        return not self.stated.release_words.isdisjoint(split(name))

    def spells(self, word: str) -> bool:
        return self.facts.contains(f" {word} ")

    def calling(self, names: Iterable[str]) -> set[int]:
        """The functions that make a call of one of these names."""
        by_name = self.calls.by_name
        return self.facts.around(call for name in names for call in by_name.get(name, ()))

    def subjects(self, number: int, concerns: Callable[[Site, str], bool]) -> Iterator[Subject]:
        """``concerns`` is given a site and what a constructor there is made from."""
        from naturalize.analysis.calls.subjects import Subject

        for site in self.objects.sites(number):
            if concerns(site, self.objects.made_from(number, site)):
                for history in self.objects.follow(number, site):
                    yield Subject(self, number, history)

    def types_called(self, number: int, names: Callable[[str], bool]) -> set[str]:
        """The types on which a function calls a method of these ``names``, or starts a protocol."""
        linked, found = self.objects.linked(number), set()
        for index in linked.callees:
            op = linked.flow.ops[index]
            if (slot := op.inputs[RECEIVER]) and (names(op.name) or self._may_start(op.name)):
                found.add(linked.types[slot] or UNKNOWN)
        return found

    def _may_start(self, name: str) -> bool:
        conditions = self.stated.screen.conditions(name)
        return any(map(self.calls.is_spelled, conditions)) and any(
            binds_the_receiver(p) for _, p in self.stated.named(name)
        )

    @cached_property
    def stated_calls(self) -> list[CallSite]:
        """Those that may put an object under a stated protocol."""
        return self.calls.distinct(self.stated.screen)

    @cached_property
    def with_protocols(self) -> set[int]:
        """The functions in which a learned or a stated protocol may come into play."""
        stated = self.facts.around(self.stated_calls)
        return stated | self.calls.functions(self.model.screen)

    @property
    def handler_protocols(self) -> list[StatedProtocol]:
        """Those for request handlers whose parameters the file spells."""
        return [p for p in self.stated.handlers if all(self.spells(s.name) for s in p.starts)]

    def may_owe(self, number: int, site: Site, made_from: str) -> bool:
        """Whether the way in which an object is made puts it under a protocol."""
        linked = self.objects.linked(number)
        keys = origin_keys(site.type, site.origin, made_from)
        if any(p.requirement or p.preconditions for p in map(self.model.protocol, keys)):
            return True
        if not self.stated.named(linked.flow.ops[site.index].name):
            return False
        return bool(self.stated.started_by(self.call_facts(linked, site.index), FOLLOWED))
