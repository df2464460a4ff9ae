"""naturalize's own JSON."""

import json

from naturalize.engine.results import Alternative, Report, Reported
from naturalize.report.text import JSON_FORMAT
from naturalize.report.wording import textual_fixes


def render(report: Report) -> str:
    document = {
        "format": JSON_FORMAT,
        "files": report.files,
        "lines": report.lines,
        "findings": list(map(_finding, report.findings)),
        "problems": [{"path": path, "reason": reason} for path, reason, _ in report.problems],
    }
    return json.dumps(document, indent=2) + "\n"


def _finding(reported: Reported) -> dict[str, object]:
    found = reported.diagnostic
    return {
        "rule": found.rule,
        "path": reported.path,
        "line": found.line,
        "column": found.column,
        "end_line": found.end_line,
        "end_column": found.end_column,
        "subject": found.subject,
        "suggestions": found.suggestions,
        "message": found.message,
        "evidence": found.evidence,
        "confidence": found.confidence,
        "severity": found.severity,
        "fixable": found.fixable,
        "fixes": list(map(_fix, textual_fixes(found))),
        "fingerprint": reported.fingerprint,
    }


def _fix(fix: Alternative) -> dict[str, object]:
    edits = [
        {
            "line": edit.line,
            "column": edit.column,
            "end_line": edit.end_line,
            "end_column": edit.end_column,
            "text": edit.text,
        }
        for edit in fix.edits
    ]
    return {"title": fix.title, "safe": fix.safe, "edits": edits}
