"""What checking gives: for one file's bytes, and for a whole run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from naturalize.analysis.findings import Family

Severity = Literal["error", "warning"]

NOT_CHECKED = "not checked: "
RENAME_TO = "rename it to"
"""Reports tell by these words that a fix and a suggestion are the same advice."""

DiffLine = tuple[str, int, str]
"""A sign (``-``, ``+``, a space, or ``~`` for a line after a rename), its number and the line."""


class TextEdit(NamedTuple):
    """``start`` and ``end`` count bytes. In ``text``, bytes that are not UTF-8 are surrogates."""

    start: int
    end: int
    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    @property
    def replacement(self) -> bytes:
        return self.text.encode(errors="surrogateescape")


class Alternative(NamedTuple):
    """A fix with all that a report needs."""

    title: str
    safe: bool
    edits: tuple[TextEdit, ...]
    preview: tuple[DiffLine, ...]

    @classmethod
    def from_json(cls, row: Sequence[Any]) -> "Alternative":
        title, safe, edits, preview = row
        return cls(title, safe, tuple(map(TextEdit._make, edits)), tuple(map(tuple, preview)))


class Diagnostic(NamedTuple):
    """A finding with all that a report needs, so that a cached one needs no source.

    ``code`` is its line, or the part of a long line from column ``code_column`` on. ``function``
    names what holds it. ``refusal`` says why a rename cannot be made. A proven one is the first
    of ``fixes``, and ``fixable`` is whether ``--fix`` would make it.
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
    family: Family = "names"
    renames: bool = False
    fixable: bool = False
    refusal: str = ""
    fixes: tuple[Alternative, ...] = ()
    partner: int | None = None
    unknown_words: Sequence[str] = ()


class Dependencies(NamedTuple):
    """The index's state and base, digests of its replies, and the lookups they answer, packed."""

    state: str = ""
    base: str = ""
    replies: int = 0
    overlay_replies: int = 0
    lookups: bytes = b""


class Outcome(NamedTuple):
    """``lines`` is ``None`` for a file that was not analysed. ``failures`` make the status 2."""

    diagnostics: tuple[Diagnostic, ...] = ()
    lines: int | None = None
    problems: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    setup_failures: tuple[str, ...] = ()
    """Such as a damaged model: the same for many files, and said once."""
    is_partial: bool = False
    """Some of the file, or all, was not checked."""
    dependencies: Dependencies = Dependencies()
    lacks_index: bool = False
    """The index proved unusable, and the file is yet to be checked."""
    summary: bytes = b""
    """What a ``SummaryTask`` gives."""
    answers: Sequence[Any] = ()
    """What an inquiry gives."""
    is_kept: bool = False
    """Whoever summarized the file holds it parsed, and can check it soonest."""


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
    """``known`` counts findings that the baseline accepts; ``fixed``, renames that were made;
    ``repaired``, other fixes that the user chose. ``unchecked`` has the paths of the files that
    were checked only in part, or not at all."""

    files: int = 0
    lines: int = 0
    findings: list[Reported] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unchecked: set[str] = field(default_factory=set)
    known: int = 0
    fixed: int = 0
    repaired: int = 0

    def fail(self, path: str, reason: str) -> None:
        self.problems.append(Problem(path, reason, fatal=True))

    def pass_over(self, path: str, reason: str) -> None:
        self.problems.append(Problem(path, NOT_CHECKED + reason))
        self.unchecked.add(path)

    @property
    def errors(self) -> int:
        return sum(found.diagnostic.severity == "error" for found in self.findings)

    @property
    def warnings(self) -> int:
        return len(self.findings) - self.errors

    @property
    def failed(self) -> bool:
        return any(problem.fatal for problem in self.problems)
