"""Train models on a folder of projects."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from naturalize.cli._jobs import KINDS, add_corpus, by_kind, language_jobs
from naturalize.errors import NaturalizeError
from naturalize.report.text import printable
from naturalize.scoring.store import RANKERS
from naturalize.training.job import Job
from naturalize.training.schedule import Step, run_all

_LONGEST = "transformer"
"""It takes about as long as all the others, and only what follows it in ``KINDS`` reads it."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser, (*KINDS, RANKERS))
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="where the weights go"
    )


def run(args: argparse.Namespace) -> int:
    if not find_spec("torch"):
        raise NaturalizeError('training needs PyTorch: in a clone, run pip install ".[train]"')
    # A folder that cannot be written should fail now, not after an hour of fitting.
    args.output.mkdir(parents=True, exist_ok=True)
    jobs = language_jobs(args, args.output)
    models = [(kind, package.train, job) for kind, package, job in by_kind(args, jobs)]
    place = next((n for n, (kind, *_) in enumerate(models) if kind == _LONGEST), len(models))
    steps = [_step(*model) for model in models[:place]]
    if RANKERS in (args.only or [RANKERS]):
        steps += _ranker_steps(jobs)
    early = None
    if steps and models[place:] and jobs[0].jobs > 1:
        kind, train, job = models[place]
        steps.append(early := _step(kind, train, replace(job, jobs=1)))
        place += 1
    steps += (_step(*model) for model in models[place:])
    for line in run_all(steps, early):
        print(printable(line), flush=True)
    return 0


def _step(kind: str, train: Callable[[Job], None], job: Job) -> Step:
    return Step(kind, partial(_model, kind, train, job), job.unfinished)


def _model(kind: str, train: Callable[[Job], None], job: Job) -> list[Path]:
    train(job)
    return [job.store.path(job.language, kind)]


def _ranker_steps(jobs: Sequence[Job]) -> Iterator[Step]:
    from naturalize.training import rankers
    from naturalize.training.rankers import names

    def paths(recipe: rankers.Recipe | None) -> list[Path]:
        written = [rankers.train(jobs, recipe)] if recipe else names.train(jobs)
        return [jobs[0].store.path(RANKERS, name) for name in written]

    # A ranker learns from every language's projects.
    corpus = "-".join(job.unfinished.name for job in jobs)
    for number, recipe in enumerate((None, *rankers.RECIPES)):
        yield Step(f"{RANKERS}-{number}-{corpus}", partial(paths, recipe), jobs[0].unfinished)
