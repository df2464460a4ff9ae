"""What a long-lived process, such as a language server, holds from one check to the next."""

from pathlib import Path

from naturalize.engine.cache import usable_cache_folder
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.items import Item, Selection
from naturalize.engine.results import Report
from naturalize.engine.scanner import Scanner
from naturalize.engine.workers import Progress, Runner
from naturalize.paths import located
from naturalize.project.project import Project


class Workspace:
    """Models stay loaded and indexes open. Use it from one thread at a time.

    More than one of ``jobs`` speeds up a project's first check, and needs the main thread.
    """

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._indexes = Indexes(usable_cache_folder(), Runner(jobs), progress)

    def check(self, path: str | Path, source: bytes) -> Report:
        """What ``scan`` would say of ``path`` if it held ``source``.

        The config, baseline, profile and other files are taken as they are on disk now. Raises
        ``NaturalizeError`` if one of the first two is bad.
        """
        file, report = located(path), Report()
        self._indexes.expire()
        if target := Project.find(folder=Path(file).parent).target(file):
            # Results are not cached: the same unsaved text seldom comes twice.
            scanner = Scanner({}, self._indexes, None)
            scanner.scan(Selection([Item(target, lambda: source)]), report)
        self._indexes.runner.forget_files()
        return report

    def close(self) -> None:
        self._indexes.close()
