"""What checking gives: for one file's bytes, and for a whole run."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]

DiffLine = tuple[str, int, str]
"""A sign (``-``, ``+`` or a space), a line number and the line."""


class Diagnostic(NamedTuple):
    """A finding with all that a report needs, so that a cached one needs no source.

    ``code`` is its line, or the part of a long line from column ``code_column`` on. ``function``
    names what holds it. ``refusal`` says why a rename is not ``fixable``.
    """

    rule: str
    start: int
    line: int
    column: int
    end_line: int
    end_column: int
    subject: str
    suggestions: list[str]
    message: str
    evidence: list[str]
    confidence: float
    severity: Severity
    function: str
    code: str
    code_column: int = 1
    renames: bool = False
    fixable: bool = False
    refusal: str = ""
    repair: tuple[DiffLine, ...] = ()


class Outcome(NamedTuple):
    """``lines`` is ``None`` for a file that was not analysed. ``failures`` make the status 2."""

    diagnostics: tuple[Diagnostic, ...] = ()
    lines: int | None = None
    problems: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    setup_failures: tuple[str, ...] = ()
    """Such as a damaged model: the same for many files, and said once."""


class Reported(NamedTuple):
    path: str
    diagnostic: Diagnostic
    fingerprint: str


class Problem(NamedTuple):
    path: str
    reason: str
    fatal: bool = False


@dataclass
class Report:
    """``known`` counts findings that the baseline accepts; ``fixed``, renames that were made."""

    files: int = 0
    lines: int = 0
    findings: list[Reported] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    known: int = 0
    fixed: int = 0

    def fail(self, path: str, reason: str) -> None:
        self.problems.append(Problem(path, reason, fatal=True))

    @property
    def errors(self) -> int:
        return sum(found.diagnostic.severity == "error" for found in self.findings)

    @property
    def failed(self) -> bool:
        return any(problem.fatal for problem in self.problems)
