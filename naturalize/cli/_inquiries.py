"""Ask the same of each file among ``PATH[:LINE]`` arguments, in workers if there are many."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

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
    answers: dict[int, Sequence[Row]] = {}
    total = 0
    with open_indexes(cached=with_index) as indexes, open_meter() as meter:

        def with_others(task: Task, project: Project) -> Task:
            if not with_index:
                return task
            return task._replace(others=indexes.others(project, located(task.name), task.source))

        def requests() -> Iterator[tuple[int, Request]]:
            nonlocal total
            number = 0
            for number, (path, project, document, line) in enumerate(targets(specs, meter), 1):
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
                yield number, partial(with_others, task, project)
            total = number

        for number, outcome in Scanner({}, indexes, None).outcomes(requests()):
            if reasons := outcome.setup_failures + outcome.failures + outcome.problems:
                raise NaturalizeError(reasons[0])
            answers[number] = outcome.answers
            # Reading runs ahead of the work, and has the meter until it ends.
            if total > 1:
                meter.show("Ranking", len(answers), total)
    return [row for number in sorted(answers) for row in answers[number]]
