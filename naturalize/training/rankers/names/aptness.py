"""Fit the ranker of suggestions, and find what it would show for names that it has not seen."""

from itertools import islice

from naturalize.analysis.names.suggestions import described, worth_showing
from naturalize.scoring.ranker import Ranker
from naturalize.scoring.store import Weights
from naturalize.training.rankers.fit import fit
from naturalize.training.rankers.names import directions
from naturalize.training.rankers.names.examples import PLANTED, RULES, Row, Rows
from naturalize.training.rankers.recipe import Example, Recipe

RECIPE = Recipe(RULES, directions=directions.APTNESS, trees=130, depth=5, rate=0.12)

_PLANTED_WEIGHT = 0.15


def aptness(rows: Rows, seed: int) -> tuple[Weights, Rows]:
    """The weights, and the rows with their first suggestion's chance and true aptness."""
    examples = [
        Example(features, apt, _weight(row), project, is_labelled=row.answer is not None)
        for project, own in rows.items()
        for row in filter(_weight, own)
        for _, features, apt in row.options
    ]
    weights, chances = fit(examples, RECIPE, seed)
    ranker, unseen = Ranker(weights), iter(chances.tolist())

    def suggested(row: Row) -> Row:
        found = {name: features for name, features, _ in row.options}
        if not found:
            return row
        if _weight(row):
            shown = worth_showing(found, list(islice(unseen, len(found))))
        else:
            shown = worth_showing(found, ranker.probabilities(list(found.values())))
        if not shown:
            return row
        chance, first = shown[0]
        apt = next(apt for name, _, apt in row.options if name == first)
        features = row.features | described(chance, found[first])
        return row._replace(features=features, first_aptness=apt)

    return weights, {project: list(map(suggested, own)) for project, own in rows.items()}


def _weight(row: Row) -> float:
    if row.label.verdict == PLANTED:
        # The name that a planted number was added to is never among the options.
        return 0 if row.label.kind == "numbered" else _PLANTED_WEIGHT
    if row.answer:
        # Where the present name is a good one, no suggestion says anything of the others.
        return 1 if row.answer.better or row.features[directions.UNREADABLE] else 0
    return 1 if row.label.better else 0
