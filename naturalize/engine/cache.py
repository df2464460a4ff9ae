"""Outcomes of earlier runs, in one SQLite file in the user's cache folder.

It lies outside the project, so a repository cannot bring results of its own. SQLite makes it safe
under parallel runs and kills. Whatever else goes wrong with it costs only time.
"""

import hashlib
import json
import os
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from naturalize import __file__ as package_file
from naturalize.engine.results import Alternative, Diagnostic, Outcome
from naturalize.engine.tasks import Task

MAX_ENTRIES = 200_000
_UNSAVED = 500
_LIBRARIES = (
    "numpy",
    "tree_sitter",
    "tree_sitter_java",
    "tree_sitter_javascript",
    "tree_sitter_typescript",
)


def cache_folder() -> Path:
    if chosen := os.environ.get("NATURALIZE_CACHE_DIR"):
        return Path(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or usual, "naturalize").expanduser()


class Cache:
    def __init__(self) -> None:
        self._unsaved: list[tuple[bytes, bytes, int]] = []
        self._stamp = cache(_stamp)
        self._content = cache(_content)
        self._code = _code_stamp()
        self._database: sqlite3.Connection | None = None
        with suppress(OSError, RuntimeError):  # no home, or a read-only one
            self._path = cache_folder() / "results.sqlite3"
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._open()
            if self._database is None:
                self._open()

    def key(self, task: Task) -> bytes:
        around = (self._code, self._stamp(task.models), self._content(task.profile))
        digest = hashlib.sha256(ascii((around, task.name, task.settings, task.prove)).encode())
        digest.update(task.source)
        return digest.digest()[:20]

    def get(self, key: bytes) -> Outcome | None:
        if self._database is None:
            return None
        try:
            query = "SELECT outcome, checksum FROM results WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
        except sqlite3.Error as error:
            self._give_up(error)
            return None
        # SQLite notices damage to its own structure, but not within a value.
        if not row or not isinstance(row[0], bytes) or zlib.crc32(key + row[0]) != row[1]:
            return None
        rows, lines, problems = json.loads(row[0])
        found = (
            each._replace(fixes=tuple(map(Alternative.from_json, each.fixes)))
            for each in map(Diagnostic._make, rows)
        )
        return Outcome(tuple(found), lines, tuple(problems))

    def put(self, key: bytes, outcome: Outcome) -> None:
        if self._database is None or outcome.failures or outcome.setup_failures:
            return
        value = json.dumps([outcome.diagnostics, outcome.lines, outcome.problems]).encode()
        self._unsaved.append((key, value, zlib.crc32(key + value)))
        if len(self._unsaved) >= _UNSAVED:
            self._save()

    def close(self) -> None:
        self._save()
        if self._database:
            self._database.close()

    def _open(self) -> None:
        # It holds lines of code, and a folder that the user chose may be open to all.
        os.close(os.open(self._path, os.O_CREAT | os.O_RDONLY, 0o600))
        self._path.chmod(0o600)
        try:
            self._database = sqlite3.connect(self._path, timeout=1)
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS results (key BLOB UNIQUE, outcome BLOB, checksum INT)"
            )
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._give_up(error)

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        if self._database is None or not unsaved:
            return
        try:
            with self._database as database:
                database.executemany("REPLACE INTO results VALUES (?, ?, ?)", unsaved)
                database.execute(
                    "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?",
                    (MAX_ENTRIES,),
                )
        except sqlite3.Error as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        """Go on without the cache. Unless it is merely busy, drop it, so that it is rebuilt."""
        if self._database:
            self._database.close()
        self._database = None
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            with suppress(OSError):
                self._path.unlink()


def _code_stamp() -> str:
    origins = [spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    libraries = [_receipt(Path(origin).parent) or _identity(origin) for origin in origins]
    return _digest(ascii((sys.version, libraries, _stamp(Path(package_file).parent))).encode())


def _stamp(folder: Path) -> str:
    """Changes whenever code or weights below ``folder`` do, without reading them."""
    identities = sorted(map(_identity, _files(str(folder), 4)))
    package = Path(package_file).parent
    if folder.is_relative_to(package) and (receipt := _receipt(package)):
        # CI installs or unpacks the same files for every job, each time with new dates.
        identities = [(receipt,), *(identity[:2] for identity in identities)]
    return _digest(ascii(identities).encode())


def _receipt(package: Path) -> str:
    """Stands for the content of an installed package: the installer lists each file's hash."""
    return "".join(map(_content, sorted(package.parent.glob(f"{package.name}-*.dist-info/RECORD"))))


def _files(folder: str, depth: int) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".safetensors", ".tsv", ".txt")):
                yield entry.path
            elif depth and entry.name != "__pycache__" and entry.is_dir():
                yield from _files(entry.path, depth - 1)


def _identity(path: str) -> tuple[str | int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return (path,)
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _content(path: Path) -> str:
    return _digest(path.read_bytes()) if path.is_file() else ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
