"""Send a report where it belongs: results to standard output, problems to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from naturalize.engine.results import Report
from naturalize.files import writing
from naturalize.report import terminal
from naturalize.report.formats import FOR_PEOPLE, render
from naturalize.report.text import printable
from naturalize.syntax.filetypes import dialect_of

_CHUNK = 1 << 16


def emit(report: Report, args: argparse.Namespace, scope: str) -> None:
    show_problems(report)
    if args.fixing == "diff":
        _write(report, args, scope, sys.stderr)
    elif args.output:
        text = io.StringIO()
        _write(report, args, scope, text)
        write_output(args.output, text.getvalue().encode("utf-8", "backslashreplace"))
    else:
        _write(report, args, scope, sys.stdout)


def show_problems(report: Report) -> None:
    report.problems = sorted(set(report.problems))
    terminal.draw(terminal.problems(report), sys.stderr)


def print_bytes(content: bytes) -> None:
    """As they are, whatever the encoding and the line ends."""
    sys.stdout.flush()
    # A closed pipe can go unnoticed within one large write.
    for start in range(0, len(content), _CHUNK):
        sys.stdout.buffer.write(content[start : start + _CHUNK])


def names_a_source(output: str) -> bool:
    """Also through a link, or on a file system that ignores case."""
    return bool(dialect_of(output.lower()) or dialect_of(os.path.realpath(output)))


def write_output(path: str, content: bytes) -> None:
    """Written in place, since the path may be a device or a pipe, and only once it is complete."""
    with writing(path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content)


def _write(report: Report, args: argparse.Namespace, scope: str, stream: TextIO) -> None:
    if args.format in FOR_PEOPLE:
        terminal.draw(_for_people(report, args, scope), stream)
    else:
        # Line by line: a closed pipe can go unnoticed within one large write.
        stream.writelines(render(report, args.format).splitlines(keepends=True))


def _for_people(report: Report, args: argparse.Namespace, scope: str) -> Iterator[terminal.Line]:
    hook = args.command == "hook"
    if not report.findings:
        # A hook that has nothing to say says nothing.
        yield from () if hook else terminal.summary(report, scope, "")
        return
    from naturalize.cli._advice import Advice

    advice, blocks = Advice(args, scope), hook and not args.exit_zero
    for reported in report.findings:
        if args.format == "concise":
            yield terminal.concise(reported)
        else:
            stops = blocks and reported.diagnostic.severity == "error"
            yield from terminal.full(reported, advice.ways_on(reported) if stops else "")
    yield from terminal.summary(report, scope, advice.fix_all())
    if args.fixing == "fix":
        yield from terminal.left_to_choose(report)
    if blocks and report.errors and not scope:
        yield [(printable(advice.accept_all()), "")]
