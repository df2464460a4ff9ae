"""On Windows the working folder keeps the drive letter or junction by which it was entered."""

import os

import pytest

from tests.product.project import posix_only
from tests.product.snippets import CRYPTIC


@posix_only
@pytest.mark.parametrize(
    "command", [["hook", "src/a.js"], ["scan", "--staged", "src"], ["scan", "--since", "HEAD"]]
)
def test_a_repository_entered_by_another_name_is_the_same_one(repo, tmp_path, monkeypatch, command):
    repo.commit()
    repo.stage({"src/a.js": CRYPTIC})
    drive = tmp_path / "z"
    drive.symlink_to(repo.root)
    realpath = os.path.realpath
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        patch.setattr("os.getcwd", lambda: str(drive))
        # Windows resolves the whole path, and POSIX trusts the working folder.
        patch.setattr("os.path.realpath", lambda path, **_: realpath(os.path.abspath(path)))
        assert repo.found(*command) == ["src/a.js t2"]
