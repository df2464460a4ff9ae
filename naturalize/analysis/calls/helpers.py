"""What a project's own functions do with resources: which return one open, which only borrow."""

from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.calls.object_events import BORROWS, releases
from naturalize.analysis.calls.subjects import CallFile, Subject
from naturalize.analysis.uses.habits import FUNCTIONS
from naturalize.scoring.calls.keys import Keywords, is_pooled
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import Reference
from naturalize.semantic.flow import Helper
from naturalize.semantic.habits import Habit
from naturalize.semantic.history import BORROWED, HELD, UNKNOWN
from naturalize.semantic.type_names import without_arguments

OPENERS = "openers"
"""By a function's name: the call that releases what it returns, or ``SHARED``."""
TAKERS = "takers"
"""By ``name/arity@position``: whether a function ``borrows`` or ``takes`` a resource."""
SHARED = "shared"

_RELIABLE = 0.7


class Opened(NamedTuple):
    """What a helper returns: something new that ``release`` ends, or something ``SHARED``."""

    release: str
    is_here: bool


def habits(file: CallFile) -> Iterator[Habit]:
    functions = file.source.functions
    for name, helpers in file.analysis.unit.helpers.items():
        for helper in helpers:
            if release := _returned(file, helper):
                yield OPENERS, name, release
            function = file.document.function(functions.scopes[helper.flow].node)
            if function and helper.arity > 0:
                yield from _takers(file, name, helper.flow, [p.type for p in function.parameters])


def _takers(file: CallFile, name: str, number: int, types: list[str]) -> Iterator[Habit]:
    names = file.analysis.names
    for position, written in enumerate(types, 1):
        if names.releases_of(type_ := names.resolve(without_arguments(written))):
            slot = file.analysis.unit.flows[number].parameters[position - 1]
            summary = file.analysis.summarise(number, slot, 0)
            rates = file.model.borrowers
            takes = summary.escapes or any(
                rates.get(e.action, 0) < BORROWS and e.name != f.NEW
                if e.role
                else releases(e.method, type_, file.model)
                for e in summary.events
            )
            yield TAKERS, f"{name}/{len(types)}@{position}", "takes" if takes else "borrows"


def _returned(file: CallFile, helper: Helper) -> str:
    """The release of what it makes and returns, or ``SHARED`` if it may return a field."""
    number, names = helper.flow, file.analysis.names
    if helper.returns:
        type_ = names.resolve(helper.returns)
        is_object = not (helper.returns.islower() or helper.returns.endswith("[]"))
        if not (names.releases_of(type_) or (is_object and not file.model.methods(type_))):
            return ""
    function = file.document.function(file.source.functions.scopes[number].node)
    result = function.result if function else None
    variable = result.declaration if isinstance(result, Reference) else None
    if variable and variable.kind == "field":
        return SHARED if names.releases_of(names.resolve(helper.returns)) else ""
    if number not in file.with_protocols:
        return ""
    for subject in file.subjects(
        number, lambda site, _: site.origin is not None and file.may_owe(number, site)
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
        self._here: dict[str, set[str]] = {}
        concerned = file.with_protocols
        for name, helpers in file.analysis.unit.helpers.items() if concerned else ():
            if any(helper.flow in concerned for helper in helpers):
                found = {_returned(file, helper) for helper in helpers}
                if found != {""}:
                    self._here[name] = found
        self._elsewhere = set(file.habits.frequent(OPENERS, 1))
        self.keywords = Keywords([*self._here, *self._elsewhere])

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
    return "borrows" in row if len(row) == 1 else None
