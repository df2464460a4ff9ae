"""The one analysis behind the three call rules."""

from typing import NamedTuple

from naturalize.analysis.calls.breaches import Breach, breaches
from naturalize.analysis.calls.edits import LikelierHistory, likelier_history, sequenced_subjects
from naturalize.analysis.calls.habits import CallHabits, habit_key
from naturalize.analysis.calls.helpers import Helpers
from naturalize.analysis.calls.objects import Site
from naturalize.analysis.calls.preconditions import EarlyCall, first_early_call
from naturalize.analysis.calls.subjects import CallFile, Subject
from naturalize.analysis.context import Context
from naturalize.scoring.calls.model import CallModel
from naturalize.semantic.history import UNKNOWN


class Survey(NamedTuple):
    """The objects that a protocol may concern, and what they lack."""

    file: CallFile
    subjects: list[Subject]
    breaches: list[Breach]
    early_calls: list[EarlyCall]
    edits: list[LikelierHistory]


def survey(context: Context) -> Survey:
    """Rules get it with ``context.shared(survey)``."""
    model = context.model(CallModel.load)
    file = CallFile(context.document, model, context.habits, context.protocols)
    habits, helpers = CallHabits(context.habits, file.source.words), Helpers(file)
    numbers = (
        file.with_protocols
        | file.with_keywords(habits.keywords)
        | file.with_keywords(helpers.keywords)
    )
    numbers |= file.source.with_resources()
    subjects = {number: _subjects(file, number, habits, helpers) for number in sorted(numbers)}
    # What the file releases in some functions, it may have forgotten to release in others.
    if keywords := habits.witness([s for listed in subjects.values() for s in listed]):
        subjects |= {
            number: _subjects(file, number, habits, helpers)
            for number in file.with_keywords(keywords)
        }
    everything = [subject for number in sorted(subjects) for subject in subjects[number]]
    habits.witness(everything)
    return Survey(
        file,
        everything,
        list(breaches(everything, habits, helpers)),
        list(filter(None, map(first_early_call, everything))),
        list(filter(None, map(likelier_history, sequenced_subjects(file)))),
    )


def _subjects(file: CallFile, number: int, habits: CallHabits, helpers: Helpers) -> list[Subject]:
    model, ops = file.model, file.source.functions[number].ops
    pivoted = file.types_called(number, lambda name: name in model.pivots or name in habits.pivots)

    def concerns(site: Site, made_from: str) -> bool:
        if site.type in pivoted and (site.type != UNKNOWN or site.name):
            return True
        if site.origin is None:
            return False
        if file.may_owe(number, site) or helpers.opened(ops[site.index]):
            return True
        return habit_key(site.type, site.origin, made_from) in habits

    return list(file.subjects(number, concerns))
