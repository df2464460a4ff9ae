"""Find the objects of a file that a protocol may concern, and analyse no other function."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from naturalize.analysis.calls.evidence import capped
from naturalize.analysis.calls.object_events import ObjectEvent, object_events
from naturalize.languages.calls.facts import SourceFacts
from naturalize.languages.calls.linking import Linked
from naturalize.languages.calls.objects import Analysis, Site, made_from
from naturalize.languages.calls.repairs import Repairer
from naturalize.scoring.calls.keys import Cues, origin_keys, simple_name
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.protocols import Support
from naturalize.semantic import flow as f
from naturalize.semantic.document import Document
from naturalize.semantic.history import RECEIVER, UNKNOWN, CallHistory, Step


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

    def confidence(self, support: Support) -> float:
        """That a breach of an order with this ``support`` is a fault."""
        return capped(self.file.model.thresholds.confidence(support), not self.is_guessed)

    def line(self, step: Step) -> int:
        return self.file.source.line(step.op.start)


class CallFile:
    """One file, with the model of its language."""

    def __init__(self, document: Document, model: CallModel) -> None:
        self._document = document
        self.model = model
        self.source = SourceFacts(document)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.source.functions.unit(), self.model)

    @cached_property
    def repairer(self) -> Repairer:
        return Repairer(self._document, self.analysis.names)

    def cued(self, cues: Cues) -> set[int]:
        """The functions that spell one of ``cues``."""
        return self.source.spelling(cues.among(self.source.words))

    def spelling(self, words: Iterable[str]) -> set[int]:
        return self.cued(Cues(words))

    def subjects(self, number: int, concerns: Callable[[Site, str], bool]) -> Iterator[Subject]:
        """``concerns`` is given a site and what a constructor there is made from."""
        linked = self.analysis.linked(number)
        for site in self.analysis.sites(number):
            if concerns(site, made_from(linked, site)):
                for history in self.analysis.follow(number, site):
                    yield Subject(self, number, history)

    def types_called(self, number: int, names: Callable[[str], bool]) -> set[str]:
        """The types on which a function calls a method of these ``names``."""
        linked = self.analysis.linked(number)
        receivers = (
            op.inputs[RECEIVER] for op in linked.flow.ops if op.kind == f.CALL and names(op.name)
        )
        return {linked.types[slot] or UNKNOWN for slot in receivers if slot}
