"""What a project's own functions do with resources: which return one open, which only borrow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from naturalize.analysis.around import taken_by
from naturalize.analysis.calls.object_events import is_counted_as_borrowing, releases
from naturalize.analysis.calls.screening import owner_word, screened_name, spelled_facts
from naturalize.analysis.uses.habits import FUNCTIONS
from naturalize.scoring.calls.keys import is_pooled, name_of, spelled_word
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import CallSite, Expression, variable_of
from naturalize.semantic.flow import CONSTRUCTED, Helper, as_argument, bare, with_arity
from naturalize.semantic.habits import Habit
from naturalize.semantic.history import BORROWED, HELD, UNKNOWN
from naturalize.semantic.type_names import without_arguments

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.stated.entries import StatedProtocol
    from naturalize.analysis.calls.subjects import Subject

OPENERS = "openers"
"""By a function's name: the call that releases what it returns, or ``SHARED``, and its class."""
OPENED_UNDER = "opened under"
"""By a function's name: the title of the documented protocol that binds what it returns."""
TAKERS = "takers"
"""By ``name/arity@position``: a function ``borrows`` or ``takes`` a resource, or ``unknown``."""
CLOSED = "closed results"
"""By the name of a call whose result a resource clause takes: its type and its owner, in short."""
SHARED = "shared"

_LONGEST_TAKER = 2000
"""In bytes. A longer function that passes its parameter on is not looked into."""


class Opened(NamedTuple):
    """What a helper returns: something new that ``release`` ends, or something ``SHARED``.

    ``is_by_example`` says that only its other callers show that. ``protocols`` are the stated ones
    that ask for the release.
    """

    release: str
    is_here: bool
    is_by_example: bool = False
    protocols: tuple[StatedProtocol, ...] = ()


class _Returned(NamedTuple):
    release: str = ""
    protocol: StatedProtocol | None = None


def habits(file: CallFile) -> Iterator[Habit]:
    yield from ((CLOSED, name, word) for name, word in _closed_results(file))
    is_typed = file.document.traits.checks_types
    if not (is_typed or file.with_protocols):
        return
    for name, helpers in file.objects.unit.helpers.items():
        for helper in helpers:
            release, protocol = _returned(file, helper)
            if release:
                yield OPENERS, name, f"{release} {_class_of(file, helper.flow)}"
            if protocol:
                yield OPENED_UNDER, name, protocol.title
            if is_typed and helper.arity > 0:
                yield from _takers(file, name, helper.flow)


def _closed_results(file: CallFile) -> Iterator[tuple[str, str]]:
    for variable in file.facts.resources if file.facts.conventions.clause_release else ():
        if isinstance(call := variable.value, CallSite):
            yield screened_name(call), f"{variable.type_name or UNKNOWN} {owner_word(call)}"


def _takers(file: CallFile, name: str, number: int) -> Iterator[Habit]:
    names, scope = file.objects.type_names, file.facts.functions.scopes[number]
    parameters = scope.parameters
    for position, parameter in enumerate(parameters, 1):
        if not names.is_resource(type_ := names.resolve(without_arguments(parameter.type))):
            continue
        verdict = "unknown"
        if scope.end - scope.start <= _LONGEST_TAKER or parameter.is_only_a_receiver:
            verdict = "takes" if _takes(file, number, position, type_) else "borrows"
        elif any(file.names_a_release(taken_by(use)) for use in parameter.references):
            verdict = "takes"
        yield TAKERS, as_argument(with_arity(name, len(parameters)), position), verdict


def _takes(file: CallFile, number: int, position: int, type_: str) -> bool:
    slot = file.objects.unit.flows[number].parameters[position - 1]
    summary, rates = file.objects.parameter_use(number, slot, 0), file.model.borrowers
    return summary.escapes or any(
        not is_counted_as_borrowing(rates, e.action) and e.name != f.NEW
        if e.role
        else releases(e.method, type_, file.model)
        for e in summary.events
    )


def _returned(file: CallFile, helper: Helper) -> _Returned:
    """The release of what it makes and returns, or ``SHARED`` if that is a field or mere memory."""
    number, names = helper.flow, file.objects.type_names
    if helper.returns:
        type_ = names.resolve(helper.returns)
        is_object = file.facts.conventions.is_object(helper.returns)
        if not (names.is_resource(type_) or (is_object and not file.model.methods(type_))):
            return _Returned()
        function = file.facts.function(number)
        result = function.result if function and names.is_resource(type_) else None
        variable = variable_of(result)
        if (variable and variable.kind == "field") or _is_in_memory(file, number, result):
            return _Returned(SHARED)
    if number not in file.with_protocols:
        return _Returned()
    for subject in file.subjects(
        number, lambda site, made: site.origin is not None and file.may_owe(number, site, made)
    ):
        if subject.history.escapes == {"returned"} and (found := _release(subject)).release:
            return found
    return _Returned()


def _is_in_memory(file: CallFile, number: int, result: Expression | None) -> bool:
    if not isinstance(result, CallSite) or result.kind != "new":
        return False
    facts = spelled_facts(result)
    if file.stated.says(facts, "managed"):
        return True
    # Only the flow knows an argument's type, so it is built where some argument would do.
    if not file.stated.says(facts._replace(first=None), "managed"):
        return False
    linked = file.objects.linked(number)
    made = (i for i in linked.callees if file.document.call_at(linked.flow.ops[i].start) is result)
    return any(file.stated.says(file.call_facts(linked, i), "managed") for i in made)


def _release(subject: Subject) -> _Returned:
    history, file = subject.history, subject.file
    is_a_wrapper = history.made_from.startswith((BORROWED, HELD, UNKNOWN))
    if is_a_wrapper or subject.is_stated(history.first.index, "managed"):
        return _Returned()
    if any(releases(event.action, history.type, file.model) for event in subject.events):
        return _Returned()
    if stated := [p for event, p in subject.stated if event is None and p.kind == "release"]:
        due = (p for p in stated if not subject.is_excused_from(p))
        return next((_Returned(p.suggested.action, p) for p in due), _Returned())
    # Its callers are held to less than it would be: only to a sure release of its very type.
    for key in subject.keys:
        requirement, exempt, *_ = file.model.protocol(key)
        if exempt or is_pooled(key):
            break
        if requirement and requirement.releases and requirement.support.is_well_attested:
            return _Returned(requirement.call)
    return _Returned()


class Helpers:
    """Those of one file, and of the rest of its project."""

    def __init__(self, file: CallFile) -> None:
        self._file = file
        self._elsewhere = set(file.habits.frequent(OPENERS, 1))
        self._here = cache(self._returned_by)

    def _returned_by(self, name: str) -> list[_Returned]:
        return [_returned(self._file, helper) for helper in self._file.objects.unit.helpers[name]]

    @property
    def functions(self) -> set[int]:
        """Those that call a helper which may return something open."""
        file, rows = self._file, self._file.habits.table(OPENERS)
        called = self._elsewhere.intersection(file.calls.by_name)
        opening = (n for n in called if not all(v.startswith(SHARED) for v in rows.get(n) or ()))
        own = file.objects.unit.helpers.keys() & file.calls.by_name if file.with_protocols else ()
        here = (name for name in own if {each.release for each in self._here(name)} - {"", SHARED})
        return file.calling([*here, *opening, *self._closed])

    @cached_property
    def _closed(self) -> dict[str, dict[str, bool]]:
        """For the file's calls of what the project declares: each example, and if it is here."""
        file, rows = self._file, self._file.habits.table(CLOSED)
        called = file.calls.by_name.keys() & file.habits.frequent(CLOSED, 1)
        found = {name: dict.fromkeys(row, False) for name in called if (row := rows.get(name))}
        for name, example in _closed_results(file):
            found.setdefault(name, {})[example] = True
        declared = file.habits.table(FUNCTIONS)
        return {
            name: closed
            for name, closed in found.items()
            if name.startswith(CONSTRUCTED)
            or name in file.objects.unit.helpers
            or declared.get(name)
        }

    def opened(self, number: int, index: int, type_: str) -> Opened | None:
        """For the call at one operation of a function, unless the corpus knows it."""
        linked = self._file.objects.linked(number)
        op, callee = linked.flow.ops[index], linked.callees[index]
        if callee.signature and callee.owner not in linked.type_names.guessed:
            return None
        return self._by_its_code(op) or self._by_example(op, type_)

    def _by_example(self, op: f.Op, type_: str) -> Opened | None:
        is_constructor = op.name == f.NEW
        name = CONSTRUCTED + spelled_word(op.owner) if is_constructor else op.name
        examples = self._closed.get(name, {})
        owner = self._owner_word(op) if examples else ""
        pairs = ((example.split(" "), is_here) for example, is_here in examples.items())
        words = {word: is_here for (word, other), is_here in pairs if other == owner}
        if is_constructor:
            # Given an object, it may be a wrapper, which the object's owner closes.
            fits = bool(words) and not any(op.inputs)
        elif type_ == UNKNOWN or UNKNOWN in words:
            fits = bool(words) and len(self._file.habits.table(FUNCTIONS).get(name) or ()) <= 2
        else:
            fits = spelled_word(type_) in words
        release = self._file.facts.conventions.clause_release
        return Opened(bare(release), any(words.values()), True) if fits else None

    def _by_its_code(self, op: f.Op) -> Opened | None:
        """Only where every function of that name agrees."""
        if op.flags & f.OWN and op.name in self._file.objects.unit.helpers:
            found = self._here(op.name)
            release, *others = {each.release for each in found}
            protocols = tuple(each.protocol for each in found if each.protocol)
            return Opened(release, True, protocols=protocols) if release and not others else None
        if op.name not in self._elsewhere:
            return None
        row = self._file.habits.table(OPENERS).get(op.name) or {}
        declared = self._file.habits.table(FUNCTIONS).get(op.name) or {}
        is_unique = (
            len(row) == 1 and len(declared) <= 1 and sum(declared.values()) <= sum(row.values())
        )
        if not is_unique:
            return None
        release, _, class_name = next(iter(row)).partition(" ")
        owner = self._owner_word(op)
        # A variable may be declared as `Store` and hold a `FileStore`. A static call is exact.
        fits = class_name == owner if op.owner and owner else class_name.endswith(owner)
        if class_name and not fits:
            return None
        titles = self._file.habits.table(OPENED_UNDER).get(op.name) or ()
        protocols = tuple(p for p in self._file.stated.releasing if titles and p.title in titles)
        return Opened(release, False, protocols=protocols)

    def _owner_word(self, op: f.Op) -> str:
        call = self._file.document.call_at(op.start)
        return owner_word(call) if call else ""


def borrows(file: CallFile, method: str, position: int, owner: str) -> bool | None:
    """What the project's functions of this name and arity do with an argument, if they agree.

    ``owner`` is the class of a static call, which may be this file's own.
    """
    key, name = as_argument(method, position), name_of(method)
    own = (h.flow for h in file.objects.unit.helpers.get(name, ())) if owner else ()
    numbers = (number for number in own if _class_of(file, number) == spelled_word(owner))
    here = {verdict for n in numbers for _, each, verdict in _takers(file, name, n) if each == key}
    verdicts = here or set(file.habits.table(TAKERS).get(key) or ())
    return "borrows" in verdicts if len(verdicts) == 1 and "unknown" not in verdicts else None


def _class_of(file: CallFile, number: int) -> str:
    function = file.facts.function(number)
    return function.class_name if function else ""
