"""What one file tells the others about calls."""

from collections.abc import Iterator

from naturalize.analysis.calls import helpers
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.endings import endings
from naturalize.analysis.calls.pairs import pairs
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habit


def call_habits(document: Document, models: ModelStore) -> Iterator[Habit]:
    file = CallFile(document, models.get(CallModel.load, document.language))
    yield from endings(file)
    yield from helpers.habits(file)
    yield from pairs(file)
