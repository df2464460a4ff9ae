"""The commands that a stopped commit prints are run as printed, where the user is."""

import os
import re
import shutil
import sysconfig

import pytest

from tests.product.project import PRE_COMMIT, posix_only
from tests.product.snippets import CLEAN, CRYPTIC, NOTE

pytestmark = posix_only


def advised(text, words):
    return re.search(f"{words} `([^`]*)`", text)[1]


@pytest.mark.parametrize("options", [["-a"], ["my file.js"], []])
def test_the_fix_works_from_a_subfolder_however_the_commit_was_made(repo, options):
    repo.run("init")
    repo.commit({"src/my file.js": NOTE})
    inner = repo / "src"
    (inner.write if options else inner.stage)({"my file.js": CRYPTIC})
    result = inner.spawn("git", "commit", "-m", "A change", *options)
    inner.must("sh", "-c", advised(result.err, "fix it with"))
    assert inner.read("my file.js") == CLEAN


@pytest.mark.parametrize("launcher", ["PRE_COMMIT", "UV"])
def test_a_copy_that_is_on_the_path_for_one_run_is_named_in_full(repo, launcher):
    theirs = os.path.dirname(shutil.which("git"))
    during = {launcher: "1", "PATH": sysconfig.get_path("scripts") + os.pathsep + theirs}
    repo.stage({"a.js": CRYPTIC})
    repo.must("/bin/sh", "-c", advised(repo.run("hook", **during).out, "fixed with"), PATH=theirs)
    assert repo.read("a.js") == CLEAN

    repo.write({".naturalize/baseline.json": "<<<<<<< ours"})
    repo.must("/bin/sh", "-c", advised(repo.run("hook", **during).err, "or run"), PATH=theirs)


def test_a_run_on_all_files_says_how_to_accept_old_code(repo):
    repo.write({".pre-commit-config.yaml": "repos: []\n"})
    repo.run("init")
    repo.commit({"a.js": CRYPTIC})
    result = repo.spawn(*PRE_COMMIT, "run", "--all-files")
    repo.must("sh", "-c", advised(result.out, "now, run"))
    repo.commit()
    repo.must(*PRE_COMMIT, "run", "--all-files")
