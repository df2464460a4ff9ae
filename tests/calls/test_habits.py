"""The project's own types, which the corpus cannot know."""

# ruff: noqa: E501 - a case reads best on one line

from naturalize.analysis.calls.summary import call_habits
from naturalize.languages import parse
from naturalize.semantic.habits import Habits
from tests.calls.checking import MODELS, findings

KEPT = "Ledger ledger = Books.ledger(); ledger.post(1); ledger.settle();"
FORGOTTEN = "Ledger ledger = Books.ledger(); ledger.post(1);"


def java(*bodies):
    return (
        "class A {" + "".join(f"\n void f{n}() {{ {body} }}" for n, body in enumerate(bodies)) + "}"
    )


def profile(*bodies):
    return Habits.count(call_habits(parse(java(body).encode(), "java"), MODELS) for body in bodies)


def test_the_profile_adds_a_requirement_as_a_warning():
    assert findings(java(FORGOTTEN)) == []
    learned = profile(*[KEPT] * 18, *[FORGOTTEN] * 2)
    (finding,) = findings(java(FORGOTTEN), habits=learned)
    assert finding.suggestions == ("settle",)
    assert finding.evidence[0].startswith("18 of 20 files")
    assert finding.confidence < 0.9
    assert findings(java(KEPT), habits=learned) == []


def test_a_rare_or_divided_habit_is_no_requirement():
    assert findings(java(FORGOTTEN), habits=profile(KEPT, KEPT)) == []
    assert findings(java(FORGOTTEN), habits=profile(*[KEPT] * 5, *[FORGOTTEN] * 3)) == []


def test_a_call_that_the_profile_never_saw_may_serve_instead():
    assert findings(java(FORGOTTEN + " ledger.abandon();"), habits=profile(*[KEPT] * 5)) == []


def test_the_profile_serves_javascript():
    def source(last):
        return f"import db from './db'; function f() {{ const batch = db.batch(); batch.put(1); {last} }}"

    kept = parse(source("batch.flush();").encode(), "javascript")
    learned = Habits.count(call_habits(kept, MODELS) for _ in range(4))
    assert [f.suggestions for f in findings(source(""), "javascript", learned)] == [("flush",)]


def test_a_file_that_releases_elsewhere_is_a_witness():
    closed = FORGOTTEN + " ledger.close();"
    (finding,) = findings(java(*[closed] * 6, FORGOTTEN))
    assert finding.evidence == ("6 of 7 such uses in this file call `close`",)
    assert findings(java(closed, closed, FORGOTTEN, FORGOTTEN)) == []
