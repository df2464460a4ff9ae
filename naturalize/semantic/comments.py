"""The comments before a place, and the tags of Javadoc and JSDoc in them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.syntax.lexical import NAME_BYTES
from naturalize.syntax.tree import Span, SyntaxTree

DOC_OPENING = b"/**"

_TAG = re.compile(rb"(?:(?<=[\s*])|(?<=//))@(\w+)")
_OPENING = re.compile(rb"[\s*]*\{(?!@)")
_BRACE = re.compile(rb"[{}]")
_NAME = re.compile(rb"[\s*]*\[?[ \t]*(?:\.\.\.)?(%b(?:(?:\[\])?\.[\w$]+)*)" % NAME_BYTES.pattern)
_MARGIN = re.compile(r"(?<=[\r\n])[ \t]*\*+")
_VISIBLE = re.compile(rb"\S")
_QUOTED = re.compile(r"\{@[^}]*\}|`[^`]*`|<code>.*?</code>|</?\w+>")
_CODE = re.compile(r"[;={}]|\w\(")
_BARE_LINE = re.compile(r"//\s*[a-z_$][\w$.]*\((?!.*\):? \w).*\)|.*\{")
"""A call with no prose after it, or the head of a block."""
_SAME = {"arg": "param", "argument": "param", "return": "returns", "prop": "property"}


class Tag(NamedTuple):
    """``end`` is just past the tag's own word, where a type belongs."""

    word: str
    type: str
    name: str
    name_start: int
    end: int


class Comment(NamedTuple):
    start: int
    end: int
    tags: list[Tag]

    @property
    def parameters(self) -> list[Tag]:
        """Without the tags for members of a parameter."""
        return [tag for tag in self.tags if tag.word == "param" and "." not in tag.name]

    @property
    def result(self) -> Tag | None:
        return next((tag for tag in self.tags if tag.word == "returns"), None)


def comments_before(document: SyntaxTree, offset: int) -> Iterator[Span]:
    """The comments that only white space parts from ``offset``, nearest first."""
    for place in reversed(range(bisect_left(document.comments, (offset, 0)))):
        start, end = document.comments[place]
        if document.source[end:offset].strip():
            return
        yield start, end
        offset = start


def lines_to_next(document: SyntaxTree, end: int) -> int:
    """From a comment's end to whatever follows it: 1 for one that stands right above that."""
    following = _VISIBLE.search(document.source, end)
    return document.line(following.start() if following else end) - document.line(end - 1)


def without_margins(text: str) -> str:
    """A block comment's text without the stars that its lines start with, after the first line."""
    return _MARGIN.sub("", text)


def without_quotations(text: str) -> str:
    """A comment's text without the code that it quotes, and without markup."""
    return _QUOTED.sub("", text)


def has_code(text: str) -> bool:
    """Anywhere in it, as prose that mentions a call has."""
    return bool(_CODE.search(text))


def is_only_code(text: str, terminator: str) -> bool:
    """The comment is a line that was put aside, and explains nothing."""
    text = text.rstrip()
    return bool((terminator and text.endswith(terminator)) or _BARE_LINE.fullmatch(text))


def comments_between(document: SyntaxTree, start: int, end: int) -> list[Span]:
    comments = document.comments
    return comments[bisect_left(comments, (start, 0)) : bisect_left(comments, (end, 0))]


def comment_beside(document: SyntaxTree, offset: int) -> Span | None:
    """The next one, if it starts on the same line."""
    place = bisect_left(document.comments, (offset, 0))
    for start, end in document.comments[place : place + 1]:
        if document.line(start) == document.line(offset):
            return start, end
    return None


def comment_texts(document: SyntaxTree, start: int = 0, end: int | None = None) -> list[str]:
    """Of those that start between two offsets, or of all."""
    spans = comments_between(document, start, len(document.source) if end is None else end)
    return [document.text(*span) for span in spans]


def comments_on_lines(document: SyntaxTree, offset: int, above: int = 0) -> list[str]:
    """The texts of those that start on the line of ``offset``, or on so many lines above it."""
    line = document.line(offset)
    return comment_texts(document, *document.lines_span(max(1, line - above), line))


def is_doc_comment(document: SyntaxTree, start: int, end: int) -> bool:
    return end - start > len("/**/") and document.source.startswith(DOC_OPENING, start)


def doc_comment_before(document: SyntaxTree, offset: int) -> Span | None:
    """The nearest. Other comments, such as a linter's directive, may stand between."""
    spans = comments_before(document, offset)
    return next((span for span in spans if is_doc_comment(document, *span)), None)


def read_comment(document: SyntaxTree, start: int, end: int) -> Comment:
    source, tags = document.source, []
    for match in _TAG.finditer(source, start, end):
        word = match[1].decode().lower()
        word = _SAME.get(word, word)
        written, past = _braced(document, match.end(), end)
        name = _NAME.match(source, past, end) if word in ("param", "property") else None
        if name and not written:
            # The type may also follow the name.
            written, _ = _braced(document, name.end() + source.startswith(b"]", name.end()), end)
        first, last = name.span(1) if name else (past, past)
        tags.append(Tag(word, written, document.text(first, last), first, match.end()))
    return Comment(start, end, tags)


def _braced(document: SyntaxTree, start: int, end: int) -> tuple[str, int]:
    if opening := _OPENING.match(document.source, start, end):
        depth = 1
        for brace in _BRACE.finditer(document.source, opening.end(), end):
            depth += 1 if brace[0] == b"{" else -1
            if not depth:
                text = without_margins(document.text(opening.end(), brace.start()))
                return " ".join(text.split()), brace.end()
    return "", start
