"""Whole files as people write them. `// expect: RULES [-> CALLS]` marks a fault's line."""

import re
from pathlib import Path

import pytest

from naturalize.syntax.filetypes import dialect_of
from tests.calls.checking import findings

MARK = re.compile(r" // expect: (\S+)(?: -> (\S+))?")


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("cases").iterdir()), ids=lambda p: p.name
)
def test_a_marked_line_is_reported_and_an_unmarked_file_is_silent(path):
    text = path.read_text()
    source, mark = MARK.sub("", text), MARK.search(text)
    found = {source.count("\n", 0, f.start): f for f in findings(source, dialect_of(path.name))}
    if mark is None:
        assert found == {}
        return
    finding = found[text.count("\n", 0, mark.start())]
    assert finding.rule in mark[1].split("|")
    assert not mark[2] or finding.suggestions[0] in mark[2].split("|")
