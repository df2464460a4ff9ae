"""What a run checks: files, each with the versions that it is compared against."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from naturalize.languages.sources import read_bytes
from naturalize.project.project import Target

Reader = Callable[[], bytes]


class Version(NamedTuple):
    """A file in a parent commit. ``path`` is relative to the repository."""

    path: str
    read: Reader


class Item(NamedTuple):
    """``bases`` has one entry a parent: ``None`` where the file is new. Without any, all counts.

    ``redeclared`` are functions that it calls and that the change may have broken for it. Its old
    version is judged by their new declarations too, and so excuses no finding about them.
    """

    target: Target
    read: Reader
    bases: tuple[Version | None, ...] = ()
    redeclared: frozenset[str] = frozenset()

    @classmethod
    def on_disk(cls, target: Target, bases: tuple[Version | None, ...] = ()) -> "Item":
        return cls(target, partial(read_bytes, target.file), bases)


class MoveSource(NamedTuple):
    """A changed or deleted file, from which code may have moved. ``now`` reads what is left."""

    before: Version
    now: Reader


@dataclass(frozen=True)
class Selection:
    """``move_sources`` span the whole change, so findings do not depend on the paths given.

    ``version`` is a repository and its commit, or ``STAGED``, if the work tree is not what counts.
    """

    items: Sequence[Item]
    move_sources: Sequence[MoveSource] = ()
    version: tuple[str, str] | None = None
