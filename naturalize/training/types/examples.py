"""One project's annotated files, as graphs with the labels that their authors wrote."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from naturalize.budget import until_spent
from naturalize.engine.memory import manual_collection
from naturalize.languages.javascript.types.graph import Slots
from naturalize.languages.javascript.types.written import signature_types, written_labels
from naturalize.scoring.store import Array
from naturalize.scoring.types.encoding import EXTRACTOR, FREE, Encoded, encode, label_numbers
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import known_dialect
from naturalize.training.copies import outline
from naturalize.training.job import Job
from naturalize.training.projects import CorpusProject, Split, one_at_a_time, sources

_TYPED_TAG = re.compile(rb"@(?:param|returns?)\s+\{")
_QUOTA = 40
"""A project gives this many labelled parameters and results for each unit of its weight."""


class AnnotatedFile(NamedTuple):
    """``asked`` marks the labelled slots that ``annotate`` would predict."""

    graph: Encoded
    gold: Array
    asked: Array
    is_typescript: bool
    outline: bytes

    @property
    def labels(self) -> int:
        return int((self.gold != FREE).sum())


def example(document: Document) -> AnnotatedFile:
    slots = Slots(document)
    signatures = signature_types(document, slots)
    labels = written_labels(document, slots, signatures)
    asked = np.zeros(len(slots.graph.kinds), bool)
    asked[[slot for slot in signatures if slot in labels]] = True
    gold = label_numbers(slots.graph, labels)
    is_typescript = document.dialect != "javascript"
    return AnnotatedFile(encode(slots.graph), gold, asked, is_typescript, outline(document.source))


def extract(project: CorpusProject) -> list[AnnotatedFile]:
    typed = (
        (path, source)
        for path, source in sources(project)
        if known_dialect(path) != "javascript" or _TYPED_TAG.search(source)
    )
    examples = (example(document) for _, document in one_at_a_time(typed))
    labelled = (each for each in examples if each.labels)
    with manual_collection():
        return list(until_spent(_QUOTA * project.weight, labelled, lambda e: int(e.asked.sum())))


def annotated(job: Job, split: Split) -> Iterator[list[AnnotatedFile]]:
    label = f"types-{EXTRACTOR}-{_QUOTA}"
    return (examples for _, examples in job.shards(label, extract, split))
