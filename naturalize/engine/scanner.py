"""Check a selection, and keep the findings that are new and not in the baseline."""

from __future__ import annotations

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from naturalize.engine.baseline import baseline_path, read_baseline
from naturalize.engine.identity import Mark, fingerprints, pair
from naturalize.engine.index.base import UNUSABLE, UnusableIndex
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.items import Item, MoveSource, Selection, Version
from naturalize.engine.redaction import accepted
from naturalize.engine.results import Diagnostic, Outcome, Problem, Report, Reported
from naturalize.engine.tasks import Task
from naturalize.engine.unaltered import OldVersions
from naturalize.engine.workers import Progress
from naturalize.errors import NaturalizeError, cause_of
from naturalize.languages.sources import UNSUPPORTED
from naturalize.project.config import SettingChanges
from naturalize.project.profile import profile_path
from naturalize.project.project import GENERATED, marked
from naturalize.syntax.filetypes import dialect_of, language_of
from naturalize.text.lines import decoded_lines, squeezed

if TYPE_CHECKING:
    from naturalize.engine.cache import Cache

K = TypeVar("K")
Request = Callable[[], Task]
Flagged = list[tuple[Item, Sequence[Diagnostic]]]


class Scanner:
    """``options`` come from the command line, and go over every file's config."""

    def __init__(self, options: SettingChanges, indexes: Indexes, results: Cache | None) -> None:
        self.options = options
        self.indexes = indexes
        self._cache = results
        self._baseline = cache(read_baseline)
        self._profile_path = cache(profile_path)

    def scan(self, selection: Selection, report: Report, progress: Progress | None = None) -> None:
        if selection.version:
            self.indexes.use(*selection.version)
        flagged = self.check(selection.items, report, progress)
        earlier = self._old(flagged, selection.move_sources)
        for (item, found), old in zip(flagged, earlier, strict=True):
            target, marks = item.target, [Mark.of(diagnostic) for diagnostic in found]
            baseline = self._baseline(baseline_path(target.project.root))
            known = accepted(marks, baseline.get(target.name, ())).keys() - old
            report.known += len(known)
            prints = fingerprints(target.project.prefix + target.name, marks)
            report.findings += [
                Reported(target.path, diagnostic, prints[index])
                for index, diagnostic in enumerate(found)
                if index not in old and index not in known
            ]

    def check(
        self, items: Sequence[Item], report: Report, progress: Progress | None = None
    ) -> Flagged:
        """All findings of the files that have any. Counts and problems go to ``report``."""
        flagged: Flagged = []
        setup_failures: dict[str, str] = {}
        wanted = self._checkable(items, report)
        # Each has a progress bar and workers of its own, so indexing goes first.
        self.indexes.prepare([item.target for item in wanted])
        outcomes = self.outcomes(self._requests(wanted, report))
        for item, outcome in (
            progress(outcomes, len(wanted), "Reading files") if progress else outcomes
        ):
            path = item.target.path
            report.files += outcome.lines is not None
            report.lines += outcome.lines or 0
            report.problems += [Problem(path, reason) for reason in outcome.problems]
            if outcome.is_partial:
                report.unchecked.add(path)
            for reason in outcome.failures:
                report.fail(path, reason)
            for reason in outcome.setup_failures:
                setup_failures[reason] = min(path, setup_failures.get(reason, path))
            if outcome.diagnostics:
                flagged.append((item, outcome.diagnostics))
        for reason, path in setup_failures.items():
            report.fail(path, reason)
        return sorted(flagged, key=lambda entry: entry[0].target.path)

    def _checkable(self, items: Sequence[Item], report: Report) -> list[Item]:
        generated = marked((item.target for item in items), GENERATED)
        wanted = []
        for item in items:
            target = item.target
            if target.file in generated:
                report.pass_over(target.path, "generated")
            elif dialect_of(target.name):
                wanted.append(item)
            else:
                report.pass_over(target.path, UNSUPPORTED)
        return wanted

    def _requests(self, items: Sequence[Item], report: Report) -> Iterator[tuple[Item, Request]]:
        for item in items:
            try:
                source = item.read()
            except OSError as error:
                report.fail(item.target.path, cause_of(error))
            else:
                yield item, partial(self._task, item, source)

    def _task(
        self, item: Item, source: bytes, old: Version | None = None, compared: tuple[str, ...] = ()
    ) -> Task:
        """An old version is judged by today's settings and index: only the code makes a change."""
        target = item.target
        path = old.path if old else target.name
        dialect, language = dialect_of(path), language_of(path)
        assert dialect and language
        project, settings = target.project, target.settings.updated(self.options)
        return Task(
            old.read() if old else source,
            os.path.basename(path),
            dialect,
            settings,
            project.config.models,
            self._profile_path(project.root, language),
            prove=old is None,
            others=self.indexes.others(project, target.file, source),
            counterpart=_counterpart(item, source, old),
            compared=compared,
        )

    def _old(self, flagged: Flagged, move_sources: Sequence[MoveSource]) -> list[set[int]]:
        """For each file, which of its findings a parent already had."""
        old: list[set[int]] = [set() for _ in flagged]
        bases = [(i, base) for i, (item, _) in enumerate(flagged) for base in item.bases if base]
        parents: dict[int, list[tuple[Version, Outcome]]] = {}
        for index, version, before in self._earlier(flagged, bases):
            old[index] |= _survivors(flagged[index][1], before.diagnostics)
            parents.setdefault(index, []).append((version, before))
        for index, _, before in self._earlier(flagged, _sources(flagged, old, move_sources)):
            old[index] |= _survivors(flagged[index][1], before.diagnostics, exactly=True)
        past = OldVersions(move_sources)
        for index, (item, found) in enumerate(flagged):
            rest = {number: each for number, each in enumerate(found) if number not in old[index]}
            if rest and item.bases:
                old[index] |= past.unaltered(item, rest, parents.get(index, []))
            old[index] -= {
                number
                for number, each in enumerate(found)
                if each.family == "uses" and each.subject in item.redeclared
            }
        return old

    def _earlier(
        self, flagged: Flagged, versions: Iterable[tuple[int, Version]]
    ) -> Iterator[tuple[int, Version, Outcome]]:
        def requests() -> Iterator[tuple[tuple[int, Version], Request]]:
            for index, version in versions:
                item, found = flagged[index]
                rules = tuple(sorted({each.rule for each in found}))
                yield (index, version), partial(self._task, item, item.read(), version, rules)

        outcomes = self.outcomes(requests())
        return ((index, version, outcome) for (index, version), outcome in outcomes)

    def outcomes(self, requests: Iterable[tuple[K, Request]]) -> Iterator[tuple[K, Outcome]]:
        """In any order. A request is made again if the index proves unusable."""
        for _ in self.indexes.tries():
            undone: list[tuple[K, Request]] = []
            yield from self._attempt(requests, undone)
            if not undone:
                return
            requests = undone
        for label, _request in requests:
            yield label, Outcome(setup_failures=(UNUSABLE,))

    def _attempt(
        self, requests: Iterable[tuple[K, Request]], undone: list[tuple[K, Request]]
    ) -> Iterator[tuple[K, Outcome]]:
        """Those for which the index proves unusable go to ``undone``."""
        results = self._cache
        hits: deque[tuple[K, Outcome]] = deque()

        def misses() -> Iterator[tuple[tuple[K, Request, bytes], Task]]:
            for label, request in requests:
                try:
                    task = request()
                    key = results.key(task) if results else b""
                    outcome = results.get(key, task) if results else None
                except UnusableIndex:
                    undone.append((label, request))
                    continue
                if outcome:
                    hits.append((label, outcome))
                else:
                    yield (label, request, key), task

        for (label, request, key), outcome in self.indexes.runner.run(misses()):
            if outcome.lacks_index:
                undone.append((label, request))
                continue
            if results:
                results.put(key, outcome)
            yield label, outcome
            while hits:
                yield hits.popleft()
        yield from hits


def _counterpart(item: Item, source: bytes, old: Version | None) -> bytes:
    """Of a file with one parent, the version that is not being checked."""
    if len(item.bases) != 1 or not (base := item.bases[0]) or old not in (None, base):
        return b""
    try:
        return source if old else base.read()
    except NaturalizeError:  # A partial clone may lack it. That matters only to a finding.
        return b""


def _survivors(
    now: Sequence[Diagnostic], before: Sequence[Diagnostic], exactly: bool = False
) -> set[int]:
    """A doubt about calls does not excuse the error that deleting a call makes of it."""
    paired = pair(list(map(Mark.of, now)), list(map(Mark.of, before)), exactly)
    return {
        new
        for new, old in paired.items()
        if now[new].family == "names"
        or (before[old].severity, now[new].severity) != ("warning", "error")
    }


def _sources(
    flagged: Flagged, old: list[set[int]], move_sources: Sequence[MoveSource]
) -> Iterator[tuple[int, Version]]:
    """The files that lost a line on which another file has an unexplained finding."""
    wanted: dict[str, set[int]] = {}
    for index, (item, found) in enumerate(flagged):
        for number, diagnostic in enumerate(found if item.bases else ()):
            if number not in old[index]:
                wanted.setdefault(squeezed(diagnostic.code), set()).add(index)
    for origin in move_sources if wanted else ():
        lost = _count(origin.before.read(), wanted)
        if lost:
            lost -= _count(origin.now(), wanted)
        for index in sorted({index for line in lost for index in wanted[line]}):
            yield index, origin.before


def _count(source: bytes, wanted: dict[str, set[int]]) -> Counter[str]:
    lines = map(squeezed, decoded_lines(source))
    return Counter(line for line in lines if line in wanted)
