"""Send a report where it belongs: results to standard output, problems to standard error."""

import argparse
import io
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TextIO

from naturalize.engine.results import Report, Reported
from naturalize.files import writing
from naturalize.report import terminal
from naturalize.report.formats import FOR_PEOPLE, render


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
    for reported in report.findings:
        if args.format == "concise":
            yield terminal.concise(reported)
        else:
            stops = hook and reported.diagnostic.severity == "error" and not args.exit_zero
            yield from terminal.full(reported, _ways_on(reported, scope) if stops else "")
    # A hook that has nothing to say says nothing.
    if report.findings or not hook:
        yield from terminal.summary(report, scope, _fix_command(args, scope))


def _ways_on(reported: Reported, scope: str) -> str:
    found, path = reported.diagnostic, _argument(reported.path)
    staged = " --staged" if scope == "staged" else ""
    fix = f"with `{_program()} scan{staged} --fix {path}`" if found.fixable else "by hand"
    return (
        f"fix it {fix}, accept it with `{_program()} baseline {path}`, "
        f"or silence it with `// naturalize-disable-next-line {found.rule}`"
    )


def _fix_command(args: argparse.Namespace, scope: str) -> str:
    if args.fixing or args.stdin_filename:
        return ""
    if args.command == "scan":
        return "--fix"
    return f"{_program()} scan --staged --fix" if scope == "staged" else ""


def _argument(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


@cache
def _program() -> str:
    """How the user can run this very naturalize: pre-commit's copy is not on their PATH."""
    folders = os.environ.get("PATH", "").split(os.pathsep)
    if os.environ.get("PRE_COMMIT") and os.path.basename(sys.prefix).startswith("py_env-"):
        folders = folders[1:]
    if shutil.which("naturalize", path=os.pathsep.join(folders)):
        return "naturalize"
    return shlex.quote(
        shutil.which("naturalize", path=os.path.dirname(sys.executable)) or "naturalize"
    )
