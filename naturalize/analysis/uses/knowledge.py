"""What the project, the file itself included, and the corpus know about a callee or a member."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from naturalize.analysis.around import namesakes
from naturalize.analysis.context import Context
from naturalize.analysis.uses import habits
from naturalize.analysis.uses.callees import DROPPED, THIS_FIRST, USED, Use, name_in, times
from naturalize.analysis.uses.signatures import (
    EXPORTED,
    DeclaredSignature,
    ResultKind,
    decode,
    is_encoded,
    signature,
)
from naturalize.analysis.uses.targets import Reached, declared_name, narrowed
from naturalize.scoring.uses import Row, UseCounts
from naturalize.semantic.expressions import CallSite, Named
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import MEMBERS, added, rough_counts
from naturalize.semantic.kinds import ExpressionKind

T = TypeVar("T")

_NOTHING: Mapping[str, int] = {}
_ANY_VALUE = DeclaredSignature(EXPORTED, (), (), "unknown")
_DEEPEST_SUPERTYPE = 5
_ENOUGH = 6
_CALLBACK = 10
_COMPUTING = 0.9
_SEQUENCES: tuple[ExpressionKind, ...] = ("array", "string")
"""A literal, as an owner, is counted under its kind."""


PLACES = ("here", "here, on any owner", "in the corpus", "in the corpus, on any owner")
"""What features call the four :class:`Tallies`."""


class Tally(NamedTuple):
    """``hits`` of ``total`` other calls, in ``place``.

    The project's are rough, so that few edits change them. ``recount`` gives them exactly.
    """

    hits: float
    total: float
    place: Literal["project", "corpus"]
    recount: "Callable[[], Tally] | None" = None

    @property
    def share(self) -> float:
        """Drawn towards 0 where there is little to go by."""
        return self.hits / (self.total + 0.5)

    @property
    def misses(self) -> float:
        return self.total - self.hits

    @property
    def is_enough(self) -> bool:
        return self.total >= _ENOUGH

    def sentence(self, fact: str) -> str:
        """For example "awaited in 41 of its 42 other calls here"."""
        if self.recount:
            return self.recount().sentence(fact)
        if self.place == "corpus":
            return f"{fact} in {self.hits / self.total:.0%} of such calls in other projects"
        if self.total == 1:
            return f"{fact} in its only other call here"
        return f"{fact} in {self.hits:.0f} of its {self.total:.0f} other calls here"


class Tallies(NamedTuple):
    """Under the callee's exact key and under its loose one, in the project and in the corpus."""

    project: Tally
    project_by_name: Tally
    corpus: Tally
    corpus_by_name: Tally

    @property
    def best(self) -> Tally:
        """The closest that has enough calls to go by; else the one that speaks most for it."""
        for tally in (self.project, self.corpus):
            if tally.is_enough:
                return tally
        return max(self, key=lambda tally: tally.share)

    def features(self, fact: str) -> dict[str, float]:
        found = {}
        for place, tally in zip(PLACES, self, strict=True):
            found[f"share {fact} {place}"] = tally.share
            found[f"times {fact} {place}"] = tally.hits
        found[f"times not {fact} here"] = self.project.misses
        return found


class Knowledge:
    """Get it with ``context.shared(Knowledge)``."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._tables = {name: context.habits.table(name).get for name in habits.TABLES}
        self._rows: dict[tuple[str, str], Row] = {}
        self._rough: dict[tuple[str, str], Row] = {}
        self._reached: dict[CallSite, Reached] = {}
        self._signatures: dict[str, list[DeclaredSignature]] = {}
        self.corpus = context.model(UseCounts.load).row

    def elsewhere(self, table: str, key: str) -> Mapping[str, int]:
        """In the project's other files."""
        return self._tables[table](key) or _NOTHING

    def own(self, table: str, key: str) -> Mapping[str, int]:
        return habits.own_table(self._context.document, table).get(key) or _NOTHING

    def project(self, table: str, key: str) -> Row:
        if (row := self._rows.get((table, key))) is None:
            row = self._rows[table, key] = added(self.elsewhere(table, key), self.own(table, key))
        return row

    def roughly(self, table: str, key: str) -> Row:
        """As :meth:`project`, for the questions that are asked of every call or member."""
        if (row := self._rough.get((table, key))) is None:
            row = self._context.habits.rough_row(table, key, self.own(table, key))
            self._rough[table, key] = row
        return row

    def ask(self, question: Callable[..., T], table: str, key: str, *more: str) -> T:
        """Of the project's row. Only a new answer has the file checked again."""
        return self._context.habits.ask(question, table, key, self.own(table, key), *more)

    def has(self, table: str, key: str, value: str) -> bool:
        return self.ask(_exceeds, table, key, value, "0")

    def is_elsewhere(self, table: str, key: str, value: str) -> bool:
        """Whether another file of the project has it."""
        return self.ask(_exceeds, table, key, value, str(self.own(table, key).get(value, 0)))

    def roughly_elsewhere(self, table: str, key: str, value: str = "") -> int:
        """One value's count in the project's other files, or the whole row's."""
        return self._context.habits.rough_count(table, key, value)

    def tallies(
        self, use: Use, hits: Collection[str], misses: Collection[str], own: str
    ) -> Tallies:
        """How the callee's other calls divide. ``own`` is what this call is counted as."""
        exact, loose, itself = use.callee.exact, use.callee.loose, own in misses
        sides = ",".join(hits), ",".join(misses)

        def here(key: str) -> Tally:
            def recount() -> Tally:
                row = self.project(habits.CALLEES, key)
                return _tally(_divided(row, hits, misses), itself, "project")

            rough = self.ask(_divided_roughly, habits.CALLEES, key, *sides)
            return _tally(rough, itself, "project", recount)

        return Tallies(
            here(exact),
            here(loose),
            self.in_corpus(exact, hits, misses),
            self.in_corpus(loose, hits, misses),
        )

    def may_reach(
        self, least: float, use: Use, hits: Collection[str], misses: Collection[str]
    ) -> bool:
        """A cheap question: whether any of the tallies of a call that misses has such a share."""
        more = ",".join(hits), ",".join(misses), str(least)
        return any(
            self.in_corpus(key, hits, misses).share >= least
            or self.ask(_reaches, habits.CALLEES, key, *more)
            for key in (use.callee.exact, use.callee.loose)
        )

    def in_other_files(self, use: Use, hits: Collection[str], misses: Collection[str]) -> Tally:
        """By its name alone. A slip that is copied all over one file does not count for itself."""
        row = self.elsewhere(habits.CALLEES, use.callee.loose)
        return _tally(_divided(row, hits, misses), False, "project")

    def has_outcome(self, use: Use, outcome: str) -> bool:
        """A cheap question: whether any call of that name is known to."""
        key = use.callee.loose
        is_usual = outcome in self.corpus(habits.CALLEES, key)
        return is_usual or self.has(habits.CALLEES, key, outcome)

    def signatures(self, name: str) -> list[DeclaredSignature]:
        if (found := self._signatures.get(name)) is None:
            found = self._signatures[name] = list(map(decode, self.project(habits.FUNCTIONS, name)))
        return found

    def owners_of(self, function: str) -> set[str]:
        """The project's classes and objects that declare one of that name."""
        return {each.owner for each in self.signatures(function)}

    def in_library(self, key: str) -> list[DeclaredSignature]:
        """The corpus finds rows by a hash, so now and then one is of another table."""
        return [decode(text) for text in self.corpus(habits.FUNCTIONS, key) if is_encoded(text)]

    def declares(self, name: str, result: ResultKind) -> bool:
        """A cheap question: whether any function of that name has such a result."""
        return self.ask(_has_result, habits.FUNCTIONS, name, result)

    def share_computing(self, signatures: Collection[DeclaredSignature]) -> float:
        """Of those that only work out a value, with the help of what is only called for one."""
        found = [
            each.result == "pure" or (bool(each.callees) and all(map(self._computes, each.callees)))
            for each in signatures
        ]
        return sum(found) / max(1, len(found))

    def only_computes(self, use: Use) -> bool:
        """By most of the declarations that it may reach."""
        return self.share_computing(self.reached(use).signatures) > 0.5

    def is_pure(self, name: str) -> bool:
        """The project declares functions of that name, and only pure ones."""
        return {each.result for each in self.signatures(name)} == {"pure"}

    def _computes(self, key: str) -> bool:
        if self.signatures(name := name_in(key)):
            return self.is_pure(name)
        used = self.in_corpus(key, USED, (*DROPPED, "awaited"))
        return used.share > _COMPUTING

    def in_corpus(self, key: str, hits: Collection[str], misses: Collection[str]) -> Tally:
        return _tally(_divided(self.corpus(habits.CALLEES, key), hits, misses), False, "corpus")

    def corpus_uses(self, member: str) -> float:
        return sum(self.corpus(MEMBERS, member).values())

    def calls_and_reads(self, member: str) -> tuple[float, float]:
        """In the project and the corpus together."""
        rows = self.project(MEMBERS, member), self.corpus(MEMBERS, member)
        calls = sum(row.get("called", 0) for row in rows)
        return calls, sum(times(row, habits.UNCALLED) for row in rows)

    def are_of_sequences(self, members: Iterable[str]) -> bool:
        """Arrays or strings have each of these that has a name."""
        return self.sequence_members.issuperset(filter(None, members))

    def is_callback(self, name: str) -> bool:
        """Other projects often call a function of that name, and then leave."""
        return self.corpus(habits.CALLEES, name).get("leaves", 0) >= _CALLBACK

    @cached_property
    def sequence_members(self) -> set[str]:
        """What other projects use on arrays, or on strings."""
        rows = (self.corpus(habits.OWNERS, kind) for kind in _SEQUENCES)
        return {member for row in rows for member, count in row.items() if count > 3}

    def is_of_any_function(self, use: Use) -> bool:
        """Every function has a method of the callee's name: others give it ``this`` first."""
        return THIS_FIRST in self.corpus(habits.ARGUMENTS, use.arguments_key)

    def reached(self, use: Use) -> Reached:
        if use.call not in self._reached:
            self._reached[use.call] = self._resolve(use)
        return self._reached[use.call]

    def functions_reached(self, use: Use) -> list[Function]:
        """Those of this file, whose bodies can be read."""
        # Unlike a signature, this need not be certain, so the variable may be assigned again.
        if (declaration := use.call.declaration) and (function := declaration.function):
            return [function]
        # The index has no private names.
        known = self.reached(use).signatures
        return [each for each in namesakes(use.call) if not known or signature(each) in known]

    def among(self, signatures: list[DeclaredSignature], use: Named) -> Reached:
        reached = narrowed(use, signatures, self.supertypes)
        is_export = reached.tie == "owner" and any(e.owner == EXPORTED for e in reached.signatures)
        if is_export and self.project(habits.VALUES, declared_name(use)):
            return Reached([*reached.signatures, _ANY_VALUE], "name")
        # Classes and objects of one name may stand in many files.
        here = self.own(habits.FUNCTIONS, use.name) if reached.tie == "scope" else _NOTHING
        own = [each for each in reached.signatures if here and each.encode() in here]
        return Reached(own, "scope") if own else reached

    def supertypes(self, name: str) -> list[str]:
        """The nearest first."""
        found: list[str] = []
        while len(found) < _DEEPEST_SUPERTYPE and (row := self.project(habits.SUPERTYPES, name)):
            name = min(row)
            found.append(name)
        return found

    def _resolve(self, use: Use) -> Reached:
        call, callee, _ = use
        declaration = call.declaration
        if declaration and call.kind == "call" and not call.receiver:
            if (function := declaration.function) and not declaration.is_reassigned:
                return Reached.in_scope(function)
            if not declaration.module:
                return Reached([], "scope")
        found = self.signatures(declared_name(call))
        if call.document.traits.has_overloads:
            found = [each for each in found if len(each.names) == call.argument_count]
            library = self.in_library(callee.exact)
            if library and not any(each.owner == callee.owner for each in found):
                return Reached(library, "library")
        if not found or call.kind == "new" or call.name == call.document.traits.keywords.super:
            return Reached(found, "owner")
        return self.among(found, call)


def _exceeds(row: Row, value: str, count: str) -> bool:
    return row.get(value, 0) > int(count)


def _has_result(signatures: Row, result: str) -> bool:
    return any(decode(each).result == result for each in signatures)


def _divided(row: Row, hits: Collection[str], misses: Collection[str]) -> tuple[float, float]:
    if not row:
        return 0, 0
    return times(row, hits), times(row, [each for each in misses if each not in hits])


def _divided_roughly(row: Mapping[str, int], hits: str, misses: str) -> tuple[float, float]:
    """The row's other counts may change, and no file is checked again."""
    return _divided(rough_counts(row), hits.split(","), misses.split(","))


def _reaches(row: Mapping[str, int], hits: str, misses: str, least: str) -> bool:
    return _tally(_divided_roughly(row, hits, misses), True, "project").share >= float(least)


def _tally(
    divided: tuple[float, float],
    counts_itself: bool,
    place: Literal["project", "corpus"],
    recount: Callable[[], Tally] | None = None,
) -> Tally:
    agreeing, against = divided
    return Tally(agreeing, agreeing + max(0, against - counts_itself), place, recount)
