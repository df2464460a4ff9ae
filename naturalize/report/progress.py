"""Progress bars, on standard error and only where a person is watching."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from naturalize.report.text import print_aside, printable

if TYPE_CHECKING:
    from threading import Timer

T = TypeVar("T")

PATIENCE = 0.7
"""After this many seconds, someone wonders whether anything is happening."""


def track(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich import progress
    from rich.console import Console

    return progress.track(
        items, description, total=total, console=Console(stderr=True), transient=True
    )


class Meter:
    """A line that says what is being done. This one is for when nobody watches."""

    def show(self, doing: str, done: int = 0, total: int | None = None) -> None:
        pass

    def say(self, message: str) -> None:
        """A line on standard error, which the bar makes room for."""
        self.clear()
        print_aside(message)

    def clear(self) -> None:
        """Call it before printing. The next :meth:`show` brings the line back."""


UNWATCHED = Meter()


@contextmanager
def open_meter() -> Iterator[Meter]:
    meter = _TerminalMeter() if sys.stderr.isatty() else UNWATCHED
    try:
        yield meter
    finally:
        meter.clear()


class _TerminalMeter(Meter):
    """A timer brings it up, since all the waiting may be for one step on one large file."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        self._due = monotonic() + PATIENCE
        self._timer: Timer | None = None
        one_line = Column(no_wrap=True, max_width=50)
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False, table_column=one_line),
            progress.BarColumn(20),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            # Rich would send the results to standard error, as text.
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task("", total=None)

    def show(self, doing: str, done: int = 0, total: int | None = None) -> None:
        from threading import Timer

        # `update` cannot take a total away again, and a task without one gets a moving bar.
        [task] = self._bar.tasks
        task.description, task.completed, task.total = printable(doing), done, total
        if self._timer is None:
            self._timer = Timer(max(self._due - monotonic(), 0), self._bar.start)
            self._timer.start()

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
            self._timer = None
        self._bar.live.stop()
