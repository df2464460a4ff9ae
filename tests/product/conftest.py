import os
import sysconfig

import pytest

from tests.product.project import ROOT, Project

_AMBIENT = ("GIT_", "GITHUB_", "PRE_COMMIT", "NATURALIZE_", "NO_COLOR", "FORCE_COLOR", "SKIP")
_GIT_CONFIG = """\
[user]
name = Tester
email = tester@example.com
[init]
defaultBranch = main
[protocol "file"]
allow = always
"""


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path, tmp_path_factory):
    """Nothing of the developer's git config, caches or terminal reaches a test."""
    for name in [name for name in os.environ if name.startswith(_AMBIENT)]:
        monkeypatch.delenv(name)
    (tmp_path / "gitconfig").write_text(_GIT_CONFIG)
    shared = tmp_path_factory.getbasetemp()
    environment = {
        "GIT_CONFIG_GLOBAL": tmp_path / "gitconfig",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_EDITOR": "true",
        "NATURALIZE_CACHE_DIR": tmp_path / "cache",
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "PRE_COMMIT_HOME": shared / "pre-commit",
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPATH": ROOT,
        "PYTHONUTF8": "1",
        "TERM": "xterm",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def folder(tmp_path):
    return Project(tmp_path.resolve() / "project")


@pytest.fixture
def repo(folder):
    folder.git("init")
    return folder
