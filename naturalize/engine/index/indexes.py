"""Bring projects' indexes up to date with the version being checked, and hand them to files."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from naturalize.engine.cache import code_stamp, key_of, stamp_with
from naturalize.engine.index.base import UNUSABLE, Base, UnusableIndex, write_base
from naturalize.engine.index.counts import Counts, OtherFiles
from naturalize.engine.index.members import WORK_TREE, Tree, blob_of, is_test, with_content
from naturalize.engine.index.summaries import (
    Tables,
    add_summary,
    decode_summary,
    encode_summary,
    mentions,
)
from naturalize.engine.index.view import View
from naturalize.engine.items import Item
from naturalize.engine.store import Store
from naturalize.engine.tasks import SummaryTask
from naturalize.engine.workers import Progress, Runner
from naturalize.errors import NaturalizeError
from naturalize.git.repository import blob_ids
from naturalize.paths import relative
from naturalize.project.project import Project, Target
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits, Summary
from naturalize.syntax.filetypes import Language, known_dialect, language_of

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

T = TypeVar("T")
Differences = list[tuple[str, int]]
"""Members to add (1) and to subtract (-1)."""

_OVERLAY = 24
"""So many summaries, and one in a hundred more, are added up in memory and not in a new base."""

_FILES_A_STEP = 3000


class Indexes:
    """``folder`` is the cache's. Without one, nothing outlives :meth:`close`."""

    def __init__(self, folder: Path | None, runner: Runner, progress: Progress | None) -> None:
        self.folder = folder
        self.runner = runner
        self.progress = progress
        self.store = Store(folder and folder / "summaries.sqlite3")
        self.stamp = cache(stamp_with)
        self.due: Collection[str] = ()
        """The files that are about to be checked."""
        self._versions: dict[str, str] = {}
        self._trees: dict[str, Tree] = {}
        self._indexes: dict[tuple[Path, Language], Index] = {}
        self._current: set[Index] = set()

    def use(self, top: str, version: str) -> None:
        """Say, before anything is asked, that a repository is not checked as it is on disk."""
        self._versions[top] = version

    def of(self, project: Project, language: Language) -> Index | None:
        """``None`` outside a repository."""
        if (top := project.top) is None:
            return None
        if (project.root, language) not in self._indexes:
            self._indexes[project.root, language] = Index(self, language)
        index = self._indexes[project.root, language]
        if index not in self._current:
            if top not in self._trees:
                version = self._versions.get(top, WORK_TREE)
                self._trees[top] = Tree(top, version, self.store, code_stamp())
            index.update(project, self._trees[top])
            self.store.save()
            self._current.add(index)
        return index

    def prepare(self, targets: Collection[Target]) -> None:
        """Do all the work that :meth:`others` would do for these files, in one go."""
        self.due = {target.file for target in targets}
        paths: dict[Index, list[str]] = {}
        for file, _, _, project in targets:
            language = language_of(file)
            if language and project.top and (index := self.of(project, language)) is not None:
                paths.setdefault(index, []).append(relative(file, project.top))
        for index, listed in paths.items():
            index.prepare(listed)

    def is_current(self, project: Project, language: Language) -> bool:
        """Whether :meth:`of` has no work to do."""
        return not project.top or self._indexes.get((project.root, language)) in self._current

    def others(self, project: Project, file: str, source: bytes) -> OtherFiles | None:
        """What ``file`` may know while it holds ``source``."""
        language = language_of(file)
        index = self.of(project, language) if language else None
        return index.others(relative(file, project.top), source) if index and project.top else None

    def ask(self, project: Project, file: str, document: Document, use: Callable[[Habits], T]) -> T:
        """What ``use`` makes of the habits that ``file`` is judged by. It may be called twice."""
        profile = project.profile(document.language)
        for _ in self.tries():
            with suppress(UnusableIndex):
                others = self.others(project, file, document.source)
                return use(View(others, profile) if others else profile)
        raise NaturalizeError(UNUSABLE)

    def tries(self) -> Iterator[None]:
        """One for each time that work is worth doing. Go on only if an index proved unusable."""
        yield
        self.distrust()
        yield

    def expire(self) -> None:
        """Files may have changed: each index is compared with them when it is next asked for."""
        for tree in self._trees.values():
            tree.close()
        self._trees.clear()
        self._current.clear()

    def distrust(self) -> None:
        """After :class:`UnusableIndex`: add the summaries up anew, where no other run can reach."""
        for index in self._indexes.values():
            index.discard()
        self.expire()

    def close(self) -> None:
        self.runner.release()
        self.expire()
        for index in self._indexes.values():
            index.close()
        self.store.close()


class Index:
    """One project's, for one language. Its members are distinct contents: copies count once."""

    _project: Project
    _tree: Tree

    def __init__(self, indexes: Indexes, language: Language) -> None:
        self._indexes = indexes
        self._language = language
        self._stamp: object = None
        self._of_tree: Summary = {}
        self._by_path: dict[str, str] = {}
        self._by_blob: dict[str, str] = {}
        self._fresh: dict[str, bytes] = {}
        self._counts: Counts | None = None
        self._base: Base | None = None
        self._shared: Path | None = None
        self._private: TemporaryDirectory[str] | None = None

    def __len__(self) -> int:
        return len(self._by_blob)

    @property
    def state(self) -> str:
        """It changes with the members."""
        return self._counts.state if self._counts else ""

    def update(self, project: Project, tree: Tree) -> None:
        self._project, self._tree = project, tree
        stamp = self._indexes.stamp(project.config.models)
        by_path = tree.members(project, self._language)
        if self._counts and (stamp, by_path, tree.summary) == (
            self._stamp,
            self._by_path,
            self._of_tree,
        ):
            return
        self._close_base()
        members = sorted(set(by_path.values()), reverse=True)
        # Of a test and its copy in the product, the copy is counted.
        self._by_blob = {blob_of(member): member for member in members}
        kept = self._fresh.keys() & members if stamp == self._stamp else ()
        self._fresh = {member: self._fresh[member] for member in kept}
        self._stamp, self._by_path, self._of_tree = stamp, by_path, tree.summary
        if folder := self._indexes.folder:
            name = key_of(stamp, str(project.root), self._language).hex()
            self._shared = folder / f"index-{name}.sqlite3"
        self._counts = self._count()

    def prepare(self, paths: Iterable[str]) -> None:
        if len(self._by_blob) > 1:
            self._summarize({self._by_path[path] for path in paths if path in self._by_path})

    def others(self, path: str, source: bytes) -> OtherFiles | None:
        """Neither what the index holds at ``path`` nor a copy of ``source`` is among them."""
        if not self._counts or not self._by_blob:
            return None
        blobs = {blob_of(self._by_path.get(path, ""))}
        blobs.update(blob_ids(source, next(iter(self._by_blob))))
        own = sorted(self._by_blob[blob] for blob in blobs if blob in self._by_blob)
        if len(own) == len(self._by_blob) and not self._of_tree:
            return None
        self._summarize(own)
        return OtherFiles(self._counts, {member: self._summary(member) for member in own})

    def revisions(self, earlier: Mapping[str, bytes]) -> Iterator[tuple[Tables, Tables]]:
        """For the ``earlier`` source of each path: its summary, and that of the present one."""
        pairs, tasks = [], []
        for path in earlier.keys() & self._by_path.keys():
            old = with_content(self._by_path[path], earlier[path])
            pairs.append((old, self._by_path[path]))
            if not self._find(old):
                tasks.append((old, self._task(path, earlier[path], is_due=False)))
        self._keep_summaries(tasks, len(tasks))
        for before, now in (map(self._find, pair) for pair in pairs):
            if before and now:
                yield decode_summary(before), decode_summary(now)

    def mentioning(self, names: Collection[str]) -> Iterator[tuple[str, Tables]]:
        """The paths whose summaries hold one of these, with those summaries."""
        self._summarize(set(self._by_path.values()))
        for path, member in self._by_path.items():
            if (summary := self._find(member)) and mentions(summary, names):
                yield path, decode_summary(summary)

    def item(self, path: str) -> Item | None:
        """A member, in the version that is counted."""
        target = self._project.target(self._tree.file(path))
        source = self._tree.read(path, blob_of(self._by_path[path]))
        return Item(target, lambda: source) if target and source is not None else None

    def discard(self) -> None:
        if self._base:
            self._base.delete()
        self.close()
        with suppress(OSError):
            self._go_private()

    def close(self) -> None:
        self._close_base()
        if self._private:
            self._private.cleanup()
        self._private = None

    def _close_base(self) -> None:
        if self._base:
            self._base.close()
        self._base = self._counts = None

    def _count(self) -> Counts:
        members, stored = set(self._by_blob.values()), self._open_base()
        gone = stored - members
        # The store drops its oldest entries, and what cannot be subtracted is not built upon.
        if len(gone) > len(members) / 2 or not all(map(self._find, gone)):
            self._close_base()
            stored = set()
        members -= self._leave_out(self._summarize(members - stored))
        changes = [(m, -1) for m in stored - members] + [(m, 1) for m in members - stored]
        if len(changes) > _OVERLAY + len(members) // 100:
            changes = self._write_base(changes, members)
        state = key_of(self._stamp, "".join(self._by_blob.values()), self._of_tree).hex()
        overlay = self._sum(changes)
        add_summary(overlay, encode_summary(self._of_tree))
        return Counts(state, self._base, overlay)

    def _leave_out(self, members: set[str]) -> set[str]:
        for member in members:
            del self._by_blob[blob_of(member)]
        return members

    def _path(self) -> Path | None:
        return self._go_private() if self._private else self._shared

    def _go_private(self) -> Path:
        from tempfile import TemporaryDirectory

        if not self._private:
            self._private = TemporaryDirectory(prefix="naturalize-", ignore_cleanup_errors=True)
        return Path(self._private.name, "index.sqlite3")

    def _open_base(self) -> set[str]:
        """Its members."""
        if path := self._path():
            try:
                self._base = Base(path)
                return set(self._base.members())
            except UnusableIndex:
                self._close_base()
        return set()

    def _write_base(self, changes: Differences, members: set[str]) -> Differences:
        """Gives what is left for the overlay: nothing, unless no disk can be written."""
        if path := self._path():
            with suppress(UnusableIndex):
                self._base = write_base(path, self._base, self._steps(changes), sorted(members))
                return []
        if self._base:
            self._base.delete()
        self._close_base()
        members = members - self._leave_out(self._summarize(members))
        changes = [(member, 1) for member in members]
        with suppress(UnusableIndex, OSError):
            self._base = write_base(self._go_private(), None, self._steps(changes), sorted(members))
            return []
        return changes

    def _steps(self, changes: Differences) -> Iterable[Tables]:
        starts = range(0, len(changes), _FILES_A_STEP)
        sums = (self._sum(changes[start : start + _FILES_A_STEP]) for start in starts)
        return self._watched(sums, len(starts))

    def _sum(self, changes: Differences) -> Tables:
        total: Tables = {}
        for member, sign in changes:
            add_summary(total, self._summary(member), sign)
        return total

    def _summary(self, member: str) -> bytes:
        if (summary := self._find(member)) is None:
            raise UnusableIndex
        return summary

    def _find(self, member: str) -> bytes | None:
        """What is found is held, since another run may damage or lock the store."""
        if member not in self._fresh:
            if (summary := self._indexes.store.get(key_of(self._stamp, member))) is None:
                return None
            self._fresh[member] = summary
        return self._fresh[member]

    def _summarize(self, members: Collection[str]) -> set[str]:
        """See that each has a summary, and give those that cannot have one."""
        missing = {member for member in members if not self._find(member)}
        self._keep_summaries(self._tasks(set(missing)), len(missing))
        return missing - self._fresh.keys()

    def _keep_summaries(self, tasks: Iterable[tuple[str, SummaryTask]], count: int) -> None:
        outcomes = self._watched(self._indexes.runner.run(tasks), count) if count else ()
        for member, outcome in outcomes:
            if outcome.failures:
                raise NaturalizeError(f"cannot index the project: {outcome.failures[0]}")
            if outcome.summary:
                self._fresh[member] = outcome.summary
                self._indexes.store.put(key_of(self._stamp, member), outcome.summary)

    def _tasks(self, wanted: set[str]) -> Iterator[tuple[str, SummaryTask]]:
        for path, member in self._by_path.items():
            source = self._tree.read(path, blob_of(member)) if member in wanted else None
            if source is not None:
                wanted.remove(member)
                yield member, self._task(path, source, self._tree.file(path) in self._indexes.due)

    def _task(self, path: str, source: bytes, is_due: bool) -> SummaryTask:
        name, models = os.path.basename(path), self._project.config.models
        member = self._by_path[path]
        return SummaryTask(source, name, known_dialect(path), models, is_test(member), is_due)

    def _watched(self, steps: Iterable[T], total: int) -> Iterable[T]:
        progress = self._indexes.progress
        return progress(steps, total, "Indexing the project") if progress else steps
