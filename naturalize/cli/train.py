"""Train models on a folder of projects."""

import argparse
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from naturalize.cli._jobs import KINDS, add_corpus, by_kind, language_jobs
from naturalize.errors import NaturalizeError
from naturalize.report.text import printable
from naturalize.scoring.store import RANKERS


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
    for kind, package, job in by_kind(args, jobs):
        package.train(job)
        print(printable(f"Wrote {job.store.path(job.language, kind)}."), flush=True)
    if RANKERS in (args.only or [RANKERS]):
        from naturalize.training import rankers
        from naturalize.training.rankers import names

        for name in chain(names.train(jobs), (rankers.train(jobs, r) for r in rankers.RECIPES)):
            print(printable(f"Wrote {jobs[0].store.path(RANKERS, name)}."), flush=True)
    return 0
