"""How the ranker of the rules about uses is taught."""

from collections.abc import Iterator
from random import Random

from naturalize.analysis.context import Context
from naturalize.analysis.summary import use_summary
from naturalize.scoring.ranker import Features
from naturalize.scoring.uses import KIND
from naturalize.training.counts import some_of
from naturalize.training.projects import CorpusProject
from naturalize.training.rankers.recipe import Fault, Recipe, apart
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
_TIMES = {
    "the change is between two axes": 6,
    "it is read as its neighbours are, but for the word": 15,
    "nearly all projects make the change": 3,
    "the sibling goes nowhere": 1.5,
    "what changes is declared": 1.5,
    "it is stored as it is": 0.02,
    "it goes with the word as a rule": 2,
    "it only fetches a value": 3,
    "it is stored under a key": 0.1,
    "the change is called for by the corpus": 0.45,
    "only a parallel line shows it": 0.15,
    "more than a parallel line shows it": 0.6,
    "the promise is dropped": 0.3,
    "the promise is tested": 2,
    "missing-await": 1,
    "misspelled-member": 0.25,
    "a missing value is used afterwards": 1,
    "is called again without a test": 2.2,
    "answers through a parameter": 1,
    "missing-return": 0.4,
    "declared only to compute": 6,
    "is of arrays or strings": 1.5,
    "ignored-result": 0.5,
}
"""How many times over a planted fault counts, by the first of these features that it has.

Planting finds far more places for some kinds than people do, and far fewer for others.
"""
_LINES_A_FAULT = 150
"""Of each kind. More would hide the evidence for each other."""


def plant(context: Context, random: Random) -> Iterator[Fault]:
    line = context.document.line

    def lines(fault: Fault) -> list[int]:
        return [n for edit in fault.edits for n in range(line(edit.start), line(edit.end) + 1)]

    return apart(_drawn(context, random), lines)


def _drawn(context: Context, random: Random) -> Iterator[Fault]:
    document = context.document
    planters = [*calls.PLANTERS.items(), *references.PLANTERS.items()]
    for planter, (chance, weight) in random.sample(planters, len(planters)):
        faults = list(planter(context, random)) if random.random() < chance else []
        most = 1 + document.line_count // _LINES_A_FAULT
        for fault in some_of(faults, most, random):
            yield fault._replace(weight=weight * fault.weight)


def _reads(project: CorpusProject) -> bool:
    """Applications, and the clients of a language whose libraries the rules count on."""
    is_client = project.kind == "client" and project.language == "javascript"
    return is_client or project.kind in ("application", None)


def _rarity(features: Features) -> float:
    return next((times for name, times in _TIMES.items() if features.get(name)), 1)


RECIPE = Recipe(
    _RULES,
    plant,
    planted_weight=0.5,
    untouched_weight=1,
    labelled_weight=3,
    labels_a_project=8,
    rarity=_rarity,
    files=35,
    alone=0.3,
    summarised_files=300,
    models=(KIND,),
    reads=_reads,
    summarize=use_summary,
    directions=DIRECTIONS,
    kinds={
        **dict.fromkeys(_RULES[1:], 38),
        "only a parallel line shows it": 90,
        "more than a parallel line shows it": 45,
    },
    depth=3,
    rate=0.2,
    smallest_leaf=10,
    penalty=5,
    steps=[
        # Labels leave many of these in doubt, which the trees take for half a yes.
        ("the promise is dropped", 0.5, -0.4),
        # The corpus has too few places to plant this.
        ("other files await what escapes its `try`", 0.5, 2.0),
        # Each kind's threshold, where applications show that the anchors' is not the best.
        ("only a parallel line shows it", 0.5, -1.0),
        ("ignored-result", 0.5, 0.4),
        ("missing-return", 0.5, 0.15),
    ],
    anchors=(0.68, 0.985),
)
