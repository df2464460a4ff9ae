"""A table of values in SQLite, which notices damage to its own structure but not within a value."""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Literal

DAMAGE = (sqlite3.Error, UnicodeDecodeError)
"""What using a damaged file raises."""

Key = bytes | int


def create_entries(
    database: sqlite3.Connection, key: Literal["BLOB UNIQUE", "INTEGER PRIMARY KEY"]
) -> None:
    database.execute("PRAGMA synchronous = OFF")
    database.execute(f"CREATE TABLE IF NOT EXISTS entries (key {key}, value BLOB, checksum INT)")


def read_entry(database: sqlite3.Connection, key: Key) -> bytes | None:
    """``None`` for one that is absent or damaged."""
    row = database.execute("SELECT value, checksum FROM entries WHERE key = ?", (key,)).fetchone()
    if row and isinstance(row[0], bytes) and _checksum(key, row[0]) == row[1]:
        return row[0]
    return None


def write_entries(database: sqlite3.Connection, entries: Iterable[tuple[Key, bytes]]) -> None:
    rows = ((key, value, _checksum(key, value)) for key, value in entries)
    database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)


def _checksum(key: Key, value: bytes) -> int:
    return zlib.crc32(value, key & 0xFFFFFFFF if isinstance(key, int) else zlib.crc32(key))
