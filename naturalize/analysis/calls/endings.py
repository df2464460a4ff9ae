"""Which call ends each kind of object in a file, as rows for its project's habits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from naturalize.analysis.calls.habits import (
    FINALLY,
    LENT,
    TABLE,
    USED,
    WITH,
    acquisitions,
    rough_key,
)
from naturalize.analysis.calls.screening import is_made_here, owner_word
from naturalize.semantic.expressions import CallSite, Reference, variable_of
from naturalize.semantic.flow import DISCARDED, IN_FINALLY, NEW
from naturalize.semantic.history import UNKNOWN
from naturalize.semantic.type_names import without_arguments

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.objects import Site
    from naturalize.semantic.habits import Habit


def endings(file: CallFile) -> Iterator[Habit]:
    """Objects are followed only where one may be ended. Elsewhere they are merely counted."""
    numbers = file.facts.around(file.facts.resources)
    lone = []
    for (number, _), calls in _bare_commands(file).items():
        variable = variable_of(calls[0].receiver)
        is_local = variable and file.facts.functions.holding(variable.start) == number
        if len({call.name for call in calls}) > 1 or (
            variable and is_local and is_made_here(variable)
        ):
            numbers.add(number)
        else:
            lone.append((number, rough_key(variable.type_name if variable else "", calls[0].name)))
    yield from ((TABLE, key, USED) for number, key in lone if number not in numbers)
    yield from _unfinished(file, numbers)
    yield from _followed(file, sorted(numbers))


def _bare_commands(file: CallFile) -> dict[tuple[int, str], list[CallSite]]:
    """Statements such as ``x.close();``, by function and receiver, if its type may be foreign."""
    found: dict[tuple[int, str], list[CallSite]] = {}
    for call in file.document.calls:
        if call.role != "discarded" or call.arguments:
            continue
        receiver = call.receiver
        if isinstance(receiver, Reference) and _may_be_foreign(file, receiver):
            number = file.facts.functions.holding(call.start)
            if number is not None:
                found.setdefault((number, receiver.text), []).append(call)
    return found


def _may_be_foreign(file: CallFile, receiver: Reference) -> bool:
    variable = receiver.declaration
    if variable is None:
        return receiver.is_on_this
    if written := without_arguments(variable.stated_type):
        return _is_foreign(file, file.objects.type_names.resolve(written))
    return is_made_here(variable) and not variable.module


def _unfinished(file: CallFile, followed: set[int]) -> Iterator[Habit]:
    """The locals of the other functions that get calls, and go nowhere else."""
    for variable in file.document.bindings:
        if variable.kind != "local" or not variable.uses:
            continue
        call = variable.value
        if (
            isinstance(call, CallSite)
            and variable.is_only_a_receiver
            and file.facts.functions.holding(variable.start) not in followed
        ):
            word = variable.type_name if file.document.traits.checks_types else ""
            maker = NEW if call.kind == "new" else owner_word(call) if word else ""
            yield TABLE, rough_key(word or call.name, maker), USED


def _followed(file: CallFile, numbers: list[int]) -> Iterator[Habit]:
    lasts: defaultdict[str, set[str]] = defaultdict(set)
    lent: set[str] = set()
    for number in numbers:
        for subject in file.subjects(number, partial(_may_tell, file, number)):
            for key, done in acquisitions(subject):
                last = done[-1] if done and done[-1].is_bare_command else None
                # What is lent and not finished may be finished by the borrower.
                if last or all(event.own for event in done):
                    lasts[key].add(last.action if last else "")
                else:
                    lent.add(key)
                if last:
                    yield from (
                        (TABLE, key, WITH + e.action)
                        for e in done
                        if e.own and e.command and e.action != last.action
                    )
                    if last.step.op.flags & IN_FINALLY:
                        yield TABLE, key, FINALLY
    yield from ((TABLE, key, LENT) for key in lent - lasts.keys())
    for key, calls in lasts.items():
        yield TABLE, key, USED
        if len(calls) == 1 and "" not in calls:
            yield TABLE, key, calls.pop()


def _may_tell(file: CallFile, number: int, site: Site, made_from: str) -> bool:
    """Whether the object is made here and kept, or may be acquired by a call like ``lock()``."""
    if not _is_foreign(file, site.type):
        return False
    if site.origin and site.name:
        return True
    calls = file.objects.linked(number).calls_on(site.slot)
    return any(site.origin or (not op.argument_count and op.flags & DISCARDED) for op in calls)


def _is_foreign(file: CallFile, type_: str) -> bool:
    """Whether the corpus leaves something to learn about a type."""
    methods = file.model.methods(type_)
    return type_ != UNKNOWN and (not methods or file.objects.type_names.is_resource(type_))
