"""One piece of work for the checker: all that a file's findings may depend on."""

from pathlib import Path
from typing import NamedTuple

from naturalize.engine.index.counts import OtherFiles
from naturalize.project.config import Settings
from naturalize.syntax.filetypes import Dialect


class Task(NamedTuple):
    """``name`` is the file's name without its folder. ``prove`` asks which renames are fixable.

    ``counterpart`` is the version that this one is compared with, if only the difference counts.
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


class SummaryTask(NamedTuple):
    """A file to summarize for the index. One that ``is_due`` will be checked next."""

    source: bytes
    name: str
    dialect: Dialect
    models: Path
    is_test: bool
    is_due: bool


AnyTask = Task | SummaryTask
