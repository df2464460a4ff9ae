"""Spread work over processes, when there is enough of it to pay for starting them.

Each worker has a pipe of its own and no shared lock, so the death of either side is an end of
file for the other. A pool with one shared queue can hang when a worker is killed.
"""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterable, Iterator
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
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._checker: Checker | None = None

    def run(self, tasks: Iterable[tuple[K, AnyTask]]) -> Iterator[tuple[K, Outcome]]:
        """Outcomes come in any order. Tasks are drawn as needed, which keeps memory flat."""
        rest = iter(tasks)
        first = _take(rest, self._jobs * BYTES_A_WORKER)
        size = sum(len(task.source) for _, task in first)
        count = min(self._jobs, len(first), size // BYTES_A_WORKER)
        if count > 1:
            yield from _in_workers(chain(first, rest), count)
            return
        for key, task in chain(first, rest):
            between_files()
            yield key, self._run_here(task)

    def forget_files(self) -> None:
        """Drop the trees that were kept for checks which never came."""
        if self._checker:
            self._checker.forget_files()

    def _run_here(self, task: AnyTask) -> Outcome:
        if self._checker is None:
            # Imported late: a run that the cache answers needs no parser and no numpy.
            from naturalize.engine.checker import Checker

            self._checker = Checker()
        return self._checker(task)


def _take(tasks: Iterator[tuple[K, AnyTask]], size: int) -> list[tuple[K, AnyTask]]:
    taken = []
    while size > 0 and (item := next(tasks, None)):
        taken.append(item)
        size -= len(item[1].source)
    return taken


def _in_workers(tasks: Iterator[tuple[K, AnyTask]], count: int) -> Iterator[tuple[K, Outcome]]:
    from multiprocessing.connection import wait

    processes: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, list[K]] = {}
    batch = _take(tasks, _BATCH_BYTES)
    try:
        for _ in range(count):
            _start(processes)
        while batch or busy:
            for pipe in processes:
                if batch and pipe not in busy:
                    busy[pipe] = [key for key, _ in batch]
                    with suppress(OSError):  # A dead worker shows when its pipe is read.
                        pipe.send([task for _, task in batch])
                    batch = _take(tasks, _BATCH_BYTES)
            ready = wait(list(busy))
            for pipe in [pipe for pipe in busy if pipe in ready]:
                keys = busy.pop(pipe)
                try:
                    outcomes = pipe.recv()
                except (EOFError, OSError):
                    outcomes = [_lost(pipe, processes.pop(pipe))] * len(keys)
                    _start(processes)
                yield from zip(keys, outcomes, strict=True)
    finally:
        for pipe, process in processes.items():
            process.terminate()
            process.join()
            pipe.close()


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
