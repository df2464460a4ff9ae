"""Turn a rule's finding, which knows only offsets, into a diagnostic."""

from naturalize.analysis.findings import Family, Finding
from naturalize.engine.results import Diagnostic
from naturalize.project.config import Settings
from naturalize.semantic.document import Document

WIDTH = 160


def describe(
    document: Document, finding: Finding, family: Family, settings: Settings
) -> Diagnostic:
    line, column = document.position(finding.start)
    code, code_column = excerpt(document.line_text(line), column)
    fails = finding.confidence >= settings.fail_confidence and finding.rule not in settings.warn
    return Diagnostic(
        finding.rule,
        finding.start,
        line,
        column,
        *document.position(finding.end),
        subject=finding.subject,
        suggestions=list(finding.suggestions),
        message=finding.message,
        evidence=list(finding.evidence),
        confidence=finding.confidence,
        severity="error" if fails and finding.may_block else "warning",
        function=_function(document, finding.start),
        code=code,
        code_column=code_column,
        family=family,
        renames=finding.renames and bool(finding.suggestions),
        partner=finding.partner,
        unknown_words=list(finding.unknown_words),
    )


def excerpt(code: str, column: int) -> tuple[str, int]:
    """Of a long line, only the part around ``column``; and the column at which that starts."""
    skipped = max(0, column - WIDTH // 2) if len(code) > WIDTH else 0
    return code[skipped : skipped + WIDTH], skipped + 1


def _function(document: Document, offset: int) -> str:
    """The innermost named function or class. Callbacks count as part of what holds them."""
    return next(filter(None, map(document.grammar.holder_name, document.enclosing(offset))), "")
