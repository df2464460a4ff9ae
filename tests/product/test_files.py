"""Which files are read, and that nothing private is stored and nothing is overwritten."""

import os
import stat

import pytest

from tests.product.project import Project, posix_only
from tests.product.snippets import CLEAN, CRYPTIC


def test_a_file_that_the_users_own_config_ignores_is_left_alone(repo, tmp_path):
    (tmp_path / "ignore").write_text("*.local.js\n")
    repo.git("config", "--global", "core.excludesFile", str(tmp_path / "ignore"))
    repo.write({"a.js": CRYPTIC, "keys.local.js": CRYPTIC})
    repo.run("baseline")
    assert "keys" not in repo.read(".naturalize/baseline.json")
    (repo.root / ".naturalize" / "baseline.json").unlink()
    repo.run("scan", "--fix")
    assert (repo.read("a.js"), repo.read("keys.local.js")) == (CLEAN, CRYPTIC)


def test_info_exclude_holds_in_a_linked_work_tree(repo, tmp_path):
    repo.commit({"a.js": CRYPTIC, ".git/info/exclude": "scratch.js\n"})
    repo.git("worktree", "add", str(tmp_path / "linked"))
    linked = Project(tmp_path / "linked")
    linked.write({"scratch.js": CRYPTIC})
    assert linked.found("scan") == ["a.js t2"]


@pytest.mark.parametrize("place", ["repo", "folder"])
def test_an_ignore_file_that_lists_what_is_allowed(request, place):
    project = request.getfixturevalue(place)
    project.write(dict.fromkeys(["a.js", "src/deep/b.js", "src/c.ts"], CRYPTIC))
    project.write({".gitignore": "*\n!*/\n!*.js\n"})
    assert project.found("scan") == ["a.js t2", "src/deep/b.js t2"]
    assert project.found("scan", "src") == ["src/deep/b.js t2"]


def test_tracked_files_count_unless_deleted_or_dependencies(repo):
    repo.commit(dict.fromkeys(["lib/[a].js", "gone.js", "node_modules/x/a.js"], CRYPTIC))
    repo.write({".gitignore": "*.js\n", "lib/b.js": CRYPTIC})
    (repo.root / "gone.js").unlink()
    assert repo.found("scan") == repo.found("scan", "lib") == ["lib/[a].js t2"]


def test_inner_repositories_have_their_own_ignores_and_index(repo, tmp_path):
    library = Project(tmp_path / "library")
    library.git("init")
    library.commit({"a.js": CRYPTIC, ".gitignore": "out.js\n"})
    repo.git("submodule", "add", library.root.as_uri(), "library")
    repo.commit({".gitignore": "b.js\n"})
    (repo / "nested").git("init")
    repo.write(dict.fromkeys(["library/out.js", "nested/b.js", "nested/c.js"], CRYPTIC))
    repo.write({"nested/.git/info/exclude": "c.js\n"})
    expected = ["library/a.js t2", "nested/b.js t2"]
    assert repo.found("scan") == expected
    assert repo.found("scan", GIT_DIR=str(repo.root / ".git")) == expected


def test_without_git_the_ignore_files_still_hold(repo):
    repo.write({"a.js": CRYPTIC, "out/b.js": CRYPTIC, ".gitignore": "/out\n"})
    assert repo.found("scan", PATH="") == ["a.js t2"]


@posix_only
def test_listing_files_runs_no_program_of_the_config(repo, tmp_path):
    repo.commit({"src/a.js": CLEAN, ".gitattributes": "*.js filter=mark\n"})
    for key in ("core.fsmonitor", "filter.mark.clean"):
        repo.git("config", key, f"touch {tmp_path / 'ran'}")
    repo.write({"src/a.js": CRYPTIC})
    assert repo.found("scan", "src") == ["src/a.js t2"]
    assert repo.run("baseline").status == 0
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", [["scan"], ["hook"], ["scan", "api/a.js", "api/b.js", "c.js"]])
def test_linguist_generated(repo, command):
    marks = "api/** linguist-generated\napi/b.js -linguist-generated\nc.js linguist-generated=true"
    repo.stage({".gitattributes": marks} | dict.fromkeys(["api/a.js", "api/b.js", "c.js"], CRYPTIC))
    assert repo.found(*command) == ["api/b.js t2"]
    assert "api/a.js: not checked: generated" in repo.run(*command).err


@pytest.mark.parametrize("command", ["annotate", "suggest"])
def test_tools_take_a_file_marked_as_generated_only_by_name(repo, command):
    marks = {".gitattributes": "api/a.js linguist-generated"}
    repo.commit(marks | dict.fromkeys(["api/a.js", "api/b.js"], CRYPTIC))
    out = repo.run(command, "api", "--format", "json").out
    assert "api/b.js" in out
    assert "api/a.js" not in out
    assert "api/a.js" in repo.run(command, "api/a.js", "--format", "json").out


@pytest.mark.parametrize(
    ("module", "is_kept"),
    [
        ("https://ci:hunter2@git.example.com/queue.js", False),
        ("https://cdn.example.com/queue.js?key=hunter2", False),
        ("/home/hunter2/queue", False),
        ("file:///home/hunter2/queue.js", False),
        ("C:/Users/hunter2/queue.js", False),
        ("@hunter2/queue", True),
    ],
)
def test_a_profile_holds_no_address_or_absolute_path(folder, module, is_kept):
    for verb in ("drain", "flush", "purge"):
        source = f"""import connect, {{ Queue }} from "{module}";
            export function {verb}(job) {{
              const queue = new Queue(), link = connect(job), other = require("{module}").open();
              queue.add(job); link.send(job); other.send(job);
              queue.close(); link.close(); other.close();
            }}"""
        folder.write({f"{verb}.js": source})
    assert folder.run("learn").status == 0
    profile = folder.read(".naturalize/profile.javascript.json")
    assert ("hunter2" in profile) == is_kept
    assert '"queue"' in profile


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "a.js", "b.js"],
        ["--diff", "-o", "a.js"],
        ["-o", ".naturalize.yaml"],
        ["-o", ".naturalize/baseline.json"],
        ["-o", "notes.txt", "notes.txt"],
        ["-o", "same.txt"],
    ],
)
def test_a_report_never_lands_on_a_source_file_or_an_input(folder, arguments):
    folder.write({"a.js": CRYPTIC, "b.js": CLEAN, "notes.txt": "x", ".naturalize.yaml": "{}"})
    os.link(folder.root / "a.js", folder.root / "same.txt")
    folder.run("baseline", "b.js")
    before = folder.snapshot()
    result = folder.run("scan", *arguments)
    assert (result.status, folder.snapshot()) == (2, before)
    assert result.err.startswith("naturalize: -o ")


@posix_only
def test_the_cache_is_private_in_a_folder_open_to_all(folder, tmp_path):
    (tmp_path / "cache").mkdir(mode=0o755)
    folder.write({"a.js": CRYPTIC})
    database = tmp_path / "cache" / "results.sqlite3"
    for _ in ("new", "left by an earlier version"):
        folder.run("scan")
        assert stat.S_IMODE(database.stat().st_mode) == 0o600
        database.chmod(0o644)


def test_a_write_error_names_the_file(folder, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    folder.write({"a.js": CRYPTIC})
    monkeypatch.setattr(os, "fsync", fail)
    monkeypatch.setattr("pathlib.Path.write_bytes", fail)
    assert "cannot write .naturalize/baseline.json: No space" in folder.run("baseline").err
    assert "cannot write report.txt: No space" in folder.run("scan", "-o", "report.txt").err


def test_a_report_does_not_overwrite_the_config_of_an_outer_project(repo):
    outer = "exclude: [old/]\n"
    repo.write({".naturalize.yaml": outer, "sub/.naturalize.yaml": "version: 1\n"})
    repo.write({"sub/total.js": "export const total = 1;\n"})
    result = (repo / "sub").run("scan", "-o", "../.naturalize.yaml")
    assert "is an input" in result.text
    assert repo.read(".naturalize.yaml") == outer
