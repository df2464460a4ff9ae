"""What a project's other files show, as tables of counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

T = TypeVar("T")

Habit = tuple[str, str, str]
"""A table, a key and a value, such as ``("names", "type Position", "position")``."""

Table = Mapping[str, Mapping[str, int]]

Summary = Mapping[Habit, int]
"""What one file adds to its project's counts."""

ANY = "any"
"""The key of a row that is too large to go through: ask it for one value at a time."""

SEALED = frozenset({"members"})
"""Tables whose keys may come from strings, and so be secrets. The index cannot list those keys."""

WITNESSES = 2
"""Files that must share a habit before a profile keeps it, so that no file vouches for itself."""


@dataclass
class Habits:
    """For one language: table, then key, then value, then a count.

    Ask by key. Whoever goes through a whole table is slow in a large project, and is run again
    after every change to any file.
    """

    tables: Mapping[str, Table] = field(default_factory=dict)
    _derived: dict[object, object] = field(default_factory=dict, compare=False, repr=False)

    def derived(self, read: Callable[["Habits"], T]) -> T:
        """What ``read`` makes of the tables, kept for as long as they are."""
        if read not in self._derived:
            self._derived[read] = read(self)
        return cast(T, self._derived[read])

    def frequent(self, name: str, least: int) -> Sequence[str]:
        """The keys of a table whose counts add up to ``least``, and perhaps a few more."""
        if (name, least) not in self._derived:
            rows = self.table(name).items()
            self._derived[name, least] = [key for key, row in rows if sum(row.values()) >= least]
        return cast(Sequence[str], self._derived[name, least])

    def table(self, name: str) -> Table:
        return self.tables.get(name, {})

    @classmethod
    def count(cls, files: Iterable[Iterable[Habit]]) -> "Habits":
        counts: Counter[Habit] = Counter()
        for habits in files:
            counts.update(set(habits))
        return cls.merged([{habit: n for habit, n in sorted(counts.items()) if n >= WITNESSES}])

    @classmethod
    def merged(cls, summaries: Iterable[Summary]) -> "Habits":
        tables: dict[str, dict[str, dict[str, int]]] = {}
        for summary in summaries:
            for (table, key, value), count in summary.items():
                row = tables.setdefault(table, {}).setdefault(key, {})
                row[value] = row.get(value, 0) + count
        return cls(tables)

    def without(self, summary: Summary) -> "Habits":
        """As the file of ``summary`` sees them: no file vouches for itself."""
        own = Habits.merged([summary])
        return Habits({name: _Less(table, own.table(name)) for name, table in self.tables.items()})


class _Less(Mapping[str, Mapping[str, int]]):
    """One table less another, worked out for the rows that are asked for."""

    def __init__(self, whole: Table, part: Table) -> None:
        self._whole, self._part = whole, part
        self._rows: dict[str, Mapping[str, int]] = {}

    def __getitem__(self, key: str) -> Mapping[str, int]:
        if key not in self._part:
            return self._whole[key]
        if key not in self._rows:
            row = self._rows[key] = dict(self._whole.get(key, {}))
            for value, count in self._part[key].items():
                if (rest := row.pop(value, 0) - count) > 0:
                    row[value] = rest
        if not self._rows[key]:
            raise KeyError(key)
        return self._rows[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._whole if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
