"""Spread work over processes, when there is enough of it to pay for starting them.

Each worker has a pipe of its own and no shared lock, so the death of either side is an end of
file for the other. A pool with one shared queue can hang when a worker is killed.
"""

from __future__ import annotations

import os
import signal
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.results import Outcome
from naturalize.engine.tasks import AnyTask

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

    from naturalize.engine.checker import Checker

BYTES_A_WORKER = 250_000
"""Starting a worker costs about as much as checking this much source."""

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
        count = min(self._jobs, len(first), size // BYTES_A_WORKER)
        if count > 1 or self._pool:
            yield from self._in_workers(chain(first, rest), count)
            return
        for key, task in chain(first, rest):
            between_files()
            yield key, self._run_here(task)

    def release(self) -> None:
        """Stop the workers, and drop the trees that were kept for checks which never came."""
        if self._checker:
            self._checker.forget_files()
        if self._pool:
            self._pool.close()
        self._pool = None

    def _in_workers(
        self, tasks: Iterator[tuple[K, AnyTask]], count: int
    ) -> Iterator[tuple[K, Outcome]]:
        # Drawing a task may start another run, which must not find these workers.
        pool, self._pool = self._pool or _Pool(), None
        try:
            yield from pool.run(tasks, count)
        except BaseException:
            pool.close()
            raise
        if self._pool:
            self._pool.close()
        self._pool = pool

    def _run_here(self, task: AnyTask) -> Outcome:
        if self._checker is None:
            # Imported late: a run that the cache answers needs no parser and no numpy.
            from naturalize.engine.checker import Checker

            self._checker = Checker()
        return self._checker(task)


class _Pool:
    def __init__(self) -> None:
        self._processes: dict[Connection, BaseProcess] = {}
        self._holders: dict[int, Connection] = {}
        """By the hash of a source, the worker that holds it parsed."""

    def run(self, tasks: Iterator[tuple[K, AnyTask]], count: int) -> Iterator[tuple[K, Outcome]]:
        from multiprocessing.connection import wait

        processes = self._processes
        while len(processes) < count:
            _start(processes)
        held: dict[Connection, deque[tuple[K, AnyTask]]] = defaultdict(deque)
        busy: dict[Connection, list[tuple[K, AnyTask]]] = {}
        while True:
            for pipe in processes.keys() - busy.keys():
                if batch := _take(self._tasks_for(pipe, tasks, held), _BATCH_BYTES):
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
        for pipe, process in self._processes.items():
            process.terminate()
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
            _start(self._processes)
            return [lost] * len(batch)


def _take(tasks: Iterator[tuple[K, AnyTask]], size: int) -> list[tuple[K, AnyTask]]:
    taken = []
    while size > 0 and (item := next(tasks, None)):
        taken.append(item)
        size -= len(item[1].source)
    return taken


def _start(processes: dict[Connection, BaseProcess]) -> None:
    from multiprocessing import get_context

    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    # The worker inherits this, so Ctrl-C cannot raise in it even while it imports.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
        processes[ours] = process
    finally:
        signal.signal(signal.SIGINT, handler)
    theirs.close()


def _lost(pipe: Connection, process: BaseProcess) -> Outcome:
    pipe.close()
    process.join()
    code = process.exitcode or 0
    cause = f"was killed by signal {-code}" if code < 0 else f"stopped with status {code}"
    return Outcome(failures=(f"its worker {cause}; if memory ran out, lower --jobs",))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from naturalize.engine.checker import Checker

    check = Checker()
    with manual_collection(), suppress(EOFError, OSError):
        while True:
            outcomes = []
            for task in pipe.recv():
                between_files()
                outcomes.append(check(task))
            pipe.send(outcomes)
