"""Each cheap question gives the answer of the full computation."""

from pathlib import Path
from random import Random

import pytest

from naturalize.analysis.context import Context
from naturalize.analysis.uses.habits import habits
from naturalize.languages import parse
from naturalize.rules import swapped_arguments
from naturalize.rules.misspelled_member.slips import slip, slips_among, spellings_near
from naturalize.semantic import parallels
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of
from naturalize.text.spelling import edits
from tests.uses.checking import MODELS

FOLDERS = Path(__file__).with_name("cases"), Path(__file__).parents[1] / "golden" / "samples"
FILES = sorted(path for folder in FOLDERS for path in folder.rglob("*") if dialect_of(path.name))


@pytest.fixture(scope="module")
def documents():
    return [parse(path.read_bytes(), dialect_of(path.name)) for path in FILES]


@pytest.mark.parametrize("name", ["map", "rows", "width", "getValue", "readAsText", "max_retries"])
def test_no_near_spelling_is_passed_over(name):
    once = sorted(edits(name) - {""})
    twice = [other for each in Random(0).sample(once, 12) for other in sorted(edits(each))[::7]]
    near = [*once, *twice, name.upper(), name + "ing"]
    usual = {name + "ing": 1}
    expected = {other: kind for other in near if (kind := slip(name, other, other in usual))}
    assert expected and slips_among(name, near, usual) == expected
    assert slips_among(name, spellings_near(near, name), usual) == expected


def test_nodes_are_found_by_kind_in_source_order(documents):
    for document in documents:
        kinds = document.grammar.calls | document.grammar.members
        assert document.nodes_of(kinds) == [n for n in document.nodes if n.kind in kinds]


def test_no_parallel_pieces_are_passed_over(documents, monkeypatch):
    found = [list(parallels.parallels(document)) for document in documents]
    monkeypatch.setattr(
        parallels, "_rows", lambda d: [node.children for node in (d.root, *d.nodes)]
    )
    assert any(found) and found == [list(parallels.parallels(document)) for document in documents]


def test_no_call_with_swapped_arguments_is_passed_over(documents, monkeypatch):
    habit = "function f(w) { " + "w.size(w.width, w.height); " * 80 + "w.size(w.height, w.width) }"
    checked = [*documents, parse(habit.encode(), "javascript")]
    known = Habits.merged(map(habits, documents))

    def candidates():
        contexts = (Context(document, MODELS, known) for document in checked)
        return [[(c.start, c.features) for c in swapped_arguments.check(each)] for each in contexts]

    found = candidates()
    monkeypatch.setattr(swapped_arguments, "_is_out_of_place", lambda *_, own: True)
    assert found[-1] and any(found[:-1]) and found == candidates()
