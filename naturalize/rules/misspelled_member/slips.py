"""Which spellings of a member are one slip apart."""

from collections.abc import Collection, Iterable
from typing import Literal

from naturalize.analysis.uses.callees import initial
from naturalize.scoring.uses import Row
from naturalize.text.casing import MARKS, folded
from naturalize.text.spelling import is_within
from naturalize.text.words import singular, split

Slip = Literal["case", "number", "one letter", "two letters", "ending"]

SHORT = 4
LONG = 9


def members_near(row: Row, name: str) -> list[str]:
    return spellings_near(starting_like(name, row), name)


def starting_like(name: str, names: Iterable[str]) -> list[str]:
    letter = initial(name)
    initials = name[0] + letter + letter.upper()
    return [other for other in names if other[0] in initials]


def spellings_near(names: Collection[str], name: str) -> list[str]:
    """Those that ``name`` may be a slip for."""
    return sorted(slips_among(name, names, names))


def slips_among(name: str, near: Collection[str], usual: Collection[str]) -> dict[str, Slip]:
    """What ``slip`` says of each, which is only asked of those that could pass."""
    ours = folded(name)
    most = 2 if len(ours) >= LONG else 1
    # Slips leave one of these pieces whole. The letters between them allow for an exchange.
    size = (len(ours) - most) // (most + 1)
    head, tail = ours[:size], ours[most * (size + 1) :]
    middle = ours[size + 1 : 2 * size + 1] if most == 2 else ours
    lengths, letters = range(len(ours) - most, len(ours) + most + 1), set(ours)
    close = {
        other
        for other in near
        if len(text := folded(other)) in lengths
        and (text.startswith(head) or text.endswith(tail) or middle in text)
        and len(letters.symmetric_difference(text)) <= 2 * most
    }
    close.update([other for other in near if other.startswith(name) and other in usual])
    return {other: kind for other in close if (kind := slip(name, other, other in usual))}


def slip(name: str, other: str, may_be_cut: bool) -> Slip | None:
    ours, theirs = folded(name), folded(other)
    if ours == theirs:
        # A mark at either end is put there on purpose.
        return None if name.strip(MARKS) == other.strip(MARKS) else "case"
    # A word more, as in `invertX` beside `invert`, makes another name.
    if len(split(name)) != len(split(other)):
        return None
    if is_within(1, ours, theirs):
        is_number = list(map(singular, split(name))) == list(map(singular, split(other)))
        # Nearly every short name is one letter from another.
        is_long = max(len(ours), len(theirs)) > SHORT
        return "number" if is_number else "one letter" if is_long else None
    if len(ours) >= LONG and is_within(2, ours, theirs):
        return "two letters"
    return "ending" if may_be_cut and other.startswith(name) else None
