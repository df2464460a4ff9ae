"""Whole files and small projects, in which ``// expect: RULE`` marks each fault."""

import re
from pathlib import Path

import pytest

from naturalize.languages import parse
from naturalize.syntax.filetypes import dialect_of
from tests.uses.checking import findings_in

CASES = sorted(Path(__file__).with_name("cases").iterdir())
MARK = re.compile(r"[ \t]*// expect: ([\w|-]+)(?: -> (\S+))?.*$", re.MULTILINE)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_findings_are_at_the_marks(case):
    paths = [path for path in case.rglob("*") if path.is_file()] if case.is_dir() else [case]
    texts = {path: path.read_text() for path in paths}
    parsed = {p: parse(MARK.sub("", t).encode(), dialect_of(p.name)) for p, t in texts.items()}
    for path, text in texts.items():
        marks = {text.count("\n", 0, mark.start()) + 1: mark for mark in MARK.finditer(text)}
        found = findings_in(parsed[path], (parsed[other] for other in paths if other != path))
        assert {parsed[path].line(finding.start) for finding in found} == marks.keys(), found
        for finding in found:
            rules, suggestion = marks[parsed[path].line(finding.start)].groups()
            assert finding.rule in rules.split("|")
            assert not suggestion or finding.suggestions == (suggestion,)
