"""The one analysis behind the three call rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.habits import CallHabits, habit_key
from naturalize.analysis.calls.helpers import Helpers
from naturalize.analysis.calls.pairs import sequenced_subjects
from naturalize.scoring.calls.model import CallModel

if TYPE_CHECKING:
    from naturalize.analysis.calls.breaches import Breach
    from naturalize.analysis.calls.edits import LikelierHistory
    from naturalize.analysis.calls.objects import Site
    from naturalize.analysis.calls.preconditions import EarlyCall
    from naturalize.analysis.calls.subjects import Subject
    from naturalize.analysis.context import Context


class Survey(NamedTuple):
    """The objects that a protocol may concern, and what they lack."""

    file: CallFile
    subjects: Sequence[Subject] = ()
    breaches: Sequence[Breach] = ()
    early_calls: Sequence[EarlyCall] = ()
    edits: Sequence[LikelierHistory] = ()


def survey(context: Context) -> Survey:
    """Rules get it with ``context.shared(survey)``."""
    model = context.model(CallModel.load)
    file = CallFile(context.document, model, context.habits, context.protocols)
    habits, helpers = CallHabits(file), Helpers(file)
    found, subjects = Survey(file), _all_subjects(file, habits, helpers)
    # Most files have no such object, and a hook should not wait for code that it will not run.
    if subjects:
        from naturalize.analysis.calls.breaches import breaches
        from naturalize.analysis.calls.preconditions import first_early_call

        early_calls = list(filter(None, map(first_early_call, subjects)))
        found = Survey(file, subjects, list(breaches(subjects, habits, helpers)), early_calls)
    if sequenced := list(sequenced_subjects(file)):
        from naturalize.analysis.calls.edits import likelier_history

        found = found._replace(edits=list(filter(None, map(likelier_history, sequenced))))
    return found


def _all_subjects(file: CallFile, habits: CallHabits, helpers: Helpers) -> list[Subject]:
    numbers = file.with_protocols | habits.functions | helpers.functions
    numbers |= file.facts.around(file.facts.resources)
    subjects = {number: _subjects(file, number, habits, helpers) for number in sorted(numbers)}
    # What the file releases in some functions, it may have forgotten to release in others.
    screen = habits.learn_from([subject for listed in subjects.values() for subject in listed])
    for number in file.calls.functions(screen):
        subjects[number] = _subjects(file, number, habits, helpers)
    everything = [subject for number in sorted(subjects) for subject in subjects[number]]
    if not screen.is_empty:
        habits.learn_from(everything)
    return everything


def _subjects(file: CallFile, number: int, habits: CallHabits, helpers: Helpers) -> list[Subject]:
    model = file.model
    triggers = model.triggers | habits.triggers | file.stated.releases
    triggered = file.types_called(number, lambda name: name in triggers)

    def concerns(site: Site, made_from: str) -> bool:
        if site.type in triggered and site.is_worth_following:
            return True
        if site.origin is None:
            return False
        if file.may_owe(number, site, made_from) or helpers.opened(number, site.index, site.type):
            return True
        return habit_key(site.type, site.origin, made_from) in habits

    return list(file.subjects(number, concerns))
