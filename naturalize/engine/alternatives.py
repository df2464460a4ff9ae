"""A finding's ways out, as reports need them: proven, placed by line and column, and previewed."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from naturalize.analysis.findings import Finding
from naturalize.engine.describe import WIDTH, excerpt
from naturalize.engine.results import RENAME_TO, Alternative, Diagnostic, DiffLine, TextEdit
from naturalize.fixes.batches import rename_edits, unprovable
from naturalize.semantic.document import Document
from naturalize.text.edits import Edit, Fix, apply
from naturalize.text.lines import decoded_lines

_MARKS = (b"\\x", "\ufffd".encode())


def with_fixes(
    document: Document, findings: Sequence[Finding], diagnostics: Sequence[Diagnostic]
) -> list[Diagnostic]:
    refusals = _refusals(document, findings)
    completed = []
    for finding, found in zip(findings, diagnostics, strict=True):
        refusal = refusals.get(found.start, "")
        is_proven = found.renames and not refusal
        repairs = [fix for fix in finding.fixes if not _copies_an_escape(document, fix)]
        fixes = [_alternative(document, fix, _diff(document, fix.edits)) for fix in repairs]
        if is_proven:
            fixes.insert(0, _rename(document, finding))
        fixable = is_proven and finding.may_fix
        completed.append(found._replace(fixable=fixable, refusal=refusal, fixes=tuple(fixes)))
    return completed


def _copies_an_escape(document: Document, fix: Fix) -> bool:
    """A rule that quotes code gets an escape or a mark in place of each byte that is not UTF-8."""
    is_marked = any(mark in edit.replacement for edit in fix.edits for mark in _MARKS)
    return is_marked and not document.is_utf8


def _refusals(document: Document, findings: Sequence[Finding]) -> dict[int, str]:
    renames = [finding for finding in findings if finding.renames and finding.suggestions]
    singles = [finding for finding in renames if finding.partner is None]
    reasons: dict[int, str] = {}
    # What `--fix` leaves alone is proven apart, so that it stands in the way of nothing.
    for may_fix in (True, False):
        batch = {each.start: each.suggestions[0] for each in singles if each.may_fix == may_fix}
        reasons |= unprovable(document, batch)
    # Any of a batch may be made without the others, so none may count on a name being given up.
    given_up = {finding.subject for finding in singles}
    for finding in renames:
        if finding.partner is not None or finding.suggestions[0] in given_up:
            for reason in unprovable(document, new_names(finding)).values():
                reasons.setdefault(finding.start, reason)
    return reasons


def new_names(finding: Finding | Diagnostic) -> dict[int, str]:
    """By where each variable is declared. A partner gets the name that is given up."""
    names = {finding.start: finding.suggestions[0]}
    if finding.partner is not None:
        names[finding.partner] = finding.subject
    return names


def _rename(document: Document, finding: Finding) -> Alternative:
    name = finding.suggestions[0]
    title = f"{RENAME_TO} `{name}`"
    if finding.partner is not None:
        title += f", and `{name}` to `{finding.subject}`"
    fix = Fix(title, tuple(rename_edits(document, new_names(finding))), finding.may_fix)
    return _alternative(document, fix, _renamed_lines(document, fix.edits))


def _alternative(document: Document, fix: Fix, preview: tuple[DiffLine, ...]) -> Alternative:
    edits = tuple(
        TextEdit(
            edit.start,
            edit.end,
            *document.position(edit.start),
            *document.position(edit.end),
            edit.replacement.decode(errors="surrogateescape"),
        )
        for edit in sorted(fix.edits, key=lambda edit: (edit.start, edit.end))
    )
    return Alternative(fix.title, fix.safe, edits, preview)


def _renamed_lines(document: Document, edits: Sequence[Edit]) -> tuple[DiffLine, ...]:
    """Only the new lines: the old ones differ by just the name."""
    rows = []
    for line, group in groupby(edits, key=lambda edit: document.line(edit.start)):
        on_line = list(group)
        code = _edited(document, line, line, on_line)[0]
        rows.append(("~", line, excerpt(code, document.position(on_line[0].start)[1])[0]))
    return tuple(rows)


def _diff(document: Document, edits: Sequence[Edit]) -> tuple[DiffLine, ...]:
    first = max(1, document.line(min(edit.start for edit in edits)) - 1)
    last = document.line(max(edit.end for edit in edits)) + 1
    old, new = _edited(document, first, last, ()), _edited(document, first, last, edits)
    rows: list[DiffLine] = []
    for hunk in SequenceMatcher(None, old, new).get_grouped_opcodes(1):
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag != "equal":
                rows += [("-", first + i, old[i]) for i in range(old_start, old_end)]
            sign = " " if tag == "equal" else "+"
            rows += [(sign, first + i, new[i]) for i in range(new_start, new_end)]
    return tuple((sign, number, text[:WIDTH]) for sign, number, text in rows)


def _edited(document: Document, first: int, last: int, edits: Sequence[Edit]) -> list[str]:
    """The lines from ``first`` to ``last``, after edits that lie within them."""
    start, end = document.lines_span(first, last)
    within = [Edit(edit.start - start, edit.end - start, edit.replacement) for edit in edits]
    return decoded_lines(apply(document.source[start:end], within))
