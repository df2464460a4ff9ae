"""One project's variables as arrays, ready to be stored in a shard."""

import gc
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from random import Random

from naturalize.analysis.names.graph import name_graph
from naturalize.budget import until_spent
from naturalize.engine.memory import manual_collection
from naturalize.scoring.names import features
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import NameGraph, Variable
from naturalize.syntax.filetypes import is_test_path
from naturalize.text.words import singular, split
from naturalize.training.copies import TOKEN, outline
from naturalize.training.counts import evenly
from naturalize.training.names.habits import ProjectHabits
from naturalize.training.names.recipe import NameRecipe
from naturalize.training.projects import CorpusProject, documents, sources

_MOST_A_FILE = 60
_MOST_TAKEN = 30
_MOST_CANDIDATES = 200
_MOST_TOKENS = 1200
_DOUBTFUL_FILES = 0.15
_FILES_FOR_WORDS = 20

LOCAL, SHORTHAND, OTHER = range(3)

COLUMNS = {
    "context": "I",
    "candidates": "I",
    "ways": "I",
    "way_counts": "H",
    "clashes": "B",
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
    terseness: "array[float]" = field(default_factory=lambda: array("f"))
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
    stems: dict[str, int] = field(default_factory=dict)
    text: "array[int]" = field(default_factory=lambda: array("I"))
    """Part of each file, word by word, as indices into ``stems``."""
    rate: float = 1.0
    """How often an epoch draws each of them."""

    def add_file(self, document: Document, graph: NameGraph, habits: Habits) -> None:
        """Some files hide a random share of their names, as a rule does with the doubtful ones.

        Were it the poor names that were hidden, the gaps would give away that this one is poor too.
        """
        digest = outline(document.source)
        random = Random(digest)
        rate = random.random() if random.random() < _DOUBTFUL_FILES else 0
        hidden = {v.binding for v in graph.variables if v.is_local and random.random() < rate}
        variables = _sample(graph)
        for variable in variables:
            namesakes = graph.by_name[variable.name] if rate and random.random() < 0.5 else ()
            unknown = hidden.union(graph.variables[index].binding for index in namesakes)
            self.add(graph, variable, habits, unknown)
        self.files.append((digest, len(variables)))
        self.add_words(document.source)

    def add_words(self, source: bytes) -> None:
        tokens = TOKEN.findall(source)
        words = {token: split(token.decode()) for token in dict.fromkeys(tokens)}
        self.words.update(set(chain.from_iterable(words.values())))
        # Licences and imports come first.
        tokens = tokens[len(tokens) // 4 :][:_MOST_TOKENS]
        stems = self.stems
        numbers = {
            token: [stems.setdefault(singular(word), len(stems)) for word in words[token]]
            for token in dict.fromkeys(tokens)
        }
        self.text.extend(chain.from_iterable(map(numbers.__getitem__, tokens)))

    def add(
        self, graph: NameGraph, variable: Variable, habits: Habits, unknown: set[Declaration]
    ) -> None:
        near, barred = graph.neighbourhood(variable), graph.barred(variable, unknown)
        encoded = features.encode(graph, variable, near, habits, barred, unknown)
        edges = features.known_edges(near, unknown)
        for edge in edges:
            for name, way in features.number_candidates(edge, edge.other.name):
                encoded.candidates.setdefault(name, []).append(way)
        names = [name for name in encoded.candidates if name not in graph.reserved]
        del names[:-_MOST_CANDIDATES]
        ways = [encoded.candidates[name] for name in names]
        barred.discard(variable.name)
        self.terseness.append(encoded.terseness)
        self.gold.extend(self.numbers([variable.name]))
        self.sorts.append(
            LOCAL if variable.is_local else SHORTHAND if variable.is_shorthand else OTHER
        )
        row: dict[str, list[int]] = {
            "context": encoded.context,
            "candidates": self.numbers(names),
            "ways": list(chain.from_iterable(ways)),
            "way_counts": list(map(len, ways)),
            "clashes": [name in barred for name in names],
            "relations": [part for edge in edges for part in features.relation_features(edge)],
            "neighbours": self.numbers([edge.other.name for edge in edges]),
            "firsts": [edge.first for edge in edges],
            "taken": self.numbers(sorted(sorted(barred - graph.reserved), key=len)[:_MOST_TAKEN]),
        }
        for column, values in row.items():
            self.values[column].fromlist(values)
            self.lengths[column].append(len(values))

    def numbers(self, names: Iterable[str]) -> list[int]:
        table = self.names
        return [table.setdefault(name, len(table)) for name in names]


def _sample(graph: NameGraph) -> list[Variable]:
    return graph.variables[evenly(len(graph.variables), _MOST_A_FILE)]


def extract(project: CorpusProject, recipe: NameRecipe) -> Examples:
    """Each file sees the habits of all the other files that are read."""
    examples = Examples()
    if recipe.skips(project):
        for _, source in sources(project, _FILES_FOR_WORDS):
            examples.add_words(source)
        return examples
    with manual_collection():
        files = list(_graphs(project, recipe.quota_of(len(project.files)) * project.weight))
        habits = ProjectHabits([graph for _, graph in files])
        for number in reversed(range(len(files))):
            examples.add_file(*files.pop(), habits.without(number))
    # The trees are among the collector's oldest objects by now, and would stay for gigabytes.
    gc.collect()
    return examples


def _graphs(project: CorpusProject, wanted: float) -> Iterator[tuple[Document, NameGraph]]:
    graphs = (
        (document, name_graph(document))
        for number, (path, document) in enumerate(documents(project))
        # Tests are a large part of most projects, and name things with less care.
        if not (is_test_path(path) and number % 3)
    )
    return until_spent(wanted, graphs, lambda file: len(_sample(file[1])))
