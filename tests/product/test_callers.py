"""A change is held to account for the callers that it breaks in other files."""

import json

import pytest

RIGHTS = """export function canEdit(user, page) {
  return page.editors.includes(user.id);
}
"""
PAGES = """import { canEdit } from "./rights.js";

export async function save(user, page) {
  if (!canEdit(user, page)) {
    throw new Error("Not allowed");
  }
  await page.store();
}
"""
STALE = """import { loadOwner } from "./owners.js";

export async function ownerName(page) {
  return loadOwner(page).name;
}
"""
PROJECT = {
    "rights.js": RIGHTS,
    "pages.js": PAGES + STALE,
    "owners.js": "export async function loadOwner(page) {\n  return page.owner;\n}\n",
}
NOW_ASYNC = {"rights.js": RIGHTS.replace("function", "async function")}
BROKEN = [("pages.js", "missing-await", "canEdit")]


def found(project, *arguments, **more):
    findings = project.report(*arguments, **more)["findings"]
    return [(each["path"], each["rule"], each["subject"]) for each in findings]


@pytest.mark.parametrize("is_warm", [False, True])
def test_every_way_to_check_a_change_reports_the_caller_and_no_older_finding(repo, is_warm):
    base = repo.commit(PROJECT)
    if is_warm:
        assert found(repo, "scan") == [("pages.js", "missing-await", "loadOwner")]
    repo.stage(NOW_ASYNC)
    for way in (["hook"], ["hook", "rights.js"], ["scan", "--staged"], ["scan", "--since=HEAD"]):
        assert found(repo, *way) == BROKEN
    refs = {"PRE_COMMIT_FROM_REF": base, "PRE_COMMIT_TO_REF": repo.commit()}
    assert found(repo, "hook", **refs) == BROKEN


def test_a_caller_in_a_file_that_changes_too_is_reported_until_it_is_mended(repo):
    repo.commit(PROJECT)
    repo.stage(NOW_ASYNC | {"pages.js": f"// Pages.\n{PAGES}{STALE}"})
    assert found(repo, "hook") == BROKEN
    repo.write({"pages.js": PAGES.replace("!canEdit(user, page)", "!(await canEdit(user, page))")})
    assert found(repo, "hook") == BROKEN
    repo.git("add", "pages.js")
    assert found(repo, "hook") == []


def test_another_edit_of_the_function_checks_no_caller(repo):
    repo.commit(PROJECT | NOW_ASYNC)
    repo.stage({"rights.js": NOW_ASYNC["rights.js"].replace("page)", "page, options)")})
    report = repo.report("hook")
    assert (report["files"], report["findings"]) == (1, [])


def test_an_excluded_or_accepted_caller_stays_silent(repo):
    repo.commit(PROJECT | {"old/pages.js": PAGES, ".naturalize.yaml": "exclude: [old/]"})
    repo.stage(NOW_ASYNC)
    assert found(repo, "hook") == BROKEN
    repo.run("baseline", "pages.js")
    assert json.loads(repo.read(".naturalize/baseline.json"))
    assert found(repo, "hook") == []


def test_parameters_that_change_order_break_a_java_caller(repo):
    canvas = "class Canvas {\n    void resize(int width, int height) {}\n}\n"
    window = (
        "class Window {\n    void fit(Canvas canvas, int width, int height) {\n"
        "        canvas.resize(width, height);\n    }\n}\n"
    )
    repo.commit({"Canvas.java": canvas, "Window.java": window})
    repo.stage({"Canvas.java": canvas.replace("width, int height", "height, int width")})
    assert found(repo, "hook") == [("Window.java", "swapped-arguments", "resize")]
