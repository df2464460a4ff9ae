"""The one analysis behind the three call rules."""

from naturalize.core.findings import Finding
from naturalize.core.history import UNKNOWN
from naturalize.languages.calls.objects import Site
from naturalize.rules import Context
from naturalize.rules.calls.habits import Customs, habit_key
from naturalize.rules.calls.missing import unmet_duties
from naturalize.rules.calls.sequences import out_of_order
from naturalize.rules.calls.subjects import File, Subject
from naturalize.scoring.calls.keys import origin_keys
from naturalize.scoring.calls.model import CallModel


def survey(context: Context) -> list[Finding]:
    document = context.document
    file = File(document, context.models.get(CallModel.load, document.language))
    customs = Customs(context.habits)
    numbers = file.cued(file.model.cues) | file.cued(customs.cues) | file.with_resources()
    subjects = {number: _subjects(file, number, customs) for number in sorted(numbers)}
    # What the file releases in some functions, it may have forgotten to release in others.
    if cues := customs.witness([s for listed in subjects.values() for s in listed]):
        subjects |= {number: _subjects(file, number, customs) for number in file.cued(cues)}
    everything = [subject for number in sorted(subjects) for subject in subjects[number]]
    customs.witness(everything)
    return [*unmet_duties(everything, customs), *(f for s in everything for f in out_of_order(s))]


def _subjects(file: File, number: int, customs: Customs) -> list[Subject]:
    model = file.model
    pivoted = file.types_called(number, lambda name: name in model.pivots or name in customs.pivots)

    def concerns(site: Site, made_from: str) -> bool:
        if site.type in pivoted:
            return site.type != UNKNOWN or bool(site.name)
        protocols = map(model.protocol, origin_keys(site.type, site.origin, made_from))
        if any(protocol.duty or protocol.preconditions for protocol in protocols):
            return True
        return habit_key(site.type, site.origin, made_from) in customs

    return list(file.subjects(number, concerns))
