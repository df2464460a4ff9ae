"""What a file adds to its project's naming habits."""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.styles import style_counts, usual_style
from naturalize.analysis.names.surroundings import care_habits
from naturalize.analysis.names.tables import (
    CASING,
    LANGUAGE,
    OF_NAMES,
    SHORTEST_WORD,
    SOME_STYLE,
    USUAL_STYLE,
    WORDS,
)
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import ANY, Habit, Habits


def habits(document: Document, models: ModelStore, is_test: bool = False) -> Iterator[Habit]:
    yield from name_habits(name_graph(document))
    yield from care_habits(document, is_test)
    vocabulary = Vocabulary(Context(document, models, Habits()))
    words = [w for w in vocabulary.declared if len(w) >= SHORTEST_WORD and w.isalpha()]
    yield from ((WORDS, ANY, word) for word in words)
    if words:
        yield LANGUAGE, OF_NAMES, vocabulary.language
    if how := usual_style(document):
        yield CASING, USUAL_STYLE, how
    if style_counts(document)["snake_case"]:
        yield CASING, SOME_STYLE, "snake_case"
