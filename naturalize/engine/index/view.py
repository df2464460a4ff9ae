"""The index as one file sees it: without itself, and beside the project's profile."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from naturalize.engine.index.base import Question, answer
from naturalize.engine.index.counts import (
    ASKED,
    FREQUENT,
    ROUGH_COUNT,
    Lookup,
    OtherFiles,
    holding,
)
from naturalize.engine.index.summaries import Tables, add_summary, sealed
from naturalize.semantic.habits import (
    ANY,
    SEALED,
    Habit,
    Habits,
    Row,
    Table,
    added,
    count_in,
)

T = TypeVar("T")

_NONE: dict[str, Any] = {}


class View(Habits):
    """``lookups`` grows with all that is asked, which is all that a result can depend on."""

    def __init__(self, others: OtherFiles, profile: Habits) -> None:
        self._counts = others.counts
        self._profile = profile
        self._own: Tables = {}
        for summary in others.own.values():
            add_summary(self._own, summary)
        self.lookups: set[Lookup] = {()}
        self._answers: dict[Question, Mapping[str, int]] = {}
        self._rough_counts: dict[Habit, int] = {}
        names = {*self._counts.answer(()), *profile.tables}
        super().__init__({name: _Table(self, name) for name in sorted(names)})

    def frequent(self, name: str, least: int) -> Sequence[str]:
        lookup = (FREQUENT, name, str(least))
        self.lookups.add(lookup)
        keys: Sequence[str] = self._counts.reply(lookup)
        more = self._profile.frequent(name, least)
        return sorted({*keys, *more}) if more else keys

    def rough_count(self, name: str, key: str, value: str = "") -> int:
        if (found := self._rough_counts.get((name, key, value))) is None:
            found = self._rough_counts[name, key, value] = self._rough_count(name, key, value)
        return found

    def _rough_count(self, name: str, key: str, value: str) -> int:
        question = holding(name, _as_stored(name, key), value)
        if answer(self._profile.tables, question):
            return super().rough_count(name, key, value)
        own = count_in(answer(self._own, question), value)
        lookup = (ROUGH_COUNT, *question[:2], value, str(own))
        self.lookups.add(lookup)
        found: int = self._counts.reply(lookup)
        return found

    def ask(self, question: Callable[..., T], name: str, key: str, own: Row, *more: str) -> T:
        row = name, _as_stored(name, key)
        counted = self._own.get(name, _NONE).get(row[1], _NONE)
        if own != counted or (self._profile.tables and answer(self._profile.tables, row)):
            return super().ask(question, name, key, own, *more)
        lookup = (ASKED, *row, question.__module__, question.__name__, *more)
        self.lookups.add(lookup)
        found: T = self._counts.reply(lookup)
        return found

    def answer(self, question: Question) -> Mapping[str, int]:
        if (found := self._answers.get(question)) is None:
            self.lookups.add(question)
            found = added(self._counts.answer(question), answer(self._own, question), -1)
            # A profile has counted the same files, so the larger count stands for both.
            if stored := answer(self._profile.tables, question):
                lead = {value: max(0, n - found.get(value, 0)) for value, n in stored.items()}
                found = added(found, lead)
            self._answers[question] = found
        return found


def _as_stored(table: str, key: str) -> str:
    return sealed(key) if table in SEALED else key


class _Table(Table):
    def __init__(self, view: View, name: str) -> None:
        self._view, self._name = view, name
        self._any = _WideRow(view.answer, (name, ANY))

    def get(self, key: str, default: Any = None) -> Any:
        key = _as_stored(self._name, key)
        return self._any if key == ANY else self._view.answer((self._name, key)) or default

    def __getitem__(self, key: str) -> Mapping[str, int]:
        row: Mapping[str, int] | None = self.get(key)
        if row is None:
            raise KeyError(key)
        return row

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._view.frequent(self._name, 1) if self.get(key))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True


class _WideRow(Mapping[str, int]):
    """Read value by value: it is large, and nearly every edit changes some part of it."""

    def __init__(self, ask: Callable[[Question], Mapping[str, int]], row: Question) -> None:
        self._ask, self._row = ask, row

    def get(self, value: str, default: Any = None) -> Any:
        return self._ask((*self._row, value)).get(value, default)

    def __getitem__(self, value: str) -> int:
        return self._ask((*self._row, value))[value]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ask(self._row))

    def __len__(self) -> int:
        return len(self._ask(self._row))
