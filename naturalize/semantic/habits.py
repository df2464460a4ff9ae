"""What a project's other files show, as tables of counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

T = TypeVar("T")

Habit = tuple[str, str, str]
"""A table, a key and a value, such as ``("names", "type Position", "position")``."""

Row = Mapping[str, int]

Table = Mapping[str, Row]

Summary = Mapping[Habit, int]
"""What one file adds to its project's counts."""

ANY = "any"
"""The key of a row that is too large to go through: ask it for one value at a time."""

NAMES = "names"
"""By a fact about a variable, or by ``ANY``: the files in which it has each name."""

MEMBERS = "members"
"""By name: how often it is ``called``, ``tested``, ``read``, ``declared`` or ``quoted``."""

SEALED = frozenset({MEMBERS})
"""Tables whose keys may come from strings, and so be secrets. The index cannot list those keys."""

WITNESSES = 2
"""Files that must share a habit before a profile keeps it, so that no file vouches for itself."""

_ROUGH_BITS = 3


def rough(count: int) -> int:
    """Exact up to eight. A larger one is rounded down by less than a fifth."""
    dropped = max(0, count.bit_length() - _ROUGH_BITS)
    return count >> dropped << dropped


def rough_counts(row: Row) -> Row:
    return {value: rough(count) for value, count in row.items()}


def count_in(row: Row, value: str) -> int:
    return row.get(value, 0) if value else sum(row.values())


def commonest_first(counts: Mapping[str, float], among: Iterable[str] | None = None) -> list[str]:
    """Equally common ones go by their spelling, so that every run has one order."""
    return sorted(counts if among is None else among, key=lambda key: (-counts[key], key))


def commonest(counts: Mapping[str, float], among: Iterable[str] | None = None) -> str:
    """``""`` where there is none."""
    return "".join(commonest_first(counts, among)[:1])


def totals(table: Table) -> Row:
    """The sum of each row."""
    return {key: sum(row.values()) for key, row in table.items()}


def reaching(least: int, counts: Row) -> tuple[str, ...]:
    return tuple(key for key, count in counts.items() if count >= least)


def added(counts: Row, more: Row, sign: int = 1) -> Row:
    """Sorted if ``counts`` is, since the order settles ties between equally common names."""
    if not more:
        return counts
    if not counts:
        if sign == len(more) == 1 and min(more.values()) > 0:
            return more
        return {value: sign * count for value, count in sorted(more.items()) if sign * count > 0}
    total = dict(counts)
    for value, count in more.items():
        total[value] = total.get(value, 0) + sign * count
        if total[value] <= 0:
            del total[value]
    return total if more.keys() <= counts.keys() else dict(sorted(total.items()))


@dataclass
class Habits:
    """For one language: table, then key, then value, then a count.

    A file is checked again when an answer that it got changes. So ask by key, and never go
    through a whole table. Nearly every edit changes some common count by one: a question that is
    asked of all names or calls takes the rough counts, or goes through :meth:`ask`.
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
            self._derived[name, least] = reaching(least, totals(self.table(name)))
        return cast(Sequence[str], self._derived[name, least])

    def table(self, name: str) -> Table:
        return self.tables.get(name, {})

    def rough_count(self, name: str, key: str, value: str = "") -> int:
        """Of one value, or of the whole row."""
        return rough(count_in(self.table(name).get(key, {}), value))

    def rough_row(self, name: str, key: str, own: Row) -> Row:
        """With the file's ``own`` counts added."""
        return self.ask(rough_counts, name, key, own)

    def ask(self, question: Callable[..., T], name: str, key: str, own: Row, *more: str) -> T:
        """``question(row, *more)``, where the row has the file's ``own`` counts added.

        The file depends only on the answer, which most edits leave as it is. So ``question`` must
        be a function of a module, and give plain, ordered data that nobody changes.
        """
        return question(added(self.table(name).get(key, {}), own), *more)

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
        return Habits(
            {name: _Difference(table, own.table(name)) for name, table in self.tables.items()}
        )


class _Difference(Table):
    """One table less another, worked out for the rows that are asked for."""

    def __init__(self, whole: Table, part: Table) -> None:
        self._whole, self._part = whole, part
        self._rows: dict[str, Row] = {}

    def __getitem__(self, key: str) -> Row:
        if key not in self._part:
            return self._whole[key]
        if key not in self._rows:
            self._rows[key] = added(self._whole.get(key, {}), self._part[key], -1)
        if not self._rows[key]:
            raise KeyError(key)
        return self._rows[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._whole if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
