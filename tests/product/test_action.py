"""The steps of action.yml, on clones like those that actions/checkout makes."""

import json
import re
import shutil
import sys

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
    event = {"base.sha": base, "base.ref": "main", "head.sha": head}
    return {f"pull_request.{key}": value for key, value in event.items()}


class Job:
    """actions/checkout, and then the action, with naturalize already installed."""

    def __init__(self, repo, folder):
        self.repo, self.temp, self.workspace = repo, folder, Project(folder / "workspace")
        self.clone, self.store, self.variables = self.workspace, {}, {}
        self.known = {
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.program": shutil.which("naturalize"),
            "github.event.repository.default_branch": "main",
        }
        repo.git("config", "uploadpack.allowFilter", "true")
        repo.git("config", "uploadpack.allowAnySHA1InWant", "true")

    def check_out(self, ref, path=".", filter=None, sparse=None, depth=1):
        clone = self.clone = self.workspace / path
        clone.git("init")
        clone.git("remote", "add", "origin", self.repo.root.as_uri())
        options = [f"--filter={filter or 'blob:none'}"] if filter or sparse else []
        options += [f"--depth={depth}"] if depth else []
        local = re.sub(
            "^refs/(heads/)?", lambda m: f"refs/remotes/{'origin/' if m[1] else ''}", ref
        )
        others = [] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        clone.git("fetch", "--no-tags", *options, "origin", f"+{ref}:{local}", *others)
        if sparse:
            clone.git("sparse-checkout", "set", sparse)
        clone.git("checkout", "--force", "--detach", local)
        self.variables = {"GITHUB_REF": ref, "GITHUB_SHA": clone.git("rev-parse", "HEAD")}

    def run(self, event, name="pull_request", **inputs):
        known = self.known | {f"github.event.{key}": value for key, value in event.items()}
        known |= {f"inputs.{key.replace('_', '-')}": value for key, value in inputs.items()}
        variables = {"GITHUB_EVENT_NAME": name, "GITHUB_ACTION_PATH": str(self.temp / "action")}
        (self.workspace / "../action").write({"pyproject.toml": ""})
        variables |= self.variables
        return run_action(self.workspace, self.temp, known, variables, self.store, ("install",))

    def __call__(self, ref, event, name="pull_request", **inputs):
        self.check_out(ref)
        return self.run(event, name, **inputs)


@pytest.fixture
def job(repo, tmp_path):
    return Job(repo, tmp_path)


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
    job.check_out("refs/pull/1/merge")
    job.clone.git("remote", "set-url", "origin", str(tmp_path / "gone"))
    result = job.run(pull_request)
    assert result.status == 2
    assert "fetch-depth: 0" in result.out


def test_a_checkout_without_the_pull_request_fails_the_job(job, pull_request):
    result = job("refs/heads/main", pull_request, "pull_request_target")
    assert result.status == 2
    assert "does not hold the pull request" in result.out


@pytest.mark.parametrize("name", ["since", "paths", "args", "working-directory"])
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


@pytest.mark.parametrize(
    "options",
    [
        {"filter": "blob:none"},
        {"filter": "blob:none", "depth": 0},
        {"filter": "tree:0"},
        {"sparse": "web"},
    ],
    ids=str,
)
def test_a_partial_clone_gets_the_old_versions(job, repo, options):
    old = {"web/a.js": CRYPTIC, "web/old/m.js": NOTE + CRYPTIC, "api/x.js": CLEAN}
    before = repo.commit(old | {"api/y.js": CLEAN + NOTE, "api/z.js": NOTE + CLEAN})
    repo.git("rm", "-r", "web/old", "api/y.js")
    moved = {"web/new/m.js": NOTE + CRYPTIC + NOTE, "api/w.js": NOTE * 3, "api/x.js": NOTE}
    repo.commit(moved | {"web/a.js": CRYPTIC + NOTE * 9, "web/b.js": OTHER_CRYPTIC})
    job.check_out("refs/heads/main", **options)
    result = job.run({"before": before}, "push")
    assert (result.status, annotated(result)) == (1, ["web/b.js"]), result.text


@pytest.mark.parametrize("since", ["", "none"])
def test_a_checkout_that_another_user_owns(job, repo, pull_request, since):
    job.check_out("refs/pull/1/merge")
    repo.git("config", "--global", "safe.directory", str(repo.root / ".git"))
    job.variables["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    assert job.clone.spawn("git", "status", **job.variables).status == 128
    result = job.run(pull_request, since=since, working_directory="src dir")
    assert (result.status, annotated(result)) == (1, ["src dir/b.js"]), result.text
    trusted = repo.git("config", "--global", "--get-all", "safe.directory").splitlines()
    assert trusted[1:] == [str(job.clone.root.resolve())]


@pytest.mark.parametrize("place", ["my app", "my app/src dir"])
def test_paths_start_at_the_top_of_a_checkout_under_a_path(job, pull_request, place):
    job.check_out("refs/pull/1/merge", path="my app")
    assert "'working-directory'" in job.run(pull_request).out
    result = job.run(pull_request, working_directory=place, sarif="found.sarif")
    assert annotated(result) == ["src dir/b.js"]
    assert '"uri": "src%20dir/b.js"' in job.workspace.read("found.sarif")


@pytest.mark.parametrize("depth", [1, 0])
@pytest.mark.parametrize("update", ["rebase", "merge"])
def test_a_branch_is_not_blamed_for_what_it_takes_from_main(job, repo, pull_request, update, depth):
    repo.git("switch", "side")
    repo.git(update, "main")
    head = repo.commit({"e.js": OTHER_CRYPTIC})
    job.check_out("refs/heads/side", depth=depth)
    pushed = job.run({"before": pull_request["pull_request.head.sha"]}, "push")
    assert annotated(pushed) == ["e.js", "src dir/b.js"]
    assert job.run(pull_request | {"pull_request.head.sha": head}).out == pushed.out


def test_a_push_answers_only_for_itself_unless_the_one_before_is_gone(job, repo, pull_request):
    repo.git("switch", "side")
    amended = repo.commit({"e.js": CLEAN})
    repo.git("reset", "--hard", "HEAD~")
    repo.commit({"e.js": OTHER_CRYPTIC})
    job.check_out("refs/heads/side")
    for before in (pull_request["pull_request.head.sha"], amended):
        assert annotated(job.run({"before": before}, "push")) == ["e.js"]
    assert annotated(job.run({"before": "1" * 40}, "push")) == ["e.js", "src dir/b.js"]


def test_a_merged_pull_request_still_has_its_findings(job, repo, pull_request):
    repo.git("branch", "--force", "main", "refs/pull/1/merge")
    assert annotated(job("refs/heads/side", pull_request)) == ["src dir/b.js"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs it")
def test_a_python_outside_the_usual_folder_finds_its_library(job, pull_request, tmp_path):
    needs = f'#!/bin/sh\n[ "$LD_LIBRARY_PATH" = "{tmp_path}/tools/lib:/job/lib" ] || exit 127\n'
    programs = {"python.outputs.python-path": "python", "install.outputs.program": "naturalize"}
    for output, name in programs.items():
        Project(tmp_path / "tools/bin").write({name: f'{needs}exec "{shutil.which(name)}" "$@"'})
        (tmp_path / "tools/bin" / name).chmod(0o755)
        job.known[f"steps.{output}"] = str(tmp_path / "tools/bin" / name)
    job.check_out("refs/pull/1/merge")
    job.variables["LD_LIBRARY_PATH"] = "/job/lib"
    assert annotated(job.run(pull_request)) == ["src dir/b.js"]


@pytest.mark.parametrize(
    ("name", "ref", "holds_its_ref", "is_saved"),
    [
        ("push", "refs/heads/side", True, True),
        ("pull_request", "refs/pull/1/merge", True, True),
        ("pull_request", "refs/heads/main", False, False),
        ("pull_request_target", "refs/heads/main", False, False),
        ("workflow_run", "refs/heads/main", True, False),
        ("workflow_dispatch", "refs/heads/main", False, False),
    ],
)
def test_a_pull_request_never_writes_a_cache_that_other_branches_read(
    job, repo, pull_request, name, ref, holds_its_ref, is_saved
):
    job.check_out("refs/heads/side")
    job.variables["GITHUB_REF"] = ref
    if not holds_its_ref:
        job.variables["GITHUB_SHA"] = repo.git("rev-parse", "main")
    job.known["steps.install.outputs.is-new"] = "true"
    assert job.run({}, name).status == 1
    kinds = [key.split("-")[1] for key in job.store]
    assert kinds == (["install", "results"] if is_saved else [])


def test_the_cache_follows_the_action_and_can_be_turned_off(job, pull_request):
    job("refs/pull/1/merge", pull_request, cache="false")
    assert not job.store
    for weights in ("old", "old", "new"):
        Project(job.temp / "action").write({"models/java/names.safetensors": weights})
        job.run(pull_request)
    assert len(job.store) == 2
