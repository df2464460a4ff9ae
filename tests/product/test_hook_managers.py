"""`naturalize init` under husky, lint-staged, lefthook, pre-commit and prek."""

import json
import os
import shutil
import sys
import tomllib
from importlib import metadata

import pytest
import yaml

from tests.oracles import node_modules
from tests.product.project import PRE_COMMIT, ROOT, posix_only
from tests.product.snippets import CRYPTIC

LINE = "sh .naturalize/hook.sh || exit\n"
CONFIG = ".pre-commit-config.yaml"
REMOTE = ("--repo", "https://example.com/naturalize", "--rev", "v1")


def install_husky(repo, *folder):
    repo.must("node", str(node_modules() / "husky/bin.js"), *folder)


def only(tmp_path, *programs):
    """A PATH with nothing else on it."""
    (folder := tmp_path / "bin").mkdir()
    for name in programs:
        (folder / name).symlink_to(shutil.which(name))
    return str(folder)


@posix_only
@pytest.mark.parametrize("hooks", [".husky", ".config/hooks"])
def test_husky_stops_a_commit_and_still_runs_the_teams_commands(repo, hooks):
    install_husky(repo, hooks)
    repo.write({f"{hooks}/pre-commit": "exec echo theirs ran"})
    assert "To do" not in repo.run("init").out
    assert repo.read(f"{hooks}/pre-commit") == f"{LINE}exec echo theirs ran\n"
    assert {line.split()[0] for line in repo.run("init").out.splitlines()[:2]} == {"Kept"}
    repo.stage({"a.js": CRYPTIC})
    assert "--> a.js:2" in repo.spawn("git", "commit", "-m", "A change").err
    repo.stage({"a.js": "\n"})
    assert "theirs ran" in repo.spawn("git", "commit", "-m", "A change").err


@posix_only
@pytest.mark.parametrize("copied", [False, True])
def test_under_husky_a_teammate_is_told_how_to_install(repo, tmp_path, copied):
    script = (ROOT / "hooks/pre-commit").read_text()
    repo.write({".husky/pre-commit": script if copied else "true\n"})
    repo.run("init")
    repo.commit()
    clone = repo.clone(tmp_path / "clone")
    install_husky(clone)
    path = only(tmp_path, "git", "sh", "basename", "dirname")
    result = clone.spawn("git", "commit", "--allow-empty", "-m", "A change", PATH=path)
    assert "pipx install" in result.err
    assert "(code 2)" in result.err

    clone.run("init")
    clone.git("commit", "--allow-empty", "-m", "A change", PATH=path)
    assert clone.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://example.com/n.git", "git+https://example.com/n.git@v2"),
        ("ssh://git@example.com/n.git", "git+ssh://git@example.com/n.git@v2"),
        ("https://token@example.com/n.git", "path/to/naturalize"),
        ("file:///home/me/n", "path/to/naturalize"),
    ],
)
def test_the_script_names_a_source_that_a_teammate_can_reach(repo, monkeypatch, url, source):
    origin = {"url": url, "vcs_info": {"commit_id": "abc", "requested_revision": "v2"}}
    repo.write({"n.dist-info/direct_url.json": json.dumps(origin), ".husky/commit-msg": ""})
    found = [metadata.Distribution.at(repo.root / "n.dist-info")]
    monkeypatch.setattr(metadata, "distributions", lambda name: found)
    repo.run("init")
    assert f"\nsource={source}\n" in repo.read(".naturalize/hook.sh")


def test_the_first_releases_hooks_are_brought_up_to_date(repo):
    script = (ROOT / "hooks/pre-commit").read_text()
    repo.write({".husky/pre-commit": script.replace(" || python=", "")})
    assert "Updated .husky/pre-commit" in repo.run("init").out
    assert repo.read(".husky/pre-commit") == script
    repo.write({".husky/pre-commit": "npm test\nnaturalize hook\n"})
    assert "with `sh .naturalize/hook.sh`" in repo.run("init").out


@pytest.mark.parametrize(
    ("package", "prepare", "hooks"),
    [
        (".", "husky || true", ".husky"),
        (".", "husky 2>/dev/null", ".husky"),
        (".", "is-ci || husky install", ".husky"),
        (".", "husky install .config/husky", ".config/husky"),
        (".", "husky tools/hooks && npm run build", "tools/hooks"),
        ("web", "cd .. && husky web/hooks", "web/hooks"),
        (".", "node scripts/not-husky.js", ".git/hooks"),
    ],
)
def test_huskys_folder_is_read_from_the_package(repo, package, prepare, hooks):
    repo.write({f"{package}/package.json": json.dumps({"scripts": {"prepare": prepare}})})
    assert f"Wrote {hooks}/pre-commit." in repo.run("init").out


def test_husky_8_is_loaded_first_and_a_comment_runs_nothing(repo):
    head, tail = '#!/bin/sh\n\n. "$(dirname "$0")/_/husky.sh"\n', "# naturalize hook\n"
    repo.write({"hooks/_/husky.sh": "", "hooks/pre-commit": head + tail})
    repo.git("config", "core.hooksPath", "hooks")
    repo.run("init")
    assert repo.read("hooks/pre-commit") == head + LINE + tail


@pytest.mark.parametrize(
    ("name", "config", "advised"),
    [
        ("package.json", '{"lint-staged": {"*.{js,jsx}": ["eslint", "naturalize hook"]}}', True),
        (".lintstagedrc.yml", "'*.js': naturalize hook", True),
        ("package.json", '{"lint-staged": {"*": "x"}, "scripts": {"n": "naturalize scan"}}', False),
    ],
)
def test_naturalize_belongs_beside_lint_staged(repo, name, config, advised):
    repo.write({name: config, ".husky/pre-commit": "npx lint-staged\n"})
    assert (f"out of lint-staged in {name}" in repo.run("init").out) == advised
    assert repo.read(".husky/pre-commit") == f"{LINE}npx lint-staged\n"


@posix_only
def test_lefthook_from_npm_is_run_by_npx(repo, tmp_path):
    repo.write({"lefthook.yml": "", "package.json": '{"devDependencies": {"lefthook": "2"}}'})
    assert "`npx lefthook install`" in repo.run("init", PATH=only(tmp_path, "git")).out


@pytest.mark.parametrize("config", [CONFIG, "lefthook.yml"])
def test_no_install_is_advised_that_core_hooks_path_would_refuse(repo, config):
    repo.write({config: ""})
    repo.git("config", "core.hooksPath", ".githooks")
    assert repo.spawn(*PRE_COMMIT, "install").status == 1
    assert " install`" not in repo.run("init").out
    repo.stage({"a.js": CRYPTIC})
    assert "--> a.js:2" in repo.spawn("git", "commit", "-m", "A change").err


def test_pre_commit_that_husky_runs_needs_no_second_hook(repo):
    repo.write({CONFIG: "repos: []\n", ".husky/pre-commit": "pre-commit run\n"})
    assert "To do" not in repo.run("init").out
    assert repo.read(".husky/pre-commit") == "pre-commit run\n"


@pytest.mark.parametrize(
    "config",
    [
        "",
        '# Ours.\r\n[[repos]]\r\nrepo = "builtin"\r\nhooks = [{ id = "check-yaml" }]  # why',
        'repos = [\n  { repo = "builtin", hooks = [{ id = "check-yaml" }] },\n]\n',
        '[[repos]]\nrepo = "u"\nrev = "v1"\nhooks = [\n  { id = "naturalize" }\n]\n',
        '[[repos]]\nrepo = "u"\nrev = "v1"\n[[repos.hooks]]\nid = "naturalize"\n[ci]\n',
    ],
)
def test_a_prek_config_is_extended_in_place(repo, config):
    repo.write({"prek.toml": config})
    assert "`prek install`" in repo.run("init").out
    extended = repo.read("prek.toml")
    hooks = [hook for each in tomllib.loads(extended)["repos"] for hook in each["hooks"]]
    assert [hook["verbose"] for hook in hooks if hook["id"] == "naturalize"] == [True]
    letters = iter(extended)
    assert all(letter in letters for letter in config), "something of theirs was removed"
    assert "Kept prek.toml." in repo.run("init").out
    assert not (repo.root / CONFIG).exists()


@pytest.mark.parametrize("config", ["[[repos]", "repos = 3", 'repos = ""'])
def test_a_broken_prek_config_is_not_touched(repo, config):
    repo.write({"prek.toml": config})
    result = repo.run("init")
    assert (result.status, repo.read("prek.toml")) == (2, config)
    assert "prek.toml" in result.err


@posix_only
@pytest.mark.parametrize(
    ("version", "config", "pinned"),
    [
        ("3.10.13", "", True),
        ("3.12.1", "", False),
        ("3.12.1", "default_language_version: {python: python3.9}\n", True),
        ("3.10.13", "default_language_version: {python: python3.13}\n", False),
    ],
)
def test_a_pre_commit_on_an_old_python_is_given_a_newer(repo, tmp_path, version, config, pinned):
    tools = repo / "tools"
    tools.write({"python": f"#!/bin/sh\necho Python {version}\n"})
    tools.write({"pre-commit": f"#!{tools.root}/python\n"})
    for script in tools.root.iterdir():
        script.chmod(0o755)
    repo.write({CONFIG: config})
    repo.run("init", *REMOTE, PATH=f"{tools.root}{os.pathsep}{os.environ['PATH']}")
    [hook] = yaml.safe_load(repo.read(CONFIG))["repos"][0]["hooks"]
    assert hook.get("language_version") == (f"python3.{sys.version_info[1]}" if pinned else None)


@pytest.mark.parametrize(
    ("options", "advice"), [((), "`ci.skip`"), (REMOTE, "`naturalize baseline`")]
)
def test_pre_commit_ci_is_noticed(repo, options, advice):
    repo.write({CONFIG: "ci: {autofix_prs: false}\n"})
    assert advice in repo.run("init", *options).out


def test_the_docs_give_the_lines_that_init_does():
    manual = (ROOT / "docs/hooks.md").read_text()
    for line in (LINE, "naturalize hook || exit", "run: sh .naturalize/hook.sh"):
        assert line in manual
