"""One piece of work for the checker: all that a file's findings may depend on."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from naturalize.analysis.context import Context
from naturalize.engine.index.counts import OtherFiles
from naturalize.project.config import Settings
from naturalize.syntax.filetypes import Dialect

Inquiry = Callable[[Context], Iterable[Any]]
"""It travels to a worker, so it must be a function of a module, or a partial of one."""


class Task(NamedTuple):
    """``name`` is the file's name without its folder. ``prove`` asks which renames are fixable.

    ``counterpart`` is the version that this one is compared with, if only the difference counts.
    Of an old version, only the findings of the ``compared`` rules count.
    An ``inquiry`` is run in place of the rules.
    """

    source: bytes
    name: str
    dialect: Dialect
    settings: Settings
    models: Path
    profile: Path
    prove: bool
    others: OtherFiles | None = None
    counterpart: bytes = b""
    compared: tuple[str, ...] = ()
    inquiry: Inquiry | None = None


class SummaryTask(NamedTuple):
    """A file to summarize for the index. One that ``is_due`` will be checked next."""

    source: bytes
    name: str
    dialect: Dialect
    models: Path
    is_test: bool
    is_due: bool


AnyTask = Task | SummaryTask
