"""Apply edits to bytes, and put the result on disk without ever leaving half a file."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from naturalize.core.errors import NaturalizeError
from naturalize.core.findings import Edit
from naturalize.edits.errors import Refusal


def apply(source: bytes, edits: Iterable[Edit]) -> bytes:
    """``edits`` may come in any order, and must not overlap."""
    pieces: list[bytes] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if not done <= edit.start <= edit.end <= len(source):
            raise ValueError(f"{edit} overlaps another edit or lies outside the source")
        pieces += (source[done : edit.start], edit.replacement)
        done = edit.end
    return b"".join((*pieces, source[done:]))


def write_checked(path: str | os.PathLike[str], expected: bytes, new: bytes) -> None:
    """Replace the file in one step, if it still holds ``expected``. Mode and links to it stay."""
    target = Path(os.path.realpath(path))
    try:
        status = target.stat()
        # Replacing needs only the folder's permission, and would override the file's.
        if not status.st_mode & 0o222 or not os.access(target, os.W_OK):
            raise Refusal(f"{path} is read-only")
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".naturalize-")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(new)
                stream.flush()
                os.fsync(descriptor)
            # Under sudo or in a container, the file would otherwise become root's.
            if hasattr(os, "chown") and os.geteuid() == 0:
                os.chown(draft, status.st_uid, status.st_gid)
            shutil.copymode(target, draft)
            if target.read_bytes() != expected:
                raise Refusal(f"{path} changed since it was read")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise NaturalizeError(f"cannot write {path}: {error.strerror}") from error
