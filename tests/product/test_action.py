"""The steps of action.yml, on clones like those that actions/checkout makes."""

import json
import re
import shutil

import pytest
import yaml

from tests.product.action import ACTION, run_action
from tests.product.project import ROOT, Project, posix_only
from tests.product.snippets import CLEAN, CRYPTIC, NOTE, OTHER_CRYPTIC

pytestmark = posix_only


@pytest.fixture
def pull_request(repo):
    """It adds a fault to b.js. Since it was opened, main has gained one in c.js."""
    base = repo.commit({"a.js": CRYPTIC})
    repo.git("switch", "-c", "side")
    repo.commit({"a.js": NOTE + CRYPTIC, "src dir/b.js": OTHER_CRYPTIC})
    head = repo.commit({"d.js": CLEAN})
    repo.git("switch", "main")
    repo.commit({"c.js": CRYPTIC})
    repo.git("switch", "--detach")
    repo.git("merge", "side")
    repo.git("update-ref", "refs/pull/1/merge", "HEAD")
    return {"pull_request.base.sha": base, "pull_request.head.sha": head}


@pytest.fixture
def job(repo, tmp_path):
    clone = Project(tmp_path / "workspace")

    def run(ref, event, name="pull_request", origin=None, **inputs):
        clone.git("init")
        clone.git("fetch", "--depth=1", repo.root.as_uri(), ref)
        clone.git("checkout", "--detach", "FETCH_HEAD")
        clone.git("remote", "add", "origin", origin or repo.root.as_uri())
        known = {"steps.install.outputs.program": shutil.which("naturalize")}
        known |= {f"github.event.{key}": value for key, value in event.items()}
        known |= {f"inputs.{key}": value for key, value in inputs.items()}
        sha = clone.git("rev-parse", "HEAD")
        variables = {"GITHUB_REF": ref, "GITHUB_SHA": sha, "GITHUB_EVENT_NAME": name}
        return run_action(clone, tmp_path, ("base", "scan"), known, variables)

    run.clone = clone
    return run


def annotated(result):
    return re.findall(r"^::error file=(.*?),", result.out, re.MULTILINE)


def test_a_pull_request_gets_annotations_a_summary_and_sarif(job, pull_request, tmp_path):
    result = job("refs/pull/1/merge", pull_request, sarif="out/found.sarif")
    assert (result.status, annotated(result)) == (1, ["src dir/b.js"])
    assert "src dir/b.js:2" in (tmp_path / "summary").read_text()
    assert len(json.loads(job.clone.read("out/found.sarif"))["runs"][0]["results"]) == 1
    assert job.clone.git("rev-parse", "--is-shallow-repository") == "true"


def test_a_checkout_of_the_head_is_compared_from_the_merge_base(job, repo, pull_request):
    event = pull_request | {"pull_request.base.sha": repo.git("rev-parse", "main")}
    assert annotated(job("refs/heads/side", event)) == ["src dir/b.js"]


def test_a_push_is_compared_with_the_one_before(job, pull_request):
    event = {"before": pull_request["pull_request.base.sha"]}
    assert annotated(job("refs/heads/side", event, "push")) == ["src dir/b.js"]


@pytest.mark.parametrize(
    ("branch", "expected"), [("side", ["src dir/b.js"]), ("main", ["a.js", "c.js"])]
)
def test_the_first_push_of_a_branch(job, pull_request, branch, expected):
    event = {"before": "0" * 40, "repository.default_branch": "main"}
    assert annotated(job(f"refs/heads/{branch}", event, "push")) == expected


def test_inputs(job, pull_request):
    inputs = {"since": "none", "paths": "src dir\n\nc.js\n", "args": "--exit-zero --jobs 1"}
    result = job("refs/pull/1/merge", pull_request, **inputs)
    assert (result.status, annotated(result)) == (0, ["c.js", "src dir/b.js"])


def test_the_summary_holds_more_than_github_annotates(job, repo, tmp_path):
    repo.commit({f"{number}.js": CRYPTIC for number in range(12)})
    assert job("refs/heads/main", {}, "schedule").status == 1
    assert (tmp_path / "summary").read_text().count("| error |") == 12


def test_a_base_that_cannot_be_fetched_fails_the_job(job, pull_request, tmp_path):
    result = job("refs/pull/1/merge", pull_request, origin=str(tmp_path / "gone"))
    assert result.status == 2
    assert "fetch-depth: 0" in result.out


def test_a_checkout_without_the_pull_request_fails_the_job(job, pull_request):
    result = job("refs/heads/main", pull_request, "pull_request_target")
    assert result.status == 2
    assert "does not hold the pull request" in result.out


@pytest.mark.parametrize("name", ["since", "paths", "args"])
def test_an_input_is_never_read_as_shell(job, pull_request, name):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    assert job("refs/pull/1/merge", pull_request, **{name: '"; $(touch ran) #'}).status == 2
    assert not (job.clone.root / "ran").exists()


def test_the_workflow_and_the_manual_use_only_inputs_that_exist():
    workflow = yaml.safe_load((ROOT / ".github" / "workflows" / "ci.yml").read_text())
    [step] = [step for step in workflow["jobs"]["action"]["steps"] if step.get("uses") == "./"]
    assert set(step["with"]) <= set(ACTION["inputs"])
    manual = (ROOT / "docs" / "ci.md").read_text("utf-8")
    assert all(f"| `{name}` |" in manual for name in ACTION["inputs"])
