"""Train and evaluate the reranker of ``deminify``. It needs the name model and the transformer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from naturalize.errors import NaturalizeError
from naturalize.scoring.names import model as names
from naturalize.scoring.names.reranker import EXTRACTOR, KIND, Reranker
from naturalize.scoring.store import Weights
from naturalize.scoring.transformer import model as transformer
from naturalize.tools.deminify.terms import SHORTLIST
from naturalize.training.copies import outlines
from naturalize.training.deminify.examples import QUOTA, SolvedBatch, extract
from naturalize.training.job import Job, stamp_of
from naturalize.training.projects import CorpusProject

LANGUAGES = ("javascript",)


def train(job: Job) -> None:
    from naturalize.training.deminify.fit import NETWORKS, fit

    # On the projects that they learned from, the models are right too often to be corrected.
    projects = job.projects_in("calibrate")
    # A large file gives several batches of one outline, so only held-out copies are dropped.
    copies = outlines(job, "test")
    batches = [b for b in solved(job, projects or job.projects) if b.outline not in copies]
    if not batches:
        raise NaturalizeError("the javascript projects have too few variables to learn from")
    settings = {"variables": sum(len(batch.answers) for batch in batches), "networks": NETWORKS}
    arrays = fit(batches, job.seed)
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))


def evaluate(job: Job) -> dict[str, float]:
    """Of the variables whose names the code does not spell out, before clashes are settled."""
    reranker = Reranker.load(job.store, job.language)
    is_right: list[bool] = []
    is_listed: list[bool] = []
    for shortlists, answers, _ in solved(job, job.projects_in("test")):
        is_right += list(reranker.probabilities(shortlists).argmax(1) == answers)
        is_listed += list(answers < SHORTLIST)
    if not is_right:
        return {"variables": 0}
    return {
        "variables": len(is_right),
        "accuracy": float(np.mean(is_right)),
        "in the shortlist": float(np.mean(is_listed)),
    }


def solved(job: Job, projects: Sequence[CorpusProject]) -> Iterator[SolvedBatch]:
    # The terms come from two models, so shards hold only as long as those do.
    models = [job.store.path(job.language, kind) for kind in (names.KIND, transformer.KIND)]
    label = f"{KIND}-{EXTRACTOR}-{stamp_of(None, QUOTA, models)}"
    extraction = partial(extract, job.store.folder)
    splits = {project.split for project in projects}
    for _, batches in replace(job, projects=projects).shards(label, extraction, *splits):
        yield from batches
