"""Summaries as they are stored, and sums of them."""

import json
import re
import zlib
from collections.abc import Iterable
from hashlib import blake2b
from itertools import chain

from naturalize.semantic.habits import SEALED, Habits, Summary

Tables = dict[str, dict[str, dict[str, int]]]
"""Table, key, value and count. In a difference between two sums, a count may be negative."""

# A module's name stands for a type. Any part of a URL may be a token, and a path names its owner.
_URL = r"://|\b(?:file|data):\S|\?\w+=|:[^\s/@]+@[\w-]+\.[a-z]"
_ABSOLUTE_PATH = r"(?:^|[\s=(<,:+!]|\w\.)(?:[A-Za-z]:)?[/\\]+[^\s/\\]"
_SIGNS = frozenset(":?/\\")


def without_secrets(summary: Summary) -> Summary:
    texts = (text for text in set(chain.from_iterable(summary)) if not _SIGNS.isdisjoint(text))
    private = set(filter(re.compile(f"{_URL}|{_ABSOLUTE_PATH}").search, texts))
    return {habit: count for habit, count in summary.items() if private.isdisjoint(habit)}


def encode_summary(summary: Summary) -> bytes:
    tables = dict(Habits.merged([without_secrets(summary)]).tables)
    for name in SEALED & tables.keys():
        tables[name] = {sealed(key): row for key, row in tables[name].items()}
    return packed(tables)


def sealed(key: str) -> str:
    """What stands for a key of a ``SEALED`` table."""
    return blake2b(key.encode(errors="replace"), digest_size=6).hexdigest()


def decode_summary(encoded: bytes) -> Tables:
    tables: Tables = json.loads(zlib.decompress(encoded))
    return tables


def mentions(encoded: bytes, names: Iterable[str]) -> bool:
    """Anywhere, and perhaps within a longer name. This is far quicker than decoding it."""
    text = zlib.decompress(encoded).decode()
    return any(json.dumps(name)[1:-1] in text for name in names)


def add_summary(total: Tables, encoded: bytes, sign: int = 1) -> None:
    for name, rows in decode_summary(encoded).items():
        if sign == 1 and name not in total:
            total[name] = rows
            continue
        table = total.setdefault(name, {})
        for key, counts in rows.items():
            row = table.setdefault(key, {})
            for value, count in counts.items():
                row[value] = row.get(value, 0) + sign * count


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":"), check_circular=False).encode(), 1)
