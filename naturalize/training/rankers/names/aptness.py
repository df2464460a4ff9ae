"""Fit the ranker of suggestions, and find what it would show for names that it has not seen."""

from itertools import islice

from naturalize.analysis.names.suggestions import described, worth_showing
from naturalize.scoring.store import Weights
from naturalize.training.rankers.fit import fit
from naturalize.training.rankers.names import directions
from naturalize.training.rankers.names.examples import PLANTED, RULES, Row, Rows
from naturalize.training.rankers.names.planting import POOR_WAYS
from naturalize.training.rankers.recipe import Example, Recipe

RECIPE = Recipe(RULES, directions=directions.APTNESS, trees=150, depth=6, rate=0.13)

_PLANTED_WEIGHT = 0.15
_PASSED_OVER = 0.3
"""A proposal's labeller saw the likeliest options, so one that is only like a better name was
most likely refused."""


def aptness(rows: Rows, answers: Rows, seed: int) -> tuple[Weights, Rows, Rows]:
    """The weights, and both sets of rows with their first suggestion's chance and true aptness."""
    answered = (
        Example(features, _strict(apt), float(_is_answered(row)), project, is_labelled=True)
        for project, own in answers.items()
        for row in own
        for _, features, apt in row.options
    )
    others = (
        Example(features, apt, _weight(row), project)
        for project, own in rows.items()
        for row in own
        for _, features, apt in row.options
    )
    weights, chances = fit([*answered, *others], RECIPE, seed)
    unseen = iter(chances.tolist())

    def suggested(row: Row) -> Row:
        found = {name: features for name, features, _ in row.options}
        if not (shown := worth_showing(found, list(islice(unseen, len(found))))):
            return row
        chance, first = shown[0]
        apt = next(apt for name, _, apt in row.options if name == first)
        features = row.features | described(chance, found[first])
        return row._replace(features=features, first_aptness=_strict(apt))

    answers, rows = (
        {project: list(map(suggested, own)) for project, own in table.items()}
        for table in (answers, rows)
    )
    return weights, rows, answers


def _strict(apt: float) -> float:
    return apt if apt == 1 else _PASSED_OVER * apt


def _is_answered(row: Row) -> bool:
    """Where the present name is a good one, no better name says nothing of the options."""
    return row.label.verdict != "fine" or bool(row.label.better)


def _weight(row: Row) -> float:
    if row.label.verdict == PLANTED:
        # The name that a planted number was added to is never among the options.
        if row.label.kind == "numbered":
            return 0
        # Few labelled names mislead, so only the planted ones teach what replaces those.
        return _PLANTED_WEIGHT if row.label.kind in POOR_WAYS else 1
    return 1 if row.label.better else 0
