"""Signs that an author did something unusual on purpose."""

import re
from bisect import bisect_left
from itertools import takewhile

from naturalize.semantic.comments import comments_between
from naturalize.semantic.document import Document

_TURNING = re.compile("rotat|transpos|flip|swap|revers|invert|invers|mirror|landscape|perp|recipro")
_ABOVE = 5


def is_turning(name: str) -> bool:
    """A function that rotates, mirrors or transposes exchanges things on purpose."""
    return bool(_TURNING.search(name.lower()))


def is_said_to_turn(document: Document, offset: int) -> bool:
    """Whether a comment on that line, or on one of the few above, speaks of an exchange."""
    line = document.line(offset)
    first = bisect_left(document.comments, (document.line_starts[max(0, line - _ABOVE)], 0))
    near = takewhile(lambda each: document.line(each[0]) <= line, document.comments[first:])
    return any(is_turning(document.text(*comment)) for comment in near)


def is_in_comment(document: Document, name: str, start: int, end: int) -> bool:
    """Whether a comment between two offsets has the name, as when its use is commented out."""
    return any(
        name in document.text(*comment) for comment in comments_between(document, start, end)
    )


def is_commented(document: Document, offset: int) -> bool:
    """Whether a comment stands on that line or the one above."""
    line = document.line(offset)
    place = bisect_left(document.comments, (document.line_starts[max(0, line - 2)], 0))
    return place < len(document.comments) and document.line(document.comments[place][0]) <= line
