"""Where a file's lines start, and how they end."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

_SPACES = re.compile(rb"(?:\xef\xbb\xbf)?([ \t]*)")


def line_starts(source: bytes) -> list[int]:
    """After a final line end, an empty line starts."""
    lines = source.splitlines(keepends=True)
    ended = lines if source.endswith((b"\r", b"\n")) else lines[:-1]
    return list(accumulate(map(len, ended), initial=0))


class Lines:
    """The lines of ``source``, counted from 1. Offsets count bytes."""

    source: bytes

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.source)

    @property
    def line_count(self) -> int:
        return len(self.line_starts) - (self.line_starts[-1] == len(self.source))

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line_start(self, offset: int) -> int:
        """That of the line which holds ``offset``."""
        return self.line_starts[self.line(offset) - 1]

    def lines_span(self, first: int, last: int) -> tuple[int, int]:
        """With the last one's line end. Lines past the file's end are empty."""
        starts, size = self.line_starts, len(self.source)
        start = starts[first - 1] if first <= len(starts) else size
        return start, starts[last] if last < len(starts) else size

    def line_bytes(self, line: int) -> bytes:
        """Without its line end."""
        return self.source[slice(*self.lines_span(line, line))].rstrip(b"\r\n")

    def margin(self, offset: int) -> tuple[int, int]:
        """The span of the indentation of the line which holds ``offset``."""
        return spaces_at(self.source, self.line_start(offset))

    def indentation(self, offset: int) -> bytes:
        return self.source[slice(*self.margin(offset))]

    def starts_line(self, offset: int) -> bool:
        return self.margin(offset)[1] == offset


def decoded(source: bytes) -> str:
    """For display and columns: each byte that is not UTF-8 becomes one and the same mark."""
    return source.decode("utf-8", "replace").removeprefix("\ufeff")


def decoded_lines(source: bytes) -> list[str]:
    return list(map(decoded, source.splitlines()))


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def squeezed(code: str) -> str:
    return "".join(code.split())


def line_end(source: bytes) -> bytes:
    """The one that most of its lines have, for a new line to end with."""
    pairs = source.count(b"\r\n")
    counts = {
        b"\n": source.count(b"\n") - pairs,
        b"\r\n": pairs,
        b"\r": source.count(b"\r") - pairs,
    }
    return max(counts, key=counts.__getitem__)


def spaces_at(source: bytes, offset: int) -> tuple[int, int]:
    """The span of the spaces and tabs that start there, or after a BOM that does."""
    found = _SPACES.match(source, offset)
    assert found
    return found.span(1)


def conflict_marker(content: bytes) -> int | None:
    """Where the first conflict of a merge starts."""
    found = re.search(rb"(?m)^<{7}(?: |\r?$)", content)
    return found.start() if found else None
