"""Keep literals and comments out of the baseline, since any of them may be a secret."""

import glob
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from naturalize.engine.identity import Mark, pair
from naturalize.engine.items import Item
from naturalize.engine.results import Diagnostic
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Span
from naturalize.text.lines import squeezed

ELLIPSIS = "…"

_DELIMITER = re.compile(r"""["'`]|//|/\*|\*/|\$\{""")


def redacted(item: Item, found: Sequence[Diagnostic]) -> list[Mark]:
    """The whole file is parsed, since a line alone does not show that it starts in a literal."""
    document = item.target.parse(item.read())
    literals = [(node.start, node.end) for node in document.nodes_of(document.grammar.texts)]
    spans = sorted(literals + document.comments)
    marks = [Mark.of(each._replace(code=_code(document, each, spans))) for each in found]
    document.release()
    return marks


def _code(document: Document, found: Diagnostic, spans: list[Span]) -> str:
    shown: list[str] = list(found.code)
    for start, end in spans:
        if document.line(start) <= found.line <= document.line(end):
            (first_line, first), (last_line, last) = map(document.position, (start, end))
            left = max(0, first - found.code_column) if first_line == found.line else 0
            right = last - found.code_column if last_line == found.line else len(shown)
            for column in range(left, min(right, len(shown))):
                shown[column] = ELLIPSIS
    return re.sub(f"{ELLIPSIS}+", ELLIPSIS, "".join(shown))


def scrubbed(mark: Mark) -> Mark:
    """An entry kept from an older baseline has no file to tell where its literals are."""
    return mark._replace(code=ELLIPSIS) if _DELIMITER.search(mark.code) else mark


def accepted(marks: Sequence[Mark], stored: Sequence[Mark]) -> dict[int, int]:
    """For each of ``marks`` that a file's baseline accepts, the index of the entry that does."""
    return pair(_as_stored(marks, stored), stored)


def _as_stored(marks: Sequence[Mark], stored: Sequence[Mark]) -> list[Mark]:
    """``marks``, each with the code of an entry that differs from it only by what is left out."""
    elided: dict[tuple[str, str], list[Mark]] = {}
    for entry in sorted(stored, key=lambda entry: -len(entry.code)):
        if ELLIPSIS in entry.code:
            elided.setdefault((entry.rule, entry.subject), []).append(entry)
    matched = []
    for mark in marks:
        entries = elided.get((mark.rule, mark.subject), ())
        code = next((entry.code for entry in entries if _fits(mark, entry)), mark.code)
        matched.append(mark._replace(code=code))
    return matched


def _fits(mark: Mark, entry: Mark) -> bool:
    # An entry that is all ellipsis would otherwise excuse a new finding in any function.
    if entry.code == ELLIPSIS:
        return entry.function == mark.function
    return fnmatchcase(
        squeezed(mark.code), glob.escape(squeezed(entry.code)).replace(ELLIPSIS, "*")
    )
