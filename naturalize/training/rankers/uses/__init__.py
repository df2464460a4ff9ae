"""How the ranker of the rules about uses is taught."""

from collections.abc import Iterator
from random import Random

from naturalize.analysis.context import Context
from naturalize.analysis.uses.habits import habits
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Summary
from naturalize.training.projects import CorpusProject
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


def _reads(project: CorpusProject) -> bool:
    """Applications, and the clients of a language whose libraries the rules count on."""
    is_client = project.kind == "client" and project.language == "javascript"
    return is_client or project.kind in ("application", None)


RECIPE = Recipe(
    _RULES,
    plant,
    planted_weight=0.5,
    untouched_weight=1,
    labelled_weight=8,
    files=35,
    models="uses",
    reads=_reads,
    summarize=summarize,
    directions=DIRECTIONS,
    trees=400,
    depth=4,
    rate=0.08,
    smallest_leaf=10,
    penalty=2,
    # Kinds of which the corpus has too few to plant.
    steps=[
        ("its own helper is never made", 0.5, 1.0),
        ("its owner has such a slot too", 0.5, 1.0),
        ("its owner's type declares it only to compute", 0.5, 2.2),
        ("ends several steps that are given functions", 0.5, 4.0),
        ("times that other files await what escapes", 2.5, 1.0),
        ("share awaited in the corpus", 0.9, 1.0),
        ("hands its error to a callback", 0.5, 0.5),
        ("answers, and then hands on", 0.5, 2.0),
        ("others assign it back, and never drop it", 0.5, 2.0),
    ],
    anchors=(0.665, 0.985),
)
