"""Pairs of texts from a corpus, and the vocabulary that they share."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from naturalize.analysis.methods.texts import is_worth_reading, method_text
from naturalize.budget import until_spent
from naturalize.errors import NaturalizeError
from naturalize.scoring.matcher.encoding import Bodies, MatcherVocabulary, Phrases
from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.matcher.model import EXTRACTOR
from naturalize.scoring.matcher.tokens import Phrase, body_tokens, phrase_tokens
from naturalize.scoring.store import Array
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodText
from naturalize.syntax.filetypes import is_test_path
from naturalize.training.counts import WordVotes
from naturalize.training.job import Job
from naturalize.training.projects import CorpusProject, Split, documents

T = TypeVar("T")

QUOTA = 30
"""A project gives this many methods for each unit of its weight."""

_MOST_A_FILE = 40
_PHRASE_WORDS, _BODY_WORDS = 6000, 10_000
_FEWEST_USES = 5
_FEWEST_METHODS = 20
# Namesakes help when linting, but they are the method's own name, so nDCG is measured without.
_NAMESAKES = 0.5


@dataclass(frozen=True)
class Pairs:
    """Phrase ``i`` belongs to ``texts[bodies[i]]``. The pairs of one file and kind are adjacent.

    ``groups`` numbers those runs, and ``projects`` gives each text's project.
    """

    texts: list[MethodText]
    projects: list[int]
    phrases: list[Phrase]
    bodies: Array
    groups: Array

    @cached_property
    def is_summary(self) -> Array:
        return np.array([phrase.is_summary for phrase in self.phrases], bool)

    @cached_property
    def wordings(self) -> Array:
        """Equal for equal phrases, since a wrong phrase must differ from the right one."""
        numbers: dict[Phrase, int] = {}
        return np.array([numbers.setdefault(p, len(numbers)) for p in self.phrases], np.int64)


@dataclass(frozen=True)
class EncodedPairs:
    pairs: Pairs
    phrases: Phrases
    bodies: Bodies

    @classmethod
    def of(cls, pairs: Pairs, vocabulary: MatcherVocabulary) -> "EncodedPairs":
        return cls(pairs, vocabulary.phrases(pairs.phrases), vocabulary.bodies(pairs.texts))

    def batch(self, rows: Array) -> Batch:
        """Each row of phrase numbers, against the body that its first phrase belongs to."""
        bodies = np.repeat(self.pairs.bodies[rows[:, 0]], rows.shape[1])
        return Batch(self.phrases, self.bodies, rows.ravel(), bodies)


def extract(project: CorpusProject) -> list[list[MethodText]]:
    """The methods with a body, by file. Tests are left out: their names describe cases."""
    own = replace(project, files=tuple(path for path in project.files if not is_test_path(path)))
    files = (_texts(document) for _, document in documents(own))
    return list(until_spent(QUOTA * project.weight, files, len))


def _texts(document: Document) -> list[MethodText]:
    methods = list(filter(is_worth_reading, document.methods))
    return [method_text(document, method) for method in methods[:_MOST_A_FILE]]


def load_pairs(job: Job, split: Split, namesakes: float) -> Pairs:
    """A share ``namesakes`` of the bodies keeps what else is spelled like the method."""
    rng = random.Random(job.seed)
    texts: list[MethodText] = []
    projects: list[int] = []
    entries: list[tuple[Phrase, int, int]] = []
    seen = set()
    group = 0
    label = f"matcher-{EXTRACTOR}-{QUOTA}"
    for project, (_, files) in enumerate(job.shards(label, extract, split)):
        for methods in files:
            first = len(texts)
            for text in methods:
                if (identity := (text.name, text.mentions, text.traits)) not in seen:
                    seen.add(identity)
                    texts.append(text if rng.random() < namesakes else replace(text, namesakes=()))
                    projects.append(project)
            added = range(first, len(texts))
            entries += [(Phrase.name(texts[number].name), number, group) for number in added]
            summaries = ((Phrase.summary(texts[number].summary), number) for number in added)
            entries += [(p, number, group + 1) for p, number in summaries if p.is_telling]
            group += 2
    columns = np.array([entry[1:] for entry in entries], np.int64).reshape(-1, 2).T
    return Pairs(texts, projects, [entry[0] for entry in entries], *columns)


def training_data(job: Job) -> tuple[MatcherVocabulary, EncodedPairs]:
    pairs = load_pairs(job, "train", _NAMESAKES)
    if len(pairs.texts) < _FEWEST_METHODS:
        raise NaturalizeError(
            f"the {job.language} projects have {len(pairs.texts)} distinct methods outside tests;"
            f" the matcher needs at least {_FEWEST_METHODS}"
        )
    vocabulary = _build_vocabulary(pairs)
    return vocabulary, EncodedPairs.of(pairs, vocabulary)


def _build_vocabulary(pairs: Pairs) -> MatcherVocabulary:
    owners = [pairs.projects[body] for body in pairs.bodies]
    phrase = common(pairs.phrases, owners, phrase_tokens, _PHRASE_WORDS)
    body = common(pairs.texts, pairs.projects, body_tokens, _BODY_WORDS)
    idf = np.log((len(pairs.texts) + 1) / np.array([1, *body.values()]))
    return MatcherVocabulary(["", *phrase], ["", *body], (idf / idf[0]).astype(np.float32))


def common(
    items: Sequence[T],
    projects: Sequence[int],
    words_of: Callable[[T], Iterable[str]],
    most: int,
    fewest_uses: int = _FEWEST_USES,
) -> dict[str, int]:
    """The most used words with their counts. One project's own words carry over to no other."""
    by_project: dict[int, Counter[str]] = {project: Counter() for project in projects}
    for item, project in zip(items, projects, strict=True):
        by_project[project].update(words_of(item))
    votes = WordVotes()
    for counts in by_project.values():
        votes.add(counts)
    return votes.best(most, len(by_project), fewest_uses)
