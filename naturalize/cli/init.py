"""Set a repository up: config, hook and index."""

import argparse
from collections.abc import Iterator

from naturalize.cli._engine import open_indexes
from naturalize.errors import NaturalizeError
from naturalize.git.repository import Git, work_tree
from naturalize.paths import working_folder
from naturalize.project.project import Project
from naturalize.report.text import printable
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.text.words import counted
from naturalize.tools.init.installing import install_config, install_hook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repo", metavar="URL", help="have pre-commit install naturalize from this clone"
    )
    parser.add_argument("--rev", metavar="REV", help="the tag or commit of that clone")


def run(args: argparse.Namespace) -> int:
    if bool(args.repo) != bool(args.rev):
        raise NaturalizeError("--repo and --rev go together")
    for line in _steps((args.repo, args.rev) if args.repo else None):
        print(printable(line), flush=True)
    return 0


def _steps(source: tuple[str, str] | None) -> Iterator[str]:
    project = Project.find()
    yield from install_config(project.config_path)
    if top := work_tree(working_folder()):
        yield from install_hook(Git(top), source)
    else:
        yield "To do: this is not a git repository, so there is no hook; run `git init`, then init."
    yield from _index(project)


def _index(project: Project) -> Iterator[str]:
    """So that the first commit does not wait for it."""
    with open_indexes() as indexes:
        count = sum(len(indexes.of(project, language) or ()) for language in LANGUAGES)
    if count:
        yield f"Indexed {counted(count, 'file')}; the index is in the cache, not in the repository."
    yield "Commit the files outside .git, so that everyone gets the same findings."
