"""`naturalize init` and `naturalize learn`."""

import json
import os
import shutil
from pathlib import Path

import pytest
import yaml

from naturalize.tools.init.pre_commit import SOURCE_PATTERN
from tests.product.project import PRE_COMMIT, ROOT, posix_only
from tests.product.snippets import CLEAN, CLOSED, CRYPTIC, NOTE, OTHER_CLEAN

PROFILE = ".naturalize/profile.javascript.json"
PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
SECRET = CLEAN.replace(
    "continue;",
    "const key = 'hunter2', value = broker.get('password'), entry = broker['opensesame'];\n"
    "broker.on('shibboleth', (event) => broker.log(key, value, entry, event)); // swordfish",
)
CODE = {"a.js": SECRET, "b.js": SECRET.replace("publishAll", "publishEach"), "c.js": OTHER_CLEAN}


def test_init_says_what_it_wrote_and_is_idempotent(repo):
    repo.write({**CODE, "src/Report.java": CLOSED})
    lines = (repo / "src").run("init").out.splitlines()
    assert [line.split()[1].rstrip(".:") for line in lines if line.startswith("Wrote")] == [
        "../.naturalize.yaml",
        "../.git/hooks/pre-commit",
    ]
    before = repo.snapshot()
    again = repo.run("init")
    assert {line.split()[0] for line in again.out.splitlines()} == {"Kept", "Commit"}
    assert (again.status, repo.snapshot()) == (0, before)


def test_every_example_in_the_starter_config_is_valid(repo):
    repo.run("init")
    head, _, examples = repo.read(".naturalize.yaml").partition("\n\n")
    repo.write({".naturalize.yaml": f"{head}\n{examples}".replace("\n# ", "\n"), "a.js": CRYPTIC})
    assert "exclude" in yaml.safe_load(repo.read(".naturalize.yaml"))
    assert repo.found("scan") == ["a.js t2"]


def test_an_existing_hook_is_left_as_it_is(repo):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nmake lint\n"})
    assert "add `naturalize hook || exit`" in repo.run("init").out
    assert repo.read(".git/hooks/pre-commit") == "#!/bin/sh\nmake lint\n"


def test_under_lefthook_the_line_belongs_in_its_config(repo):
    repo.write({".git/hooks/pre-commit": '#!/bin/sh\n/opt/naturalize/lefthook run "pre-commit"\n'})
    assert "`run: sh .naturalize/hook.sh` to lefthook.yml" in repo.run("init").out
    repo.write({"lefthook.yml": "pre-commit: {commands: {names: {run: naturalize hook}}}"})
    assert "Kept lefthook.yml." in repo.run("init").out


@pytest.mark.parametrize(("path", "hook"), [(".githooks", ".githooks"), (".husky/_", ".husky")])
def test_core_hooks_path_is_respected(repo, path, hook):
    repo.git("config", "core.hooksPath", path)
    assert f"Wrote {hook}/pre-commit." in repo.run("init").out
    assert not (repo.root / ".git" / "hooks" / "pre-commit").exists()


def test_hooks_shared_by_all_repositories_are_not_written(repo, tmp_path):
    repo.git("config", "--global", "core.hooksPath", str(tmp_path / "hooks"))
    assert "To do: all your repositories share" in repo.run("init").out
    assert not (tmp_path / "hooks").exists()


@posix_only
def test_the_plain_hook_works_without_naturalize_on_the_path(repo, tmp_path):
    (tmp_path / "git").symlink_to(shutil.which("git"))
    repo.run("init")
    repo.stage({"a.js": CRYPTIC, "naturalize.py": "raise SystemExit('a file of the repository')"})
    assert "a.js:2:14" in repo.spawn("git", "commit", "-m", "A change", PATH=str(tmp_path)).err

    repo.git("config", "naturalize.python", os.devnull)
    result = repo.spawn("git", "commit", "-m", "A change", PATH=str(tmp_path))
    assert result.status == 1
    assert "naturalize is not on the PATH" in result.err


THEIRS = "{repo: meta, hooks: [{id: identity}]}"


@pytest.mark.parametrize(
    "config",
    [
        "# Ours.\nrepos:\n-   repo: meta\n    hooks:\n    -   id: identity  # why\n\nfiles: src\n",
        "repos:\r\n  - repo: meta\r\n    hooks:\r\n      - id: identity",
        f"repos: [{THEIRS}]\n",
        "repos:\n",
        "repos:\n- repo: https://example.com/n\n  rev: v1\n  hooks:\n  - id: naturalize  # why\n",
        "repos:\n- repo: https://example.com/n\n  rev: v1\n  hooks: [{id: naturalize}]\n",
    ],
)
def test_a_pre_commit_config_is_extended_in_place(repo, config):
    from pre_commit.clientlib import load_config

    repo.write({PRE_COMMIT_CONFIG: config})
    assert "run `pre-commit install`" in repo.run("init").out
    extended = repo.read(PRE_COMMIT_CONFIG)
    repos = load_config(str(repo.root / PRE_COMMIT_CONFIG))["repos"]
    [ours] = [hook for each in repos for hook in each["hooks"] if hook["id"] == "naturalize"]
    assert ours["verbose"] is True
    letters = iter(extended)
    assert all(letter in letters for letter in config), "something of theirs was removed"
    assert not (repo.root / ".git" / "hooks" / "pre-commit").exists()
    repo.run("init")
    assert repo.read(PRE_COMMIT_CONFIG) == extended


def test_init_knows_when_pre_commit_is_installed(repo):
    repo.write({PRE_COMMIT_CONFIG: "repos: []\n"})
    repo.must(*PRE_COMMIT, "install")
    assert "To do" not in repo.run("init").out


@pytest.mark.parametrize("config", ["repos: [", "repos: [3]", "just words"])
def test_a_broken_pre_commit_config_is_not_touched(repo, config):
    repo.write({PRE_COMMIT_CONFIG: config})
    result = repo.run("init")
    assert (result.status, repo.read(PRE_COMMIT_CONFIG)) == (2, config)
    assert PRE_COMMIT_CONFIG in result.err


def test_the_published_hook_takes_every_language_in_one_process():
    from pre_commit.clientlib import load_manifest

    [hook] = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    assert (hook["id"], hook["files"], hook["require_serial"]) == (
        "naturalize",
        SOURCE_PATTERN,
        True,
    )


def test_a_profile_is_counts_and_holds_no_source_text(folder):
    folder.write(CODE)
    assert folder.run("learn").out.startswith(f"Wrote {PROFILE}")
    text = folder.read(PROFILE)
    tables = json.loads(text)["tables"]
    assert {count for t in tables.values() for row in t.values() for count in row.values()} <= {
        2,
        3,
    }
    assert "topic" in text
    assert not any(word in text for word in ("hunter", "password", "sesame", "shibb", "swordfish"))


def test_no_file_vouches_for_itself_nor_does_its_copy(folder):
    folder.write({"a.js": CLEAN + CLEAN.replace("All", "Each")})
    shutil.copy(folder.root / "a.js", folder.root / "copy.js")
    folder.run("learn")
    assert json.loads(folder.read(PROFILE))["tables"] == {}


def test_a_profile_is_the_same_in_any_order_and_under_any_hash_seed(folder):
    folder.write(CODE)
    folder.run("learn")
    for seed in "12":
        again = folder.must("naturalize", "learn", *reversed(CODE), PYTHONHASHSEED=seed)
        assert again.startswith("Kept")


def test_a_profile_counts_no_vendored_file(repo):
    vendored = {"vendor/a.js": "let first;", "lib/b.js": "let second;"}
    repo.commit({"c.js": "let third;", ".gitattributes": "lib/* linguist-vendored\n", **vendored})
    assert repo.run("learn").out.endswith(" of 1 file.\n")
    for path in ("vendor", "lib"):
        result = repo.run("learn", path)
        assert (result.status, "vendored" in result.err) == (2, True)


def test_learning_nothing_or_failing_leaves_the_profile(folder):
    folder.write({**CODE, "docs/a.md": NOTE})
    folder.run("learn")
    before = folder.snapshot()
    assert folder.run("learn", "docs").status == folder.run("learn", ".", "gone").status == 2
    assert folder.snapshot() == before


@pytest.mark.parametrize(
    "content",
    ["", '{"format": 1, "tables": {"a": {"b": {"c": "many"}}}}', '{"format": 9}', "[" * 200_000],
    ids=["empty", "mistyped", "newer", "nested"],
)
def test_a_damaged_profile_is_one_line_and_can_be_rebuilt(folder, content):
    folder.write({PROFILE: content, **CODE})
    result = folder.spawn("naturalize", "scan")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert Path(PROFILE).name in result.err
    assert "`naturalize learn`" in result.err
    assert folder.run("learn").status == folder.run("scan").status == 0


@pytest.mark.parametrize(
    "files", [{".husky/commit-msg": "true\n"}, {"package.json": '{"scripts":{"prepare":"husky"}}'}]
)
def test_husky_that_is_not_installed_yet_gets_the_hook(repo, files):
    repo.write(files)
    out = repo.run("init").out
    assert "Wrote .husky/pre-commit." in out
    assert "To do: install the project's packages" in out
    assert not (repo.root / ".git" / "hooks" / "pre-commit").exists()


@pytest.mark.parametrize("config", ["lefthook.yml", ".lefthook.toml", ".config/lefthook.yaml"])
def test_lefthook_that_is_not_installed_yet_gets_no_hook_to_replace(repo, config):
    repo.write({config: ""})
    out = repo.run("init").out
    assert f"to {config}." in out
    assert "`lefthook install`" in out
    assert not (repo.root / ".git" / "hooks" / "pre-commit").exists()
