"""Put an edited source on disk without ever leaving half a file."""

import os
from pathlib import Path

from naturalize.files import replace_file, writing
from naturalize.fixes.errors import Refusal


def is_read_only(path: str | Path) -> bool:
    """Replacing needs only the folder's permission, and would override the file's."""
    return not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK)


def write_checked(path: str | os.PathLike[str], expected: bytes, new: bytes) -> None:
    """Replace the file in one step, if it still holds ``expected``. Mode and links to it stay."""
    target = Path(os.path.realpath(path))

    def refuse_if_changed() -> None:
        if target.read_bytes() != expected:
            raise Refusal(f"{path} changed since it was read")

    with writing(path):
        if is_read_only(target):
            raise Refusal(f"{path} is read-only")
        replace_file(target, new, refuse_if_changed)
