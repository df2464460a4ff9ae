"""The comment that silences one finding, put where it is a comment and disturbs no other."""

import re
from collections.abc import Iterator
from contextlib import suppress

from naturalize.engine.results import Diagnostic
from naturalize.engine.suppressions import Suppressions
from naturalize.errors import SourceError
from naturalize.languages.sources import parse_source
from naturalize.server.buffers import Buffer
from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.lexical import BLOCK_COMMENT, LINE_COMMENT
from naturalize.text.edits import Edit, apply, mover
from naturalize.text.lines import line_end

_COMMENT = re.compile(f"{LINE_COMMENT}|{BLOCK_COMMENT}".encode())


def silencing(buffer: Buffer, dialect: Dialect, found: Diagnostic) -> Edit | None:
    """Each place is tried: a line may start or end in a template, in JSX or outside a script."""
    for edit in _comments(buffer, found):
        with suppress(SourceError):
            edited = parse_source(apply(buffer.source, [edit]), dialect)
            start = mover([edit])(found.start)
            is_new_comment = any(
                0 <= at - edit.start < len(edit.replacement) for at, _ in edited.comments
            )
            if is_new_comment and Suppressions(edited).covers(found.rule, start):
                return edit
    return None


def _comments(buffer: Buffer, found: Diagnostic) -> Iterator[Edit]:
    rule, (first, _) = found.rule.encode(), buffer.margin(found.start)
    last = buffer.line_start(found.start) + len(buffer.line_bytes(found.line))
    # A comment above may be a directive, ours or another tool's, that must stay next to this line.
    if found.line == 1 or not _COMMENT.search(buffer.line_bytes(found.line - 1)):
        margin, ending = buffer.indentation(found.start), line_end(buffer.source)
        yield Edit(first, first, margin + b"// naturalize-disable-next-line " + rule + ending)
    yield Edit(last, last, b" // naturalize-disable-line " + rule)
    yield Edit(found.start, found.start, b"/* naturalize-disable-line " + rule + b" */ ")
