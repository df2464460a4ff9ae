"""What a statement written at some place could use."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Surroundings(NamedTuple):
    """``variables`` are sure to be readable; each has its type as spelled, and the nearest is last.

    ``names`` are all that are in scope. ``handled`` are the exceptions caught or declared.
    """

    variables: Mapping[str, str]
    names: Collection[str]
    type_arguments: Mapping[str, Sequence[str]]
    handled: Sequence[str] = ()
    can_await: bool = False
