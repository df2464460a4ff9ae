"""Write a file whole or not at all, and tell when one has changed."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from naturalize.errors import NaturalizeError
from naturalize.paths import shown


@contextmanager
def writing(name: str | os.PathLike[str]) -> Iterator[None]:
    """The system's own error names a draft or, for a full disk, no file at all."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NaturalizeError(f"cannot write {name}: {error.strerror}") from error


@contextmanager
def replacing(path: Path, draft: Path) -> Iterator[None]:
    """``draft`` takes the place of ``path`` if the block ends well, and is gone in any case."""
    try:
        yield
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, content: bytes, last_check: Callable[[], None] | None = None) -> None:
    """An interruption leaves the old file, and so does an error from ``last_check``."""
    path.parent.mkdir(parents=True, exist_ok=True)
    old = path.stat() if path.is_file() else None
    draft = path.with_name(f".naturalize-{os.urandom(6).hex()}")
    # The draft of a private file must never be open to others.
    mode = 0o600 if old else 0o666
    with replacing(path, draft):
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            # Under sudo or in a container, the file would otherwise become root's.
            if hasattr(os, "chown") and os.geteuid() == 0:
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copymode(path, draft)
        if last_check:
            last_check()


def write_whole(path: Path, content: bytes) -> bool:
    """Whether the file changed. An interruption leaves the old one in place."""
    if path.is_file() and path.read_bytes() == content:
        return False
    with writing(shown(path)):
        replace_file(path, content)
    return True


def not_extendable(path: Path) -> NaturalizeError:
    return NaturalizeError(f"{shown(path)} cannot be extended safely; edit it by hand")


def bytes_of(file: Path) -> bytes:
    """Empty for a file that is not there."""
    return file.read_bytes() if file.is_file() else b""


def text_of(file: Path) -> str:
    """Empty for a file that is not there."""
    return file.read_text("utf-8-sig", "replace") if file.is_file() else ""


def file_version(path: str | Path) -> tuple[int, ...]:
    """Its size and more, which change with its content. Empty for a file that is not there."""
    try:
        return version_of(os.stat(path))
    except OSError:
        return ()


def version_of(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns
