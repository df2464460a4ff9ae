"""`--fix`, `--diff` and `--interactive`."""

import pytest

from naturalize.cli import _interactive
from tests.product.project import posix_only
from tests.product.snippets import (
    CLEAN,
    CRYPTIC,
    JAVA_CRYPTIC,
    NOTE,
    OTHER_CLEAN,
    OTHER_CRYPTIC,
    UNCLOSED,
)


def test_fix_renames_and_a_second_run_changes_nothing(folder):
    folder.write({"a.js": CRYPTIC + OTHER_CRYPTIC, "Feed.java": JAVA_CRYPTIC})
    assert folder.run("scan", "--fix") == (0, "Renamed 3 variables.\nNo findings in 2 files.\n", "")
    assert folder.read("a.js") == CLEAN + OTHER_CLEAN
    assert folder.read("Feed.java") == JAVA_CRYPTIC.replace("t2", "topic")
    before = folder.snapshot()
    assert folder.run("scan", "--fix").status == 0
    assert folder.snapshot() == before


@pytest.mark.parametrize("head", [b"\xef\xbb\xbf", b"// caf\xe9\r\n", b"#!/usr/bin/env node\r\n"])
def test_only_the_name_changes(folder, head):
    path = folder.root / "a.js"
    path.write_bytes(head + CRYPTIC.replace("\n", "\r\n").rstrip().encode())
    path.chmod(0o755)
    before, mode = path.read_bytes(), path.stat().st_mode
    folder.run("scan", "--fix")
    assert (path.read_bytes(), path.stat().st_mode) == (before.replace(b"t2", b"topic"), mode)
    assert list(folder.root.iterdir()) == [path]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (CRYPTIC.replace("continue;", "eval(broker.script);"), "eval"),
        (CRYPTIC + "function broken() { let = = 1; }\n", "syntax error"),
    ],
)
def test_what_cannot_be_proven_is_reported_with_the_reason(folder, code, reason):
    folder.write({"a.js": code})
    result = folder.run("scan", "--fix")
    assert (result.status, folder.read("a.js")) == (1, code)
    assert reason in result.out.partition("= not fixable: ")[2]


def test_a_repair_to_calls_is_never_applied_unasked(folder):
    folder.write({"Report.java": UNCLOSED})
    assert folder.run("scan", "--fix").status == 1
    assert folder.run("scan", "--diff").out == ""
    assert folder.read("Report.java") == UNCLOSED


def test_old_and_accepted_findings_are_not_fixed(repo):
    repo.commit({"a.js": CRYPTIC})
    repo.stage({"a.js": CRYPTIC + OTHER_CRYPTIC})
    assert "stage the files again" in repo.run("scan", "--staged", "--fix").out
    assert repo.read("a.js") == CRYPTIC + OTHER_CLEAN
    repo.commit()
    repo.run("baseline")
    repo.run("scan", "--fix")
    assert repo.read("a.js") == CRYPTIC + OTHER_CLEAN


@pytest.mark.parametrize("scope", [["--staged"], []])
def test_a_partly_staged_file_is_left_alone(repo, scope):
    repo.stage({"a.js": CRYPTIC, "b.js": OTHER_CRYPTIC})
    repo.write({"a.js": CRYPTIC + NOTE})
    result = repo.run("scan", "--fix", *scope)
    assert result.status == 1
    assert "a.js: not fixed: it is partly staged" in result.err
    assert "--interactive" not in result.out
    assert (repo.read("a.js"), repo.read("b.js")) == (CRYPTIC + NOTE, OTHER_CLEAN)


def test_converted_line_ends_do_not_make_a_file_partly_staged(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.stage({"a.js": CRYPTIC.replace("\n", "\r\n")})
    assert repo.run("scan", "--staged", "--fix").status == 0
    assert repo.read("a.js") == CLEAN.replace("\n", "\r\n")


@posix_only
def test_a_read_only_file_is_left_alone(folder):
    folder.write({"a.js": CRYPTIC})
    (folder.root / "a.js").chmod(0o444)
    result = folder.run("scan", "--fix")
    assert (result.status, folder.read("a.js")) == (1, CRYPTIC)
    assert "read-only" in result.err
    assert "--interactive" not in result.out


@pytest.mark.parametrize("command", ["scan", "hook"])
@pytest.mark.parametrize("place", [".", "web"])
def test_diff_is_a_patch_that_git_applies(repo, command, place):
    files = {"web/ü b.js": CRYPTIC.replace("\n", "\r\n"), "web/c.js": CRYPTIC.rstrip()}
    repo.stage(files)
    before = repo.snapshot()
    result = (repo / place).run(command, "--diff")
    assert (result.status, repo.snapshot()) == (1, before)
    (repo / place).git("apply", stdin=result.out)
    assert [repo.read(name) for name in files] == [c.replace("t2", "topic") for c in files.values()]


def test_diff_of_standard_input(folder):
    result = folder.run("scan", "--diff", "--stdin-filename=a.js", stdin=CRYPTIC)
    assert "+  for (const topic of topics) {\n" in result.out


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("y\ny\n", "topic", "user"),
        ("s\nY\n", "t2", "user"),
        ("?\n\ny\nq\n", "topic", "u2"),
        ("y\n", "topic", "u2"),
        ("t\nsubject\ns\n", "subject", "u2"),
        ("t\nbroker\nt\nclass\ny\ns\n", "topic", "u2"),
    ],
)
def test_interactive_choices(folder, typed, first, second):
    folder.write({"a.js": CRYPTIC + OTHER_CRYPTIC})
    result = folder.run("scan", "--interactive", stdin=typed)
    assert folder.read("a.js") == CRYPTIC.replace("t2", first) + OTHER_CRYPTIC.replace("u2", second)
    assert result.err.count("Cannot rename") == 2 * ("class" in typed)


def test_interactive_offers_the_other_candidates(folder):
    code = CRYPTIC.replace("topics", "pendingTopics")
    folder.write({"a.js": code})
    second = folder.report("scan")["findings"][0]["suggestions"][1]
    assert f"[2] {second}" in folder.run("scan", "--interactive", stdin="2\n").err
    assert folder.read("a.js") == code.replace("t2", second)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "allow-names:\n  - t2\n"),
        ("allow-names: [db]  # ours\n", "allow-names: [db, t2]  # ours\n"),
        ("allow-names:\r\n- db\r\nwarn: []\r\n", "allow-names:\r\n- db\r\n- t2\r\nwarn: []\r\n"),
        ("\ufeffallow-names: db", "\ufeffallow-names: [db, t2]"),
        ("allow-names: on  # ours\n", "allow-names: [on, t2]  # ours\n"),
        ("allow-names: x[12]\n", "allow-names: ['x[12]', t2]\n"),
    ],
)
def test_always_allow_extends_the_config_and_settles_other_files(folder, before, after):
    folder.write({"a.js": CRYPTIC, "b.js": CRYPTIC})
    folder.write({".naturalize.yaml": before} if before else {})
    result = folder.run("scan", "--interactive", stdin="a\n")
    assert (result.status, result.err.count("[q]uit")) == (0, 1)
    assert (folder.read(".naturalize.yaml"), folder.read("b.js")) == (after, CRYPTIC)


def test_a_file_saved_while_the_user_decides_is_left_alone(folder, monkeypatch):
    def edit_and_accept(prompt):
        folder.write({"a.js": NOTE + CRYPTIC})
        return "y"

    folder.write({"a.js": CRYPTIC})
    monkeypatch.setattr(_interactive, "_ask", edit_and_accept)
    assert "changed since it was read" in folder.run("scan", "--interactive").err
    assert folder.read("a.js") == NOTE + CRYPTIC
