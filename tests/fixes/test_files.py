import os
import stat

import pytest

from naturalize.errors import NaturalizeError
from naturalize.fixes.errors import Refusal
from naturalize.fixes.files import write_checked

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and symbolic links")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.js"
    path.write_bytes(b"old")
    return path


def folder_of(file):
    return {path.name: path.read_bytes() for path in file.parent.iterdir()}


@posix
def test_the_mode_survives(file):
    file.chmod(0o751)
    write_checked(file, b"old", b"new")
    assert stat.S_IMODE(file.stat().st_mode) == 0o751
    assert folder_of(file) == {"a.js": b"new"}


@posix
def test_a_link_stays_a_link(file):
    link = file.with_name("link.js")
    link.symlink_to(file.name)
    write_checked(link, b"old", b"new")
    assert link.is_symlink()
    assert file.read_bytes() == b"new"


def test_a_file_changed_since_it_was_read_is_left_alone(file):
    with pytest.raises(Refusal, match="changed since it was read"):
        write_checked(file, b"older", b"new")
    assert folder_of(file) == {"a.js": b"old"}


def test_a_read_only_file_is_left_alone(file):
    file.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        write_checked(file, b"old", b"new")
    assert folder_of(file) == {"a.js": b"old"}


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(28, "No space left"), NaturalizeError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(file, monkeypatch, failure, seen):
    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_checked(file, b"old", b"new")
    assert folder_of(file) == {"a.js": b"old"}
