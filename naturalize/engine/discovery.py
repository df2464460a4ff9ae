"""Walk a folder for source files, as git would see them, without running git."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from naturalize.core.filetypes import dialect_of

SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "bower_components"})

# The folder of an ignore file, with a final separator, and its verdict on a path below it.
_Ignores = tuple[tuple[str, Callable[[str], bool | None]], ...]


def walk(
    folder: str, excluded: Callable[[str], bool], failed: Callable[[OSError], None]
) -> Iterator[str]:
    """Links are not followed: they may loop, lead out of the project, or repeat a file.

    ``excluded`` is asked about each subfolder, and ``failed`` is told of those that do not open.
    """
    pending = [(folder, _inherited(folder))]
    while pending:
        current, ignores = pending.pop()
        try:
            with os.scandir(current) as listing:
                entries = {entry.name: entry for entry in listing}
            if ".git" in entries or ".gitignore" in entries:
                ignores = _extended(ignores, current)
        except OSError as error:
            failed(error)
            continue
        for name, entry in entries.items():
            if entry.is_dir(follow_symlinks=False):
                skipped = name in SKIPPED_FOLDERS or _ignored(entry.path + os.sep, ignores)
                if not skipped and not excluded(entry.path):
                    pending.append((entry.path, ignores))
            elif (
                dialect_of(name)
                and entry.is_file(follow_symlinks=False)
                and not _ignored(entry.path, ignores)
            ):
                yield entry.path


def repository_top(folder: str) -> str | None:
    for candidate in (Path(folder), *Path(folder).parents):
        if os.path.exists(candidate / ".git"):
            return str(candidate)
    return None


def _inherited(folder: str) -> _Ignores:
    top = repository_top(folder) or os.getcwd()
    ignores: _Ignores = ()
    for parent in reversed(Path(folder).parents):
        if parent.is_relative_to(top):
            ignores = _extended(ignores, str(parent))
    # Whoever names an ignored folder wants it checked.
    return () if _ignored(folder + os.sep, ignores) else ignores


def _extended(ignores: _Ignores, folder: str) -> _Ignores:
    if os.path.exists(os.path.join(folder, ".git")):
        ignores = ()
    files = [Path(folder, ".git", "info", "exclude"), Path(folder, ".gitignore")]
    text = "\n".join(f.read_text("utf-8-sig", "surrogateescape") for f in files if f.is_file())
    patterns = [line for line in text.split("\n") if line and not line.startswith("#")]
    return ((os.path.join(folder, ""), _verdict(patterns)), *ignores) if patterns else ignores


def _verdict(lines: list[str]) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except (ValueError, re.error):
            continue  # To git, a malformed pattern is one that never matches.
    spec = GitIgnoreSpec(patterns)
    return lambda path: spec.check_file(path).include


def _ignored(path: str, ignores: _Ignores) -> bool:
    for folder, verdict in ignores:
        if (ignored := verdict(path[len(folder) :])) is not None:
            return ignored
    return False
