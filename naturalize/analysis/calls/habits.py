"""Requirements that the corpus cannot know: those of the project, and of the file itself.

The index has a row for each way to make or acquire an object. It counts the files that do so
(``*``), those that always end with a given call (``close/0``), and those in which a given call
comes before that one (``+setName/1``). Files that only lend it are counted apart (``lent``).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from naturalize.analysis.calls.object_events import ObjectEvent, releases
from naturalize.scoring.calls.keys import (
    key_made_by,
    name_of,
    origin_keys,
    parse_key,
    spelled_word,
    trigger_keys,
)
from naturalize.scoring.calls.protocols import Requirement, Support
from naturalize.scoring.calls.screen import Screen, key_entry, tabulate, trigger_names
from naturalize.semantic.flow import NEW, takes_nothing
from naturalize.semantic.habits import commonest
from naturalize.semantic.history import UNKNOWN, Event
from naturalize.semantic.type_names import is_named_by_maker

if TYPE_CHECKING:
    from naturalize.analysis.calls.call_file import CallFile
    from naturalize.analysis.calls.subjects import Subject

TABLE = "calls"
USED, WITH, FINALLY, LENT = "*", "+", "finally", "lent"
_ROUGH = "~"
_FEWEST_FILES = 3
_FEWEST_FUNCTIONS = 2
_NEARLY_ALWAYS = 0.8


class Habitual(NamedTuple):
    requirement: Requirement
    evidence: str


def habit_key(type_: str, origin: Event | None, made_from: str) -> str:
    """A project's factories are many and each is rarely used, so those of one class are pooled."""
    if origin is None or type_ == UNKNOWN:
        return ""
    if origin.name == NEW or is_named_by_maker(type_):
        return next(iter(origin_keys(type_, origin, made_from)), "")
    return key_made_by(type_, f"{origin.owner}.*")


def rough_key(type_word: str, call_word: str) -> str:
    """For uses that are counted without being followed, and so have no full key."""
    return f"{_ROUGH}{type_word} {call_word}"


def _rough_keys(key: str) -> list[str]:
    type_, maker, trigger = parts = parse_key(key)
    word = spelled_word(type_)
    if trigger:
        return [rough_key(each, name_of(trigger)) for each in (word, "")]
    if parts.is_constructor:
        return [rough_key(word, NEW)]
    return [rough_key(word, "" if is_named_by_maker(type_) else spelled_word(maker))]


def acquisitions(subject: Subject) -> Iterator[tuple[str, list[ObjectEvent]]]:
    """Each way in which the object was made or acquired, with what is done afterwards."""
    history, done = subject.history, subject.events
    if not done or (history.origin and history.escapes):
        return
    if key := habit_key(history.type, history.origin, history.made_from):
        yield key, done
    first = done[0]
    if first.is_bare_command and history.type != UNKNOWN:
        yield trigger_keys(history.type, first.action)[0], done[1:]


class CallHabits:
    """``functions`` are those that a habit of the project concerns.

    ``triggers`` are the names of the calls after which one is due.
    """

    def __init__(self, file: CallFile) -> None:
        self._rows = file.habits.table(TABLE)
        self._of_project = cache(self._read)
        self._file: dict[str, Habitual] = {}
        # A habit's row counts its files twice: as users, and as callers.
        screen = _screen(tuple(file.habits.frequent(TABLE, 2 * _FEWEST_FILES)))
        found = [(c, each.key) for c, each in file.calls.passing(screen) if each.key in self]
        self.functions = file.facts.around(call for call, _ in found)
        self.triggers = trigger_names(key for _, key in found)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def get(self, key: str) -> Habitual | None:
        found = filter(None, (self._of_project(key), self._file.get(key)))
        return max(
            found, key=lambda habitual: habitual.requirement.support.reliability, default=None
        )

    def _read(self, key: str) -> Habitual | None:
        row = self._rows.get(key)
        if not (row and _of_row(row, 0)):
            return None
        others = (self._rows.get(rough) or {} for rough in _rough_keys(key))
        return _of_row(row, sum(other.get(USED, 0) for other in others))

    def learn_from(self, subjects: Sequence[Subject]) -> Screen:
        """Learn what the file releases, and return a screen for where it may have left that out."""
        uses: defaultdict[str, list[tuple[Subject, str]]] = defaultdict(list)
        for subject in subjects:
            type_, model = subject.history.type, subject.file.model
            for key, done in acquisitions(subject):
                calls = [
                    e.action
                    for e in done
                    if e.own and e.command and releases(e.action, type_, model)
                    if _is_named_as_due(subject, key, e.call.name)
                ]
                if calls or all(event.own for event in done):
                    uses[key].append((subject, calls[-1] if calls else ""))
        self._file = {
            key: habitual for key, listed in uses.items() if (habitual := _of_file(listed))
        }
        self.triggers |= trigger_names(self._file)
        return _screen.__wrapped__(tuple(self._file))


def _is_named_as_due(subject: Subject, key: str, name: str) -> bool:
    """``unlock`` ends what a call began, not what was made, and ``reset`` ends nothing."""
    file = subject.file
    return file.names_a_release(name) or (
        bool(parse_key(key).trigger) and name in file.stated.pair_ends
    )


def _of_file(uses: Sequence[tuple[Subject, str]]) -> Habitual | None:
    calls = [call for _, call in uses if call]
    functions = {subject.number for subject, call in uses if call}
    # One use is the one in question, and does not count against the others.
    if (
        len(set(calls)) != 1
        or len(functions) < _FEWEST_FUNCTIONS
        or len(calls) < _NEARLY_ALWAYS * (len(uses) - 1)
    ):
        return None
    requirement = _counted(calls[0], len(calls), len(uses))._replace(releases=True)
    evidence = f"{len(calls)} of {len(uses)} such uses in this file call `{name_of(calls[0])}`"
    return Habitual(requirement, evidence)


@lru_cache(maxsize=4)
def _screen(keys: tuple[str, ...]) -> Screen:
    entries = ((key, *key_entry(key)) for key in keys if not key.startswith(_ROUGH))
    return Screen(tabulate((name, each._replace(key=key)) for key, name, each in entries))


def _of_row(row: Mapping[str, int], unfollowed: int) -> Habitual | None:
    calls = [value for value in row if takes_nothing(value) and value[0] != WITH]
    call = commonest(row, calls)
    kept, used = row.get(call, 0), row.get(USED, 0) + unfollowed
    if kept < max(_FEWEST_FILES, _NEARLY_ALWAYS * used) or kept > used:
        return None
    companions = [value[1:] for value in row if value[0] == WITH]
    requirement = _counted(call, kept, used)._replace(
        releases=FINALLY in row, companions=companions
    )
    evidence = f"{kept} of {used} files of this project that do this call `{name_of(call)}`"
    if lent := row.get(LENT):
        evidence += f"; it is passed on instead in at least {lent} more"
    return Habitual(requirement, evidence)


def _counted(call: str, kept: int, uses: int) -> Requirement:
    return Requirement(Support(kept, uses, 1, kept / uses), {call: kept}, every_path=kept)
