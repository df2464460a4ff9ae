"""A project's own habits, as counts of files."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

T = TypeVar("T")

Habit = tuple[str, str, str]
"""A table, a key and a value, such as ``("names", "type Position", "position")``."""

Table = Mapping[str, Mapping[str, int]]

WITNESSES = 2
"""Files that must share a habit before it is kept, so that no file vouches for itself."""


@dataclass(frozen=True)
class Habits:
    """One language's part of a profile: table, then key, then value, then a count of files."""

    tables: Mapping[str, Table] = field(default_factory=dict)
    _derived: dict[object, object] = field(default_factory=dict, compare=False, repr=False)

    def derived(self, read: Callable[["Habits"], T]) -> T:
        """What ``read`` makes of the tables, kept for as long as they are."""
        if read not in self._derived:
            self._derived[read] = read(self)
        return cast(T, self._derived[read])

    def table(self, name: str) -> Table:
        return self.tables.get(name, {})

    @classmethod
    def count(cls, files: Iterable[Iterable[Habit]]) -> "Habits":
        counts: Counter[Habit] = Counter()
        for habits in files:
            counts.update(set(habits))
        tables: dict[str, dict[str, dict[str, int]]] = {}
        for (table, key, value), count in sorted(i for i in counts.items() if i[1] >= WITNESSES):
            tables.setdefault(table, {}).setdefault(key, {})[value] = count
        return cls(tables)
