"""Choose from many, the same way on every run."""


def evenly(count: int, most: int) -> slice:
    """Takes at most so many of ``count`` items, evenly spread."""
    return slice(None, None, count // most + 1)
