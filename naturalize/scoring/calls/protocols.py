"""Regularities of a type's histories that are strong enough to hold code to."""

from collections.abc import Sequence
from typing import NamedTuple


class Support(NamedTuple):
    """``kept`` of ``uses`` follow the regularity. In ``share``, no project outweighs the others."""

    kept: int
    uses: int
    projects: int
    share: float

    @property
    def trust(self) -> float:
        """The share, less what a habit of few projects, or of one house style, could explain."""
        return self.share * (1 - 0.5 ** (self.projects + 0.5))


class Duty(NamedTuple):
    """After an object is made, or after one of its calls, ``call`` must follow.

    ``companions`` are events that leave the duty standing, and ``alternatives`` are those after
    which people do without it. ``strangers`` are commands of the type that are hardly ever used
    here. A call that ``releases`` is due on every path; ``every_path`` of those kept make it so.
    """

    call: str
    kept: int
    uses: int
    projects: int
    share: float
    releases: bool = False
    every_path: int = 0
    companions: Sequence[str] = ()
    alternatives: Sequence[str] = ()
    strangers: Sequence[str] = ()

    @property
    def support(self) -> Support:
        return Support(self.kept, self.uses, self.projects, self.share)


class Precondition(NamedTuple):
    """On a new object, one of ``earlier`` comes before ``call``; ``neutral`` calls do not serve."""

    call: str
    earlier: Sequence[str]
    neutral: Sequence[str]
    kept: int
    uses: int
    projects: int
    share: float

    @property
    def support(self) -> Support:
        return Support(self.kept, self.uses, self.projects, self.share)


class Order(NamedTuple):
    """``call`` does not come after ``last``, the call that finishes an object of the type."""

    call: str
    last: str
    kept: int
    uses: int
    projects: int
    share: float

    @property
    def support(self) -> Support:
        return Support(self.kept, self.uses, self.projects, self.share)


class Protocol(NamedTuple):
    """What is known under one key. An empty one says that objects made this way owe nothing."""

    duties: Sequence[Duty] = ()
    preconditions: Sequence[Precondition] = ()
    orders: Sequence[Order] = ()
