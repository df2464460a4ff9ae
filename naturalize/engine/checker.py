"""Run the rules on one file's bytes. This is all that a worker does."""

import gc
from functools import cache, lru_cache

from naturalize.analysis.summary import summarize
from naturalize.engine.describe import describe
from naturalize.engine.index.base import UnusableIndex
from naturalize.engine.index.summaries import encode_summary
from naturalize.engine.index.view import View
from naturalize.engine.results import NOT_CHECKED, Outcome
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.tasks import AnyTask, SummaryTask, Task
from naturalize.engine.unaltered import settled_functions
from naturalize.engine.verdicts import (
    Verdict,
    contending,
    context_for,
    decide,
    selected_rules,
    weigh,
)
from naturalize.errors import NaturalizeError, SourceError, crash_message
from naturalize.files import file_version
from naturalize.languages.sources import parse_source
from naturalize.project.profile import read_profile
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.origin import machine_made

_KEPT_NODES = 230_000
"""Of files that were parsed for the index, so much is kept for their checks: about 160 MB."""


class Checker:
    """Keeps models and profiles from one file to the next."""

    def __init__(self) -> None:
        self._models = cache(ModelStore)
        self._parsed: dict[tuple[bytes, Dialect], Document] = {}
        self._room = _KEPT_NODES
        self._rules = cache(selected_rules)
        self._profile = lru_cache(maxsize=16)(lambda path, _version: read_profile(path))

    def __call__(self, task: AnyTask) -> Outcome:
        if isinstance(task, SummaryTask):
            return self._summarize(task)
        try:
            document = self._parse(task)
            outcome = self._check_in_project(document, task)
            document.release()
            return outcome
        except UnusableIndex:
            return Outcome(lacks_index=True)
        except SourceError as error:
            return Outcome(problems=(f"{NOT_CHECKED}{error}",), is_partial=True)
        except NaturalizeError as error:
            return Outcome(setup_failures=(str(error),))
        except Exception as error:
            return Outcome(failures=(_crash(error, "the file"),))

    def forget_files(self) -> None:
        while self._parsed:
            self._take(next(iter(self._parsed))).release()

    def _parse(self, task: AnyTask) -> Document:
        is_asked_for = isinstance(task, Task) and task.inquiry
        if not is_asked_for and (origin := machine_made(task.name, task.source)):
            raise SourceError(origin)
        key = task.source, task.dialect
        return self._take(key) if key in self._parsed else parse_source(*key)

    def _take(self, key: tuple[bytes, Dialect]) -> Document:
        document = self._parsed.pop(key)
        self._room += len(document.nodes)
        if not self._parsed:
            gc.unfreeze()
        return document

    def _keep(self, document: Document, task: SummaryTask) -> bool:
        if not task.is_due or len(document.nodes) > self._room:
            document.release()
            return False
        self._parsed[task.source, task.dialect] = document
        self._room -= len(document.nodes)
        # The collector would walk all the kept trees, again and again.
        gc.freeze()
        return True

    def _summarize(self, task: SummaryTask) -> Outcome:
        """What is wrong with a file or a model is said when a file is checked."""
        try:
            document = self._parse(task)
            summary = summarize(document, self._models(task.models), task.is_test)
        except SourceError:
            return Outcome(summary=encode_summary({}))
        except NaturalizeError:
            return Outcome()
        except Exception as error:
            return Outcome(problems=(_crash(error, task.name),))
        return Outcome(summary=encode_summary(summary), is_kept=self._keep(document, task))

    def _check_in_project(self, document: Document, task: Task) -> Outcome:
        profile = self._profile(task.profile, file_version(task.profile))
        if task.others is None:
            return self._check(document, task, profile)
        view, counts = View(task.others, profile), task.others.counts
        outcome = self._check(document, task, view)
        if task.inquiry:
            return outcome
        return outcome._replace(dependencies=counts.dependencies(view.lookups))

    def _check(self, document: Document, task: Task, habits: Habits) -> Outcome:
        context = context_for(document, self._models(task.models), habits, task.settings)
        context.settled = settled_functions(document, task.counterpart)
        if task.inquiry:
            return Outcome(answers=list(task.inquiry(context)))
        problems = _syntax_errors(document)
        failures: list[str] = []
        setup_failures: list[str] = []
        verdicts: list[Verdict] = []
        for rule_id, rule in contending(self._rules(task.settings), task.compared).items():
            try:
                verdicts += list(weigh(rule_id, rule, context))
            except SourceError as error:
                problems.append(f"partly checked: {error}")
            except NaturalizeError as error:
                setup_failures.append(str(error))
            except Exception as error:
                failures.append(_crash(error, rule_id))
        suppressions = Suppressions(document)
        decided = decide(verdicts, document, task.settings, suppressions)
        reported = [verdict for verdict in decided if not verdict.silence]
        findings = [verdict.finding() for verdict in reported]
        diagnostics = [
            describe(document, finding, verdict.rule.family, task.settings)
            for verdict, finding in zip(reported, findings, strict=True)
        ]
        if task.prove and findings:
            from naturalize.engine.alternatives import with_fixes

            diagnostics = with_fixes(document, findings, diagnostics)
        context.release()
        return Outcome(
            tuple(diagnostics),
            document.line_count,
            tuple(dict.fromkeys(problems + suppressions.problems)),
            tuple(failures),
            tuple(setup_failures),
            is_partial=bool(problems),
        )


def _syntax_errors(document: Document) -> list[str]:
    if not document.errors:
        return []
    start, end = document.errors[0]
    first, last = document.line(start), document.line(max(start, end - 1))
    place = f"line {first}" if first == last else f"lines {first}-{last}"
    more = f" and {len(document.errors) - 1} more" if len(document.errors) > 1 else ""
    cause = "" if document.is_utf8 else " (the file is not UTF-8)"
    return [f"syntax error in {place}{more}{cause}; that part is not checked"]


def _crash(error: Exception, where: str) -> str:
    return crash_message(error, f"checking {where}")
