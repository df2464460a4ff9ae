"""GitLab's code quality report."""

import json

from naturalize.engine.results import Report
from naturalize.report.wording import headline

_SEVERITY = {"error": "major", "warning": "minor"}


def render(report: Report) -> str:
    issues = [
        {
            "description": headline(found),
            "check_name": found.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITY[found.severity],
            "location": {"path": path, "lines": {"begin": found.line, "end": found.end_line}},
        }
        for path, found, fingerprint in report.findings
    ]
    return json.dumps(issues, indent=2) + "\n"
