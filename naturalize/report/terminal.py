"""Findings for people, laid out as rustc and ruff do. rich is loaded only to add colour."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from naturalize.engine.results import Diagnostic, DiffLine, Report, Reported
from naturalize.report.text import printable, printable_code, printable_path, printable_place
from naturalize.report.wording import headline, percent, ways_out
from naturalize.text.words import counted

Line = list[tuple[str, str]]
"""Pieces of text, each with a rich style. The text is never read as markup."""

_SEVERITY = {"error": "bold red", "warning": "bold yellow"}
_SIGN = {"-": "red", "+": "green", "~": "green", " ": ""}
_RENAMED_LINES = 6
_GUTTER = "bold blue"


def draw(lines: Iterable[Line], stream: TextIO) -> None:
    lines = list(lines)
    if lines and _wants_colour(stream):
        from rich.console import Console
        from rich.text import Text

        class Terminal(Console):
            def on_broken_pipe(self) -> None:
                # rich would exit with status 1, which here means that errors were found.
                raise BrokenPipeError

        console = Terminal(file=stream, force_terminal=True, soft_wrap=True)
        console.print(Text("\n").join(Text.assemble(*line) for line in lines))
    else:
        stream.writelines("".join(text for text, _ in line) + "\n" for line in lines)


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream.isatty() or os.environ.get("FORCE_COLOR", "0") not in ("", "0")


def concise(reported: Reported) -> Line:
    found = reported.diagnostic
    return [
        (printable_path(reported.path), "bold"),
        (f":{found.line}:{found.column}: ", ""),
        (f"{found.severity}[{found.rule}]", _SEVERITY[found.severity]),
        (f" {printable(headline(found))}", ""),
    ]


def full(reported: Reported, last_word: str = "") -> Iterator[Line]:
    found = reported.diagnostic
    colour = _SEVERITY[found.severity]
    ways = ways_out(found)
    numbers = [number for _, preview in ways for _, number, _ in preview]
    width = len(str(max([found.line, *numbers])))
    blank = " " * width

    def note(label: str, text: str) -> Line:
        return [(f"{blank} = ", _GUTTER), (f"{label}: ", "bold"), (printable(text), "")]

    yield [(f"{found.severity}[{found.rule}]", colour), (f": {printable(found.message)}", "bold")]
    place = printable_place(reported.path, found.line, found.column)
    yield [(f"{blank}--> ", _GUTTER), (place, "")]
    yield [(f"{blank} |", _GUTTER)]
    before, marked, after = _split(found)
    yield [(f"{found.line:>{width}} | ", _GUTTER), (before, ""), (marked, colour), (after, "")]
    carets = " " * _cells(before) + "^" * max(1, _cells(marked))
    yield [(f"{blank} | ", _GUTTER), (f"{carets} {percent(found.confidence)} confident", colour)]
    yield [(f"{blank} |", _GUTTER)]
    yield from (note("note", evidence) for evidence in found.evidence)
    for number, (advice, preview) in enumerate(ways):
        yield note("or" if number else "help", advice)
        is_rename = all(sign == "~" for sign, _, _ in preview)
        shown = preview[:_RENAMED_LINES] if is_rename else preview
        yield from (_diff_line(row, width) for row in shown)
        if more := len(preview) - len(shown):
            yield [(f"{blank} | ", _GUTTER), (f"and {counted(more, 'more line')}", "dim")]
    if found.refusal:
        yield note("not fixable", found.refusal)
    if last_word:
        yield note("to go on", last_word)
    yield []


def summary(report: Report, scope: str, fix_command: str) -> Iterator[Line]:
    """``scope`` says which files were looked at, such as ``staged``."""
    errors, warnings = report.errors, report.warnings
    files = counted(report.files, f"{scope} file".strip())
    again = "; stage the files again" if scope == "staged" else ""
    if report.fixed:
        yield [(f"Renamed {counted(report.fixed, 'variable')}{again}.", "bold green")]
    if report.repaired:
        yield [(f"Made {counted(report.repaired, 'repair')}{again}.", "bold green")]
    known = f" ({report.known:,} in the baseline)" if report.known else ""
    if report.findings:
        counts = [counted(n, noun) for n, noun in ((errors, "error"), (warnings, "warning")) if n]
        style = _SEVERITY["error" if errors else "warning"]
        yield [(f"Found {' and '.join(counts)} in {files}{known}.", style)]
    elif report.failed:
        yield [(f"Checked {files}, but could not finish: see the errors.", _SEVERITY["error"])]
    elif report.files:
        yield [(f"No {'new ' if scope else ''}findings in {files}{known}.", "bold green")]
    else:
        yield [(f"No {scope or 'source'} files to check.", "bold")]
    fixable = sum(reported.diagnostic.fixable for reported in report.findings)
    if fixable and fix_command:
        yield [(printable(f"{fixable:,} can be fixed with `{fix_command}`."), "")]


def left_to_choose(report: Report) -> Iterator[Line]:
    """After ``--fix``: why it passed over fixes that are shown."""
    diagnostics = (reported.diagnostic for reported in report.findings)
    if left := sum(not found.fixes[0].safe for found in diagnostics if found.fixes):
        told = "a guess or a change of behaviour, so only `--interactive` offers it"
        yield [(f"For {counted(left, 'finding')} the fix is {told}.", "")]


def problems(report: Report) -> Iterator[Line]:
    for path, reason, fatal in report.problems:
        label = ("error", _SEVERITY["error"]) if fatal else ("note", "bold")
        yield [label, (printable(f": {path}: {reason}"), "")]


def _split(found: Diagnostic) -> tuple[str, str, str]:
    code, start = found.code, found.column - found.code_column
    end = found.end_column - found.code_column if found.end_line == found.line else len(code)
    cut = "..." if found.code_column > 1 else ""
    return (
        cut + printable_code(code[:start]),
        printable_code(code[start:end]),
        printable_code(code[end:].rstrip()),
    )


def _diff_line(row: DiffLine, width: int) -> Line:
    sign, number, code = row
    style = _SIGN[sign]
    mark = (f"{sign} ", style) if style else ("| ", _GUTTER)
    return [(f"{number:>{width}} ", _GUTTER), mark, (printable_code(code.rstrip()), style)]


def _cells(text: str) -> int:
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in visible)
