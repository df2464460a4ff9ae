"""A file's functions, each lowered when it is first asked for."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import overload

from naturalize.languages import frontend
from naturalize.semantic.document import Document
from naturalize.semantic.flow import FlowGraph, Helper, Hole, Unit
from naturalize.semantic.scopes import Scope
from naturalize.syntax.tree import START


class Functions(Sequence[FlowGraph]):
    """In the order in which they start, so an enclosing function comes before what it holds."""

    def __init__(self, document: Document, holes: Sequence[Hole] = ()) -> None:
        self._document = document
        self._holes = holes
        self._language = language = frontend(document.language).flows
        self.scopes: list[Scope] = sorted(filter(language.is_function, document.scopes), key=START)
        self._starts = [scope.node.start for scope in self.scopes]
        self._numbers = {scope: number for number, scope in enumerate(self.scopes)}
        self._flows: dict[int, FlowGraph] = {}

    def __len__(self) -> int:
        return len(self.scopes)

    @overload
    def __getitem__(self, number: int) -> FlowGraph: ...
    @overload
    def __getitem__(self, number: slice) -> list[FlowGraph]: ...
    def __getitem__(self, number: int | slice) -> FlowGraph | list[FlowGraph]:
        if isinstance(number, slice):
            return [self[n] for n in range(len(self))[number]]
        if number not in self._flows:
            scope = self.scopes[number]
            name = self._describe(scope)[0]
            lowering = self._language.LOWERING(self._document, scope, name, self._holes)
            self._flows[number] = lowering.lower()
        return self._flows[number]

    def _describe(self, scope: Scope) -> tuple[str, int, str]:
        function = self._document.function_of(scope)
        return self._language.describe(function) if function else ("", 0, "")

    def holding(self, offset: int) -> int | None:
        """The innermost function at ``offset``."""
        before = bisect_right(self._starts, offset)
        scope = self.scopes[before - 1] if before else None
        while scope and not (offset < scope.node.end and scope in self._numbers):
            scope = scope.parent
        return self._numbers[scope] if scope else None

    def unit(self) -> Unit:
        helpers: dict[str, list[Helper]] = {}
        for number, scope in enumerate(self.scopes):
            name, arity, returns = self._describe(scope)
            if name:
                function = self._document.function_of(scope) if arity > 0 else None
                has_rest = function is not None and function.parameters[-1].is_rest
                helpers.setdefault(name, []).append(Helper(number, arity, returns, has_rest))
        return Unit(self._document.language, self._language.imports(self._document), self, helpers)
