"""What a long-lived process, such as a language server, holds from one check to the next."""

from functools import cache, partial
from pathlib import Path

from naturalize.analysis.names.graph import name_graph
from naturalize.engine.cache import usable_cache_folder
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.inputs import input_files
from naturalize.engine.items import Item, Selection
from naturalize.engine.results import Report
from naturalize.engine.scanner import Scanner
from naturalize.engine.workers import Progress, Runner
from naturalize.files import file_version
from naturalize.paths import is_inside, located
from naturalize.project.discovery import reaches
from naturalize.project.project import Project, Target
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import language_of


class Workspace:
    """Models stay loaded and indexes open. Use it from one thread at a time.

    More than one of ``jobs`` speeds up a project's first check, and needs the main thread.
    """

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._indexes = Indexes(usable_cache_folder(), Runner(jobs), progress)
        self._reaches = cache(reaches)

    def refresh(self) -> None:
        """Other files count as they were at the last call: a big project is slow to look over."""
        self._indexes.expire()
        self._reaches.cache_clear()

    def target(self, path: str | Path, folder: Path | None = None) -> Target | None:
        """With the config as it is now; ``None`` for a file that ``scan`` in ``folder`` passes by.

        Raises ``NaturalizeError`` if the config is bad.
        """
        file = located(path)
        target = Project.find(folder=folder or Path(file).parent).target(file)
        if target is None:
            return None
        # A link may lead out of the folder.
        is_within = folder and is_inside(file, str(folder))
        start = folder if is_within else target.project.top or target.project.root
        return target if self._reaches(str(start), file) else None

    def check(self, target: Target, source: bytes) -> Report:
        """What ``scan`` would say of the file if it held ``source``.

        Raises ``NaturalizeError`` if the baseline is bad.
        """
        report = Report()
        # Results are not cached: the same unsaved text seldom comes twice.
        scanner = Scanner({}, self._indexes, None)
        scanner.scan(Selection([Item(target, lambda: source)]), report)
        self._indexes.runner.release()
        return report

    def surroundings(self, target: Target) -> object:
        """While this stays equal, :meth:`check` gives the same for the same source."""
        project, language = target.project, language_of(target.name)
        assert language
        versions = [(file, file_version(file)) for file in input_files(project, [language])]
        index = self._indexes.of(project, language)
        return versions, None if index is None else index.state

    def names(
        self, target: Target, document: Document, binding: Declaration, count: int
    ) -> list[str]:
        """As ``suggest`` ranks them. There are none for what is not a variable."""
        graph = name_graph(document)
        variables = [each for each in graph.variables if each.binding is binding]
        model = target.project.models.get(NameModel.load, document.language)
        predict = partial(model.predict, graph, variables)
        beliefs = self._indexes.ask(target.project, target.file, document, predict)
        return [name for belief in beliefs for name, _ in belief.best(count)]

    def close(self) -> None:
        self._indexes.close()
