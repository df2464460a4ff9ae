"""Take only so much of what may be far more."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def until_spent(budget: float, items: Iterable[T], cost: Callable[[T], int]) -> Iterator[T]:
    """The first items, with the one that uses the budget up. None is drawn after that."""
    for item in items:
        budget -= cost(item)
        yield item
        if budget <= 0:
            return
