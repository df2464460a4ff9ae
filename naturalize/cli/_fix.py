"""``--fix``, ``--diff`` and ``--interactive``."""

import argparse
import sys

from naturalize.cli._interactive import Quit, has_choices, review
from naturalize.cli._output import print_bytes, write_output
from naturalize.engine.fixing import Draft, Drafts
from naturalize.engine.items import Item, Selection
from naturalize.engine.memory import between_files
from naturalize.engine.results import Problem, Report
from naturalize.engine.scanner import Scanner
from naturalize.errors import NaturalizeError, cause_of
from naturalize.fixes.errors import Refusal
from naturalize.report import terminal
from naturalize.report.patch import for_display, patch


def fix(args: argparse.Namespace, scanner: Scanner, selection: Selection, report: Report) -> None:
    """Unless this is a preview, ``report`` ends up with the findings that are left."""
    interactive, preview = args.fixing == "interactive", args.fixing == "diff"
    wanted: dict[str, set[str]] = {}
    for path, found, fingerprint in report.findings:
        if has_choices(found) if interactive else found.fixable:
            wanted.setdefault(path, set()).add(fingerprint)
    items = {item.target.path: item for item in selection.items}
    drafts, patches = Drafts(scanner, selection.move_sources), []
    for path in sorted(wanted):
        between_files()
        draft = None
        try:
            if args.stdin_filename:
                draft = Draft(items[path], items[path].read(), scanner, ())
            else:
                draft = drafts.open(items[path])
            if interactive:
                review(draft)
            else:
                draft.fix(wanted[path])
            if preview:
                patches.append(patch(path, draft.saved, draft.source))
            else:
                draft.save()
        except Quit:
            break
        except Refusal as refusal:
            report.problems.append(Problem(path, f"not fixed: {refusal}"))
        except (NaturalizeError, OSError) as error:
            report.fail(path, f"not fixed: {cause_of(error)}")
        finally:
            if draft and (draft.renames_saved or draft.repairs_saved):
                report.fixed += draft.renames_saved
                report.repaired += draft.repairs_saved
                items[path] = items[path]._replace(read=Item.on_disk(items[path].target).read)
    if preview:
        _show(b"".join(patches), args.output)
    elif wanted:
        # Allowing a name may have settled other files' findings too.
        paths = sorted({path for path, _, _ in report.findings})
        left = Report()
        scanner.scan(Selection([items[path] for path in paths], selection.move_sources), left)
        report.findings = left.findings
        report.problems += left.problems


def _show(content: bytes, output: str | None) -> None:
    """A patch keeps every byte, so a terminal gets a copy that is safe to print."""
    if output:
        write_output(output, content)
    elif sys.stdout.isatty():
        terminal.draw(for_display(content), sys.stdout)
    else:
        print_bytes(content)
