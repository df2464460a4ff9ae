"""A project's naming habits as each of its files sees them: counted over all the others."""

from collections.abc import Iterator, Mapping, Sequence

from naturalize.scoring.names.features import name_habits
from naturalize.semantic.habits import NAMES, WITNESSES, Habits, Table
from naturalize.semantic.name_graph import NameGraph

_FEWEST_FILES = 5


class ProjectHabits:
    def __init__(self, graphs: Sequence[NameGraph]) -> None:
        self.files = [dict.fromkeys(name_habits(graph), 1) for graph in graphs]
        self.habits = Habits.merged(self.files)

    def without(self, number: int) -> Habits:
        """A stored profile lacks what only one file does, so every third file goes without that."""
        if len(self.files) < _FEWEST_FILES:
            return Habits()
        others = self.habits.without(self.files[number]).table(NAMES)
        return Habits({NAMES: others if number % 3 else _Witnessed(others)})


class _Witnessed(Mapping[str, Mapping[str, int]]):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.rows: dict[str, dict[str, int]] = {}

    def __getitem__(self, key: str) -> Mapping[str, int]:
        if key not in self.rows:
            self.rows[key] = {name: n for name, n in self.table[key].items() if n >= WITNESSES}
        return self.rows[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.table)

    def __len__(self) -> int:
        return len(self.table)
