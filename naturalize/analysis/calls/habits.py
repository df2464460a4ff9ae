"""Duties that the corpus cannot know: those of the project's profile, and of the file itself.

The profile has a row for each way to make or acquire an object. It counts the files that do so
(``*``), those that always end with a given call (``close/0``), and those in which a given call
comes before that one (``+setName/1``).
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from naturalize.analysis.calls.object_events import ObjectEvent, releases
from naturalize.analysis.calls.objects import Site
from naturalize.analysis.calls.subjects import CallFile, Subject
from naturalize.scoring.calls.keys import Keywords, keywords_of, name_of, origin_keys, trigger_keys
from naturalize.scoring.calls.protocols import Duty, Support
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import Reference
from naturalize.semantic.flow import CALL, DISCARDED, IN_FINALLY, NEW
from naturalize.semantic.habits import Habit, Habits
from naturalize.semantic.history import UNKNOWN, Event
from naturalize.semantic.type_names import without_arguments

TABLE = "calls"
_USED, _WITH, _FINALLY = "*", "+", "finally"
_FEWEST_FILES = 3
_FEWEST_FUNCTIONS = 2
_NEARLY_ALWAYS = 0.8


class HabitualDuty(NamedTuple):
    duty: Duty
    evidence: str


def habit_key(type_: str, origin: Event | None, made_from: str) -> str:
    """A project's factories are many and each is rarely used, so those of one class are pooled."""
    if origin is None or type_ == UNKNOWN:
        return ""
    if origin.name == NEW or type_.endswith("()"):
        return origin_keys(type_, origin, made_from)[0]
    return f"{type_} = {origin.owner}.*"


def endings(file: CallFile) -> Iterator[Habit]:
    lasts: defaultdict[str, set[str]] = defaultdict(set)
    for number in _telling_functions(file):
        for subject in file.subjects(number, partial(_may_tell, file, number)):
            for key, done in _occasions(subject):
                last = (
                    done[-1] if done and done[-1].command and done[-1].action[-2:] == "/0" else None
                )
                # What is lent and not finished may be finished by the borrower.
                if last or all(event.own for event in done):
                    lasts[key].add(last.action if last else "")
                if last:
                    yield from (
                        (TABLE, key, _WITH + e.action)
                        for e in done
                        if e.own and e.command and e.action != last.action
                    )
                    if last.step.op.flags & IN_FINALLY:
                        yield TABLE, key, _FINALLY
    for key, calls in lasts.items():
        yield TABLE, key, _USED
        if len(calls) == 1 and "" not in calls:
            yield TABLE, key, calls.pop()


def _telling_functions(file: CallFile) -> list[int]:
    """Those with a call such as ``x.close();``, or on a variable that a call has filled.

    Following objects is slow, and in no other function can one be ended or left unfinished.
    """
    numbers: set[int | None] = set()
    types = file.analysis.names
    for call in file.document.calls:
        receiver = call.receiver
        if not isinstance(receiver, Reference):
            continue
        number = file.source.functions.holding(call.start)
        if number in numbers:
            continue
        variable = receiver.declaration
        written = without_arguments(variable.type) if variable else ""
        if written and not _is_foreign(file, types.resolve(written)):
            continue
        is_local = variable and file.source.functions.holding(variable.start) == number
        if (call.role == "discarded" and not call.arguments) or (
            variable and is_local and _is_made(variable)
        ):
            numbers.add(number)
    return sorted(number for number in numbers if number is not None)


def _is_made(variable: Declaration) -> bool:
    value = variable.value
    return variable.kind == "local" and (value is None or value.kind in ("call", "new", "null"))


def _may_tell(file: CallFile, number: int, site: Site, made_from: str) -> bool:
    """Whether the object is made here and kept, or may be acquired by a call like ``lock()``."""
    if not _is_foreign(file, site.type):
        return False
    if site.origin and site.name:
        return True
    linked = file.analysis.linked(number)
    ops = (linked.flow.ops[index] for index in linked.mentions[site.slot])
    if site.origin:
        return any(op.kind == CALL and op.inputs[:1] == (site.slot,) for op in ops)
    return any(op.kind == CALL and op.inputs == (site.slot,) and op.flags & DISCARDED for op in ops)


def _is_foreign(file: CallFile, type_: str) -> bool:
    """Whether the corpus leaves something to learn about a type."""
    methods = file.model.methods(type_)
    return type_ != UNKNOWN and (not methods or bool(file.analysis.names.releases_of(type_)))


def _occasions(subject: Subject) -> Iterator[tuple[str, list[ObjectEvent]]]:
    """Each way in which the object was made or acquired, with what is done afterwards."""
    history, done = subject.history, subject.events
    if not done or (history.origin and any(step.escape for step in history.steps)):
        return
    if key := habit_key(history.type, history.origin, history.made_from):
        yield key, done
    first = done[0]
    if first.own and first.command and first.action.endswith("/0") and history.type != UNKNOWN:
        yield trigger_keys(history.type, first.action)[0], done[1:]


class CallHabits:
    def __init__(self, habits: Habits, words: frozenset[bytes]) -> None:
        """Of the project's rows, only those are read that one of the file's ``words`` points to."""
        self._rows = habits.table(TABLE)
        # A duty's row counts its files twice: as users, and as callers.
        by_word = _by_word(tuple(habits.frequent(TABLE, 2 * _FEWEST_FILES)))
        spelled = {word.decode(errors="replace") for word in words}
        spelled |= {
            keyword
            for keyword in by_word.endings
            if any(word.endswith(keyword[1:]) for word in spelled)
        }
        concerned = {
            key for keyword in spelled & by_word.keys.keys() for key in by_word.keys[keyword]
        }
        duties = [key for key in concerned if self._of_project(key)]
        self.keywords = Keywords(keyword for key in duties for keyword in keywords_of(key))
        self.pivots = {name_of(key.rpartition(" ")[2]) for key in duties if " after " in key}
        self._file: dict[str, HabitualDuty] = {}

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def get(self, key: str) -> HabitualDuty | None:
        found = filter(None, (self._of_project(key), self._file.get(key)))
        return max(found, key=lambda habitual: habitual.duty.support.reliability, default=None)

    def _of_project(self, key: str) -> HabitualDuty | None:
        row = self._rows.get(key)
        return _of_row(row) if row else None

    def witness(self, subjects: Sequence[Subject]) -> Keywords | None:
        """Learn what the file releases, and return the keywords of what it may have left out."""
        uses: defaultdict[str, list[tuple[Subject, str]]] = defaultdict(list)
        for subject in subjects:
            type_, model = subject.history.type, subject.file.model
            for key, done in _occasions(subject):
                calls = [
                    e.action
                    for e in done
                    if e.own and e.command and releases(e.action, type_, model)
                ]
                if calls or all(event.own for event in done):
                    uses[key].append((subject, calls[-1] if calls else ""))
        self._file = {
            key: habitual for key, listed in uses.items() if (habitual := _of_file(listed))
        }
        self.pivots.update(
            name_of(key.rpartition(" ")[2]) for key in self._file if " after " in key
        )
        return (
            Keywords(keyword for key in self._file for keyword in keywords_of(key))
            if self._file
            else None
        )


def _of_file(uses: Sequence[tuple[Subject, str]]) -> HabitualDuty | None:
    calls = [call for _, call in uses if call]
    functions = {subject.number for subject, call in uses if call}
    # One use is the one in question, and does not count against the others.
    if (
        len(set(calls)) != 1
        or len(functions) < _FEWEST_FUNCTIONS
        or len(calls) < _NEARLY_ALWAYS * (len(uses) - 1)
    ):
        return None
    duty = Duty(
        Support(len(calls), len(uses), 1, len(calls) / len(uses)),
        {calls[0]: len(calls)},
        True,
        len(calls),
    )
    evidence = f"{len(calls)} of {len(uses)} such uses in this file call `{name_of(calls[0])}`"
    return HabitualDuty(duty, evidence)


class _KeysByWord(NamedTuple):
    keys: Mapping[str, Sequence[str]]
    endings: Sequence[str]


@lru_cache(maxsize=4)
def _by_word(keys: tuple[str, ...]) -> _KeysByWord:
    found: dict[str, list[str]] = {}
    for key in keys:
        for keyword in keywords_of(key):
            found.setdefault(keyword, []).append(key)
    return _KeysByWord(found, [keyword for keyword in found if keyword.startswith("*")])


def _of_row(row: Mapping[str, int]) -> HabitualDuty | None:
    calls = [value for value in row if value.endswith("/0") and value[0] != _WITH]
    call = max(sorted(calls), key=row.__getitem__, default="")
    kept, used = row.get(call, 0), row.get(_USED, 0)
    if kept < max(_FEWEST_FILES, _NEARLY_ALWAYS * used) or kept > used:
        return None
    companions = [value[1:] for value in row if value[0] == _WITH]
    duty = Duty(
        Support(kept, used, 1, kept / used), {call: kept}, _FINALLY in row, kept, companions
    )
    evidence = f"{kept} of {used} files of this project that do this call `{name_of(call)}`"
    return HabitualDuty(duty, evidence)
