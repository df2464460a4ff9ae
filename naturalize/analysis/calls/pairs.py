"""Which call follows which in a file, for the types whose order the language model checks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from naturalize.analysis.around import local_taking
from naturalize.analysis.calls.screening import is_made_here
from naturalize.semantic.expressions import CallSite, variable_of

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.subjects import Subject
    from naturalize.semantic.habits import Habit

TABLE = "call pairs"
"""By a type and a word of its histories: the files in which each word comes next."""


def pair_key(type_: str, word: str) -> str:
    return f"{type_} {word}"


def sequenced_subjects(file: CallFile) -> Iterator[Subject]:
    """The objects that the file makes, of the types whose order the model holds code to."""
    types = file.model.sequenced
    calls = (call for call, _ in file.calls.passing(file.model.sequenced_screen))
    for number in sorted(file.facts.around(call for call in calls if _is_in_sight(call))):
        yield from file.subjects(number, lambda site, _: site.type in types and bool(site.origin))


def _is_in_sight(call: CallSite) -> bool:
    """It makes an object that gets calls here, or is a statement on one that is made here."""
    if call.role == "discarded":
        variable = variable_of(call.receiver)
        return variable is not None and is_made_here(variable)
    if call.role == "receiver":
        owner = variable_of(call.receiver)
        return not isinstance(call.receiver, CallSite) and (owner is None or bool(owner.module))
    kept = local_taking(call)
    return kept is not None and any(use.role == "receiver" for use in kept.references)


def pairs(file: CallFile) -> Iterator[Habit]:
    for subject in sequenced_subjects(file):
        history = subject.history
        for path in history.paths():
            for first, second in pairwise(history.words(path)):
                yield TABLE, pair_key(history.type, first), second
