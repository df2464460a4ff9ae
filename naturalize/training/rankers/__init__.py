"""Train the rankers. Each serves every language, and needs the other models to be there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from naturalize.analysis.findings import RankerKey
from naturalize.analysis.names.declaration_features import REVIEWED
from naturalize.errors import NaturalizeError
from naturalize.rules import load_rule
from naturalize.scoring.store import RANKERS
from naturalize.training.job import Job, stamp_of
from naturalize.training.manifest import SPLITS
from naturalize.training.rankers import calls, uses
from naturalize.training.rankers.examples import extract
from naturalize.training.rankers.labels import read_labels
from naturalize.training.rankers.recipe import Example
from naturalize.training.rankers.recipe import Recipe as Recipe
from naturalize.training.rankers.spelling import CONVENTION, SPELLING

RECIPES: tuple[Recipe, ...] = (SPELLING, CONVENTION, uses.RECIPE, calls.RECIPE)


def train(jobs: Sequence[Job], recipe: Recipe) -> str:
    """Returns the ranker's name."""
    from naturalize.training.rankers.fit import corrected, fit

    key = _key(recipe)
    found = list(gather(jobs, recipe, key.name))
    if len({example.agreement for example in found}) < 2:
        raise NaturalizeError(f"the projects give too few examples for the {key.name} ranker")
    weights, _ = fit(found, recipe, jobs[0].seed)
    correction = recipe.correction
    if correction and (answers := list(gather(jobs, correction, f"{key.name}-proposals"))):
        weights = corrected(weights, REVIEWED, answers, correction, jobs[0].seed)
    jobs[0].store.write(RANKERS, *key, weights)
    return key.name


def gather(jobs: Sequence[Job], recipe: Recipe, table: str) -> Iterator[Example]:
    """``table`` is that of the labels."""
    key = _key(recipe)
    labels = read_labels(table)
    for job in jobs:
        read = [p for p in job.projects if p.name in labels or recipe.reads(p)]
        # Features come from the other models, so shards hold only as long as those do.
        paths = (job.store.path(job.language, kind) for kind in recipe.models)
        # The store reports a missing one, when a rule asks for it.
        models = [path for path in paths if path.is_file()]
        settings = (
            recipe.files,
            recipe.alone,
            recipe.summarised_files,
            recipe.planted_weight,
            recipe.untouched_weight,
            recipe.labelled_weight,
        )
        label = f"ranker-{table}-{key.extractor}-{stamp_of(labels, settings, models)}"
        extraction = partial(extract, recipe, labels, job.store.folder)
        for _, shard in replace(job, projects=read).shards(label, extraction, *SPLITS):
            yield from (each.without(recipe.unseen) for each in shard)


def _key(recipe: Recipe) -> RankerKey:
    key = load_rule(recipe.rules[0]).ranker
    assert key
    return key
