"""The sum of a project's summaries at one time, as a file that is replaced but never changed.

Counts are filed under a question: nothing (the tables), a table (its keys), a table and a key (its
row), or those and a value. Questions are hashed into buckets. The header says which buckets exist
and each has a checksum, so damage cannot pass for an answer.
"""

import marshal
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from naturalize.engine.entries import DAMAGE, create_entries, read_entry, write_entries
from naturalize.engine.index.summaries import Tables, packed, unpacked
from naturalize.files import replacing
from naturalize.semantic.habits import ANY, Table, added, totals
from naturalize.text.checksum import checksum

Question = tuple[str, ...]

UNUSABLE = "the project changed while it was indexed, or the disk is failing: run this again"

_BUCKETS = 1 << 21
_IDENTITY, _PRESENT, _MEMBERS = -1, -2, -3
_MOST_BYTES = 1 << 30
_DAY = 24 * 3600


class UnusableIndex(BaseException):
    """The file is damaged, gone or replaced. No handler of a rule's errors may swallow this."""


def answer(tables: Mapping[str, Table], question: Question) -> Mapping[str, int]:
    """What tables in memory say. A key or a table counts as the sum of all below it."""
    if not question:
        return totals({name: totals(table) for name, table in tables.items()})
    table = tables.get(question[0], {})
    if len(question) == 1:
        return totals(table)
    row = table.get(question[1], {})
    if len(question) == 2:
        return row
    return {question[2]: row[question[2]]} if question[2] in row else {}


class Base:
    """With ``identity``, it must be the very file that another process has open."""

    def __init__(self, path: Path, identity: bytes | None = None) -> None:
        self.path = path
        try:
            address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise UnusableIndex from error
        try:
            self.identity = _read(self._database, _IDENTITY)
            self._present = zlib.decompress(_read(self._database, _PRESENT))
            if identity not in (None, self.identity):
                raise UnusableIndex
        except UnusableIndex:
            self.close()
            raise

    def members(self) -> list[str]:
        return list(unpacked(_read(self._database, _MEMBERS)))

    def answer(self, question: Question) -> Mapping[str, int]:
        name, number = _filed(question)
        found: Mapping[str, int] = _bucket(self._database, self._present, number).get(name, {})
        return found

    def close(self) -> None:
        self._database.close()

    def delete(self) -> None:
        """Unless another run has put a new one in its place."""
        self.close()
        with suppress(UnusableIndex, OSError):
            Base(self.path, self.identity).close()
            self.path.unlink()


def write_base(path: Path, old: Base | None, changes: Iterable[Tables], members: list[str]) -> Base:
    """``old`` with ``changes`` added. An interruption leaves whatever was at ``path``."""
    identity = os.urandom(16)
    draft = path.with_name(f"index-{identity.hex()}.draft")
    try:
        with replacing(path, draft):
            draft.touch(0o600, exist_ok=False)
            if old:
                shutil.copyfile(old.path, draft)
            with closing(sqlite3.connect(draft)) as database:
                database.execute("PRAGMA journal_mode = OFF")
                if old and _read(database, _IDENTITY) != old.identity:
                    raise UnusableIndex
                create_entries(database, "INTEGER PRIMARY KEY")
                present = bytearray(old._present if old else _BUCKETS // 8)
                for tables in changes:
                    _apply(database, present, tables)
                header = {_IDENTITY: identity, _PRESENT: zlib.compress(present, 1)}
                write_entries(database, [*header.items(), (_MEMBERS, packed(members))])
                database.commit()
            if old:
                old.close()  # Windows does not replace an open file.
    except (OSError, *DAMAGE) as error:
        raise UnusableIndex from error
    with suppress(OSError):
        _prune(path)
    return Base(path, identity)


def _apply(database: sqlite3.Connection, present: bytearray, tables: Tables) -> None:
    buckets: dict[int, Any] = {}
    for question in _questions(tables):
        name, number = _filed(question)
        if (bucket := buckets.get(number)) is None:
            bucket = buckets[number] = _bucket(database, present, number)
            present[number >> 3] |= 1 << (number & 7)
        if counts := added(bucket.pop(name, {}), answer(tables, question)):
            bucket[name] = counts
    write_entries(
        database, ((number, marshal.dumps(buckets[number])) for number in sorted(buckets))
    )


def _questions(tables: Tables) -> Iterator[Question]:
    """All those to which ``tables`` make a difference."""
    yield ()
    for name, table in tables.items():
        yield (name,)
        yield from ((name, key) for key in table)
        yield from ((name, ANY, value) for value in table.get(ANY, {}))


def _filed(question: Question) -> tuple[str, int]:
    name = "\0".join(question)
    return name, checksum(name) % _BUCKETS


def _bucket(database: sqlite3.Connection, present: bytes | bytearray, number: int) -> Any:
    exists = present[number >> 3] >> (number & 7) & 1
    return marshal.loads(_read(database, number)) if exists else {}


def _read(database: sqlite3.Connection, number: int) -> bytes:
    try:
        content = read_entry(database, number)
    except DAMAGE as error:
        raise UnusableIndex from error
    if content is None:
        raise UnusableIndex
    return content


def _prune(newest: Path) -> None:
    """Drop the drafts of killed runs, and the oldest bases beyond a total size."""
    files = [(path.stat(), path) for path in newest.parent.glob("index-*") if path != newest]
    size = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        if path.suffix == ".draft":
            is_unwanted = status.st_mtime < time.time() - _DAY
        else:
            size += status.st_size
            is_unwanted = size > _MOST_BYTES
        if is_unwanted:
            path.unlink()
