"""How one ranker is taught."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import NamedTuple

from naturalize.analysis.context import Context
from naturalize.analysis.summary import summarize
from naturalize.scoring.ranker import Features
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Summary
from naturalize.text.edits import Edit
from naturalize.training.projects import CorpusProject


class Fault(NamedTuple):
    """``edits`` plant it. A candidate from ``start`` to ``end`` of the original source finds it."""

    edits: Sequence[Edit]
    start: int
    end: int
    weight: float = 1.0


def apart(faults: Iterable[Fault], room: Callable[[Fault], Collection[int]]) -> Iterator[Fault]:
    """Those whose ``room``, in offsets or in lines, no earlier one has taken."""
    taken: set[int] = set()
    for fault in faults:
        if taken.isdisjoint(needed := room(fault)):
            taken.update(needed)
            yield fault


def directed(towards: Iterable[str], against: Iterable[str]) -> dict[str, int]:
    """For ``Recipe.directions``."""
    return dict.fromkeys(towards, 1) | dict.fromkeys(against, -1)


class Example(NamedTuple):
    """``agreement`` is 1 where a reviewer would agree, 0 where none would, or in between."""

    features: Features
    agreement: float
    weight: float
    project: str
    is_labelled: bool = False

    def without(self, names: Collection[str]) -> "Example":
        kept = {name: value for name, value in self.features.items() if name not in names}
        return self._replace(features=kept)


Summarizer = Callable[[Document, ModelStore, bool], Summary]

Planter = Callable[[Context, Random], Iterable[Fault]]
"""Faults for one file, all made at once, so their edits must not overlap."""


def _is_for_calibration(project: CorpusProject) -> bool:
    return project.split == "calibrate"


def labelled_only(project: CorpusProject) -> bool:
    """For ``Recipe.reads``, where only the files with labels are wanted."""
    return False


@dataclass(frozen=True)
class Recipe:
    """Examples are the candidates of ``rules``, of three origins.

    Those that ``labels/<ranker>.tsv`` has a verdict for count ``labelled_weight``. In up to
    ``files`` other files of each project that it ``reads``, those at a planted fault are agreed
    with, and count ``planted_weight``; those in the untouched file are not, and count
    ``untouched_weight``.

    By default it reads the projects that the other models were not trained on, since their scores
    are its features. ``directions`` has 1 for a feature that can only speak for a candidate, and
    -1 for one that can only speak against it. ``random_cuts`` smooths the trees, for few labels.

    ``anchors`` are the trees' own probabilities that become the confidences of a warning and of an
    error. Without them, confidence is calibrated on projects that the trees have not seen.
    ``steps`` are for what no example can teach: where a feature is above a value, so much is added
    to the trees' log-odds. ``summarize`` may leave out the tables that no rule reads.
    """

    rules: tuple[str, ...]
    plant: Planter | None = None
    planted_weight: float = 1.0
    untouched_weight: float = 1.0
    labelled_weight: float = 1.0
    rarity: Callable[[Features], float] | None = None
    """How many times over a planted fault with these features counts."""
    files: int = 40
    alone: float = 0
    """The share of those files that are judged without an index, as in a very small project."""
    summarised_files: int | None = None
    """Where fewer than usual may stand for a project's index."""
    models: tuple[str, ...] = ()
    """The kinds of the models that its rules read."""
    reads: Callable[[CorpusProject], bool] = _is_for_calibration
    summarize: Summarizer = summarize
    directions: Mapping[str, int] = field(default_factory=dict)
    trees: int = 200
    kinds: Mapping[str, int] = field(default_factory=dict)
    """Features whose candidates get so many trees of their own, in place of ``trees`` for all.
    A candidate has one of them. This needs ``anchors``."""
    depth: int = 4
    rate: float = 0.05
    smallest_leaf: int = 20
    steps: Sequence[tuple[str, float, float]] = ()
    random_cuts: bool = False
    anchors: tuple[float, float] | None = None
    penalty: float = 3.0
    """On large leaves. Where examples weigh little, it must be small too."""
    labels_a_project: float = inf
    """Verdicts in one project are much alike, so together they weigh no more than so many."""
    unseen: Collection[str] = ()
    """Features that its trees do not get."""
    correction: "Recipe | None" = None
    """For reviewed code, from the verdicts in ``labels/<ranker>-proposals.tsv``."""
