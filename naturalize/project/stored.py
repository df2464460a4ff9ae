"""The JSON files that a team commits under ``.naturalize/``."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from naturalize.errors import NaturalizeError
from naturalize.files import bytes_of, write_whole
from naturalize.invocation import program
from naturalize.paths import shown
from naturalize.text.lines import conflict_marker

FOLDER = ".naturalize"
_SAFE_RECURSION = 1000
# Prettier takes the config nearest to a file. Its JSON parser finds a pragma in every file.
_PRETTIER = b"""\
# naturalize writes this folder, so Prettier is to leave it as it is.
requirePragma: true
parser: yaml
"""


def store(path: Path, content: bytes) -> bool:
    """Whether the file changed. A layout that the team's formatter gave it is kept."""
    if indented := re.match(rb'{(\r?\n)([ \t]+)"', bytes_of(path)):
        newline, indent = indented[1].decode(), indented[2].decode()
        text = json.dumps(json.loads(content), indent=indent, ensure_ascii=False) + "\n"
        content = text.replace("\n", newline).encode("utf-8", "backslashreplace")
    return store_as_it_is(path, content)


def store_as_it_is(path: Path, content: bytes) -> bool:
    """Whether the file changed."""
    changed = write_whole(path, content)
    if not (prettier := path.with_name(".prettierrc")).exists():
        write_whole(prettier, _PRETTIER)
    return changed


def damaged(path: Path, cause: str, command: str) -> NaturalizeError:
    return NaturalizeError(f"{shown(path)} {cause}: restore it, or run `{program()} {command}`")


def decode(content: bytes, path: Path, version: int, command: str) -> dict[str, Any]:
    """``command`` is the one that writes the file anew."""
    # Parsing source raises this limit past what the C stack under `json.loads` can hold.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(min(limit, _SAFE_RECURSION))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        conflicted = conflict_marker(content) is not None
        cause = "has merge conflict markers" if conflicted else f"is damaged ({error})"
        raise damaged(path, cause, command) from None
    finally:
        sys.setrecursionlimit(limit)
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise damaged(path, "is damaged (it has no format version)", command)
    if data["format"] != version:
        raise NaturalizeError(
            f"{shown(path)} has format {data['format']}, and this naturalize reads format "
            f"{version}: upgrade naturalize, or run `{program()} {command}`"
        )
    return data
