"""Run the rules on one file's bytes. This is all that a worker does."""

import os
from functools import cache
from pathlib import Path

from naturalize.analysis.context import Context
from naturalize.engine.describe import describe
from naturalize.engine.results import Outcome
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.tasks import Task
from naturalize.engine.verdicts import Verdict, decide, selected_rules, weigh
from naturalize.errors import NaturalizeError, SourceError
from naturalize.languages.sources import parse_source
from naturalize.project.profile import read_profile
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.origin import machine_made


class Checker:
    """Keeps models and profiles from one file to the next."""

    def __init__(self) -> None:
        self._models = cache(ModelStore)
        self._habits: dict[Path, Habits] = {}
        self._rules = cache(selected_rules)

    def __call__(self, task: Task) -> Outcome:
        try:
            if origin := machine_made(task.name, task.source):
                raise SourceError(origin)
            document = parse_source(task.source, task.dialect)
            outcome = self._check(document, task)
            document.release()
            return outcome
        except SourceError as error:
            return Outcome(problems=(f"not checked: {error}",))
        except NaturalizeError as error:
            return Outcome(setup_failures=(str(error),))
        except Exception as error:
            return Outcome(failures=(_crash(error, "the file"),))

    def _check(self, document: Document, task: Task) -> Outcome:
        if task.profile not in self._habits:
            self._habits[task.profile] = read_profile(task.profile)
        models, habits = self._models(task.models), self._habits[task.profile]
        context = Context(document, models, habits, task.settings.words)
        problems = _syntax_errors(document)
        failures: list[str] = []
        setup_failures: list[str] = []
        verdicts: list[Verdict] = []
        for rule_id, rule in self._rules(task.settings).items():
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
        return Outcome(
            tuple(diagnostics),
            document.line_count,
            tuple(dict.fromkeys(problems + suppressions.problems)),
            tuple(failures),
            tuple(setup_failures),
        )


def _syntax_errors(document: Document) -> list[str]:
    if not document.errors:
        return []
    start, end = document.errors[0]
    first, last = document.line(start), document.line(max(start, end - 1))
    place = f"line {first}" if first == last else f"lines {first}-{last}"
    more = f" and {len(document.errors) - 1} more" if len(document.errors) > 1 else ""
    return [f"syntax error in {place}{more}; that part is not checked"]


def _crash(error: Exception, where: str) -> str:
    if os.environ.get("NATURALIZE_DEBUG"):
        raise error
    return f"internal error checking {where}: {error!r} (set NATURALIZE_DEBUG=1 for a traceback)"
