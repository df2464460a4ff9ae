"""Train and evaluate the reranker of ``deminify``. It needs the name model to be there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

import numpy as np

from naturalize.errors import NaturalizeError
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.names.reranker import EXTRACTOR, KIND, Reranker
from naturalize.scoring.store import Weights
from naturalize.tools.deminify.terms import SHORTLIST
from naturalize.training import names
from naturalize.training.copies import outlines
from naturalize.training.deminify.examples import QUOTA, SolvedBatch, extract
from naturalize.training.job import Job
from naturalize.training.names.recipe import RECIPES
from naturalize.training.projects import CorpusProject

LANGUAGES = ("javascript",)


def train(job: Job) -> None:
    from naturalize.training.deminify.fit import NETWORKS, fit

    model = NameModel.load(job.store, job.language)
    projects = [project for project in job.projects if project.split != "test"]
    copies = outlines(job, "test")
    batches = [b for b in solved(job, projects, _learned(job)) if b.outline not in copies]
    if not batches:
        raise NaturalizeError("the javascript projects have too few variables to learn from")
    settings = {"variables": sum(len(batch.answers) for batch in batches), "networks": NETWORKS}
    arrays = fit(batches, model.vocabulary, job.seed)
    job.store.write(job.language, KIND, EXTRACTOR, Weights(arrays, settings))


def evaluate(job: Job) -> dict[str, float]:
    """Of the variables whose names the code does not spell out, before clashes are settled."""
    model = NameModel.load(job.store, job.language)
    reranker = Reranker.load(job.store, job.language)
    is_right: list[bool] = []
    is_listed: list[bool] = []
    for shortlists, answers, _ in solved(job, [p for p in job.projects if p.split == "test"]):
        is_right += list(reranker.probabilities(shortlists, model.vocabulary).argmax(1) == answers)
        is_listed += list(answers < SHORTLIST)
    if not is_right:
        return {"variables": 0}
    return {
        "variables": len(is_right),
        "accuracy": float(np.mean(is_right)),
        "in the shortlist": float(np.mean(is_listed)),
    }


def _learned(job: Job) -> frozenset[bytes]:
    """The files of the name model's examples, unless the corpus is too small to spare them."""
    if all(project.split == "train" for project in job.projects):
        return frozenset()
    shards = names.shards(job, RECIPES[job.language], "train")
    return frozenset(digest for examples in shards for digest, _ in examples.files)


def solved(
    job: Job, projects: Sequence[CorpusProject], learned: frozenset[bytes] = frozenset()
) -> Iterator[SolvedBatch]:
    # The terms come from the name model, so shards hold only as long as it does.
    checksum = crc32(job.store.path(job.language, "names").read_bytes())
    label, extraction = (
        f"{KIND}-{EXTRACTOR}-{QUOTA}-{checksum:08x}",
        partial(extract, job.store.folder, learned),
    )
    splits = {project.split for project in projects}
    for _, batches in replace(job, projects=projects).shards(label, extraction, *splits):
        yield from batches
