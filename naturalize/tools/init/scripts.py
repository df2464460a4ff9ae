"""Shell hooks: our script, and the line by which someone else's hook runs it."""

import json
import os
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from naturalize.files import text_of, write_whole
from naturalize.git.repository import Git
from naturalize.paths import shown
from naturalize.project.stored import FOLDER
from naturalize.resources import shipped

COMMAND = "naturalize hook"
# Committed, so that a teammate who lacks naturalize is told how to install it.
_TEAM_SCRIPT = f"{FOLDER}/hook.sh"
TEAM_COMMAND = f"sh {_TEAM_SCRIPT}"
TEAM_LINE = f"{TEAM_COMMAND} || exit"
_CALL = rf"naturalize(\.exe)?['\"]? hook|{re.escape(_TEAM_SCRIPT)}"
_HEADING = "# Stop a commit that introduces naturalize errors."
# Release 0.1.0's script has this line, which ends it without a word under `sh -e`.
_FRAGILE = b"python=$(git config naturalize.python)\n"
_SOURCE = b"source=path/to/naturalize"


def runs(file: Path, pattern: str) -> bool:
    """Whether ``file`` has ``pattern`` outside comments."""
    return bool(re.search(rf"^[^#\n]*?(?:{pattern})", text_of(file), re.MULTILINE))


def runs_naturalize(file: Path) -> bool:
    return runs(file, _CALL)


def write_script(git: Git, path: Path) -> Iterator[str]:
    script = (shipped("hooks") / "pre-commit").read_bytes()
    if url := _installed_from():
        script = script.replace(_SOURCE, f"source={url}".encode())
    yield write_executable(path, script)
    yield from _record_python(git)


def write_executable(path: Path, script: bytes) -> str:
    write_whole(path, script)
    path.chmod(0o755)
    return f"Wrote {shown(path)}."


def team_script(git: Git) -> Iterator[str]:
    path = Path(git.top, _TEAM_SCRIPT)
    yield from _record_python(git) if os.path.lexists(path) else write_script(git, path)


def keep(git: Git, hook: Path) -> Iterator[str]:
    """``hook`` runs naturalize already, and what is left to set up is this clone."""
    if _HEADING in text_of(hook) and _FRAGILE in (content := hook.read_bytes()):
        write_whole(hook.resolve(), content.replace(_FRAGILE, _FRAGILE[:-1] + b" || python=\n"))
        yield f"Updated {shown(hook)}, so that it says when naturalize is missing."
    else:
        yield f"Kept {shown(hook)}."
    if runs(hook, re.escape(_TEAM_SCRIPT)):
        yield from team_script(git)
    elif _HEADING in text_of(hook):
        yield from _record_python(git)


def _record_python(git: Git) -> Iterator[str]:
    """Editors and GUI clients commit without the user's PATH."""
    python = Path(sys.executable).as_posix()
    if git.run("config", "naturalize.python", may_fail=True).rstrip("\n") != python:
        git.run("config", "naturalize.python", python)
        yield "Set naturalize.python in this clone's git config, for a PATH without naturalize."


def _installed_from() -> str | None:
    """The clone that pip or uv recorded, if a teammate can reach it and it holds no password."""
    installed = next(iter(metadata.distributions(name="naturalize")), None)
    origin = json.loads((installed and installed.read_text("direct_url.json")) or "{}")
    if "vcs_info" not in origin:
        return None
    revision = origin["vcs_info"].get("requested_revision") or origin["vcs_info"]["commit_id"]
    url = f"git+{origin['url']}@{revision}"
    return url if re.fullmatch(r"git\+(https://|ssh://(git@)?)[\w.:-]+/[\w./@+-]+", url) else None
