"""The one analysis behind the three call rules."""

from typing import NamedTuple

from naturalize.analysis.calls.breaches import Breach, breaches
from naturalize.analysis.calls.habits import CallHabits, habit_key
from naturalize.analysis.calls.preconditions import EarlyCall, first_early_call
from naturalize.analysis.calls.subjects import CallFile, Subject
from naturalize.languages.calls.objects import Site
from naturalize.scoring.calls.keys import origin_keys
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.semantic.history import UNKNOWN


class Survey(NamedTuple):
    """The objects that a protocol may concern, and what they lack."""

    subjects: list[Subject]
    breaches: list[Breach]
    early_calls: list[EarlyCall]


def survey(document: Document, models: ModelStore, profile: Habits) -> Survey:
    file = CallFile(document, models.get(CallModel.load, document.language))
    habits = CallHabits(profile, file.source.words)
    numbers = file.cued(file.model.cues) | file.cued(habits.cues) | file.source.with_resources()
    subjects = {number: _subjects(file, number, habits) for number in sorted(numbers)}
    # What the file releases in some functions, it may have forgotten to release in others.
    if cues := habits.witness([s for listed in subjects.values() for s in listed]):
        subjects |= {number: _subjects(file, number, habits) for number in file.cued(cues)}
    everything = [subject for number in sorted(subjects) for subject in subjects[number]]
    habits.witness(everything)
    early_calls = [early for subject in everything if (early := first_early_call(subject))]
    return Survey(everything, list(breaches(everything, habits)), early_calls)


def _subjects(file: CallFile, number: int, habits: CallHabits) -> list[Subject]:
    model = file.model
    pivoted = file.types_called(number, lambda name: name in model.pivots or name in habits.pivots)

    def concerns(site: Site, made_from: str) -> bool:
        if site.type in pivoted:
            return site.type != UNKNOWN or bool(site.name)
        protocols = map(model.protocol, origin_keys(site.type, site.origin, made_from))
        if any(protocol.duty or protocol.preconditions for protocol in protocols):
            return True
        return habit_key(site.type, site.origin, made_from) in habits

    return list(file.subjects(number, concerns))
