"""The corpus's counts: training them, and reading them back."""

import pytest

from naturalize.analysis.uses import copies
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS, habits
from naturalize.languages import parse
from naturalize.scoring.store import ModelStore
from naturalize.scoring.uses import UseCounts
from naturalize.training import uses
from naturalize.training.job import Job
from naturalize.training.projects import find_projects
from naturalize.training.rankers.examples import example_files
from naturalize.training.rankers.uses import RECIPE
from naturalize.training.uses import changes
from naturalize.training.uses.votes import votes as project_votes
from tests.training.corpus import write_corpus
from tests.uses.checking import document


def test_a_habit_of_several_projects_is_learned(tmp_path):
    projects = find_projects(write_corpus(tmp_path / "corpus"), "java")
    job = Job("java", projects, tmp_path / "shards", ModelStore(tmp_path / "models"))
    uses.train(job)
    counts = UseCounts.load(job.store, "java")
    assert counts.row(CALLEES, "gizmo.send/1").keys() == {"discarded"}
    assert counts.row(CALLEES, "factory.open/0").keys() == {"kept"}
    assert not counts.row(CALLEES, "gizmo.unheard/0")
    assert uses.evaluate(job)["callees known"] > 0.8


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("await db.get<Row>(1)", "awaited"),
        ("db.get(1).then(show)", "awaited"),
        ("db.get(1)", "floating"),
        ("db = db.get(1)", "assigned back"),
        ("if (db.get(1)) stop()", "examined"),
        ("db.get(1).trim()", "chained"),
        ("size = db.get(1).length", "measured"),
    ],
)
def test_what_becomes_of_a_result(code, outcome):
    counted = habits(document(f"async function f() {{ {code}; }}"))
    assert [value for table, key, value in counted if (table, key) == (CALLEES, "db.get")] == [
        outcome
    ]


def test_a_member_without_a_name_is_not_counted():
    counted = habits(parse(b"show(store.);", "javascript"))
    assert all(key and value for _, key, value in counted)


def test_words_that_change_together_are_learned():
    def votes(code):
        return {word: {new: 1.0} for word, new in copies.word_changes(document(code))}

    turned = votes("a.x = b.width; a.y = b.height;")
    rows = changes.rows([turned, turned, votes("a.x = b.width; a.y = b.width;")])
    assert rows[copies.CHANGES, "x y"] == {"width height": 2, "width": 1}
    assert rows[copies.CHANGES, "y x"]["height width"] == 2


def test_words_are_counted_in_just_the_files_that_the_ranker_is_not_fitted_on(tmp_path):
    (tmp_path / "shapes").mkdir()
    for number in range(RECIPE.files + 3):
        (tmp_path / "shapes" / f"f{number}.js").write_text("draw();\n" * 30)
    (project,) = find_projects(tmp_path, "javascript")
    labelled = [project.files[0], project.files[-1]]
    fitted = example_files(RECIPE, labelled, project)
    assert fitted == [*labelled, *project.files[1:-2]]

    def counted(paths):
        for path in paths:
            (project.root / path).write_text("a.x = b.width; a.y = b.height;\n" + "draw();\n" * 30)
        return project_votes({project.name: labelled}, project)[1]

    assert not counted(fitted)
    assert counted(project.files)


def test_a_computed_callee_is_not_counted_under_its_owner():
    assert not any(table == CALLEES for table, _, _ in habits(document("handlers[kind](event);")))


def test_a_function_is_summarised_with_its_owner():
    counted = habits(document("Ledger.post = async function (account, cents: number) {};"))
    assert (FUNCTIONS, "post", "ledger|account:,cents:number|promise") in counted
