"""A project's counts in the version being checked: a base, and the few files that differ."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from naturalize.engine.index.base import Base, Question, answer
from naturalize.engine.index.summaries import Tables, packed, unpacked
from naturalize.engine.results import Dependencies
from naturalize.semantic.habits import ANY, added, count_in, reaching, rough

Lookup = tuple[str, ...]
"""A question, or one of the three below."""

FREQUENT = "+"
"""With a table and a least sum: the keys that reach it."""
ROUGH_COUNT = "#"
"""With a table, a key, a value, and how much of the count is the asking file's."""
ASKED = "?"
"""With a table, a key, the module and name of a function of that row, and its other arguments."""

_OF_A_ROW = (ROUGH_COUNT, ASKED)
_REMEMBERED = 1 << 16


class Counts:
    """``state`` is the same for any two with the same counts, however those are stored."""

    def __init__(self, state: str, base: Base | tuple[Path, bytes] | None, overlay: Tables) -> None:
        self.state = state
        self._base = base
        self._overlay = overlay
        self.answer = lru_cache(_REMEMBERED)(self._answer)
        self.reply = lru_cache(_REMEMBERED)(self._reply)
        self._digest_of = lru_cache(4 * _REMEMBERED)(self._digest)

    def _answer(self, question: Question) -> Mapping[str, int]:
        stored = base.answer(question) if (base := self._opened()) else {}
        return added(stored, answer(self._overlay, question))

    def digest(self, lookups: Iterable[Lookup]) -> int:
        """Changes when the reply to any of them does."""
        return sum(map(self._digest_of, lookups))

    def dependencies(self, lookups: Collection[Lookup]) -> Dependencies:
        digests = self.digest(lookups), self._overlay_digest(lookups)
        return Dependencies(self.state, self._identity, *digests, packed(list(lookups)))

    def agrees_with(self, earlier: Dependencies) -> bool:
        """Whether each lookup gets the reply that it got then."""
        if earlier.state == self.state or not earlier.lookups:
            return True
        if earlier.base == self._identity:
            return self._overlay_digest(unpacked(earlier.lookups)) == earlier.overlay_replies
        return self.digest(unpacked(earlier.lookups)) == earlier.replies

    def _overlay_digest(self, lookups: Iterable[Lookup]) -> int:
        """What the overlay adds to their digest. It touches few, and only those are answered."""
        touched = self._touched
        if not touched:
            return 0
        asked = [
            lookup
            for lookup in lookups
            if not lookup
            or lookup[0] == FREQUENT
            or (lookup[1:3] if lookup[0] in _OF_A_ROW else lookup[:2]) in touched
        ]
        return self.digest(asked) - self._without_overlay.digest(asked)

    @cached_property
    def _touched(self) -> set[Question]:
        rows = {(name, key) for name, table in self._overlay.items() for key in table}
        return rows | {row[:1] for row in rows}

    @cached_property
    def _without_overlay(self) -> Counts:
        return Counts("", self._opened(), {})

    def _opened(self) -> Base | None:
        if isinstance(self._base, tuple):
            self._base = Base(*self._base)
        return self._base

    @property
    def _identity(self) -> str:
        return base.identity.hex() if (base := self._opened()) else ""

    def _reply(self, lookup: Lookup) -> Any:
        if not lookup:
            return list(self.answer(lookup))
        if lookup[0] == FREQUENT:
            _, table, least = lookup
            return reaching(int(least), self.answer((table,)))
        if lookup[0] == ASKED:
            _, table, key, module, function, *more = lookup
            return _function(module, function)(self.answer((table, key)), *more)
        if lookup[0] == ROUGH_COUNT:
            _, table, key, value, own = lookup
            return rough(count_in(self.answer(holding(table, key, value)), value) - int(own))
        return self.answer(lookup)

    def _digest(self, lookup: Lookup) -> int:
        reply = self.reply(lookup)
        return (
            int.from_bytes(blake2b(_plain((lookup, reply)), digest_size=8).digest()) if reply else 0
        )

    @cached_property
    def _packed_overlay(self) -> bytes:
        return packed(self._overlay)

    def __reduce__(self) -> tuple[Callable[..., Counts], tuple[Any, ...]]:
        """A worker opens the base by its path, and once."""
        base = self._base
        address = (base.path, base.identity) if isinstance(base, Base) else base
        return _reopened, (self.state, address, self._packed_overlay)


def holding(table: str, key: str, value: str) -> Question:
    """The least that must be read for a value's count."""
    return (table, key, value) if key == ANY and value else (table, key)


def _plain(data: Any) -> bytes:
    """Later versions of the format also say which objects are shared, which varies by chance."""
    return marshal.dumps(data, 2)


@cache
def _function(module: str, name: str) -> Any:
    return getattr(import_module(module), name)


@lru_cache(maxsize=4)
def _reopened(state: str, address: tuple[Path, bytes] | None, overlay: bytes) -> Counts:
    return Counts(state, address, unpacked(overlay))


class OtherFiles(NamedTuple):
    """A project's files but one: its ``counts``, less the summaries in ``own``, by member."""

    counts: Counts
    own: Mapping[str, bytes]
