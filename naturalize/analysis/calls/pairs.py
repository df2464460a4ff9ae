"""Which call follows which in a file, for the types whose order the language model checks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.subjects import Subject
    from naturalize.semantic.habits import Habit

TABLE = "call pairs"
"""By a type and a word of its histories: the files in which each word comes next."""


def sequenced_subjects(file: CallFile) -> Iterator[Subject]:
    """The objects that the file makes, of the types whose order the model holds code to."""
    types = file.model.sequenced
    for number in sorted(file.calls.functions(file.model.sequenced_screen)):
        yield from file.subjects(number, lambda site, _: site.type in types and bool(site.origin))


def pairs(file: CallFile) -> Iterator[Habit]:
    for subject in sequenced_subjects(file):
        history = subject.history
        for path in history.paths():
            for first, second in pairwise(history.words(path)):
                yield TABLE, f"{history.type} {first}", second
