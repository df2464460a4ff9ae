"""Find the objects of a file that a protocol may concern, and analyse no other function."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from naturalize.core import flow as f
from naturalize.core.document import Document
from naturalize.core.history import RECEIVER, UNKNOWN, CallHistory, Step
from naturalize.languages.calls.linking import Linked
from naturalize.languages.calls.objects import Analysis, Site, made_from
from naturalize.languages.calls.units import Functions
from naturalize.rules.calls.acts import Act, acts
from naturalize.scoring.calls.keys import Cues, origin_keys, simple_name
from naturalize.scoring.calls.model import CallModel

_LETTERS = bytes(c if chr(c).isalnum() or chr(c) in "_$" else 32 for c in range(256))
_RESOURCES = re.compile(rb"try\s*\(")


@dataclass(eq=False)
class Subject:
    """An object in function ``number`` of ``file``."""

    file: "File"
    number: int
    history: CallHistory

    @cached_property
    def acts(self) -> list[Act]:
        return acts(self.history, self.file.model)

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

    def line(self, step: Step) -> int:
        return self.file.document.line(step.op.start)


class File:
    def __init__(self, document: Document, model: CallModel) -> None:
        self.document = document
        self.model = model

    @cached_property
    def functions(self) -> Functions:
        return Functions(self.document)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.functions.unit(), self.model)

    @cached_property
    def _spaced(self) -> bytes:
        """The source with a space for every byte that is no part of a word, and one before it."""
        return b" " + self.document.source.translate(_LETTERS) + b" "

    @cached_property
    def _words(self) -> frozenset[bytes]:
        return frozenset(self._spaced.split())

    def cued(self, cues: Cues) -> set[int]:
        """The functions that spell one of ``cues``."""
        return self._holding(o for word in cues.among(self._words) for o in self._offsets(word))

    def spelling(self, words: Iterable[str]) -> set[int]:
        return self.cued(Cues(words))

    def with_resources(self) -> set[int]:
        return self._holding(match.start() for match in _RESOURCES.finditer(self.document.source))

    def _offsets(self, word: bytes) -> Iterator[int]:
        offset = -1
        while (offset := self._spaced.find(b" %b " % word, offset + 1)) >= 0:
            yield offset

    def _holding(self, offsets: Iterable[int]) -> set[int]:
        numbers = (self.functions.holding(offset) for offset in offsets)
        return {number for number in numbers if number is not None}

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
