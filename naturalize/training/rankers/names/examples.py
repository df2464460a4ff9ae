"""One project's examples for the rankers of unclear names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from naturalize.analysis.context import Context
from naturalize.analysis.names.doubts import Doubts
from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.habits import habits as name_habits
from naturalize.analysis.names.suggestions import options
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.rules import load_rule
from naturalize.scoring.ranker import Features
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits, Summary
from naturalize.semantic.name_graph import Variable
from naturalize.syntax.filetypes import dialect_of, is_test_path
from naturalize.text.edits import Edit, apply
from naturalize.training.projects import Project, documents
from naturalize.training.rankers.examples import SUMMARISED_FILES, candidates, moved
from naturalize.training.rankers.labels import Label, Verdicts
from naturalize.training.rankers.names.planting import Stock, degraded

RULES = ("cryptic-name", "misleading-name")
PLANTED, UNTOUCHED = "planted", "untouched"
POOR_KINDS = ("cryptic", "vague")

_FILES = {"java": 26, "javascript": 18}
_PARTLY_APT = 0.25
_MOST_LINES = 450
_ALONE = 0.4
"""The share of files that are judged as in a new project, which has no habits yet."""

_store = cache(ModelStore)


class Row(NamedTuple):
    """``label`` is a labeller's, or else has the verdict ``PLANTED`` or ``UNTOUCHED``.

    ``options`` are the features of each possible suggestion, with how apt it is.
    """

    features: Features
    label: Label
    name: str
    place: tuple[str, int]
    options: tuple[tuple[Features, float], ...] = ()


Rows = Mapping[str, list[Row]]
"""By project."""

Known = Mapping[Variable, Label]
Reader = Callable[[Context, Known, str], Iterator[Row]]


@dataclass(frozen=True)
class Extraction:
    read: Reader
    labels: Mapping[str, Mapping[str, Verdicts]]
    stock: Stock
    models: Path

    def __call__(self, project: Project) -> list[Row]:
        store, labelled = _store(self.models), self.labels.get(project.name, {})
        summaries = name_summaries(project, store)
        whole = Habits.merged(summaries.values())
        own = [path for path in summaries if not is_test_path(path)][: _FILES[project.language]]
        rows: list[Row] = []
        with manual_collection():
            for path in dict.fromkeys([*labelled, *own]):
                between_files()
                source, random = (project.root / path).read_bytes(), Random(path)
                if path not in labelled and source.count(b"\n") > _MOST_LINES:
                    continue
                is_alone = random.random() < _ALONE and path in own
                habits = Habits() if is_alone else whole.without(summaries.get(path, {}))
                document = parse(source, dialect_of(path) or project.language)
                context = Context(document, store, habits)
                known = _known(context, labelled.get(path, {}), path in own)
                rows += self.read(context, known, path)
                if path in own:
                    rows += self._planted(context, random, path)
                document.release()
        return rows

    def _planted(self, context: Context, random: Random, path: str) -> Iterator[Row]:
        planted = degraded(context.shared(Names), self.stock, random)
        edits = [
            Edit(*span, fault.name.encode())
            for variable, fault in planted.items()
            for span in {
                (variable.binding.start, variable.binding.end),
                *(use.name_span for use in variable.binding.references),
            }
        ]
        if not edits:
            return
        document = parse(apply(context.document.source, edits), context.document.file_dialect)
        labels = {
            moved(variable.binding.start, edits): Label(PLANTED, fault.way, (variable.name,))
            for variable, fault in planted.items()
        }
        changed = replace(context, document=document)
        chosen = [] if document.errors else changed.shared(Names).chosen
        if known := {v: labels[v.binding.start] for v in chosen if v.binding.start in labels}:
            yield from self.read(changed, known, path)
        document.release()


def name_summaries(project: Project, store: ModelStore) -> dict[str, Summary]:
    summaries: dict[str, Summary] = {}
    with manual_collection():
        for path, document in documents(project, SUMMARISED_FILES):
            summaries[path] = dict.fromkeys(name_habits(document, store), 1)
            document.release()
            between_files()
    return summaries


def _known(context: Context, verdicts: Verdicts, is_sampled: bool) -> Known:
    """A file that was not drawn at random says nothing about its unlabelled names."""
    line, known = context.document.line, {}
    for variable in context.shared(Names).chosen:
        if label := verdicts.get((line(variable.binding.start), variable.name)):
            known[variable] = label
        elif is_sampled:
            known[variable] = Label(UNTOUCHED)
    return known


def cheap_rows(context: Context, known: Known, path: str) -> Iterator[Row]:
    for variable, features in context.shared(Doubts).signs.items():
        if variable in known:
            place = path, context.document.line(variable.binding.start)
            yield Row(features, known[variable], variable.name, place)


def full_rows(context: Context, known: Known, path: str) -> Iterator[Row]:
    doubts = context.shared(Doubts)
    # Those of `misleading-name` come last, as they may have a feature more.
    asked = {each.start: each.features for each in candidates(map(load_rule, RULES), context)}
    for variable, label in known.items():
        if features := asked.get(variable.binding.start):
            found = options(doubts, doubts.about(variable)) if label.better else {}
            weighed = tuple((option, _aptness(name, label)) for name, option in found.items())
            place = path, context.document.line(variable.binding.start)
            yield Row(features, label, variable.name, place, weighed)


def _aptness(name: str, label: Label) -> float:
    if name.lower() in map(str.lower, label.better):
        return 1
    return _PARTLY_APT * any(stems(name) & stems(better) for better in label.better)
