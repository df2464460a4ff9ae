"""Regularities of a type's histories that are strong enough to hold code to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Support(NamedTuple):
    """``kept`` of ``uses`` follow the regularity. In ``share``, no project outweighs the others."""

    kept: int
    uses: int
    projects: int
    share: float

    @property
    def reliability(self) -> float:
        """The share, less what a few uses, or the house style of a few projects, could explain."""
        return self.share * (1 - 0.5 ** (self.projects + 1)) * self.kept / (self.kept + 0.5)

    @property
    def is_well_attested(self) -> bool:
        """Enough to go by where nothing else is known."""
        return self.reliability >= 0.7

    @property
    def is_reliable(self) -> bool:
        """Enough to learn from and to measure by."""
        return self.reliability >= 0.8


class Requirement(NamedTuple):
    """After an object is made, or after one of its calls, one of ``calls`` must follow.

    ``calls`` maps each to the uses it finishes, the usual one first. ``companions`` leave it
    standing, and after ``alternatives`` people do without it. One that ``releases`` is due
    however the object was used. ``every_path`` of the uses that keep it do so on every path.
    """

    support: Support
    calls: Mapping[str, int]
    releases: bool = False
    every_path: int = 0
    companions: Sequence[str] = ()
    alternatives: Sequence[str] = ()

    @property
    def call(self) -> str:
        return next(iter(self.calls))


class Precondition(NamedTuple):
    """On a new object, one of ``earlier`` comes before ``call``; ``neutral`` calls do not serve."""

    support: Support
    call: str
    earlier: Sequence[str]
    neutral: Sequence[str]


class Order(NamedTuple):
    """``call`` does not come after ``last``, the call that finishes an object of the type."""

    support: Support
    call: str
    last: str


class Protocol(NamedTuple):
    """What is known under one key. ``exempt`` overrules the requirements of more general keys."""

    requirement: Requirement | None = None
    exempt: bool = False
    preconditions: Sequence[Precondition] = ()
    orders: Sequence[Order] = ()

    @classmethod
    def from_json(cls, record: Any) -> "Protocol":
        requirement, exempt, preconditions, orders = record
        return cls(
            requirement and Requirement(Support(*requirement[0]), *requirement[1:]),
            exempt,
            [Precondition(Support(*support), *rest) for support, *rest in preconditions],
            [Order(Support(*support), *rest) for support, *rest in orders],
        )
