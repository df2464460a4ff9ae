"""Count a project's habits."""

import hashlib
from collections.abc import Iterable, Iterator

from naturalize.analysis.calls.habits import TABLE as CALLS
from naturalize.analysis.names.tables import CASING, WORDS
from naturalize.analysis.summary import summarize
from naturalize.engine.index.summaries import without_secrets
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.results import Problem, Report
from naturalize.errors import SourceError, cause_of
from naturalize.languages.sources import read_bytes
from naturalize.project.project import Target
from naturalize.semantic.habits import NAMES, Habit, Habits
from naturalize.syntax.origin import machine_made

_TABLES = (NAMES, WORDS, CASING, CALLS)
"""Those of the profile's format. The index has more."""


def learn(targets: Iterable[Target], report: Report) -> Habits:
    """``targets`` are of one project and one language. Counts and problems go to ``report``."""
    with manual_collection():
        return Habits.count(_witnesses(targets, report))


def _witnesses(targets: Iterable[Target], report: Report) -> Iterator[set[Habit]]:
    seen: set[bytes] = set()
    for target in targets:
        between_files()
        try:
            source = read_bytes(target.file)
            # A copy is no second witness. The index has only git's ids, and knows only exact ones.
            digest = hashlib.sha256(b"".join(source.split())).digest()
            if digest not in seen and not machine_made(target.name, source):
                seen.add(digest)
                yield _habits(target, source, report)
        except SourceError as error:
            report.problems.append(Problem(target.path, f"not read: {error}"))
        except OSError as error:
            report.fail(target.path, cause_of(error))


def _habits(target: Target, source: bytes, report: Report) -> set[Habit]:
    document = target.parse(source)
    report.files += 1
    habits = summarize(document, target.project.models, target.is_test)
    document.release()
    return {habit for habit in without_secrets(habits) if habit[0] in _TABLES}
