"""Summaries as they are stored, and sums of them."""

import marshal
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import Any

from naturalize.semantic.habits import SEALED, Habits, Summary

Tables = dict[str, dict[str, dict[str, int]]]
"""Table, key, value and count. In a difference between two sums, a count may be negative."""

# A module's name stands for a type. Any part of a URL may be a token, and a path names its owner.
_URL = r"://|\b(?:file|data):\S|\?\w+=|:[^\s/@]+@[\w-]+\.[a-z]"
_ABSOLUTE_PATH = r"(?:^|[\s=(<,:+!]|\w\.)(?:[A-Za-z]:)?[/\\]+[^\s/\\]"
_SIGNS = frozenset(":?/\\")


def without_secrets(summary: Summary) -> Summary:
    texts = (text for text in set(chain.from_iterable(summary)) if not _SIGNS.isdisjoint(text))
    if not (private := set(filter(re.compile(f"{_URL}|{_ABSOLUTE_PATH}").search, texts))):
        return summary
    return {habit: count for habit, count in summary.items() if private.isdisjoint(habit)}


def encode_summary(summary: Summary) -> bytes:
    tables = dict(Habits.merged([without_secrets(summary)]).tables)
    for name in SEALED & tables.keys():
        tables[name] = {sealed(key): row for key, row in tables[name].items()}
    return packed(tables)


@lru_cache(maxsize=1 << 14)
def sealed(key: str) -> str:
    """What stands for a key of a ``SEALED`` table."""
    return blake2b(key.encode(errors="replace"), digest_size=6).hexdigest()


def decode_summary(encoded: bytes) -> Tables:
    tables: Tables = unpacked(encoded)
    return tables


def mentions(encoded: bytes, names: Iterable[str]) -> bool:
    """Anywhere, and perhaps within a longer name. This is far quicker than decoding it."""
    content = zlib.decompress(encoded)
    return any(name.encode(errors="surrogatepass") in content for name in names)


def add_summary(total: Tables, encoded: bytes, sign: int = 1) -> None:
    """Counts that cancel out are dropped, so a difference holds only what differs."""
    for name, rows in decode_summary(encoded).items():
        if sign == 1 and name not in total:
            total[name] = rows
            continue
        table = total.setdefault(name, {})
        for key, counts in rows.items():
            if sign == 1 and key not in table:
                table[key] = counts
                continue
            row = table.setdefault(key, {})
            for value, count in counts.items():
                if count := row.pop(value, 0) + sign * count:
                    row[value] = count
            if not row:
                del table[key]


def packed(data: Any) -> bytes:
    """Several times as quick as JSON. Each entry of the cache is for one version of Python."""
    return zlib.compress(marshal.dumps(data), 1)


def unpacked(content: bytes) -> Any:
    return marshal.loads(zlib.decompress(content))
