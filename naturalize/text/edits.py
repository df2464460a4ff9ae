"""Changes to a file's bytes, as data."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple


class Edit(NamedTuple):
    """Replace the bytes from ``start`` up to ``end``."""

    start: int
    end: int
    replacement: bytes


class Fix(NamedTuple):
    """One way to settle a finding. ``title`` is a short order, such as "call `close`".

    A ``safe`` fix is proven to keep behaviour, and hides no fault. Any other is shown, and made
    only when the user chooses it.
    """

    title: str
    edits: tuple[Edit, ...]
    safe: bool = False


def offer(title: str, edits: tuple[Edit, ...]) -> tuple[Fix, ...]:
    """An unsafe fix as a finding's ``fixes``, or none where no right edit is known."""
    return (Fix(title, edits),) if edits else ()


def apply(source: bytes, edits: Iterable[Edit]) -> bytes:
    """``edits`` may come in any order, and must not overlap."""
    pieces: list[bytes] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if not done <= edit.start <= edit.end <= len(source):
            raise ValueError(f"{edit} overlaps another edit or lies outside the source")
        pieces += (source[done : edit.start], edit.replacement)
        done = edit.end
    return b"".join((*pieces, source[done:]))


def mover(edits: Iterable[Edit]) -> Callable[[int], int]:
    """Gives where an offset is after the edits. What is inserted right there comes before it."""
    ordered = sorted(edits, key=lambda edit: edit.end)
    ends = [edit.end for edit in ordered]
    growths = (len(edit.replacement) - (edit.end - edit.start) for edit in ordered)
    shifts = list(accumulate(growths, initial=0))
    return lambda offset: offset + shifts[bisect_right(ends, offset)]
