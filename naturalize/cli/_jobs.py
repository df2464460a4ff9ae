"""What ``train`` and ``evaluate`` share: a folder of projects, and which models to work on."""

import argparse
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from naturalize.cli._arguments import add_jobs, add_language
from naturalize.engine.workers import cores
from naturalize.errors import NaturalizeError
from naturalize.scoring.store import ModelStore
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.training.job import Job
from naturalize.training.projects import find_projects

KINDS = ("names", "calls", "matcher", "types", "uses", "transformer", "deminify")


def add_corpus(parser: argparse.ArgumentParser, kinds: Sequence[str] = KINDS) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder of projects")
    parser.add_argument("--only", choices=kinds, action="append", help="default: every model")
    add_language(parser)
    parser.add_argument("--seed", type=int, default=0, help="for the split and the fitting")
    add_jobs(parser)
    parser.add_argument(
        "--shards",
        type=Path,
        metavar="FOLDER",
        help="for work in progress (default: CORPUS/.shards)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="extract on this Dask cluster")


def language_jobs(args: argparse.Namespace, models: Path) -> list[Job]:
    corpus = args.corpus.resolve()
    found = {name: find_projects(corpus, name, args.seed) for name in args.language or LANGUAGES}
    if not any(found.values()):
        wanted = " or ".join(found)
        raise NaturalizeError(f"no folder of {args.corpus} holds {wanted} files: each is a project")
    shards, store, workers = args.shards or corpus / ".shards", ModelStore(models), args.jobs
    return [
        Job(language, projects, shards, store, args.seed, workers or cores(), args.scheduler)
        for language, projects in found.items()
        if projects
    ]


def by_kind(args: argparse.Namespace, jobs: Sequence[Job]) -> Iterator[tuple[str, ModuleType, Job]]:
    """Each kind of model, its package in ``training``, and the job for one language."""
    for kind in KINDS:
        if kind in (args.only or KINDS):
            package = import_module(f"naturalize.training.{kind}")
            yield from ((kind, package, job) for job in jobs if job.language in package.LANGUAGES)
