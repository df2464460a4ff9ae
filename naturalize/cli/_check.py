"""What ``scan`` and ``hook`` both do: select, check, perhaps fix, and report."""

import argparse
import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from naturalize.cli._engine import open_scanner, when_slow
from naturalize.cli._output import emit, names_a_source
from naturalize.engine.callers import with_callers
from naturalize.engine.inputs import input_files
from naturalize.engine.items import Item, Selection
from naturalize.engine.memory import manual_collection
from naturalize.engine.results import Report
from naturalize.errors import NaturalizeError
from naturalize.languages.sources import MAX_BYTES
from naturalize.paths import identity, located, working_folder
from naturalize.project.project import Project
from naturalize.syntax.filetypes import LANGUAGES


@manual_collection()
def check(args: argparse.Namespace) -> int:
    project, report = Project.find(args.config), Report()
    with ExitStack() as stack:
        selection, scope = _select(args, project, report, stack)
        if args.output:
            _refuse_overwriting(args, project, selection)
        scanner = stack.enter_context(open_scanner(args))
        selection = with_callers(selection, scanner.indexes)
        scanner.scan(selection, report, when_slow)
        if args.fixing:
            from naturalize.cli._fix import fix

            fix(args, scanner, selection, report)
        if not args.stdin_filename and any(each.diagnostic.fixable for each in report.findings):
            from naturalize.engine.writable import withdraw_fixes

            withdraw_fixes(report, selection)
    emit(report, args, scope)
    return 2 if report.failed else int(report.errors > 0 and not args.exit_zero)


def _refuse_overwriting(args: argparse.Namespace, project: Project, selection: Selection) -> None:
    output = args.output
    # The shell turns `-o src/*.js` into one source file to write, and the others to check.
    if names_a_source(output):
        raise NaturalizeError(f"-o {output} names a source file; give the report another name")
    if not os.path.isfile(output):
        return
    inputs: list[str | Path] = [*args.paths, *(item.target.file for item in selection.items)]
    for each in {project, *(item.target.project for item in selection.items)}:
        inputs += input_files(each, LANGUAGES)
    if identity(output) in map(identity, inputs):
        raise NaturalizeError(f"-o {output} is an input, and would be overwritten")


def _select(
    args: argparse.Namespace, project: Project, report: Report, stack: ExitStack
) -> tuple[Selection, str]:
    """The files, and a word for them: ``staged``, ``changed``, or none when all findings count."""
    hook = args.command == "hook"
    if args.stdin_filename is not None or "-" in args.paths:
        return _standard_input(args, project), ""
    if hook or args.staged or args.since is not None:
        from naturalize.engine.changes import Changes
        from naturalize.git.repository import Git, work_tree

        if top := work_tree(working_folder()):
            changes = Changes(
                stack.enter_context(closing(Git(top))), project, args.paths, report.fail
            )
            if args.since is not None:
                return changes.since(args.since), "changed"
            if args.staged:
                return changes.staged(), "staged"
            refs = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
            if refs[0] and refs[1]:
                return changes.commits(refs[0], refs[1]), "changed"
            selection = changes.staged(unstaged_whole=True)
            return selection, "staged" if all(item.bases for item in selection.items) else ""
        if args.staged or args.since is not None or not args.paths:
            raise NaturalizeError("not in a git repository; `naturalize scan` checks files whole")
    targets = project.targets(args.paths or ["."], report.fail)
    return Selection([Item.on_disk(target) for target in targets]), ""


def _standard_input(args: argparse.Namespace, project: Project) -> Selection:
    if not args.stdin_filename:
        raise NaturalizeError("`-` needs --stdin-filename, to tell the language")
    if args.paths not in ([], ["-"]):
        raise NaturalizeError("standard input cannot be checked together with other paths")
    if args.fixing in ("fix", "interactive"):
        raise NaturalizeError(f"--{args.fixing} writes files; for standard input use --diff")
    source = sys.stdin.buffer.read(MAX_BYTES + 1)
    target = project.target(located(args.stdin_filename))
    return Selection([Item(target, lambda: source)] if target else [])
