"""What a project's own functions do with resources: which return one open, which only borrow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from naturalize.analysis.calls.object_events import BORROWS, releases
from naturalize.analysis.uses.habits import FUNCTIONS
from naturalize.scoring.calls.keys import is_pooled
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import Reference
from naturalize.semantic.flow import Helper
from naturalize.semantic.habits import Habit
from naturalize.semantic.history import BORROWED, HELD, UNKNOWN
from naturalize.semantic.type_names import without_arguments

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.subjects import Subject

OPENERS = "openers"
"""By a function's name: the call that releases what it returns, or ``SHARED``."""
TAKERS = "takers"
"""By ``name/arity@position``: a function ``borrows`` or ``takes`` a resource, or ``unknown``."""
SHARED = "shared"

_RELIABLE = 0.7
_LONGEST_TAKER = 2000
"""In bytes. A longer function that passes its parameter on is not looked into."""


class Opened(NamedTuple):
    """What a helper returns: something new that ``release`` ends, or something ``SHARED``."""

    release: str
    is_here: bool


def habits(file: CallFile) -> Iterator[Habit]:
    is_typed = file.source.conventions.is_compiled
    if not (is_typed or file.with_protocols):
        return
    for name, helpers in file.analysis.unit.helpers.items():
        for helper in helpers:
            if release := _returned(file, helper):
                yield OPENERS, name, release
            if is_typed and helper.arity > 0:
                yield from _takers(file, name, helper.flow)


def _takers(file: CallFile, name: str, number: int) -> Iterator[Habit]:
    names, scope = file.analysis.names, file.source.functions.scopes[number]
    parameters = [binding for binding in scope.bindings if binding.kind == "parameter"]
    for position, parameter in enumerate(parameters, 1):
        if not names.releases_of(type_ := names.resolve(without_arguments(parameter.type))):
            continue
        verdict = "unknown"
        if scope.end - scope.start <= _LONGEST_TAKER or parameter.is_only_a_receiver:
            verdict = "takes" if _takes(file, number, position, type_) else "borrows"
        yield TAKERS, f"{name}/{len(parameters)}@{position}", verdict


def _takes(file: CallFile, number: int, position: int, type_: str) -> bool:
    slot = file.analysis.unit.flows[number].parameters[position - 1]
    summary, rates = file.analysis.summarise(number, slot, 0), file.model.borrowers
    return summary.escapes or any(
        rates.get(e.action, 0) < BORROWS and e.name != f.NEW
        if e.role
        else releases(e.method, type_, file.model)
        for e in summary.events
    )


def _returned(file: CallFile, helper: Helper) -> str:
    """The release of what it makes and returns, or ``SHARED`` if it may return a field."""
    number, names = helper.flow, file.analysis.names
    if helper.returns:
        type_ = names.resolve(helper.returns)
        is_object = not (helper.returns.islower() or helper.returns.endswith("[]"))
        if not (names.releases_of(type_) or (is_object and not file.model.methods(type_))):
            return ""
        function = file.document.function(file.source.functions.scopes[number].node)
        result = function.result if function and names.releases_of(type_) else None
        variable = result.declaration if isinstance(result, Reference) else None
        if variable and variable.kind == "field":
            return SHARED
    if number not in file.with_protocols:
        return ""
    for subject in file.subjects(
        number, lambda site, made: site.origin is not None and file.may_owe(number, site, made)
    ):
        manners = {step.escape for step in subject.history.steps} - {""}
        if manners == {"returned"} and (release := _release(subject)):
            return release
    return ""


def _release(subject: Subject) -> str:
    history, file = subject.history, subject.file
    making = file.call_facts(subject.linked, history.first.index)
    if history.made_from.startswith((BORROWED, HELD, UNKNOWN)) or file.stated.says(
        making, "managed"
    ):
        return ""
    if any(releases(event.action, history.type, file.model) for event in subject.events):
        return ""
    for event, protocol in subject.stated:
        if event is None and protocol.kind == "release":
            return protocol.calls[0].action
    for key in subject.keys:
        duty, exempt, *_ = file.model.protocol(key)
        if exempt or is_pooled(key):
            break
        if duty and duty.releases and duty.support.reliability >= _RELIABLE:
            return duty.call
    return ""


class Helpers:
    """Those of one file, and of the rest of its project."""

    def __init__(self, file: CallFile) -> None:
        self._file = file
        self._elsewhere = set(file.habits.frequent(OPENERS, 1))

    @cached_property
    def _here(self) -> dict[str, set[str]]:
        file, concerned = self._file, self._file.with_protocols
        named = file.analysis.unit.helpers.items() if concerned else ()
        found = {
            name: {_returned(file, helper) for helper in helpers}
            for name, helpers in named
            if name in file.calls.by_name and any(h.flow in concerned for h in helpers)
        }
        return {name: releases for name, releases in found.items() if releases != {""}}

    @property
    def functions(self) -> set[int]:
        """Those that call a helper which may return something open."""
        file, rows = self._file, self._file.habits.table(OPENERS)
        called = self._elsewhere.intersection(file.calls.by_name)
        opening = (name for name in called if set(rows.get(name) or ()) - {SHARED})
        return file.calling([*self._here, *opening])

    def opened(self, op: f.Op) -> Opened | None:
        """Only where every function of that name agrees."""
        if op.flags & f.OWN and op.name in self._file.analysis.unit.helpers:
            found = self._here.get(op.name, ())
            return Opened(next(iter(found)), True) if len(found) == 1 else None
        if op.name not in self._elsewhere:
            return None
        row = self._file.habits.table(OPENERS).get(op.name) or {}
        declared = self._file.habits.table(FUNCTIONS).get(op.name) or {}
        is_unique = (
            len(row) == 1 and len(declared) <= 1 and sum(declared.values()) <= sum(row.values())
        )
        return Opened(next(iter(row)), False) if is_unique else None


def borrows(file: CallFile, method: str, position: int) -> bool | None:
    """What the project's functions of this name and arity do with an argument, if they agree."""
    row = file.habits.table(TAKERS).get(f"{method}@{position}") or {}
    return "borrows" in row if len(row) == 1 and "unknown" not in row else None
