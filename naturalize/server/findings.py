"""Findings as an editor shows them: underlined, and on hover."""

import re
from collections.abc import Sequence

from lsprotocol import types as lsp

from naturalize.engine.results import Diagnostic
from naturalize.report.text import MARKDOWN_SIGN
from naturalize.report.wording import headline, percent, with_evidence
from naturalize.rules import manual
from naturalize.server.buffers import Buffer
from naturalize.server.worker import Checked

_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_CODE_OR_MARKUP = re.compile(f"(`[^`]+`(?!`))|{MARKDOWN_SIGN}")


def diagnostic(buffer: Buffer, found: Diagnostic) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=buffer.place(found),
        message=with_evidence(found),
        severity=_SEVERITIES[found.severity],
        code=found.rule,
        source="naturalize",
    )


def touching(checked: Checked, where: lsp.Range) -> list[Diagnostic]:
    """A cursor just behind a name is still on it."""
    places = ((found, checked.buffer.place(found)) for found in checked.findings)
    return [found for found, at in places if at.start <= where.end and where.start <= at.end]


def hover(buffer: Buffer, findings: Sequence[Diagnostic], kind: lsp.MarkupKind) -> lsp.Hover:
    quoted = as_markdown if kind == lsp.MarkupKind.Markdown else str
    parts = []
    for found in findings:
        sure = percent(found.confidence)
        parts += [
            f"naturalize, {found.rule} ({sure} sure): {quoted(headline(found))}",
            "\n".join(f"- {quoted(line)}" for line in found.evidence),
            f"It cannot be renamed for you: {quoted(found.refusal)}" if found.refusal else "",
            "---",
            manual(found.rule).strip(),
        ]
    text = "\n\n".join(filter(None, parts))
    return lsp.Hover(lsp.MarkupContent(kind, text), buffer.place(findings[0]))


def as_markdown(message: str) -> str:
    """Backticks set off code. Nothing else is markup, since a message may quote the user's text."""
    line = " ".join(message.split())
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", line)
