"""Choose from many, the same way on every run."""

from collections.abc import Iterable, Mapping


def commonest_first(counts: Mapping[str, float], among: Iterable[str] | None = None) -> list[str]:
    return sorted(counts if among is None else among, key=lambda key: (-counts[key], key))


def evenly(count: int, most: int) -> slice:
    """Takes at most so many of ``count`` items, evenly spread."""
    return slice(None, None, count // most + 1)
