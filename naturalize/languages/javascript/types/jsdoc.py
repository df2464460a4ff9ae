"""Find a function's JSDoc comment, and read its tags."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from naturalize.languages.javascript.types.functions import FunctionSlots
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Span

_TAG = re.compile(rb"(?<=[\s*])@(\w+)")
_OPENING = re.compile(rb"[\s*]*\{(?!@)")
_BRACE = re.compile(rb"[{}]")
_NAME = re.compile(rb"[\s*]*\[?[ \t]*(?:\.\.\.)?([\w$\x80-\xff]+(?:(?:\[\])?\.[\w$]+)*)")
_MARGIN = re.compile(r"\n\s*\*")
_SAME = {"arg": "param", "argument": "param", "return": "returns", "prop": "property"}
_ABOUT_OTHER_THINGS = frozenset(
    {"typedef", "callback", "import", "license", "preserve", "copyright", "module", "event"}
    | {"file", "fileoverview", "overview"}
)


@dataclass(frozen=True)
class Tag:
    """``end`` is just past the tag's own word, where a type belongs."""

    word: str
    type: str
    name: str
    end: int


@dataclass(frozen=True)
class Comment:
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


def comments_before(document: Document, offset: int) -> list[Span]:
    """The comments that only white space parts from ``offset``, nearest first."""
    found = []
    index = bisect_left(document.comments, (offset, 0))
    while index and not document.source[document.comments[index - 1][1] : offset].strip():
        index -= 1
        found.append(document.comments[index])
        offset = found[-1][0]
    return found


def comment_before(document: Document, offset: int) -> Comment | None:
    for start, end in comments_before(document, offset):
        if document.source.startswith(b"/**", start) and end - start > len("/**/"):
            return read(document, start, end)
    return None


def documentation(document: Document, function: FunctionSlots) -> Comment | None:
    for host in function.hosts:
        comment = comment_before(document, host.start)
        if not comment:
            continue
        words = {tag.word for tag in comment.tags}
        if words & {"typedef", "callback", "event"}:
            continue
        stands_apart = re.match(rb"[ \t\r]*\n\s*\n", document.source[comment.end : host.start])
        if words & {"param", "returns", "type"} or not (
            stands_apart or words & _ABOUT_OTHER_THINGS
        ):
            return comment
    return None


def read(document: Document, start: int, end: int) -> Comment:
    source, tags = document.source, []
    for match in _TAG.finditer(source, start, end):
        word = match[1].decode().lower()
        word = _SAME.get(word, word)
        written, past = _braced(document, match.end(), end)
        name = _NAME.match(source, past, end) if word in ("param", "property") else None
        if name and not written:
            # The type may also follow the name.
            written, _ = _braced(document, name.end() + (source[name.end()] == ord("]")), end)
        tags.append(Tag(word, written, document.text(*name.span(1)) if name else "", match.end()))
    return Comment(start, end, tags)


def _braced(document: Document, start: int, end: int) -> tuple[str, int]:
    if opening := _OPENING.match(document.source, start, end):
        depth = 1
        for brace in _BRACE.finditer(document.source, opening.end(), end):
            depth += 1 if brace[0] == b"{" else -1
            if not depth:
                text = _MARGIN.sub(" ", document.text(opening.end(), brace.start()))
                return " ".join(text.split()), brace.end()
    return "", start
