"""The corpus as rows of leaves, and the windows that training cuts from them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from naturalize.budget import until_spent
from naturalize.engine.memory import manual_collection
from naturalize.errors import NaturalizeError
from naturalize.scoring.store import Array
from naturalize.scoring.transformer.texts import (
    FIRST,
    HIDDEN,
    LAST,
    MASKED,
    UNKNOWN,
    Texts,
    Vocabulary,
    places_in,
)
from naturalize.scoring.transformer.window import Shape, Window, window_of
from naturalize.semantic.document import Document
from naturalize.tools.deminify.leaves import COMMENT, leaves
from naturalize.tools.deminify.minified_names import may_be_minified
from naturalize.training.copies import is_original, outline
from naturalize.training.counts import WordVotes, paced_order
from naturalize.training.projects import CorpusProject, one_at_a_time, sources

MOST_LEAVES = 300_000
"""Of one project."""

_LENGTH = 1024
_LABELS, _WORDS, _NAMES, _SHAPES = 3000, 5000, 4000, 1200
_LARGE, _DAMPING = 200_000, 0.4
"""A project of more leaves than this is drawn less often, by this power of its size."""
_DENSE = 0.03
"""So is a file in which a smaller share of the leaves declares a local."""
_BUNDLED = 0.3
_MASKED = 0.05
_OTHERS_WEIGHT = 0.5

_LEAF = np.dtype(
    [
        *(("text", "i4"), ("shape", "i4"), ("variable", "i4"), ("file", "i4")),
        *(("declares", "?"), ("is_local", "?"), ("is_comment", "?")),
    ]
)


class LeafFile(NamedTuple):
    """A leaf's ``variable`` counts from 1, and is 0 for a label."""

    leaves: Array
    outline: bytes
    is_javascript: bool


@dataclass
class LeafFiles:
    texts: dict[str, int] = field(default_factory=dict)
    shapes: dict[Shape, int] = field(default_factory=dict)
    files: list[LeafFile] = field(default_factory=list)


class SolvedWindow(NamedTuple):
    """For each variable, its name, last word and first word: as numbers of texts, and as places
    in the vocabulary."""

    window: Window
    answers: Array
    places: Array
    weights: Array


def extract(project: CorpusProject) -> LeafFiles:
    found = LeafFiles()
    with manual_collection():
        files = (_file(document, found) for _, document in one_at_a_time(sources(project)))
        found.files += until_spent(MOST_LEAVES, filter(None, files), lambda file: len(file.leaves))
    return found


def _file(document: Document, numbered: LeafFiles) -> LeafFile | None:
    # `deminify` takes the names of imports and of `{ name }` from the code.
    chosen = [b for b in document.bindings if may_be_minified(b) and b.kind != "import"]
    numbers = {binding: n for n, binding in enumerate(chosen, 1) if not binding.is_shorthand}
    if not any(binding.is_local for binding in numbers):
        return None
    rows = [
        (
            numbered.texts.setdefault(text, len(numbered.texts)),
            numbered.shapes.setdefault(shape, len(numbered.shapes)),
            numbers[variable] if variable else 0,
            0,
            declares,
            variable is not None and variable.is_local,
            shape[0] == COMMENT,
        )
        for text, shape, variable, declares in leaves(document, numbers)
    ]
    is_javascript = document.dialect == "javascript"
    return LeafFile(np.array(rows, _LEAF), outline(document.source), is_javascript)


class Corpus:
    """The files of all projects but those that are ``left_out``, and without copies."""

    def __init__(self, projects: Iterable[LeafFiles], left_out: Iterable[bytes]) -> None:
        shards = list(projects)
        self.texts = Texts(text for shard in shards for text in shard.texts)
        shapes: dict[Shape, int] = {}
        self.files: list[LeafFile] = []
        seen, rates, by_project = set(left_out), [], []
        for shard in shards:
            own = [file for file in shard.files if is_original(file.outline, seen)]
            if not own:
                continue
            of_texts = np.array([self.texts.numbers[text] for text in shard.texts])
            of_shapes = np.array([shapes.setdefault(s, len(shapes)) for s in shard.shapes])
            pace = min(1, _LARGE / sum(len(file.leaves) for file in own)) ** _DAMPING
            for file in own:
                row = file.leaves
                row["text"], row["shape"] = of_texts[row["text"]], of_shapes[row["shape"]]
                row["file"] = len(self.files)
                density = (row["declares"] & row["is_local"]).mean()
                self.files.append(file)
                rates.append(pace * np.clip(density / _DENSE, 0.1, 1))
            by_project.append(np.concatenate([file.leaves for file in own]))
        if not self.files:
            raise NaturalizeError("the javascript projects have no variables to learn from")
        self.rates = np.array(rates)
        self.vocabulary = vocabulary = self._vocabulary(by_project, list(shapes))
        self._inputs = self.texts.inputs(vocabulary)
        self._shapes = vocabulary.shape_places(shapes)
        self._names = places_in(vocabulary.names, self.texts.numbers)
        self._words = places_in(vocabulary.words, self.texts.numbers)

    @property
    def epoch(self) -> float:
        """How many windows one pass gives."""
        return float(self.rates @ [len(file.leaves) for file in self.files]) / _LENGTH

    def _vocabulary(self, projects: list[Array], shapes: list[Shape]) -> Vocabulary:
        """By the number of projects, so that it holds what carries over to others."""
        labels, words, names, parts = (WordVotes() for _ in range(4))
        texts, ends = list(self.texts.numbers), self.texts.offers[:, [LAST, FIRST]]
        for row in projects:
            for votes, numbers in (
                (labels, row["text"][~row["is_local"]]),
                (names, row["text"][row["declares"] & row["is_local"]]),
                (words, ends[row["text"]]),
            ):
                votes.add({texts[number]: 1 for number in np.unique(numbers) if number})
            parts.add({part: 1 for number in np.unique(row["shape"]) for part in shapes[number]})
        return Vocabulary(
            [UNKNOWN, HIDDEN, MASKED, *labels.best(_LABELS, len(projects))],
            [UNKNOWN, "", *words.best(_WORDS, len(projects))],
            [UNKNOWN, *names.best(_NAMES, len(projects))],
            [UNKNOWN, *parts.best(_SHAPES, len(projects))],
        )

    def windows(self, count: int, random: np.random.Generator) -> Iterator[SolvedWindow]:
        """Files are laid end to end, and cut wherever a window is full."""
        for _ in range(count):
            order = paced_order(self.rates, int(self.rates.sum()) + 1, random)
            row = np.concatenate([self._minified(self.files[n], random) for n in order])
            rows = np.resize(row, (max(len(row) // _LENGTH, 1), _LENGTH))
            for place in random.permutation(len(rows)):
                if len((solved := self._solved(rows[place], random)).weights):
                    yield solved
                    if not (count := count - 1):
                        return

    def _minified(self, file: LeafFile, random: np.random.Generator) -> Array:
        """A bundle has also lost its comments, and the names of its functions and classes."""
        if file.is_javascript and random.random() < _BUNDLED:
            row: Array = file.leaves[~file.leaves["is_comment"]]
            return row
        row = file.leaves.copy()
        row["variable"] *= row["is_local"]
        return row

    def _solved(self, row: Array, random: np.random.Generator) -> SolvedWindow:
        texts, is_hidden = row["text"], row["variable"] > 0
        # Guessing a few labels too teaches more from the same code.
        is_label = ~is_hidden & ~row["is_comment"] & (self.texts.offers[texts, 0] > 0)
        labels, firsts = np.unique(texts * is_label, return_index=True)
        is_chosen = (random.random(len(labels)) < _MASKED) & (labels > 0)
        is_masked = np.isin(texts, labels[is_chosen]) & ~is_hidden
        declared = np.append(np.flatnonzero(is_hidden & row["declares"]), firsts[is_chosen])
        numbers = self.texts.numbers
        shown = np.select([is_hidden, is_masked], [numbers[HIDDEN], numbers[MASKED]], texts)
        keys = np.where(is_hidden, len(numbers) + row["variable"], texts)
        inputs, shapes = self._inputs[shown], self._shapes[row["shape"]]
        window = window_of(inputs, shapes, self.texts.offers[shown], row["file"], keys, declared)
        names = texts[declared]
        words = self.texts.offers[names][:, [LAST, FIRST]]
        return SolvedWindow(
            window,
            np.column_stack([names, words]),
            np.column_stack([self._names[names], self._words[words]]),
            np.where(row["is_local"][declared], 1, _OTHERS_WEIGHT).astype(np.float32),
        )
