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
from naturalize.analysis.calls.subjects import CallFile, Subject
from naturalize.languages.calls.objects import Site
from naturalize.scoring.calls.keys import Cues, cues, name_of, origin_keys, trigger_keys
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.calls.protocols import Duty, Support
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.flow import CALL, DISCARDED, IN_FINALLY, NEW
from naturalize.semantic.habits import Habit, Habits
from naturalize.semantic.history import UNKNOWN, Event

TABLE = "calls"
_USED, _WITH, _FINALLY = "*", "+", "finally"
_FEWEST_FILES = 3
_FEWEST_FUNCTIONS = 2
_NEARLY_ALWAYS = 0.8


class HabitualDuty(NamedTuple):
    duty: Duty
    evidence: str
    confidence: float


def habit_key(type_: str, origin: Event | None, made_from: str) -> str:
    """A project's factories are many and each is rarely used, so those of one class are pooled."""
    if origin is None or type_ == UNKNOWN:
        return ""
    if origin.name == NEW or type_.endswith("()"):
        return origin_keys(type_, origin, made_from)[0]
    return f"{type_} = {origin.owner}.*"


def habits(document: Document, models: ModelStore) -> Iterator[Habit]:
    file = CallFile(document, models.get(CallModel.load, document.language))
    endings: defaultdict[str, set[str]] = defaultdict(set)
    for number in _telling_functions(document, file):
        for subject in file.subjects(number, partial(_may_tell, file, number)):
            for key, done in _occasions(subject):
                last = (
                    done[-1] if done and done[-1].command and done[-1].action[-2:] == "/0" else None
                )
                # What is lent and not finished may be finished by the borrower.
                if last or all(event.own for event in done):
                    endings[key].add(last.action if last else "")
                if last:
                    yield from (
                        (TABLE, key, _WITH + e.action)
                        for e in done
                        if e.own and e.command and e.action != last.action
                    )
                    if last.step.op.flags & IN_FINALLY:
                        yield TABLE, key, _FINALLY
    for key, calls in endings.items():
        yield TABLE, key, _USED
        if len(calls) == 1 and "" not in calls:
            yield TABLE, key, calls.pop()


def _telling_functions(document: Document, file: CallFile) -> list[int]:
    """Those that keep what a call makes, or have a call such as ``x.close();``.

    Following objects is slow, and in no other function can one be ended or left unfinished.
    """
    numbers = {
        file.source.functions.holding(call.start)
        for call in document.calls
        if call.role == "stored" or (call.role == "discarded" and not call.arguments)
    }
    return sorted(number for number in numbers if number is not None)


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
        """Of the project's rows, only those are read that one of the file's ``words`` cues."""
        self._rows = habits.table(TABLE)
        # A duty's row counts its files twice: as users, and as callers.
        by_cue = _by_cue(tuple(habits.frequent(TABLE, 2 * _FEWEST_FILES)))
        spelled = {word.decode(errors="replace") for word in words}
        spelled |= {
            cue for cue in by_cue.endings if any(word.endswith(cue[1:]) for word in spelled)
        }
        cued = {key for cue in spelled & by_cue.keys.keys() for key in by_cue.keys[cue]}
        duties = [key for key in cued if self._of_project(key)]
        self.cues = Cues(cue for key in duties for cue in cues(key))
        self.pivots = {name_of(key.rpartition(" ")[2]) for key in duties if " after " in key}
        self._file: dict[str, HabitualDuty] = {}

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def get(self, key: str) -> HabitualDuty | None:
        found = filter(None, (self._of_project(key), self._file.get(key)))
        return max(found, key=lambda habitual: habitual.confidence, default=None)

    def _of_project(self, key: str) -> HabitualDuty | None:
        row = self._rows.get(key)
        return _of_row(row) if row else None

    def witness(self, subjects: Sequence[Subject]) -> Cues | None:
        """Learn what the file releases, and return the cues of what it may have left out."""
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
        return Cues(cue for key in self._file for cue in cues(key)) if self._file else None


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
    return HabitualDuty(duty, evidence, min(0.85, 0.6 + 0.05 * len(functions)))


class _KeysByCue(NamedTuple):
    keys: Mapping[str, Sequence[str]]
    endings: Sequence[str]


@lru_cache(maxsize=4)
def _by_cue(keys: tuple[str, ...]) -> _KeysByCue:
    found: dict[str, list[str]] = {}
    for key in keys:
        for cue in cues(key):
            found.setdefault(cue, []).append(key)
    return _KeysByCue(found, [cue for cue in found if cue.startswith("*")])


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
    return HabitualDuty(duty, evidence, min(0.85, (kept + 1) / (used + 2)))
