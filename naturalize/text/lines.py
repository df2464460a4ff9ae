"""Where a file's lines start, and how they end."""

import re
from itertools import accumulate

_INDENTATION = re.compile(rb"(?:\xef\xbb\xbf)?([ \t]*)")


def line_starts(source: bytes) -> list[int]:
    """After a final line end, an empty line starts."""
    lines = source.splitlines(keepends=True)
    ended = lines if source.endswith((b"\r", b"\n")) else lines[:-1]
    return list(accumulate(map(len, ended), initial=0))


def line_end(source: bytes) -> bytes:
    """The one that most of its lines have, for a new line to end with."""
    pairs = source.count(b"\r\n")
    counts = {
        b"\n": source.count(b"\n") - pairs,
        b"\r\n": pairs,
        b"\r": source.count(b"\r") - pairs,
    }
    return max(counts, key=counts.__getitem__)


def indentation(source: bytes, line_start: int) -> tuple[int, int]:
    """The span of the spaces and tabs that a line starts with. A BOM stands before it."""
    found = _INDENTATION.match(source, line_start)
    assert found
    return found.span(1)


def conflict_marker(content: bytes) -> int | None:
    """Where the first conflict of a merge starts."""
    found = re.search(rb"(?m)^<{7}(?: |\r?$)", content)
    return found.start() if found else None
