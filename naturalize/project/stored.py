"""The JSON files that a team commits under ``.naturalize/``."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from naturalize.errors import NaturalizeError
from naturalize.paths import shown

FOLDER = ".naturalize"
_SAFE_RECURSION = 1000


def damaged(path: Path, cause: str, command: str) -> NaturalizeError:
    return NaturalizeError(f"{shown(path)} {cause}: restore it, or run `naturalize {command}`")


def decode(content: bytes, path: Path, version: int, command: str) -> dict[str, Any]:
    """``command`` is the one that writes the file anew."""
    # Parsing source raises this limit past what the C stack under `json.loads` can hold.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(min(limit, _SAFE_RECURSION))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        conflicted = re.search(rb"^<{7} ", content, re.MULTILINE)
        cause = "has merge conflict markers" if conflicted else f"is damaged ({error})"
        raise damaged(path, cause, command) from None
    finally:
        sys.setrecursionlimit(limit)
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise damaged(path, "is damaged (it has no format version)", command)
    if data["format"] != version:
        raise NaturalizeError(
            f"{shown(path)} has format {data['format']}, and this naturalize reads format "
            f"{version}: upgrade naturalize, or run `naturalize {command}`"
        )
    return data
