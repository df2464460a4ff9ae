"""Work is counted in lines of Python run, which unlike time is the same on every machine."""

import sys

import pytest

from naturalize.languages import parse
from tests.fixes.adversary import rename_all, variables
from tests.fixes.shapes import SHAPES


def lines_run(source, dialect):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        outcome = rename_all(parse(source.encode(), dialect))
    finally:
        sys.settrace(earlier)
    assert outcome.renamed and not outcome.refused
    return count


@pytest.mark.parametrize(
    ("dialect", "name"), [(dialect, name) for dialect in SHAPES for name in SHAPES[dialect]]
)
def test_renaming_everything_takes_linear_work(dialect, name):
    # The first run pays for imports. The others are past the length at which chains go flat.
    sizes = 2, 70, 100, 130
    _, small, medium, large = (lines_run(SHAPES[dialect][name](n), dialect) for n in sizes)
    assert large - medium < 1.02 * (medium - small)


@pytest.mark.parametrize("dialect", ["java", "javascript"])
def test_every_term_of_a_long_expression_is_renamed(dialect):
    source = SHAPES[dialect]["terms"](12_000).encode()
    document = parse(source, dialect)
    assert len(variables(document)[0].uses) == 12_000
    assert rename_all(document).source.count(b"Zq0") == 12_001
