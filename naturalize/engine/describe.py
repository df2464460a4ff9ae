"""Turn a rule's finding, which knows only offsets, into a diagnostic."""

from bisect import bisect_right

from naturalize.core.document import Document
from naturalize.core.findings import Edit, Finding
from naturalize.core.tree import Node
from naturalize.engine.config import Settings
from naturalize.engine.results import Diagnostic, DiffLine

_WIDTH = 160
_HOLDERS = frozenset(
    {
        "method_declaration",
        "constructor_declaration",
        "function_declaration",
        "generator_function_declaration",
        "method_definition",
        "class_declaration",
    }
)
_VALUES = frozenset({"arrow_function", "function_expression", "generator_function"})


def describe(document: Document, finding: Finding, settings: Settings) -> Diagnostic:
    line, column = document.position(finding.start)
    code = document.line_text(line)
    skipped = max(0, column - _WIDTH // 2) if len(code) > _WIDTH else 0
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
        severity="error" if fails else "warning",
        function=_function(document.root, finding.start),
        code=code[skipped : skipped + _WIDTH],
        code_column=skipped + 1,
        renames=finding.renames and bool(finding.suggestions),
        repair=_diff(document, finding.fixes[0].edits) if finding.fixes else (),
    )


def _function(node: Node, offset: int) -> str:
    """The innermost named function or class. Callbacks count as part of what holds them."""
    name = ""
    while index := bisect_right(node.children, offset, key=lambda child: child.start):
        node = node.children[index - 1]
        if offset >= node.end:
            break
        if node.kind in _HOLDERS:
            name = node.child_text("name") or name
        elif node.kind in _VALUES:
            owner = node.parent
            target = owner.child("name") or owner.child("key") or owner.child("left") or node
            name = target.text or target.child_text("property") or name
    return name


def _diff(document: Document, edits: tuple[Edit, ...]) -> tuple[DiffLine, ...]:
    from difflib import SequenceMatcher

    from naturalize.edits.files import apply

    starts = document.line_starts
    first = max(1, document.line(min(edit.start for edit in edits)) - 1)
    last = document.line(max(edit.end for edit in edits)) + 1
    start, end = starts[first - 1], starts[last] if last < len(starts) else len(document.source)
    before = document.source[start:end]
    after = apply(before, [Edit(e.start - start, e.end - start, e.replacement) for e in edits])
    old, new = _lines(before), _lines(after)
    rows: list[DiffLine] = []
    for hunk in SequenceMatcher(None, old, new).get_grouped_opcodes(1):
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag != "equal":
                rows += [("-", first + i, old[i]) for i in range(old_start, old_end)]
            sign = " " if tag == "equal" else "+"
            rows += [(sign, first + i, new[i]) for i in range(new_start, new_end)]
    return tuple((sign, number, text[:_WIDTH]) for sign, number, text in rows)


def _lines(source: bytes) -> list[str]:
    return [line.decode("utf-8-sig", "replace") for line in source.splitlines()]
