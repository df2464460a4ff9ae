"""One project's examples for the rankers of unclear names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from naturalize.analysis.context import Context
from naturalize.analysis.names.declaration_features import Features, declaration_features
from naturalize.analysis.names.doubts import Doubts
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.habits import habits as naming_habits
from naturalize.analysis.names.spellings import SAYS
from naturalize.analysis.names.suggestions import options
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.rules.misleading_name.contradictions import contradiction
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits, Summary
from naturalize.semantic.name_graph import Variable
from naturalize.syntax.filetypes import dialect_of, is_test_path
from naturalize.text.words import split, stems
from naturalize.training.job import store_at
from naturalize.training.projects import CorpusProject
from naturalize.training.rankers.examples import edited, moved, renamed, summarised
from naturalize.training.rankers.labels import Label, Verdicts
from naturalize.training.rankers.names.planting import Stock, degraded

RULES = ("cryptic-name", "misleading-name")
PLANTED, UNTOUCHED, PROPOSED = "planted", "untouched", "proposed"

_FILES = 30
_SUMMARISED_FILES = 200
_PLAIN_SAMPLE, _PLAINLY_SAYS = 3, 0.25
_SAME_THING, _PARTLY_APT = 0.6, 0.2
_MOST_LINES = 450
_ALONE = 0.4
"""The share of files that are judged as in a new project, which has no habits yet."""


class Row(NamedTuple):
    """``label`` is a labeller's, or else has the verdict ``PLANTED``, ``UNTOUCHED`` or, if its
    file was read only for that, ``PROPOSED``. ``answer`` is the verdict on a proposal to rename it.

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
    answer: Label | None = None
    first_aptness: float | None = None
    """That of the suggestion which would be shown, once that is known."""


Rows = Mapping[str, list[Row]]
"""By project."""

Known = Mapping[Variable, Label]


@dataclass(frozen=True)
class Extraction:
    labels: Mapping[str, Mapping[str, Verdicts]]
    answers: Mapping[str, Mapping[str, Verdicts]]
    stock: Stock
    models: Path

    def __call__(self, project: CorpusProject) -> list[Row]:
        store, labelled = store_at(self.models), self.labels.get(project.name, {})
        answered, rows = self.answers.get(project.name, {}), list[Row]()
        with manual_collection():
            summaries = summarised(project, store, _summarize, _SUMMARISED_FILES)
            whole = Habits.merged(summaries.values())
            own = [path for path in summaries if not is_test_path(path)][:_FILES]
            # A library is read for its labels: there are too many to sample them all.
            own = own if project.kind != "library" or labelled else []
            for path in dict.fromkeys([*labelled, *answered, *own]):
                between_files()
                source, random = (project.root / path).read_bytes(), Random(path)
                is_read_whole = path in labelled or source.count(b"\n") <= _MOST_LINES
                if not is_read_whole and path not in answered:
                    continue
                is_sampled = path in own and is_read_whole
                is_alone = random.random() < _ALONE and is_sampled and path not in answered
                habits = Habits() if is_alone else whole.without(summaries.get(path, {}))
                document = parse(source, dialect_of(path) or project.language)
                context = Context(document, store, habits)
                answers = _known(context, answered.get(path, {}), is_sampled=False)
                known = _known(context, labelled.get(path, {}), is_sampled)
                known = {**dict.fromkeys(answers, Label(PROPOSED)), **known}
                rows += rows_of(context, known, answers, path)
                if is_sampled:
                    rows += self._planted(context, random, path)
                document.release()
        return rows

    def _planted(self, context: Context, random: Random, path: str) -> Iterator[Row]:
        planted = degraded(context.shared(Names), self.stock, random)
        edits = [edit for v, fault in planted.items() for edit in renamed(v.binding, fault.name)]
        if not edits:
            return
        labels = {
            moved(variable.binding.start, edits): Label(PLANTED, fault.way, (variable.name,))
            for variable, fault in planted.items()
        }
        for changed in edited(context, edits):
            chosen = changed.shared(Names).chosen
            if known := {v: labels[v.binding.start] for v in chosen if v.binding.start in labels}:
                yield from rows_of(changed, known, {}, path)


def _summarize(document: Document, store: ModelStore, is_test: bool) -> Summary:
    return dict.fromkeys(naming_habits(document, store), 1)


def _known(context: Context, verdicts: Verdicts, is_sampled: bool) -> Known:
    """A file that was not drawn at random says nothing about its unlabelled names."""
    line, known = context.document.line, {}
    for variable in context.shared(Names).chosen:
        if label := verdicts.get((line(variable.binding.start), variable.name)):
            known[variable] = label
        elif is_sampled:
            known[variable] = Label(UNTOUCHED)
    return known


def rows_of(context: Context, known: Known, answers: Known, path: str) -> Iterator[Row]:
    """No screen chooses these names, since the screens are fitted to them."""
    doubts, random = context.shared(Doubts), Random(path)
    found = doubts.features(list(known))
    plain = {v for v in found if v not in answers and _is_plain(doubts.names, v, known[v])}
    shares = {variable: _PLAIN_SAMPLE if variable in plain else 1 for variable in found}
    drawn = {v: features for v, features in found.items() if not random.randrange(shares[v])}
    first = declaration_features(doubts.names, list(drawn))
    screened = {variable: (first[variable], dict(found[variable])) for variable in drawn}
    for variable, doubt in doubts.infer(drawn).items():
        if variable in drawn:
            label, features = known[variable], doubt.features
            if (fault := contradiction(doubts.names, variable)) and not fault.confidence:
                features[WRONG_NUMBER] = 1
            answer = answers.get(variable)
            is_clear = variable in plain or (label.verdict == "fine" and features["words"] > 1)
            offered = {} if is_clear and not answer else options(doubts, doubt)
            better = (*label.better, *(answer.better if answer else ()))
            weighed = tuple((name, each, _aptness(name, better)) for name, each in offered.items())
            place = path, context.document.line(variable.binding.start)
            row = Row(features, label, variable.name, place, weighed, shares[variable])
            yield row._replace(screened=screened[variable], answer=answer)


def _is_plain(names: Names, variable: Variable, label: Label) -> bool:
    spelling = names.spellings.of(variable.name)
    is_word = spelling.is_readable and variable.name.isalpha()
    is_telling = len(spelling.words) > 1 or spelling.features[SAYS] > _PLAINLY_SAYS
    return label.verdict == UNTOUCHED and is_word and is_telling


def _aptness(name: str, better: Sequence[str]) -> float:
    return max((_likeness(name, other) for other in better), default=0)


def _likeness(name: str, better: str) -> float:
    ours, theirs = split(name), split(better)
    if "".join(ours) == "".join(theirs):
        return 1
    if ours[-1:] == theirs[-1:]:
        return _SAME_THING
    # The other number misleads.
    is_renumbered = stems(name) == stems(better)
    return _PARTLY_APT * (not is_renumbered and bool(stems(name) & stems(better)))
