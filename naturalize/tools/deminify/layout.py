"""Lay a file out with js-beautify, which is given no chance to change the program."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from jsbeautifier.javascript.beautifier import Beautifier  # type: ignore[import-untyped]

from naturalize.fixes.sameness import is_same_program
from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Span
from naturalize.text.edits import Edit, apply

# The formatter has no parser: it guesses where these end, and respaces what it misreads.
_VERBATIM = frozenset(
    {"string", "template_string", "regex", "number", "jsx_element", "jsx_self_closing_element"}
)
_OPTIONS = {"indent_size": 2, "end_with_newline": True, "max_preserve_newlines": 2, "eol": "\n"}
_PLACEHOLDER = re.compile(rb'"(\d+)"|/\*(\d+)\*/|//(\d+)')


class _Formatter(Beautifier):  # type: ignore[misc]
    def unpack(self, source: str, evalcode: bool = False) -> str:
        """It would otherwise replace what looks packed or URL-encoded with other code."""
        return source


def lay_out(document: Document) -> Document | None:
    """The same program with other white space, or ``None`` if the formatter cannot keep it."""
    if document.dialect != "javascript":
        return None
    source = document.source
    spans = list(_verbatim(document))
    masks = [Edit(*span, _mask(source, span, number)) for number, span in enumerate(spans)]
    masked = apply(source, masks).removeprefix(BOM_UTF8).decode(errors="surrogateescape")
    formatted: str = _Formatter(_OPTIONS).beautify(masked.lstrip())

    def restore(placeholder: re.Match[bytes]) -> bytes:
        return source[slice(*spans[int(placeholder[placeholder.lastindex or 0])])]

    restored = _PLACEHOLDER.sub(restore, formatted.encode(errors="surrogateescape"))
    # Without its mark, a browser may take the file for another encoding.
    after = parse(BOM_UTF8 * source.startswith(BOM_UTF8) + restored, document.dialect)
    return after if is_same_program(document, after) else None


def _verbatim(document: Document) -> Iterator[Span]:
    spans = list(document.comments)
    stack = [document.root]
    while stack:
        node = stack.pop()
        if node.kind in _VERBATIM or node.kind == "hash_bang_line":
            spans.append((node.start, node.end))
        else:
            stack += node.children
    done = 0
    for start, end in sorted(spans):
        if start >= done:
            done = end
            yield start, end


def _mask(source: bytes, span: Span, number: int) -> bytes:
    if source.startswith((b"//", b"#!", b"<!--", b"-->"), span[0]):
        return b"//%d" % number
    if source.startswith(b"/*", span[0]):
        # A line break inside a comment ends a statement as any other does.
        return b"/*%d*/" % number + b"\n" * (b"\n" in source[slice(*span)])
    return b'"%d"' % number
