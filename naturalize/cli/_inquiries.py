"""Ask the same of each file among ``PATH[:LINE]`` arguments, in workers if there are many."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from naturalize.analysis.context import Context
from naturalize.cli._engine import open_indexes
from naturalize.cli._targets import Input, inputs
from naturalize.engine.results import NOT_CHECKED
from naturalize.engine.scanner import Request, Scanner
from naturalize.engine.tasks import Task
from naturalize.errors import NaturalizeError, SourceError
from naturalize.paths import located
from naturalize.project.config import Settings
from naturalize.project.profile import profile_path
from naturalize.project.project import Project, require_line
from naturalize.report.progress import open_meter
from naturalize.report.rankings import Row
from naturalize.syntax.filetypes import DIALECT_LANGUAGES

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

        def requests() -> Iterator[tuple[tuple[int, Input], Request]]:
            nonlocal total
            number = 0
            for number, each in enumerate(inputs(specs, meter), 1):
                project, language = each.project, DIALECT_LANGUAGES[each.dialect]
                if with_index and not indexes.is_current(project, language):
                    meter.clear()  # Indexing has a progress bar of its own.
                task = Task(
                    each.source,
                    each.path,
                    each.dialect,
                    Settings(),
                    project.config.models,
                    profile_path(project.root, language),
                    prove=False,
                    inquiry=partial(_inquire, rows, each.path, each.line),
                )
                yield (number, each), partial(with_others, task, project)
            total = number

        for (number, each), outcome in Scanner({}, indexes, None).outcomes(requests()):
            if reasons := outcome.setup_failures + outcome.failures:
                raise NaturalizeError(reasons[0])
            for problem in outcome.problems:
                each.refuse(SourceError(f"{each.path}: {problem.removeprefix(NOT_CHECKED)}"), meter)
            answers[number] = outcome.answers
            # Reading runs ahead of the work, and has the meter until it ends.
            if total > 1:
                meter.show("Ranking", len(answers), total)
    return [row for number in sorted(answers) for row in answers[number]]


def _inquire(rows: Rows, path: str, line: int | None, context: Context) -> Iterable[Row]:
    require_line(path, context.document, line)
    return rows(path, line, context)
