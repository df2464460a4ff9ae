"""SARIF 2.1.0."""

import json
import os
import re
from urllib.parse import quote

from naturalize import __version__
from naturalize.engine.results import Problem, Report, Reported
from naturalize.report.wording import headline
from naturalize.rules import manual

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

Json = dict[str, object]


def render(report: Report) -> str:
    rules = sorted({reported.diagnostic.rule for reported in report.findings})
    driver = {"name": "naturalize", "version": __version__, "rules": list(map(_rule, rules))}
    invocation = {
        "executionSuccessful": not report.failed,
        "toolExecutionNotifications": list(map(_notification, report.problems)),
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(reported, rules) for reported in report.findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(rule: str) -> Json:
    text = manual(rule).strip()
    summary = {"text": _braces(" ".join(text.partition("\n\n")[0].split()))}
    return {
        "id": rule,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": {"text": _braces(text), "markdown": _braces(text)},
    }


def _result(reported: Reported, rules: list[str]) -> Json:
    path, found, fingerprint = reported
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endLine": found.end_line,
        "endColumn": found.end_column,
    }
    return {
        "ruleId": found.rule,
        "ruleIndex": rules.index(found.rule),
        "level": found.severity,
        "message": _message("\n".join((headline(found), *found.evidence))),
        "locations": [{"physicalLocation": {**_artifact(path), "region": region}}],
        "partialFingerprints": {"naturalize/v1": fingerprint},
        "properties": {"confidence": found.confidence, "suggestions": found.suggestions},
    }


def _notification(problem: Problem) -> Json:
    return {
        "level": "error" if problem.fatal else "note",
        "message": _message(problem.reason),
        "locations": [{"physicalLocation": _artifact(problem.path)}],
    }


def _artifact(path: str) -> Json:
    return {"artifactLocation": {"uri": quote(os.fsencode(path))}}


def _message(text: str) -> Json:
    """Even plain SARIF text has links, written ``[text](target)``."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text
    return {"text": _braces(escaped)}


def _braces(text: str) -> str:
    """A single brace would start a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")
