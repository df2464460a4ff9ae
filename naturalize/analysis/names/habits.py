"""What a file adds to its project's naming habits."""

from collections import Counter
from collections.abc import Iterator

from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.styles import lower_case_styles
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habit
from naturalize.text.words import split


def habits(document: Document, models: ModelStore) -> Iterator[Habit]:
    yield from name_habits(name_graph(document))
    declared = {binding.name for binding in document.bindings}
    for name in declared.union(method.name for method in document.methods):
        yield from (("words", "any", w) for w in split(name) if len(w) > 2 and w.isalpha())
    for how, _ in Counter(lower_case_styles(document).values()).most_common(1):
        yield "casing", "variables", how
