"""GitHub Actions workflow commands, which become annotations."""

from naturalize.engine.results import Report, Reported
from naturalize.report.text import printable
from naturalize.report.wording import headline


def render(report: Report) -> str:
    return "".join(map(_annotation, report.findings))


def _annotation(reported: Reported) -> str:
    path, found, _ = reported
    properties: dict[str, object] = {"file": path, "line": found.line, "endLine": found.end_line}
    # The runner drops columns from an annotation of several lines.
    if found.line == found.end_line:
        properties |= {"col": found.column, "endColumn": found.end_column}
    properties["title"] = f"naturalize ({found.rule})"
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    # The log shows only the message, so the place is repeated in it.
    first = f"{path}:{found.line}:{found.column}: {headline(found)}"
    message = "%0A".join(_data(printable(line)) for line in (first, *found.evidence))
    return f"::{found.severity} {listed}::{message}\n"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return printable(_data(text).replace(":", "%3A").replace(",", "%2C"))
