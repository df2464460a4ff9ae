"""``suggest`` and ``explain``, and the pages and examples that show the rules."""

import json

import pytest

from naturalize.rules import RULE_IDS
from tests.product.conftest import _isolated, folder  # noqa: F401
from tests.product.project import ROOT, Project
from tests.product.snippets import CRYPTIC, UNCLOSED

# ruff: noqa: F811


@pytest.fixture
def project(folder):
    folder.write({"src/a.js": CRYPTIC, "src/Report.java": UNCLOSED})
    return folder


def test_suggest_ranks_every_variable(project):
    project.write({"src/bad.js": b"\0\0"})
    result = project.run("suggest", "src", "--format", "json", "--top", "3")
    rows = json.loads(result.out)["names"]
    assert [row["name"] for row in rows] == ["file", "data", "out", "topics", "broker", "t2"]
    last = rows[-1]
    assert (last["path"], last["line"], last["column"], last["kind"]) == (
        "src/a.js",
        2,
        14,
        "local",
    )
    chances = [candidate["probability"] for candidate in last["candidates"]]
    assert last["candidates"][0]["name"] == "topic"
    assert len(chances) == 3 and chances == sorted(chances, reverse=True)
    assert result.status == 0 and "bad.js: binary" in result.err


def test_suggest_takes_a_place_as_findings_print_it(project):
    (line,) = project.run("suggest", "src/a.js:2:14").out.splitlines()
    assert line.startswith("src/a.js:2:14: local t2 (") and "-> topic " in line


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("suggest", "gone.js"), "gone.js: No such file"),
        (("suggest", "src/a.js:99"), "has no line 99"),
        (("suggest", "src/a.js:4"), "declares no variable"),
        (("suggest", "src:4"), "is a folder"),
        (("explain", "src/a.js"), "give a file and a line"),
        (("explain", "src/a.js:4"), "no variable and no finding"),
        (("explain", "cryptic"), "did you mean `cryptic-name`"),
    ],
)
def test_a_bad_argument_gets_one_line(project, arguments, reason):
    result = project.run(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert reason in result.err


def test_explain_shows_what_pulled_towards_a_name(project):
    lines = project.run("explain", "src/a.js:2").out.splitlines()
    at = next(number for number, line in enumerate(lines) if line.endswith("% topic"))
    assert "`topics`  2 | for (const t2 of topics) {" in lines[at + 1]


def test_explain_shows_the_evidence_of_a_call_finding(project):
    assert "missing-call" in project.run("explain", "src/Report.java:7").out


@pytest.mark.parametrize(
    ("name", "head", "origin"),
    [("b.min.js", "", "minified"), ("b.js", "/* @generated */ ", "generated")],
)
def test_explain_says_that_a_file_is_not_checked(project, name, head, origin):
    project.write({name: head + CRYPTIC})
    assert f"not reported: the file is {origin}" in project.run("explain", f"{name}:2").out


def test_explain_says_which_of_two_like_findings_is_in_the_baseline(project):
    project.run("baseline")
    project.write({"src/a.js": CRYPTIC * 2})
    assert "not reported: it is in the baseline" in project.run("explain", "src/a.js:2").out
    copy = CRYPTIC.count("\n") + 2
    assert "  reported" in project.run("explain", f"src/a.js:{copy}").out.splitlines()


def test_explain_draws_the_graph_with_labels_as_text(project):
    project.write({"b.js": "function f(rows) { for (const row of rows) row.get('a\"]; x'); }"})
    drawing = project.run("explain", "b.js:1", "--dot").out
    assert drawing.startswith("graph names {") and drawing.endswith("}\n")
    assert "v0 -- v1 [label=" in drawing and "v0 -- v1 [style=dashed]" in drawing
    assert 'label="a\\"]; x", shape=box' in drawing


@pytest.mark.parametrize("rule", RULE_IDS)
def test_a_rules_page_is_its_manual(project, rule):
    page = (ROOT / "docs" / "rules" / f"{rule}.md").read_text(encoding="utf-8")
    assert project.run("explain", rule).out.replace("\r\n", "\n") == page, "run `make docs`"


def test_the_examples_show_what_the_readme_says():
    report = json.loads(Project(ROOT).run("scan", "examples", "--format", "json").out)
    assert [(found["subject"], found["suggestions"][0]) for found in report["findings"]] == [
        ("out", "close"),
        ("elapsed_time", "elapsedTime"),
        ("t2", "topic"),
        ("width", "height"),
        ("recipeint", "recipient"),
        ("firstName", "lastName"),
    ]
