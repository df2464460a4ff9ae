"""Ask the same of each file among ``PATH[:LINE]`` arguments, in workers if there are many."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter

from naturalize.analysis.context import Context
from naturalize.cli._engine import open_indexes
from naturalize.cli._targets import targets
from naturalize.engine.scanner import Request, Scanner
from naturalize.engine.tasks import Task
from naturalize.errors import NaturalizeError
from naturalize.paths import located
from naturalize.project.config import Settings
from naturalize.project.profile import profile_path
from naturalize.project.project import Project
from naturalize.report.progress import open_meter
from naturalize.report.rankings import Row

Rows = Callable[[str, int | None, Context], Iterable[Row]]
"""Given a file's path and the line that was named."""


def rows_of_files(specs: list[str], rows: Rows, with_index: bool) -> list[Row]:
    with open_indexes(cached=with_index) as indexes, open_meter() as meter:

        def with_others(task: Task, project: Project) -> Task:
            others = (
                indexes.others(project, located(task.name), task.source) if with_index else None
            )
            return task._replace(others=others)

        def requests() -> Iterator[Request]:
            for path, project, document, line in targets(specs, meter):
                if with_index and not indexes.is_current(project, document.language):
                    meter.clear()  # Indexing has a progress bar of its own.
                task = Task(
                    document.source,
                    path,
                    document.file_dialect,
                    Settings(),
                    project.config.models,
                    profile_path(project.root, document.language),
                    prove=False,
                    inquiry=partial(rows, path, line),
                )
                document.release()
                yield partial(with_others, task, project)

        outcomes = Scanner({}, indexes, None).outcomes(enumerate(requests()))
        found: list[Row] = []
        for _, outcome in sorted(outcomes, key=itemgetter(0)):
            for reason in (*outcome.setup_failures, *outcome.failures, *outcome.problems):
                raise NaturalizeError(reason)
            found += outcome.answers
        return found
