"""Run the rules on one file's bytes. This is all that a worker does."""

import os
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from naturalize.core.document import Document
from naturalize.core.errors import NaturalizeError, SourceError
from naturalize.core.findings import Finding
from naturalize.core.profile import Habits
from naturalize.engine.config import Settings
from naturalize.engine.describe import describe
from naturalize.engine.memory import release
from naturalize.engine.profile import read_profile
from naturalize.engine.results import Outcome
from naturalize.engine.sources import parse_source
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.tasks import Task
from naturalize.languages.origin import machine_made
from naturalize.rules import Context, Rule, load_rule, rule_ids
from naturalize.scoring.store import ModelStore


class Checker:
    """Keeps models and profiles from one file to the next."""

    def __init__(self) -> None:
        self._models = cache(ModelStore)
        self._habits: dict[Path, Habits] = {}
        self._rules = cache(_rules)

    def __call__(self, task: Task) -> Outcome:
        try:
            if origin := machine_made(task.name, task.source):
                raise SourceError(origin)
            document = parse_source(task.source, task.dialect)
            outcome = self._check(document, task)
            release(document)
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
        context = Context(document, self._models(task.models), self._habits[task.profile])
        problems = _syntax_errors(document)
        failures: list[str] = []
        setup_failures: list[str] = []
        found: list[tuple[Rule, Finding]] = []
        for rule_id, rule in self._rules(task.settings):
            try:
                found += [(rule, finding) for finding in rule.check(context)]
            except SourceError as error:
                problems.append(f"partly checked: {error}")
            except NaturalizeError as error:
                setup_failures.append(str(error))
            except Exception as error:
                failures.append(_crash(error, rule_id))
        suppressions = Suppressions(document)
        # Silencing comes last, so that it does not uncover another rule's finding at that spot.
        findings = [
            finding
            for finding in _one_a_spot(found, document, task.settings.min_confidence)
            if not suppressions.covers(finding.rule, finding.start)
            and not _allowed(finding, task.settings)
        ]
        diagnostics = [describe(document, finding, task.settings) for finding in findings]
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


def _rules(settings: Settings) -> list[tuple[str, Rule]]:
    named, defaults = settings.select, "default" in settings.select
    wanted = [rule for rule in rule_ids() if rule in named or "all" in named]
    loaded = [
        (rule, load_rule(rule))
        for rule in (rule_ids() if defaults else wanted)
        if rule not in settings.ignore
    ]
    return [
        (rule_id, rule)
        for rule_id, rule in loaded
        if (rule.by_default or rule_id in wanted) and (rule.in_tests or not settings.test)
    ]


def _one_a_spot(
    found: Iterable[tuple[Rule, Finding]], document: Document, least: float
) -> list[Finding]:
    spots: dict[int, Finding] = {}
    for _, finding in sorted(found, key=lambda pair: (-pair[0].priority, -pair[1].confidence)):
        # Thresholds apply to the figure that users see.
        confidence = round(float(finding.confidence), 3)
        if confidence >= least and not document.is_damaged(finding.start):
            spots.setdefault(finding.start, replace(finding, confidence=confidence))
    return [spots[start] for start in sorted(spots)]


def _allowed(finding: Finding, settings: Settings) -> bool:
    return finding.rule.endswith("-name") and any(
        fnmatchcase(finding.subject, pattern) for pattern in settings.allow_names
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
