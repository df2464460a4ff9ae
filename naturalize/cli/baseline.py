"""Accept today's findings, so that only later ones are reported."""

import argparse
from contextlib import suppress

from naturalize.cli._engine import open_scanner, when_slow
from naturalize.cli._options import add_checking
from naturalize.cli._output import show_problems
from naturalize.engine.baseline import baseline_path, encode_baseline, read_baseline
from naturalize.engine.identity import Mark
from naturalize.engine.items import Item
from naturalize.engine.redaction import accepted, redacted
from naturalize.engine.results import Report
from naturalize.engine.scanner import Flagged
from naturalize.engine.verdicts import selected_rules
from naturalize.errors import NaturalizeError
from naturalize.git.repository import Git
from naturalize.paths import is_inside, located, shown
from naturalize.project.config import Settings
from naturalize.project.project import Project, Target
from naturalize.project.stored import store
from naturalize.report.text import printable
from naturalize.rules import RULE_IDS
from naturalize.syntax.filetypes import dialect_of
from naturalize.text.words import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", default=["."], metavar="PATH", help="other files keep their entries"
    )
    add_checking(parser)


def run(args: argparse.Namespace) -> int:
    here, report = Project.find(args.config), Report()
    targets = here.targets(args.paths, report.fail)
    with open_scanner(args) as scanner:
        flagged = scanner.check(list(map(Item.on_disk, targets)), report, when_slow)
    show_problems(report)
    if report.failed:
        raise NaturalizeError("the baseline is unchanged, since not every file could be checked")
    for project in dict.fromkeys(target.project for target in targets) or [here]:
        path = baseline_path(project.root)
        baseline = _renewed(project, args, targets, flagged, report)
        count = counted(sum(map(len, baseline.values())), "accepted finding")
        if store(path, encode_baseline(baseline)):
            # pre-commit hides unstaged edits from a hook, so this would otherwise seem to fail.
            print(
                printable(f"Wrote {shown(path)} with {count}; stage its folder with your change.")
            )
        else:
            print(printable(f"Kept {shown(path)} with {count}."))
    return 0


def _renewed(
    project: Project,
    args: argparse.Namespace,
    targets: list[Target],
    flagged: Flagged,
    report: Report,
) -> dict[str, list[Mark]]:
    """Today's findings, and the entries of files and rules that this run did not look at."""
    scanned = [located(path) for path in args.paths]
    selected = selected_rules(Settings(tuple(args.select or ["all"]), tuple(args.ignore or ())))
    every_rule = len(selected) == len(RULE_IDS)
    absent = _outside_sparse_checkout(project)
    unchecked = absent | {target.file for target in targets if target.path in report.unchecked}

    def was_asked_for(file: str, mark: Mark) -> bool:
        ran = every_rule or mark.rule in selected
        return ran and any(is_inside(file, path) for path in scanned)

    try:
        old = read_baseline(baseline_path(project.root))
    except NaturalizeError:
        # A run over everything is how a damaged one is replaced.
        everywhere = any(is_inside(str(project.root), path) for path in scanned)
        if not everywhere or not every_rule or any(map(dialect_of, absent)):
            raise
        old = {}
    baseline = {
        item.target.name: redacted(item, found)
        for item, found in flagged
        if item.target.project is project
    }
    today = {item.target.file: list(map(Mark.of, found)) for item, found in flagged}
    for name, marks in old.items():
        file = str(project.root / name)
        # Part of a file with a syntax error is checked, and those findings are in already.
        renewed = set(accepted(today.get(file, []), marks).values())
        baseline.setdefault(name, []).extend(
            mark
            for index, mark in enumerate(marks)
            if not was_asked_for(file, mark) or (file in unchecked and index not in renewed)
        )
    return baseline


def _outside_sparse_checkout(project: Project) -> set[str]:
    files: set[str] = set()
    if top := project.top:
        with suppress(NaturalizeError):  # As in a scan, git need not be installed.
            git = Git(top)
            files = set(map(git.file, git.outside_sparse_checkout()))
    if str(path := baseline_path(project.root)) in files:
        raise NaturalizeError(
            f"{shown(path)} is outside the sparse checkout, and its entries would be lost: "
            f"run `git sparse-checkout add {shown(path.parent)}`"
        )
    return files
