"""Accept today's findings, so that only later ones are reported."""

import argparse

from naturalize.cli._options import add_checking, open_scanner, when_slow
from naturalize.cli._output import show_problems
from naturalize.core.errors import NaturalizeError
from naturalize.engine.baseline import baseline_path, encode_baseline, read_baseline
from naturalize.engine.identity import Mark
from naturalize.engine.inputs import Workspace
from naturalize.engine.items import Item
from naturalize.engine.paths import is_within, located, shown, write_whole
from naturalize.engine.results import Report
from naturalize.report.text import counted, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", default=["."], metavar="PATH", help="other files keep their entries"
    )
    add_checking(parser)


def run(args: argparse.Namespace) -> int:
    here, report = Workspace.find(args.config), Report()
    targets = here.targets(args.paths, report.fail)
    with open_scanner(args) as scanner:
        flagged = scanner.check(list(map(Item.on_disk, targets)), report, when_slow)
    show_problems(report)
    if report.failed:
        raise NaturalizeError("the baseline is unchanged, since not every file could be checked")
    for workspace in dict.fromkeys(target.workspace for target in targets) or [here]:
        path, baseline = baseline_path(workspace.root), _kept(workspace, args)
        for item, found in flagged:
            if item.target.workspace is workspace:
                baseline.setdefault(item.target.name, []).extend(map(Mark.of, found))
        count = counted(sum(map(len, baseline.values())), "accepted finding")
        if write_whole(path, encode_baseline(baseline)):
            # pre-commit hides unstaged edits from a hook, so this would otherwise seem to fail.
            print(printable(f"Wrote {shown(path)} with {count}; stage it with your change."))
        else:
            print(printable(f"Kept {shown(path)} with {count}."))
    return 0


def _kept(workspace: Workspace, args: argparse.Namespace) -> dict[str, list[Mark]]:
    """The entries of files and rules that this run did not look at."""
    scanned = [located(path) for path in args.paths]
    selected = set(args.select or ["all"])
    every_rule = not selected.isdisjoint(("all", "default"))

    def was_checked(file: str, mark: Mark) -> bool:
        ran = (every_rule or mark.rule in selected) and mark.rule not in (args.ignore or ())
        return ran and any(is_within(file, path) for path in scanned)

    # With nothing to keep, the old file is not read: this is how a damaged one is replaced.
    if every_rule and not args.ignore and any(is_within(str(workspace.root), p) for p in scanned):
        return {}
    return {
        name: [mark for mark in marks if not was_checked(str(workspace.root / name), mark)]
        for name, marks in read_baseline(baseline_path(workspace.root)).items()
    }
