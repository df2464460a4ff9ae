"""What a file adds to its project's naming habits."""

from collections import Counter
from collections.abc import Iterator

from naturalize.core.document import Document
from naturalize.core.profile import Habit
from naturalize.core.words import split
from naturalize.languages.methods import method_heads
from naturalize.languages.names import name_graph
from naturalize.rules.names.casing import lower_case_styles
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.store import ModelStore


def habits(document: Document, models: ModelStore) -> Iterator[Habit]:
    yield from name_habits(name_graph(document))
    declared = {binding.name for binding in document.bindings}
    for name in declared.union(head.name for head in method_heads(document)):
        yield from (("words", "any", w) for w in split(name) if len(w) > 2 and w.isalpha())
    for how, _ in Counter(lower_case_styles(document).values()).most_common(1):
        yield "casing", "variables", how
