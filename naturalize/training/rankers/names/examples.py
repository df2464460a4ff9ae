"""One project's examples for the rankers of unclear names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from naturalize.analysis.context import Context
from naturalize.analysis.names.brevity import brevity_habits
from naturalize.analysis.names.doubts import Doubts
from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.first_signs import Features, first_signs
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.looks import SAYS
from naturalize.analysis.names.suggestions import options
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.rules.misleading_name.contradictions import contradiction
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits, Summary
from naturalize.semantic.name_graph import Variable
from naturalize.syntax.filetypes import dialect_of, is_test_path
from naturalize.text.edits import Edit, apply
from naturalize.training.projects import CorpusProject, documents
from naturalize.training.rankers.examples import moved
from naturalize.training.rankers.labels import Label, Verdicts
from naturalize.training.rankers.names.planting import Stock, degraded

RULES = ("cryptic-name", "misleading-name")
PLANTED, UNTOUCHED = "planted", "untouched"

_FILES = {"java": 30, "javascript": 30}
_SUMMARISED_FILES = 200
_PLAIN_SAMPLE, _PLAINLY_SAYS = 3, 0.25
_PARTLY_APT = 0.25
_MOST_LINES = 450
_ALONE = 0.4
"""The share of files that are judged as in a new project, which has no habits yet."""

_store = cache(ModelStore)


class Row(NamedTuple):
    """``label`` is a labeller's, or else has the verdict ``PLANTED`` or ``UNTOUCHED``.

    ``options`` are the possible suggestions, each with its features and how apt it is. Of plain
    names only a sample is taken, in which a row ``stands_for`` several.
    """

    features: Features
    label: Label
    name: str
    place: tuple[str, int]
    options: tuple[tuple[str, Features, float], ...] = ()
    stands_for: int = 1
    screened: tuple[Features, ...] = ()
    """What each screen sees."""


Rows = Mapping[str, list[Row]]
"""By project."""

Known = Mapping[Variable, Label]


@dataclass(frozen=True)
class Extraction:
    labels: Mapping[str, Mapping[str, Verdicts]]
    stock: Stock
    models: Path

    def __call__(self, project: CorpusProject) -> list[Row]:
        store, labelled = _store(self.models), self.labels.get(project.name, {})
        summaries = _summaries(project)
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
                rows += rows_of(context, known, path)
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
            yield from rows_of(changed, known, path)
        document.release()


def _summaries(project: CorpusProject) -> dict[str, Summary]:
    summaries: dict[str, Summary] = {}
    with manual_collection():
        for path, document in documents(project, _SUMMARISED_FILES):
            habits = (*name_habits(name_graph(document)), *brevity_habits(document))
            summaries[path] = dict.fromkeys(habits, 1)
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


def rows_of(context: Context, known: Known, path: str) -> Iterator[Row]:
    """No screen chooses these names, since the screens are fitted to them."""
    doubts, random = context.shared(Doubts), Random(path)
    signs = doubts.signs(list(known))
    shares = {v: _PLAIN_SAMPLE if _is_plain(doubts.names, v, known[v]) else 1 for v in signs}
    drawn = {v: features for v, features in signs.items() if not random.randrange(shares[v])}
    first = first_signs(doubts.names, list(drawn))
    screened = {variable: (first[variable], dict(signs[variable])) for variable in drawn}
    for variable, doubt in doubts.infer(drawn).items():
        if variable in drawn:
            label, features = known[variable], doubt.features
            if (found := contradiction(doubts.names, variable)) and not found.confidence:
                features[WRONG_NUMBER] = 1
            offered = options(doubts, doubt) if label.better else {}
            weighed = tuple((name, each, _aptness(name, label)) for name, each in offered.items())
            place = path, context.document.line(variable.binding.start)
            row = Row(features, label, variable.name, place, weighed, shares[variable])
            yield row._replace(screened=screened[variable])


def _is_plain(names: Names, variable: Variable, label: Label) -> bool:
    look = names.looks.of(variable.name)
    is_word = look.is_readable and variable.name.isalpha()
    is_telling = len(look.words) > 1 or look.features[SAYS] > _PLAINLY_SAYS
    return label.verdict == UNTOUCHED and is_word and is_telling


def _aptness(name: str, label: Label) -> float:
    if name.lower() in map(str.lower, label.better):
        return 1
    return _PARTLY_APT * any(stems(name) & stems(better) for better in label.better)
