"""The package as users get it: from a wheel, from a git URL, by pre-commit and by the action."""

import json
import os
import shutil
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.product.action import run_action
from tests.product.project import PRE_COMMIT, ROOT, Project, posix_only
from tests.product.snippets import CLEAN, CLOSED, CRYPTIC, UNCLOSED

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _without_the_checkout(_isolated, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    folders = os.environ["PATH"].split(os.pathsep)
    others = [folder for folder in folders if folder != sysconfig.get_path("scripts")]
    monkeypatch.setenv("PATH", os.pathsep.join(others))
    # Compiling numpy and the rest is most of the time that an install takes.
    monkeypatch.setenv("PIP_COMPILE", "false")


@pytest.fixture
def published(tmp_path):
    """A repository that holds this checkout as it is now, committed or not."""
    copy = Project(tmp_path / "published")
    for name in ("naturalize", "models", "hooks"):
        shutil.copytree(ROOT / name, copy.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", ".gitignore"):
        shutil.copy(ROOT / name, copy.root)
    copy.git("init")
    copy.git("config", "core.compression", "0")
    copy.commit()
    return copy


def test_from_a_wheel_and_from_a_git_url(published, repo, tmp_path):
    published.must(sys.executable, "-m", "build", "--wheel", "--outdir", str(tmp_path))
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "naturalize/hooks/pre-commit" in archive.namelist()
        licences = {name.partition(".dist-info/licenses/")[2] for name in archive.namelist()}
    # The word lists come from SCOWL and from typos, whose notices must travel with them.
    assert {"LICENSE", "models/english/NOTICE.txt", "models/english/TYPOS-NOTICE.txt"} <= licences

    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts))
    repo.write({"a.js": CRYPTIC, "Report.java": UNCLOSED})
    for source in (str(wheel), f"git+{published.root.as_uri()}"):
        repo.must(*pip, "install", source)
        program = shutil.which("naturalize", path=scripts)
        result = repo.spawn(program, "scan", "--format=json", "--no-cache")
        suggested = [found["suggestions"][0] for found in json.loads(result.out)["findings"]]
        assert (result.status, suggested) == (1, ["close", "topic"])
        assert "hooks/pre-commit" in repo.must(program, "init")
        repo.must(*pip, "uninstall", "--yes", "naturalize")


def test_pre_commit_installs_it_and_stops_a_commit(published, repo):
    revision = published.git("rev-parse", "HEAD")
    assert repo.run("init", "--repo", published.root.as_uri(), "--rev", revision).status == 0
    repo.must(*PRE_COMMIT, "install")
    repo.write({"a.mts": CRYPTIC, "Report.java": UNCLOSED})
    repo.git("add", "--all")
    result = repo.spawn("git", "commit", "-m", "A change")
    assert result.status == 1
    assert "Found 2 errors in 2 staged files" in result.text, result.text

    # The command that it advises works, though naturalize is only in pre-commit's environment.
    repo.must("sh", "-c", result.text.partition("fix it with `")[2].partition("`")[0])
    repo.write({"Report.java": CLOSED})
    repo.git("commit", "--all", "-m", "A change")
    assert repo.git("show", "HEAD:a.mts") == CLEAN.strip()


@posix_only
def test_the_action_installs_it(published, repo, tmp_path):
    repo.commit({"a.js": CRYPTIC, "venv.py": "1 / 0", "pip.py": "1 / 0"})
    known = {"steps.python.outputs.python-path": sys.executable}
    variables = {"GITHUB_ACTION_PATH": str(published.root), "GITHUB_EVENT_NAME": "push"}
    variables["GITHUB_SHA"] = repo.git("rev-parse", "HEAD")
    store = {}
    first = run_action(repo, tmp_path / "temp", known, variables, store)
    assert first.status == 1
    assert first.out.startswith("::error file=a.js,line=2,")
    assert len(store) == 2

    # The next job has only GitHub's cache. It installs nothing, and needs no parser.
    shutil.rmtree(tmp_path / "temp")
    variables |= {"PIP_NO_INDEX": "1", "PYTHONPROFILEIMPORTTIME": "1"}
    second = run_action(repo, tmp_path / "temp", known, variables, store)
    assert (second.status, second.out) == (1, first.out)
    assert ("naturalize.cli" in second.err, "tree_sitter" in second.err) == (True, False)
