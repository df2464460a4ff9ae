"""One piece of work for the checker: all that a file's findings may depend on."""

from pathlib import Path
from typing import NamedTuple

from naturalize.engine.index.counts import Others
from naturalize.project.config import Settings
from naturalize.syntax.filetypes import Dialect


class Task(NamedTuple):
    """``name`` is the file's name without its folder. ``prove`` asks which renames are fixable."""

    source: bytes
    name: str
    dialect: Dialect
    settings: Settings
    models: Path
    profile: Path
    prove: bool
    others: Others | None = None


class SummaryTask(NamedTuple):
    """A file to summarize for the index."""

    source: bytes
    name: str
    dialect: Dialect
    models: Path
    is_test: bool


AnyTask = Task | SummaryTask
