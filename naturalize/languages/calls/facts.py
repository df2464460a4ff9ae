"""Plain facts about a file's source, so that the analysis of calls need not read it."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from naturalize.languages import frontend
from naturalize.languages.calls.conventions import Conventions
from naturalize.languages.calls.units import Functions
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.flow import ON_FLAG, Op
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.syntax.lexical import Words


class SourceFacts:
    """Functions are given by their numbers in ``functions``."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.last_work = cache(self._last_work)

    @cached_property
    def functions(self) -> Functions:
        return Functions(self._document)

    @cached_property
    def conventions(self) -> Conventions:
        return frontend(self._document.language).conventions

    def function(self, number: int) -> Function | None:
        """``None`` for a module's own statements and an initialiser."""
        return self._document.function_of(self.functions.scopes[number])

    def is_released_by_annotation(self, variable: int) -> bool:
        return self.conventions.is_released_by_annotation(self._document, variable)

    def is_waived(self, offset: int, call: str, releases: bool) -> bool:
        return self.conventions.is_waived(self._document, offset, call, releases)

    def is_call_waived(self, call: CallSite, undoing: str, releases: bool) -> bool:
        """At its name, where a finding stands: a chain may start on an earlier line."""
        return self.is_waived(call.name_span[0], undoing, releases)

    def is_null_flag(self, branch: Op, variable: str) -> bool:
        """Whether a branch tests a variable that records if ``variable`` is null."""
        flag = self._document.binding_at(branch.start) if branch.flags & ON_FLAG else None
        uses = flag.value.references if flag and flag.value else ()
        return any(use.user and use.user.compared_with_null for use in uses if use.text == variable)

    def references(self, name: str, start: int = 0, end: int | None = None) -> Iterator[Reference]:
        """Of the variables and members of this name, between two offsets."""
        document = self._document
        for offset in self.offsets(name.encode(), start, end):
            leaf = document.enclosing(offset)[0]
            if leaf.text == name:
                yield from document.references_among([document.grammar.whole_reference(leaf)])

    def _last_work(self, number: int) -> int:
        """Where the last statement starts that does more than test, return or throw."""
        pending = [
            Statement(
                self._document,
                self.functions.scopes[number].node.child("body") or self._document.root,
            )
        ]
        while pending:
            statement = pending.pop()
            if statement.kind in ("expression", "declaration"):
                return statement.start
            pending += statement.parts
        return 0

    def line(self, offset: int) -> int:
        return self._document.line(offset)

    def contains(self, text: str) -> bool:
        return self._words.contains(text)

    def holders(self, offsets: Iterable[int]) -> set[int]:
        """The innermost functions at these offsets."""
        numbers = (self.functions.holding(offset) for offset in offsets)
        return {number for number in numbers if number is not None}

    def around(self, parts: Iterable[CallSite | Declaration]) -> set[int]:
        """The innermost function of each."""
        return self.holders(part.start for part in parts)

    @cached_property
    def resources(self) -> list[Declaration]:
        """The variables that the language releases."""
        return [
            each for each in self._document.bindings if each.form == self.conventions.resource_form
        ]

    @cached_property
    def _words(self) -> Words:
        return Words(self._document.source)

    def offsets(self, word: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
        return self._words.offsets(word, start, end)
