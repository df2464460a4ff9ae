"""naturalize's own JSON."""

import json

from naturalize.engine.results import Report, Reported

FORMAT = 1


def render(report: Report) -> str:
    document = {
        "format": FORMAT,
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
        "fingerprint": reported.fingerprint,
    }
