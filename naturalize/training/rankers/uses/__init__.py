"""How the ranker of the rules about uses is taught."""

from collections.abc import Iterator
from functools import cache
from random import Random

from naturalize.analysis.context import Context
from naturalize.analysis.uses.habits import habits
from naturalize.analysis.uses.proposals import RANKER
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Summary
from naturalize.training.projects import Project
from naturalize.training.rankers.examples import SUMMARISED_FILES
from naturalize.training.rankers.labels import read_labels
from naturalize.training.rankers.recipe import Fault, Recipe
from naturalize.training.rankers.uses import calls, references
from naturalize.training.rankers.uses.directions import DIRECTIONS

_RULES = (
    "wrong-reference",
    "misspelled-member",
    "swapped-arguments",
    "missing-await",
    "missing-return",
    "ignored-result",
    "unusual-use",
)
_LINES_A_FAULT = 150
"""Of each kind. More would hide the evidence for each other."""


def plant(context: Context, random: Random) -> Iterator[Fault]:
    taken: set[int] = set()
    document = context.document
    planters = [*calls.PLANTERS.items(), *references.PLANTERS.items()]
    for planter, (chance, weight) in random.sample(planters, len(planters)):
        faults = list(planter(context, random)) if random.random() < chance else []
        most = min(len(faults), 1 + document.line_count // _LINES_A_FAULT)
        for fault in random.sample(faults, most):
            lines = {
                line
                for edit in fault.edits
                for line in range(document.line(edit.start), document.line(edit.end) + 1)
            }
            if taken.isdisjoint(lines):
                taken |= lines
                yield fault._replace(weight=weight * fault.weight)


def summarize(document: Document, models: ModelStore, is_test: bool) -> Summary:
    return {} if is_test else habits(document)


@cache
def _labelled_projects() -> set[str]:
    return set(read_labels(RANKER.name))


def _reads(project: Project) -> bool:
    """Small applications and clients, where a verdict corrects the likeliest candidates."""
    return project.name in _labelled_projects()


RECIPE = Recipe(
    _RULES,
    plant,
    planted_weight=0.5,
    untouched_weight=0.5,
    files=SUMMARISED_FILES,
    reads=_reads,
    summarize=summarize,
    directions=DIRECTIONS,
    trees=400,
    depth=3,
    rate=0.2,
    smallest_leaf=10,
    penalty=0.3,
    # The corpus has next to no code that copies one object into another, member by member.
    steps=[("slots that take their own name from that owner", 2, 3.0)],
    anchors=(0.7, 0.998),
)
