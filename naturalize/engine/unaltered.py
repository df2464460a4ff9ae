"""Find the findings that lie on code which a change left as it was, but for its form.

Rules count lines, so a formatter can bring a finding about; and an old version that could not be
checked has no findings to compare with.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from naturalize.engine.items import Item, MoveSource, Reader, Version
from naturalize.engine.results import Diagnostic, Outcome
from naturalize.engine.substance import Substance
from naturalize.engine.suppressions import silenced_lines, silencers
from naturalize.languages import frontend
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import Language
from naturalize.syntax.tree import START, Node, Span

_NOTHING = Substance("")


class _Place(NamedTuple):
    """``unit`` is the function that holds a finding, or else its top-level statement or member."""

    found: Diagnostic
    unit: Substance
    line: Substance
    in_function: bool
    language: Language


class _Comparison(NamedTuple):
    """Where ``before`` is another file, what is ``left`` in it has not moved here."""

    now: Substance
    before: Substance
    left: Substance = _NOTHING
    was_checked: bool = True

    def excuses(self, place: _Place) -> bool:
        found, unit = place.found, place.unit
        now, before, left = (_silencers(code, place) for code in (self.now, self.before, self.left))
        if before - now - left:
            return False
        if self.now.tokens == self.before.tokens and self.left is _NOTHING:
            return True
        # The cause of any other finding may lie elsewhere, such as in a call that was deleted.
        if not (found.family == "names" and place.in_function):
            names = (found.subject, *found.suggestions[:1])
            if any(self._gain(f" {name} ", lambda code: code.words) < 0 for name in names):
                return False
            if self.was_checked and unit.text in self.before.text:
                return False
        if self._had(unit.tokens, lambda code: code.tokens):
            return True
        return not self.was_checked and self._had(place.line.words, lambda code: code.words)

    def _had(self, piece: str, form: Callable[[Substance], str]) -> bool:
        """A copy is new."""
        return piece in form(self.now) and self._gain(piece, form) <= 0

    def _gain(self, piece: str, form: Callable[[Substance], str]) -> int:
        now, before, left = (form(code).count(piece) for code in (self.now, self.before, self.left))
        return now + left - before


def _silencers(code: Substance, place: _Place) -> Counter[str]:
    found = silencers(code.text)
    found["its line"] = silenced_lines(code.text)[place.found.rule, place.line.words]
    if place.found.family == "calls":
        found.update(frontend(place.language).conventions.waivers(code.text))
    return found


class OldVersions:
    """Reads each old version once."""

    def __init__(self, move_sources: Sequence[MoveSource]) -> None:
        self._move_sources = move_sources
        self._substance = cache(_substance)

    def unaltered(
        self,
        item: Item,
        findings: Mapping[int, Diagnostic],
        parents: Sequence[tuple[Version, Outcome]],
    ) -> set[int]:
        """The keys of those ``findings`` whose code was in a parent, or moved from another file."""
        subjects = {found.subject for found in findings.values()}
        move_sources = {subject: list(self._losing(subject)) for subject in subjects}
        if not parents and not any(move_sources.values()):
            return set()
        source = item.read()
        now = Substance.of(source)
        own = [
            _Comparison(now, self._substance(version.read), was_checked=not outcome.is_partial)
            for version, outcome in parents
        ]
        document = item.target.parse(source)
        functions = _functions(document)
        unaltered = set()
        for key, found in findings.items():
            place = _place(document, functions, found)
            moved = [_Comparison(now, before, left) for before, left in move_sources[found.subject]]
            if any(comparison.excuses(place) for comparison in own + moved):
                unaltered.add(key)
        document.release()
        return unaltered

    def _losing(self, subject: str) -> Iterator[tuple[Substance, Substance]]:
        for origin in self._move_sources:
            before = self._substance(origin.before.read)
            if mentions := before.text.count(subject):
                left = self._substance(origin.now)
                if left.text.count(subject) < mentions:
                    yield before, left


def _substance(read: Reader) -> Substance:
    return Substance.of(read())


def settled_functions(document: Document, counterpart: bytes) -> tuple[Span, ...]:
    """Those that both versions hold, and as often: none of their names is new."""
    if not counterpart:
        return ()
    own, other = Substance.of(document.source), Substance.of(counterpart)
    if any(read(own.text) != read(other.text) for read in (silencers, silenced_lines)):
        return ()
    settled: list[Span] = []
    for function in sorted(_functions(document), key=START):
        if not settled or function.start >= settled[-1][1]:
            unit = _unit(document, function)
            code = Substance(document.text(unit.start, unit.end)).code
            if 0 < other.code.count(code) == own.code.count(code):
                settled.append((function.start, function.end))
    return tuple(settled)


def _functions(document: Document) -> set[Node]:
    return {scope.node for scope in document.scopes if scope.kind == "function"}


def _unit(document: Document, function: Node) -> Node:
    """What a callback's names mean depends on the statement that passes it."""
    unit, statement_lists = function, document.grammar.statement_lists
    if not function.child("name"):
        while unit.parent.kind not in statement_lists and unit.parent is not unit:
            unit = unit.parent
    return unit


def _place(document: Document, functions: set[Node], found: Diagnostic) -> _Place:
    path = document.enclosing(found.start)
    if function := next((node for node in path if node in functions), None):
        unit = _unit(document, function)
    else:
        members = (node for node in path if node.parent.kind in document.grammar.member_lists)
        unit = next(members, document.root)
    code, line = document.text(unit.start, unit.end), document.line_text(found.line)
    return _Place(found, Substance(code), Substance(line), function is not None, document.language)
