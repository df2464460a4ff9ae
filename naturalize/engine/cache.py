"""Outcomes of earlier runs, in the user's cache folder, and the stamps that tell when they hold.

It lies outside the project, so a repository cannot bring results of its own.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from naturalize import __file__ as package_file
from naturalize.engine.results import Alternative, Dependencies, Diagnostic, Outcome
from naturalize.engine.store import Store
from naturalize.engine.tasks import Task
from naturalize.files import file_version
from naturalize.syntax.grammars import GRAMMARS

_LIBRARIES = ("numpy", "tree_sitter", *sorted({each.module for each in GRAMMARS.values()}))


def cache_folder() -> Path:
    if chosen := os.environ.get("NATURALIZE_CACHE_DIR"):
        return Path(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or usual, "naturalize").expanduser()


def usable_cache_folder() -> Path | None:
    try:
        folder = cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # no home, or a read-only one
        return None
    return folder


def key_of(*parts: object) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()[:20]


class Cache:
    """An outcome holds for as long as the index gives the same replies to what it looked up."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder / "results.sqlite3")
        self._stamp = cache(stamp_with)
        self._content = cache(content_stamp)

    def key(self, task: Task) -> bytes:
        around = self._stamp(task.models), self._content(task.profile)
        own = list(task.others.own) if task.others else None
        sources = _digest(task.source), _digest(task.counterpart)
        return key_of(around, task.name, task.settings, task.prove, task.compared, own, sources)

    def get(self, key: bytes, task: Task) -> Outcome | None:
        if (value := self._store.get(key)) is None:
            return None
        head, _, lookups = value.partition(b"\n")
        rows, lines, problems, is_partial, *known = json.loads(head)
        if task.others and not task.others.counts.agrees_with(
            Dependencies._make([*known, lookups])
        ):
            return None
        found = (
            each._replace(fixes=tuple(map(Alternative.from_json, each.fixes)))
            for each in map(Diagnostic._make, rows)
        )
        return Outcome(tuple(found), lines, tuple(problems), is_partial=is_partial)

    def put(self, key: bytes, outcome: Outcome) -> None:
        if outcome.failures or outcome.setup_failures:
            return
        *known, lookups = outcome.dependencies
        found = outcome.diagnostics, outcome.lines, outcome.problems, outcome.is_partial
        head = json.dumps([*found, *known])
        self._store.put(key, head.encode() + b"\n" + lookups)

    def close(self) -> None:
        self._store.close()


@cache
def code_stamp() -> str:
    origins = [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    libraries = [_receipt(Path(origin).parent) or _identity(origin) for origin in origins]
    return key_of(sys.version, libraries, folder_stamp(Path(package_file).parent)).hex()


def stamp_with(models: Path) -> bytes:
    """Of the code and these weights."""
    return key_of(code_stamp(), folder_stamp(models))


def folder_stamp(folder: Path) -> str:
    """Changes whenever code or weights below ``folder`` do, without reading them."""
    identities = sorted(map(_identity, _files(str(folder), 4)))
    package = Path(package_file).parent
    if folder.is_relative_to(package) and (receipt := _receipt(package)):
        # CI installs or unpacks the same files for every job, each time with new dates.
        identities = [(receipt,), *(identity[:2] for identity in identities)]
    return key_of(identities).hex()


def _receipt(package: Path) -> str:
    """Stands for the content of an installed package: the installer lists each file's hash."""
    names = [name for name in os.listdir(package.parent) if name.startswith(f"{package.name}-")]
    return "".join([content_stamp(package.with_name(name) / "RECORD") for name in sorted(names)])


def _files(folder: str, depth: int) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".json", ".safetensors", ".gz", ".tsv", ".txt")):
                yield entry.path
            elif depth and entry.name != "__pycache__" and entry.is_dir():
                yield from _files(entry.path, depth - 1)


def _identity(path: str) -> tuple[str | int, ...]:
    return path, *file_version(path)


def content_stamp(path: Path) -> str:
    return _digest(path.read_bytes()) if path.is_file() else ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
