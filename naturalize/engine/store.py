"""Bytes by key, in a private SQLite file.

SQLite makes it safe under parallel runs and kills. Whatever else goes wrong costs only time.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from naturalize.engine.entries import DAMAGE, create_entries, read_entry, write_entries

MAX_ENTRIES = 200_000
_UNSAVED = 500


class Store:
    """Without a ``path`` it keeps nothing. The oldest entries go first."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unsaved: dict[bytes, bytes] = {}
        self._database: sqlite3.Connection | None = None
        # The first try removes a damaged file.
        for _ in range(2):
            if path and self._database is None:
                with suppress(OSError):
                    self._open(path)

    def get(self, key: bytes) -> bytes | None:
        if key in self._unsaved or self._database is None:
            return self._unsaved.get(key)
        try:
            return read_entry(self._database, key)
        except DAMAGE as error:
            self._give_up(error)
            return None

    def put(self, key: bytes, value: bytes) -> None:
        if self._database is not None:
            self._unsaved[key] = value
        if len(self._unsaved) >= _UNSAVED:
            self.save()

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if self._database is None or not unsaved:
            return
        try:
            with self._database as database:
                write_entries(database, unsaved.items())
                database.execute(
                    "DELETE FROM entries WHERE rowid <= (SELECT max(rowid) FROM entries) - ?",
                    (MAX_ENTRIES,),
                )
        except DAMAGE as error:
            self._give_up(error)

    def close(self) -> None:
        self.save()
        if self._database:
            self._database.close()
        self._database = None

    def _open(self, path: Path) -> None:
        # It holds parts of the code, and a folder that the user chose may be open to all.
        os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
        path.chmod(0o600)
        try:
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            create_entries(self._database, "BLOB UNIQUE")
        except DAMAGE as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        """Go on without the file. Unless it is merely busy, drop it, so that it is rebuilt."""
        if self._database:
            self._database.close()
        self._database = None
        if self._path and getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            with suppress(OSError):
                self._path.unlink()
