"""Train and evaluate the type model."""

from dataclasses import asdict

from naturalize.errors import NaturalizeError
from naturalize.scoring.store import Weights
from naturalize.scoring.types.encoding import EXTRACTOR
from naturalize.scoring.types.model import KIND, TypeModel
from naturalize.training.copies import held_out_outlines, is_original
from naturalize.training.job import Job
from naturalize.training.types.evaluation import evaluate, fit_threshold
from naturalize.training.types.examples import annotated

__all__ = ["LANGUAGES", "evaluate", "train"]

LANGUAGES = ("javascript",)


def train(job: Job) -> None:
    from naturalize.training.types.fit import TypeRecipe, fit

    seen = held_out_outlines(job)
    projects = []
    for examples in annotated(job, "train"):
        if fresh := [example for example in examples if is_original(example.outline, seen)]:
            projects.append(fresh)
    if not projects:
        raise NaturalizeError("the projects have no JSDoc or TypeScript types to learn from")
    recipe = TypeRecipe()
    arrays = fit(projects, recipe, job.seed)
    settings = {"recipe": asdict(recipe), "projects": len(projects), "threshold": 0.0}
    settings["labels"] = sum(e.labels for own in projects for e in own)
    settings["threshold"] = fit_threshold(job, TypeModel(Weights(arrays, settings)))
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))
