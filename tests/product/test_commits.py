"""Real commits, through the plain hook and through pre-commit."""

import os

import pytest

from tests.product.project import PRE_COMMIT, Project
from tests.product.snippets import (
    CLEAN,
    CLOSED,
    CRYPTIC,
    NOTE,
    OTHER_CLEAN,
    OTHER_CRYPTIC,
    UNCLOSED,
)


@pytest.fixture(params=["plain", "pre-commit"])
def hooked(request):
    def install(repo):
        if request.param == "pre-commit":
            repo.write({".pre-commit-config.yaml": "repos: []\n"})
        assert repo.run("init").status == 0
        if request.param == "pre-commit":
            repo.git("add", ".pre-commit-config.yaml")
            repo.must(*PRE_COMMIT, "install")
        return repo

    return install


@pytest.fixture
def guarded(repo, hooked):
    return hooked(repo)


def stopped(repo, *options, at):
    before = repo.spawn("git", "rev-parse", "HEAD")
    result = repo.spawn("git", "commit", "-m", "A change", *options)
    assert result.status == 1, result.text
    assert f"--> {at}" in result.text
    assert "Found 1 error in" in result.text
    assert repo.spawn("git", "rev-parse", "HEAD") == before
    return result.text


def passes(repo, *options):
    result = repo.spawn("git", "commit", "-m", "A change", *options)
    assert result.status == 0, result.text
    assert "-->" not in result.text


def test_the_first_commit_is_stopped_fixed_and_let_through(guarded):
    guarded.stage({"a.js": CRYPTIC})
    text = stopped(guarded, at="a.js:2:14")
    [advice] = [line for line in text.splitlines() if "to go on" in line]
    assert "`naturalize scan --staged --fix a.js`" in advice
    assert "`naturalize baseline a.js`" in advice
    assert "`// naturalize-disable-next-line cryptic-name`" in advice
    assert guarded.read("a.js") == CRYPTIC

    assert guarded.run("scan", "--staged", "--fix", "a.js").status == 0
    guarded.git("add", "a.js")
    passes(guarded)
    assert guarded.git("show", "HEAD:a.js") == CLEAN.strip()


def test_commit_all_sees_a_deleted_call(guarded):
    guarded.commit({"Report.java": CLOSED})
    guarded.write({"Report.java": UNCLOSED})
    assert "close" in stopped(guarded, "-a", at="Report.java:7")


def test_commit_of_one_path_looks_at_that_path_only(guarded):
    guarded.commit({"a.js": CLEAN, "b.js": OTHER_CLEAN})
    guarded.stage({"a.js": CRYPTIC})
    guarded.write({"b.js": NOTE + OTHER_CLEAN})
    passes(guarded, "b.js")
    guarded.write({"b.js": OTHER_CRYPTIC})
    stopped(guarded, "b.js", at="b.js:2")


def test_amending_reports_what_the_amendment_adds(guarded):
    guarded.commit({"a.js": CRYPTIC})
    guarded.stage({"a.js": CRYPTIC + OTHER_CRYPTIC})
    stopped(guarded, "--amend", at="a.js:12")


def test_only_the_staged_part_of_a_file_counts(guarded):
    guarded.commit({"a.js": NOTE})
    guarded.stage({"a.js": CRYPTIC})
    guarded.write({"a.js": CLEAN})
    stopped(guarded, at="a.js:2")
    assert guarded.read("a.js") == CLEAN

    guarded.stage({"a.js": CLEAN})
    guarded.write({"a.js": CRYPTIC})
    passes(guarded)
    assert guarded.read("a.js") == CRYPTIC


def test_what_the_other_parent_brings_is_not_new(guarded):
    guarded.commit({"a.js": "// base\n"})
    guarded.git("switch", "-c", "side")
    guarded.commit({"a.js": "// side\n" + CRYPTIC, "b.js": OTHER_CRYPTIC})
    guarded.git("switch", "main")
    guarded.commit({"a.js": "// main\n"})
    assert "CONFLICT" in guarded.spawn("git", "merge", "side").text

    guarded.stage({"a.js": "// both\n" + CRYPTIC + OTHER_CRYPTIC})
    stopped(guarded, at="a.js:13")
    guarded.stage({"a.js": "// both\n" + CRYPTIC})
    passes(guarded)


def test_a_linked_work_tree_has_its_own_index(guarded, tmp_path):
    guarded.commit({"a.js": CLEAN})
    guarded.git("worktree", "add", str(tmp_path / "linked"))
    linked = Project(tmp_path / "linked")
    guarded.stage({"b.js": OTHER_CRYPTIC})
    linked.stage({"a.js": CRYPTIC})
    stopped(linked, at="a.js:2")


def test_a_submodule_is_checked_by_its_own_hook(guarded, hooked, tmp_path):
    library = Project(tmp_path / "library")
    library.git("init")
    library.commit({"old.js": CRYPTIC})
    # Named like a source file, which a link to a commit is not.
    guarded.git("submodule", "add", library.root.as_uri(), "library.js")
    passes(guarded)

    inner = hooked(guarded / "library.js")
    inner.stage({"new.js": OTHER_CRYPTIC})
    stopped(inner, at="new.js:2")


def test_committing_from_a_subfolder(guarded):
    guarded.commit({"web/a.js": CLEAN})
    guarded.write({"web/a.js": CRYPTIC})
    stopped(guarded / "web", "a.js", at="web/a.js:2")


def test_odd_paths(guarded):
    names = ["-o.js", "--output=a.mts", "with space/übung 名.cts", "[x]'s $HOME.jsx"]
    if os.name == "posix":
        names += ['line\nfeed "q".js', ":(top)*.js"]
    guarded.stage(dict.fromkeys(names, CRYPTIC))
    result = guarded.spawn("git", "commit", "-m", "A change")
    assert result.status == 1
    assert f"Found {len(names)} errors in {len(names)} staged files" in result.text
    assert "--> with space/übung 名.cts:2:14" in result.text


def test_converted_line_ends_are_no_change(guarded):
    guarded.git("config", "core.autocrlf", "true")
    guarded.commit({"a.js": CRYPTIC})
    guarded.stage({"a.js": (NOTE + CRYPTIC + OTHER_CRYPTIC).replace("\n", "\r\n")})
    stopped(guarded, at="a.js:13:14")


def test_a_shallow_clone(repo, hooked, tmp_path):
    repo.commit({"a.js": NOTE})
    repo.commit({"a.js": CRYPTIC})
    clone = hooked(repo.clone(tmp_path / "clone", "--depth=1"))
    clone.stage({"a.js": CRYPTIC + OTHER_CRYPTIC})
    stopped(clone, at="a.js:12")


def test_warnings_are_shown_and_stop_nothing(guarded):
    guarded.stage({".naturalize.yaml": "warn: [cryptic-name]\n", "a.js": CRYPTIC})
    result = guarded.spawn("git", "commit", "-m", "A change")
    assert result.status == 0
    assert "warning[cryptic-name]" in result.text


def test_excluded_silenced_and_accepted_findings_pass(guarded):
    silenced = CRYPTIC.replace("  for", "  // naturalize-disable-next-line cryptic-name\n  for")
    files = {"vendor/a.js": CRYPTIC, "b.js": silenced, "c.js": OTHER_CRYPTIC}
    guarded.stage({".naturalize.yaml": "exclude: [vendor/]\n", **files})
    guarded.run("baseline", "c.js")
    guarded.git("add", ".naturalize")
    passes(guarded)


@pytest.mark.parametrize("hooked", ["pre-commit"], indirect=True)
def test_pre_commit_run_on_all_files_and_on_a_range(guarded):
    old = guarded.commit({"a.js": CRYPTIC})
    guarded.commit({"a.js": NOTE + CRYPTIC, "b.js": OTHER_CRYPTIC})
    everything = guarded.spawn(*PRE_COMMIT, "run", "--all-files")
    assert (everything.status, everything.out.count("-->")) == (1, 2)
    ranged = guarded.spawn(*PRE_COMMIT, "run", "--from-ref", old, "--to-ref", "HEAD")
    assert (ranged.status, ranged.out.count("-->")) == (1, 1)
    assert "--> b.js" in ranged.out


@pytest.mark.parametrize("hooked", ["plain"], indirect=True)
def test_a_merge_without_conflicts_knows_its_other_parent(guarded):
    hooks = guarded.root / ".git" / "hooks"
    (hooks / "pre-commit").rename(hooks / "pre-merge-commit")
    guarded.commit()
    guarded.git("switch", "-c", "side")
    guarded.commit({"a.js": CRYPTIC})
    guarded.git("switch", "main")
    assert "-->" not in guarded.git("merge", "--no-ff", "side")
