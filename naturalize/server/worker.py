"""The one thread that checks, so that the editor is answered however long a check takes."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from threading import Condition, Thread, stack_size
from typing import Any, NamedTuple, TypeVar

from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.results import Diagnostic, Problem
from naturalize.engine.workspace import Workspace
from naturalize.errors import reason_of
from naturalize.project.project import Target
from naturalize.server.buffers import Buffer

T = TypeVar("T")

# Deeply nested code needs more than some systems give a thread.
_STACK_BYTES = 64 << 20
_LONG_SECONDS = 1.0
"""Indexing that takes longer is shown, and no request waits for it."""

_LEAST_REST, _MOST_REST = 1.0, 30.0
_RESTS_A_LOOK = 20
"""Seconds between looks at the disk, and the least of them in units of what a look takes."""


class Checked(NamedTuple):
    """``target`` is ``None`` for a file that is excluded, or whose project cannot be read."""

    buffer: Buffer
    target: Target | None = None
    findings: tuple[Diagnostic, ...] = ()
    problems: tuple[Problem, ...] = ()
    surroundings: object = None


class _Stopped(BaseException):
    """Leaves a long indexing, past whatever handles errors."""


class Worker:
    """Only a file's newest text is checked. Edits go first, then questions, then other files.

    No editor reports every change on disk, such as `git add` or a config above its folders. So
    the disk is also looked at whenever there is nothing to do, less often as the quiet lasts.
    The callbacks run in the worker's thread.
    """

    def __init__(
        self, on_checked: Callable[[Checked], None], on_indexing: Callable[[], None]
    ) -> None:
        self.indexing: tuple[str, int, int] | None = None
        """During a long indexing: its title, the steps done, and their total."""
        self._on_checked, self._on_indexing = on_checked, on_indexing
        self._changed = Condition()
        self._edited: dict[str, Buffer] = {}
        self._questions: list[tuple[Callable[[Workspace], Any], Future[Any]]] = []
        self._doubtful: list[str] = []
        self._checked: dict[str, Checked] = {}
        self._open: set[str] = set()
        self._disk_changed = self._stopped = False
        self._last_heard, self._look_seconds = time.monotonic(), 0.0
        self._thread = Thread(target=self._run, daemon=True)

    def start(self) -> None:
        usual = stack_size(_STACK_BYTES)
        self._thread.start()
        stack_size(usual)

    def stop(self) -> None:
        """Waits a little, so that what has been indexed is saved."""
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self._thread.join(2)

    def update(self, buffer: Buffer) -> None:
        with self._changed:
            self._open.add(buffer.uri)
            self._edited.pop(buffer.uri, None)
            self._edited[buffer.uri] = buffer
            self._wake()

    def forget(self, uri: str) -> None:
        with self._changed:
            self._open.discard(uri)
            self._edited.pop(uri, None)
            self._checked.pop(uri, None)

    def disk_changed(self) -> None:
        with self._changed:
            self._disk_changed = True
            self._wake()

    def ask(self, question: Callable[[Workspace], T]) -> Future[T | None]:
        """It is answered after all edits so far; with ``None`` if a long indexing is in the way."""
        answer: Future[T | None] = Future()
        with self._changed:
            if self.indexing:
                answer.set_result(None)
            else:
                self._questions.append((question, answer))
                self._wake()
        return answer

    def _wake(self) -> None:
        self._last_heard = time.monotonic()
        self._changed.notify()

    def _run(self) -> None:
        self._workspace = Workspace(progress=self._watched)
        with manual_collection(), closing(self._workspace), suppress(_Stopped):
            while True:
                self._next_job()()
                between_files()

    def _next_job(self) -> Callable[[], None]:
        with self._changed:
            while not self._stopped:
                if self._disk_changed:
                    self._disk_changed, self._look_seconds = False, 0
                    self._doubtful = list(self._checked)
                    return self._workspace.refresh
                if self._edited:
                    return partial(self._check, self._edited.popitem()[1])
                if self._questions:
                    return partial(self._answer, *self._questions.pop(0))
                while self._doubtful:
                    if old := self._checked.get(self._doubtful.pop()):
                        return partial(self._check, old.buffer, old)
                if not self._changed.wait(self._rest()):
                    self._disk_changed = True
        raise _Stopped

    def _rest(self) -> float | None:
        if not self._checked:
            return None
        quiet = time.monotonic() - self._last_heard
        return min(max(_LEAST_REST, quiet / 4, self._look_seconds * _RESTS_A_LOOK), _MOST_REST)

    def _check(self, buffer: Buffer, old: Checked | None = None) -> None:
        """With ``old``, only if something that it rests on has changed."""
        checked, workspace, start = Checked(buffer), self._workspace, time.monotonic()
        try:
            target = workspace.target(buffer.path, buffer.folder)
            surroundings = workspace.surroundings(target) if target else None
            if old and target and surroundings == old.surroundings:
                self._look_seconds += time.monotonic() - start
                return
            # Read anew: a config saved since the first reading would pass for the one in use.
            if target := workspace.target(buffer.path, buffer.folder):
                # Kept if the check fails, which would only fail again.
                checked = Checked(buffer, surroundings=surroundings)
                report = workspace.check(target, buffer.source)
                findings = tuple(each.diagnostic for each in report.findings)
                checked = Checked(buffer, target, findings, tuple(report.problems), surroundings)
        except Exception as error:
            problem = Problem(str(buffer.path), reason_of(error), fatal=True)
            checked = checked._replace(problems=(problem,))
        with self._changed:
            if buffer.uri in self._open and checked != old:
                # The file last worked on is the first to be looked at again.
                if not old:
                    self._checked.pop(buffer.uri, None)
                self._checked[buffer.uri] = checked
                self._on_checked(checked)

    def _answer(self, question: Callable[[Workspace], T], answer: Future[T | None]) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(question(self._workspace))
            except Exception as error:
                answer.set_exception(error)

    def _watched(self, steps: Iterable[T], total: int, title: str) -> Iterator[T]:
        start = time.monotonic()
        try:
            for done, step in enumerate(steps, 1):
                if self._stopped:
                    raise _Stopped
                if time.monotonic() - start > _LONG_SECONDS:
                    self._show((title, done, total))
                yield step
        finally:
            self.indexing = None

    def _show(self, indexing: tuple[str, int, int]) -> None:
        with self._changed:
            is_new, self.indexing = self.indexing is None, indexing
            waiting, self._questions = self._questions, []
        for _, answer in waiting:
            self._answer(lambda _: None, answer)
        if is_new:
            self._on_indexing()
