"""Changes to a file's bytes, as data."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replace the bytes from ``start`` up to ``end``."""

    start: int
    end: int
    replacement: bytes


@dataclass(frozen=True)
class Fix:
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


def shifted(offset: int, edits: Iterable[Edit]) -> int:
    """Where ``offset`` is after the edits. What is inserted right there comes before it."""
    earlier = (edit for edit in edits if edit.end <= offset)
    return offset + sum(len(edit.replacement) - (edit.end - edit.start) for edit in earlier)
