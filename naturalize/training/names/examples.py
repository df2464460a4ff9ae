"""One project's variables as arrays, ready to be stored in a shard."""

import gc
import hashlib
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt

from naturalize.analysis.names.graph import name_graph
from naturalize.scoring.names import features
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habit, Habits
from naturalize.semantic.name_graph import NameGraph, Variable
from naturalize.syntax.filetypes import is_test_path
from naturalize.text.words import split
from naturalize.training.projects import Project, documents, sources

_MOST_A_FILE = 120
_MOST_TAKEN = 40
_MOST_CANDIDATES = 250
_TOKEN = re.compile(rb"[A-Za-z]{2,}")
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*|^(?:import|package) [^\n]*", re.DOTALL | re.MULTILINE)
_MODULE_WORDS = set(b"use strict require module exports export default var let const".split())

LOCAL, SHORTHAND, OTHER = range(3)

COLUMNS = {
    "context": "I",
    "candidates": "I",
    "ways": "I",
    "way_owners": "B",
    "relations": "I",
    "neighbours": "I",
    "firsts": "B",
    "taken": "I",
}
"""Lists of varying length, with their array types. Names are indices into ``Examples.names``."""


@dataclass
class Examples:
    names: dict[str, int] = field(default_factory=dict)
    gold: "array[int]" = field(default_factory=lambda: array("I"))
    sorts: "array[int]" = field(default_factory=lambda: array("B"))
    values: "dict[str, array[int]]" = field(
        default_factory=lambda: {name: array(code) for name, code in COLUMNS.items()}
    )
    lengths: "dict[str, array[int]]" = field(
        default_factory=lambda: {name: array("I") for name in COLUMNS}
    )
    files: list[tuple[bytes, int]] = field(default_factory=list)
    """For each file, a digest that its copies share, and how many examples it gave."""
    words: Counter[str] = field(default_factory=Counter)
    """In how many files each word stands, in code or in comments."""

    def add_file(self, document: Document, graph: NameGraph, habits: Habits) -> None:
        variables = graph.variables[:: len(graph.variables) // _MOST_A_FILE + 1]
        for variable in variables:
            self.add(graph, variable, habits)
        self.files.append((outline(document.source), len(variables)))
        tokens = set(_TOKEN.findall(document.source))
        self.words.update({word for token in tokens for word in split(token.decode())})

    def add(self, graph: NameGraph, variable: Variable, habits: Habits) -> None:
        near = graph.neighbourhood(variable)
        encoded = features.encode(graph, variable, near, habits)
        edges = near.edges[: features.MOST_EDGES]
        for edge in edges:
            for name, way in features.number_candidates(edge, edge.other.name):
                encoded.candidates.setdefault(name, []).append(way)
        candidates = [item for item in encoded.candidates.items() if item[0] not in graph.reserved]
        del candidates[_MOST_CANDIDATES:]
        rivals = [
            rival.name
            for group in graph.groups[variable.binding][:3]
            for rival in group.members[:_MOST_TAKEN]
            if rival.name != variable.name
        ]
        self.gold.extend(self.numbers([variable.name]))
        self.sorts.append(
            LOCAL if variable.is_local else SHORTHAND if variable.is_shorthand else OTHER
        )
        row: dict[str, Sequence[int]] = {
            "context": encoded.context,
            "candidates": self.numbers([name for name, _ in candidates]),
            "ways": [way for _, ways in candidates for way in ways],
            "way_owners": [number for number, (_, ways) in enumerate(candidates) for _ in ways],
            "relations": [part for edge in edges for part in features.relation_features(edge)],
            "neighbours": self.numbers([edge.other.name for edge in edges]),
            "firsts": [edge.first for edge in edges],
            "taken": self.numbers(list(dict.fromkeys(rivals))[:_MOST_TAKEN]),
        }
        for column, values in row.items():
            self.values[column].extend(values)
            self.lengths[column].append(len(values))

    def numbers(self, names: Iterable[str]) -> list[int]:
        table = self.names
        return [table.setdefault(name, len(table)) for name in names]


def extract(project: Project, quota: int) -> Examples:
    """The second half of the examples sees a profile learned from the first."""
    examples = Examples()
    wanted = quota * sqrt(len(project.files))
    habits, seen = Habits(), list[set[Habit]]()
    gc.disable()
    try:
        for number, (path, document) in enumerate(documents(project)):
            # Tests are a large part of most projects, and name things with less care.
            if is_test_path(path) and number % 3:
                continue
            graph = name_graph(document)
            examples.add_file(document, graph, habits)
            if not habits.tables and len(project.files) >= 20:
                seen.append(set(features.name_habits(graph)))
                if 2 * len(examples.gold) > wanted or 2 * number > len(project.files):
                    habits = Habits.count(seen)
            if len(examples.gold) > wanted:
                break
            del document, graph
            gc.collect(number % 64 == 0)
    finally:
        gc.enable()
    return examples


def outline(source: bytes) -> bytes:
    """A digest of a file's vocabulary, which reformatting and small edits to literals keep."""
    tokens = set(_TOKEN.findall(_COMMENT.sub(b"", source)))
    return hashlib.sha1(b" ".join(sorted(tokens - _MODULE_WORDS))).digest()


def outlines(project: Project) -> set[bytes]:
    return {outline(source) for _, source in sources(project)}
