"""Place a repair's text as the file lays out its own: line ends, indentation and comments."""

import re
from collections.abc import Sequence

from naturalize.languages.literals import string_literals
from naturalize.semantic.comments import comment_beside
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node
from naturalize.text.edits import Edit, apply
from naturalize.text.lines import line_end, spaces_at

_LINE_START = re.compile(rb"[\r\n](?![\r\n])")


def newline(document: Document, node: Node) -> bytes:
    """A line end, and the indentation of ``node``."""
    return line_end(document.source) + document.indentation(node.start)


def level(document: Document, statement: Node) -> bytes:
    """One more level of indentation."""
    outer = document.indentation(statement.parent.start)
    return document.indentation(statement.start)[len(outer) :] or b"    "


def end_of(document: Document, statement: Node) -> int:
    """Where it ends, with the line comment that follows it."""
    _, after = spaces_at(document.source, statement.end)
    if not document.source.startswith(b"//", after):
        return statement.end
    _, end = comment_beside(document, after) or (after, statement.end)
    # A grammar may count the carriage return as part of a line comment.
    return end - document.source.endswith(b"\r", 0, end)


def removal(document: Document, statement: Node) -> Edit:
    """Its line goes too, if nothing else is on it."""
    source = document.source
    _, end = spaces_at(source, statement.end)
    before = source[: statement.start].rstrip(b" \t")
    if before.endswith((b"\r", b"\n")) and source.startswith((b"\r", b"\n"), end):
        return Edit(len(before.removesuffix(b"\n").removesuffix(b"\r")), end, b"")
    return Edit(statement.start, end, b"")


def indented(document: Document, run: Sequence[Node], dropped: Sequence[Node]) -> bytes:
    """What follows the first of ``run``, a level deeper, and without the statements ``dropped``."""
    source, start, end = document.source, run[0].end, end_of(document, run[-1])
    removals = [removal(document, statement) for statement in dropped]
    # A line break inside a literal is part of its value.
    fixed = [(n.start, n.end) for statement in run for n in string_literals(document, statement)]
    fixed += [(edit.start, edit.end) for edit in removals]
    unit = level(document, run[0])
    edits = removals + [
        Edit(match.end(), match.end(), unit)
        for match in _LINE_START.finditer(source, start, end)
        if not any(first <= match.start() < last for first, last in fixed)
    ]
    # A removal takes the spaces after its statement too.
    end = max([end, *(edit.end for edit in removals)])
    return apply(source[:end], edits)[start:].rstrip()
