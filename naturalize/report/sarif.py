"""SARIF 2.1.0."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from naturalize import __version__
from naturalize.engine.results import Alternative, Diagnostic, Problem, Report, Reported, TextEdit
from naturalize.languages.sources import read_if_there
from naturalize.paths import as_url
from naturalize.report.line_hashes import LineHashes
from naturalize.report.wording import textual_fixes, with_evidence
from naturalize.rules import manual
from naturalize.text.lines import decoded_lines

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
        "results": list(_results(report, rules)),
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


def _results(report: Report, rules: list[str]) -> Iterator[Json]:
    for path, findings in groupby(report.findings, lambda reported: reported.path):
        source = read_if_there(path)
        lines, hashes = decoded_lines(source), LineHashes(source.decode(errors="replace"))
        for reported in findings:
            found = reported.diagnostic
            # What was checked may be staged, or standard input, and not what the file holds.
            if found.line <= len(lines) and found.code in lines[found.line - 1]:
                yield _result(reported, rules, hashes.of(found.line))
            else:
                yield _result(reported, rules, f"{reported.fingerprint[:16]}:1")


def _result(reported: Reported, rules: list[str], line_hash: str) -> Json:
    path, found, fingerprint = reported
    return {
        "ruleId": found.rule,
        "ruleIndex": rules.index(found.rule),
        "level": found.severity,
        "message": _message(with_evidence(found)),
        "locations": [{"physicalLocation": {**_artifact(path), "region": _region(found)}}],
        "partialFingerprints": {"naturalize/v1": fingerprint, "primaryLocationLineHash": line_hash},
        "fixes": [_fix(path, fix) for fix in textual_fixes(found)],
        "properties": {"confidence": found.confidence, "suggestions": found.suggestions},
    }


def _fix(path: str, fix: Alternative) -> Json:
    replacements = [
        {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
        for edit in fix.edits
    ]
    return {
        "description": _message(fix.title),
        "artifactChanges": [{**_artifact(path), "replacements": replacements}],
        "properties": {"safe": fix.safe},
    }


def _region(place: Diagnostic | TextEdit) -> Json:
    return {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }


def _notification(problem: Problem) -> Json:
    return {
        "level": "error" if problem.fatal else "note",
        "message": _message(problem.reason),
        "locations": [{"physicalLocation": _artifact(problem.path)}],
    }


def _artifact(path: str) -> Json:
    return {"artifactLocation": {"uri": as_url(path)}}


def _message(text: str) -> Json:
    """Even plain SARIF text has links, written ``[text](target)``."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text
    return {"text": _braces(escaped)}


def _braces(text: str) -> str:
    """A single brace would start a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")
