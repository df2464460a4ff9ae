"""Train models on a folder of projects."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from naturalize.cli._jobs import add_corpus, jobs
from naturalize.errors import NaturalizeError
from naturalize.report.text import counted, printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="where the weights go"
    )


def run(args: argparse.Namespace) -> int:
    if not find_spec("torch"):
        raise NaturalizeError('training needs PyTorch: in a clone, run pip install ".[train]"')
    # A folder that cannot be written should fail now, not after an hour of fitting.
    args.output.mkdir(parents=True, exist_ok=True)
    for kind, package, job in jobs(args, args.output):
        package.train(job)
        used = counted(sum(project.split == "train" for project in job.projects), "project")
        print(printable(f"Wrote {job.store.path(job.language, kind)} from {used}."), flush=True)
    return 0
