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
from naturalize.analysis.names.spellings import SAYS
from naturalize.analysis.names.suggestions import options
from naturalize.analysis.names.surroundings import MOST_FILES
from naturalize.analysis.summary import name_summary
from naturalize.engine.memory import manual_collection
from naturalize.rules.misleading_name import WRONG_NUMBER
from naturalize.rules.misleading_name.contradictions import contradiction
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import split, stems
from naturalize.training.job import store_at
from naturalize.training.projects import CorpusProject
from naturalize.training.rankers.examples import (
    IndexedProject,
    edited,
    moved,
    renamed,
)
from naturalize.training.rankers.labels import Label, Verdicts
from naturalize.training.rankers.names.planting import Stock, degraded

RULES = ("cryptic-name", "misleading-name")
PLANTED, UNTOUCHED = "planted", "untouched"

_FILES = 30
_PLAIN_SAMPLE, _PLAINLY_SAYS = 3, 0.25
_SAME_THING, _PARTLY_APT = 0.6, 0.2
_MOST_LINES = 450
_ALONE = 0.4
"""The share of files that are judged as in a new project, which has no habits yet."""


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
    first_aptness: float | None = None
    """That of the suggestion which would be shown, once that is known."""


Rows = Mapping[str, list[Row]]
"""By project."""

Known = Mapping[Variable, Label]


@dataclass(frozen=True)
class Extraction:
    """With a ``stock`` to plant from, it also reads a sample of the files that have no labels."""

    labels: Mapping[str, Mapping[str, Verdicts]]
    models: Path
    stock: Stock | None = None

    def __call__(self, project: CorpusProject) -> list[Row]:
        store, labelled = store_at(self.models), self.labels.get(project.name, {})
        rows: list[Row] = []
        with manual_collection():
            indexed = IndexedProject(project, store, name_summary, MOST_FILES)
            own = indexed.main_files[:_FILES]
            for path in dict.fromkeys([*labelled, *(own if self.stock else ())]):
                source, random = project.read(path), Random(path)
                if path not in labelled and source.count(b"\n") > _MOST_LINES:
                    continue
                stock = self.stock if path in own else None
                with indexed.opened(path, random.random() < _ALONE and bool(stock)) as context:
                    known = _known(context, labelled.get(path, {}), bool(stock))
                    rows += rows_of(context, known, path)
                    if stock:
                        rows += _planted(context, stock, random, path)
        return rows


def _planted(context: Context, stock: Stock, random: Random, path: str) -> Iterator[Row]:
    planted = degraded(context.shared(Names), stock, random)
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
            yield from rows_of(changed, known, path)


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
    found = doubts.features(list(known))
    plain = {v for v in found if _is_plain(doubts.names, v, known[v])}
    shares = {variable: _PLAIN_SAMPLE if variable in plain else 1 for variable in found}
    drawn = {v: features for v, features in found.items() if not random.randrange(shares[v])}
    first = declaration_features(doubts.names, list(drawn))
    screened = {variable: (first[variable], dict(found[variable])) for variable in drawn}
    for variable, doubt in doubts.infer(drawn).items():
        if variable in drawn:
            label, features = known[variable], doubt.features
            if (fault := contradiction(doubts.names, variable)) and not fault.confidence:
                features[WRONG_NUMBER] = 1
            is_clear = variable in plain or (label.verdict == "fine" and features["words"] > 1)
            offered = {} if is_clear and not label.better else options(doubts, doubt)
            weighed = tuple((n, each, _aptness(n, label.better)) for n, each in offered.items())
            place = path, context.document.line(variable.binding.start)
            name, stands_for = variable.name, shares[variable]
            yield Row(features, label, name, place, weighed, stands_for, screened[variable])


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
