"""What stands above a method: the first sentence of a doc comment, or plain remarks."""

import re

from naturalize.semantic.comments import (
    comments_before,
    doc_comment_before,
    lines_to_next,
    without_margins,
)
from naturalize.semantic.document import Document

_LONGEST, _LONGEST_REMARKS = 600, 400
_DESCRIPTION_TAG = re.compile(r"\A\s*@(?:description|desc|summary)\b")
_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)[.!?](?=\s|<|\Z)|\n[ \t]*\n|(?:\A|\n)[ \t]*@| @(?:param|return)|<p>",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(r"\{@\w+\s*([^{}]*)\}")
_MARKUP = re.compile(r"</?(?:code|tt|b|i|em|strong|a|p|br|cite|var)\b[^<>]*>|`", re.IGNORECASE)


def summary(document: Document, start: int) -> str:
    """That of the doc comment before the offset ``start``, or ``""``."""
    if not (span := doc_comment_before(document, start)):
        return ""
    opens, closes = span
    lines = document.text(opens + 3, closes - 2).splitlines()
    text = _DESCRIPTION_TAG.sub("", without_margins("\n".join(["", *lines]))).strip()[:_LONGEST]
    if text.lower().startswith("{@inheritdoc"):
        return ""
    sentence = _END.split(text.removeprefix("<p>").lstrip(), maxsplit=1)[0]
    return " ".join(_MARKUP.sub("", _INLINE_TAG.sub(r"\1", sentence)).split())


def remarks(document: Document, start: int) -> bytes:
    """The beginning of the comments, of any kind, right above the offset ``start``."""
    first = remarks_start(document, start)
    return document.source[first : min(start, first + _LONGEST_REMARKS)]


def remarks_start(document: Document, start: int) -> int:
    """That of the first of those comments, or ``start`` where there is none."""
    first = start
    for opens, closes in comments_before(document, start):
        if lines_to_next(document, closes) > 1:
            break
        first = opens
    return first
