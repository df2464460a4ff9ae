"""Spread work over processes, when there is enough of it to pay for starting them.

Each worker has a pipe of its own and no shared lock, so the death of either side is an end of
file for the other. A pool with one shared queue can hang when a worker is killed.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from naturalize.budget import until_spent
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.results import Outcome
from naturalize.engine.tasks import AnyTask

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

    from naturalize.engine.checker import Checker

BYTES_A_WORKER = 250_000
"""Starting a worker costs about as much as checking this much source."""
BYTES_A_FORK = 50_000
"""The same for a copy of this process, which has little to import but must load the models."""

_FEW_FORKS = 4
_BATCH_BYTES = 40_000

K = TypeVar("K")
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Passes on steps, given their number and what they do."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Workers outlive a run, since those that summarized files still hold them parsed."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._checker: Checker | None = None
        self._pool: _Pool | None = None

    def run(self, tasks: Iterable[tuple[K, AnyTask]]) -> Iterator[tuple[K, Outcome]]:
        """Outcomes come in any order. Tasks are drawn as needed, which keeps memory flat."""
        rest = iter(tasks)
        first = _take(rest, self._jobs * BYTES_A_WORKER)
        size = sum(len(task.source) for _, task in first)
        count = min(self._jobs, len(first), _workers_worth(size))
        if first and (count > 1 or self._pool):
            # In a short run, the workers end together if they get single files, large ones first.
            is_short = size < self._jobs * BYTES_A_WORKER
            if is_short:
                first.sort(key=lambda item: -len(item[1].source))
            yield from self._in_workers(chain(first, rest), count, 1 if is_short else _BATCH_BYTES)
            return
        for key, task in chain(first, rest):
            between_files()
            yield key, self._own_checker()(task)

    def release(self) -> None:
        """Stop the workers, and drop the trees that were kept for checks which never came."""
        if self._checker:
            self._checker.forget_files()
        if self._pool:
            self._pool.close()
        self._pool = None

    def _in_workers(
        self, tasks: Iterator[tuple[K, AnyTask]], count: int, batch_bytes: int
    ) -> Iterator[tuple[K, Outcome]]:
        # Drawing a task may start another run, which must not find these workers.
        pool, self._pool = self._pool or _Pool(self._own_checker), None
        try:
            yield from pool.run(tasks, count, batch_bytes)
        except BaseException:
            pool.close()
            raise
        if self._pool:
            self._pool.close()
        self._pool = pool

    def _own_checker(self) -> Checker:
        if self._checker is None:
            # Imported late: a run that the cache answers needs no parser and no numpy.
            from naturalize.engine.checker import Checker

            self._checker = Checker()
        return self._checker


def _can_fork() -> bool:
    """macOS's libraries do not survive a fork, and nor may a lock that another thread holds."""
    return sys.platform == "linux" and threading.active_count() == 1


def _workers_worth(size: int) -> int:
    # Each takes memory of its own, so more than a few must have more to do.
    forks = min(size // BYTES_A_FORK, _FEW_FORKS) if _can_fork() else 0
    return max(forks, size // BYTES_A_WORKER)


class _Pool:
    """``checker`` gives this process's own, which a fork starts with."""

    def __init__(self, checker: Callable[[], Checker]) -> None:
        self._checker = checker
        self._processes: dict[Connection, BaseProcess] = {}
        self._holders: dict[int, Connection] = {}
        """By the hash of a source, the worker that holds it parsed."""

    def run(
        self, tasks: Iterator[tuple[K, AnyTask]], count: int, batch_bytes: int
    ) -> Iterator[tuple[K, Outcome]]:
        from multiprocessing.connection import wait

        processes = self._processes
        while len(processes) < count:
            self._start()
        held: dict[Connection, deque[tuple[K, AnyTask]]] = defaultdict(deque)
        busy: dict[Connection, list[tuple[K, AnyTask]]] = {}
        while True:
            for pipe in processes.keys() - busy.keys():
                if batch := _take(self._tasks_for(pipe, tasks, held), batch_bytes):
                    busy[pipe] = batch
                    with suppress(OSError):  # A dead worker shows when its pipe is read.
                        pipe.send([task for _, task in batch])
            if not busy:
                return
            ready = wait(list(busy))
            for pipe in [pipe for pipe in busy if pipe in ready]:
                batch = busy.pop(pipe)
                for (key, task), outcome in zip(batch, self._receive(pipe, batch), strict=True):
                    if outcome.is_kept:
                        self._holders[hash(task.source)] = pipe
                    yield key, outcome

    def close(self) -> None:
        for process in self._processes.values():
            process.terminate()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _tasks_for(
        self,
        pipe: Connection,
        tasks: Iterator[tuple[K, AnyTask]],
        held: dict[Connection, deque[tuple[K, AnyTask]]],
    ) -> Iterator[tuple[K, AnyTask]]:
        """Those whose files it holds, then those that nobody holds, and at last the others'."""
        while held[pipe]:
            yield held[pipe].popleft()
        for item in tasks:
            if (holder := self._holders.pop(hash(item[1].source), pipe)) is pipe:
                yield item
            else:
                held[holder].append(item)
        while longest := max(held.values(), key=len):
            yield longest.pop()

    def _receive(self, pipe: Connection, batch: Sized) -> list[Outcome]:
        try:
            return list(pipe.recv())
        except (EOFError, OSError):
            lost = _lost(pipe, self._processes.pop(pipe))
            self._start()
            return [lost] * len(batch)

    def _start(self) -> None:
        from multiprocessing import Pipe, get_context

        ours, theirs = Pipe()
        process: BaseProcess
        if _can_fork():
            arguments = theirs, self._checker(), [ours, *self._processes]
            process = get_context("fork").Process(target=_serve_forked, args=arguments, daemon=True)
        else:
            process = get_context("spawn").Process(target=_serve_anew, args=(theirs,), daemon=True)
        # The worker inherits this, so Ctrl-C cannot raise in it even while it imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
            self._processes[ours] = process
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()


def _take(tasks: Iterator[tuple[K, AnyTask]], size: int) -> list[tuple[K, AnyTask]]:
    return list(until_spent(size, tasks, lambda item: len(item[1].source)))


def _lost(pipe: Connection, process: BaseProcess) -> Outcome:
    pipe.close()
    process.join()
    code = process.exitcode or 0
    cause = f"was killed by signal {-code}" if code < 0 else f"stopped with status {code}"
    return Outcome(failures=(f"its worker {cause}; if memory ran out, lower --jobs",))


def _serve_anew(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from naturalize.engine.checker import Checker

    _serve(pipe, Checker())


def _serve_forked(pipe: Connection, check: Checker, parents_ends: Iterable[Connection]) -> None:
    # While a copy of its end is open, the parent's death is no end of file.
    for end in parents_ends:
        end.close()
    # The collector writes to what it looks at, and each page that is written to is copied.
    gc.freeze()
    _serve(pipe, check)


def _serve(pipe: Connection, check: Checker) -> None:
    with manual_collection(), suppress(EOFError, OSError):
        while True:
            outcomes = []
            for task in pipe.recv():
                between_files()
                outcomes.append(check(task))
            pipe.send(outcomes)
