"""A table of all findings, for a GitHub job summary."""

import re

from naturalize.engine.results import Report, Reported
from naturalize.report.text import MARKDOWN_SIGN, printable
from naturalize.report.wording import headline
from naturalize.text.words import counted

# GitHub drops a summary of more than 1 MiB whole.
_MAX_BYTES = 1_000_000


def render(report: Report) -> str:
    errors, warnings = report.errors, report.warnings
    counts = f"{counted(errors, 'error')} and {counted(warnings, 'warning')}"
    lines = ["### naturalize", "", f"{counts} in {counted(report.files, 'file')}."]
    if report.findings:
        lines += ["", "| Level | Place | Rule | Finding |", "| --- | --- | --- | --- |"]
        lines += map(_row, sorted(report.findings, key=lambda each: each.diagnostic.severity))
    if report.problems:
        lines += ["", "| File | Problem |", "| --- | --- |"]
        lines += [f"| {_code(path)} | {_code(reason)} |" for path, reason, _ in report.problems]
    size = 0
    for count, line in enumerate(lines):
        size += len(line.encode()) + 1
        if size > _MAX_BYTES:
            lines[count:] = ["", f"{counted(len(lines) - count, 'more row')} did not fit."]
            break
    return "\n".join(lines) + "\n"


def _row(reported: Reported) -> str:
    path, found, _ = reported
    # Backticks in a message set off code, which is where source text stands.
    pieces = headline(found).split("`")
    message = "".join(_code(p) if i % 2 else _prose(p) for i, p in enumerate(pieces) if p)
    return f"| {found.severity} | {_code(f'{path}:{found.line}')} | {found.rule} | {message} |"


def _code(text: str) -> str:
    """Markdown is still read inside the tags, so the text is escaped there too."""
    return f"<code>{_prose(text)}</code>"


def _prose(text: str) -> str:
    """As character references, which no Markdown construct can be made of."""
    return re.sub(MARKDOWN_SIGN, _reference, printable(text))


def _reference(match: re.Match[str]) -> str:
    return f"&#{ord(match.group())};"
