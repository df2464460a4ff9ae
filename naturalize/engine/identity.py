"""When two findings, in two versions of a file, are the same one."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from naturalize.engine.results import Diagnostic
from naturalize.engine.substance import words
from naturalize.text.lines import squeezed


class Mark(NamedTuple):
    """What is left of a finding when lines shift and code is indented anew."""

    rule: str
    subject: str
    function: str
    code: str

    @classmethod
    def of(cls, found: Diagnostic) -> "Mark":
        return cls(found.rule, found.subject, found.function, " ".join(found.code.split()))


Likeness = Callable[[Mark], tuple[str, ...]]


def _untouched(mark: Mark) -> tuple[str, ...]:
    return mark.rule, mark.subject, mark.function, squeezed(mark.code)


def _restyled(mark: Mark) -> tuple[str, ...]:
    return mark.rule, mark.subject, mark.function, words(mark.code)


def _line_edited(mark: Mark) -> tuple[str, ...]:
    return mark.rule, mark.subject, mark.function


def _function_renamed(mark: Mark) -> tuple[str, ...]:
    return mark.rule, mark.subject, words(mark.code)


_LIKENESSES: tuple[Likeness, ...] = (_untouched, _restyled, _line_edited, _function_renamed)


def pair(new: Sequence[Mark], old: Sequence[Mark], exactly: bool = False) -> dict[int, int]:
    """The index in ``old`` of each of ``new`` that was there. An old one excuses only one."""
    paired: dict[int, int] = {}
    for likeness in _LIKENESSES[: 2 if exactly else None]:
        taken = set(paired.values())
        free: dict[tuple[str, ...], list[int]] = {}
        for index in reversed(range(len(old))):
            if index not in taken:
                free.setdefault(likeness(old[index]), []).append(index)
        for index, mark in enumerate(new):
            if index not in paired and (alike := free.get(likeness(mark))):
                paired[index] = alike.pop()
    return paired


def fingerprints(name: str, marks: Iterable[Mark]) -> list[str]:
    """One for each mark of the file ``name``; those that look the same are numbered."""
    seen: Counter[tuple[str, ...]] = Counter()
    prints = []
    for key in map(_untouched, marks):
        seen[key] += 1
        text = "\0".join((name, *key, str(seen[key])))
        prints.append(hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32])
    return prints
