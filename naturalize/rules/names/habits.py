"""What a file adds to its project's naming habits."""

from collections.abc import Iterator

from naturalize.core.document import Document
from naturalize.core.profile import Habit
from naturalize.languages.names import name_graph
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.store import ModelStore


def habits(document: Document, models: ModelStore) -> Iterator[Habit]:
    yield from name_habits(name_graph(document))
