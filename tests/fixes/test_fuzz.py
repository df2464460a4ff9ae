"""Seeded mutants of the example cases. benchmarks/rename_fuzz.py does the same with many more."""

from random import Random

import pytest

from tests import judges
from tests.fixes.fuzzing import exercise, mutant
from tests.fixes.seeds import SEEDS


def renamed_mutants(dialect, count):
    """The mutants that parse, each with its renamed form."""
    random, results = Random(dialect), {}
    for _ in range(count):
        source = mutant(random.choice(SEEDS[dialect]), random)
        try:
            results[source] = exercise(source, dialect)
        except Exception as error:
            error.add_note(repr(source))
            raise
    parsed = {source: result for source, result in results.items() if result is not None}
    assert count // 10 < len(parsed) < len(results)
    return parsed


@pytest.mark.parametrize("dialect", ["java", "typescript", "tsx"])
def test_nothing_crashes_and_the_model_stays_sound(dialect):
    assert any(source != result for source, result in renamed_mutants(dialect, 1000).items())


def test_javascript_that_is_still_valid_keeps_its_reference_graph():
    mutants = {s: r for s, r in renamed_mutants("javascript", 2000).items() if s.isascii()}
    before, after = judges.eslint_scope(mutants), judges.eslint_scope(mutants.values())
    for source, original, renamed in zip(mutants, before, after, strict=True):
        if "error" not in original:
            assert judges.meaning(renamed) == judges.meaning(original), source
