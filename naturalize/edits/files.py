"""Apply edits to bytes, and put the result on disk without ever leaving half a file."""

import os
from collections.abc import Iterable
from pathlib import Path

from naturalize.core.files import replace_file, writing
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

    def refuse_if_changed() -> None:
        if target.read_bytes() != expected:
            raise Refusal(f"{path} changed since it was read")

    with writing(path):
        # Replacing needs only the folder's permission, and would override the file's.
        if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):
            raise Refusal(f"{path} is read-only")
        replace_file(target, new, refuse_if_changed)
