"""Measure models on the projects that training holds out."""

import argparse
from dataclasses import replace
from pathlib import Path

from naturalize.cli._arguments import add_format
from naturalize.cli._jobs import add_corpus, by_kind, language_jobs
from naturalize.errors import NaturalizeError
from naturalize.report.text import print_json
from naturalize.resources import shipped


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="default: the shipped ones")
    parser.add_argument(
        "--all-projects",
        action="store_true",
        help="measure on every project: for a corpus that the models were not trained on",
    )
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    figures: dict[str, dict[str, dict[str, float]]] = {}
    for kind, package, job in by_kind(args, language_jobs(args, args.models or shipped("models"))):
        if args.all_projects:
            job = replace(job, projects=[replace(p, split="test") for p in job.projects])
        if not any(project.split == "test" for project in job.projects):
            raise NaturalizeError(
                f"too few {job.language} projects to hold any out: add more, or pass --all-projects"
            )
        measured = figures.setdefault(job.language, {})[kind] = package.evaluate(job)
        if args.format == "full":
            for name, value in measured.items():
                shown = f"{value:,.0f}" if value > 1 and value == int(value) else f"{value:.3f}"
                print(f"{job.language:<11}{kind:<13}{name:<44}{shown:>9}", flush=True)
    if args.format == "json":
        print_json(figures=figures)
    return 0
