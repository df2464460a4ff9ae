"""Where a file's lines start, and how they end."""

from itertools import accumulate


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
