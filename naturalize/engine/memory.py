"""Python's garbage collector, run between files rather than within them.

A syntax tree is a great many objects that all live until the file is done. The automatic
collector would walk them, and the models, again and again to find nothing.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ROUNDS = 300


@contextmanager
def manual_collection() -> Iterator[None]:
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def between_files() -> None:
    """Call it when no tree is in use. Most calls look only at the newest objects.

    Those are still in the processor's cache, so collecting after each file costs a third of
    collecting after many.
    """
    _, rounds, _ = gc.get_count()
    # What a cache held at one round may be garbage by the next, and would pile up.
    gc.collect(2 if rounds >= _ROUNDS else 0)
