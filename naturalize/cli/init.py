"""Set a repository up: config, hook and profile."""

import argparse
from collections.abc import Iterator

from naturalize.cli.learn import write_profiles
from naturalize.errors import NaturalizeError
from naturalize.git.repository import Git, work_tree
from naturalize.paths import shown, working_folder
from naturalize.project.profile import profile_path
from naturalize.project.project import Project, refuse
from naturalize.report.text import printable
from naturalize.syntax.filetypes import LANGUAGES, language_of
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
    yield from _profile(project)


def _profile(project: Project) -> Iterator[str]:
    """A profile is the team's, so setting up one more clone does not rewrite it."""
    missing = []
    for language in LANGUAGES:
        if (path := profile_path(project.root, language)).exists():
            yield f"Kept {shown(path)}; `naturalize learn` renews it."
        else:
            missing.append(language)
    targets = [
        target
        for target in project.targets([project.root], refuse)
        if target.project is project and language_of(target.name) in missing
    ]
    if targets:
        yield from write_profiles(targets)
        yield "Commit the config and the profile, so that everyone gets the same findings."
    elif len(missing) == len(LANGUAGES):
        yield "There is no code to learn from yet: run `naturalize learn` when there is."
