"""Python's garbage collector, run between files rather than within them.

A syntax tree is a great many objects that all live until the file is done. The automatic
collector would walk them, and the models, again and again to find nothing.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ROUNDS = 50
_GROWTH = 1.5

_blocks = 0
"""How much was allocated after the first rounds, or the last full collection."""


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
    global _blocks
    gc.collect(0)
    _, rounds, _ = gc.get_count()
    # What a cache held at one round may be garbage by the next, and would pile up.
    if rounds % _ROUNDS == 0 and sys.getallocatedblocks() >= _GROWTH * _blocks:
        if _blocks:
            gc.collect()
        _blocks = sys.getallocatedblocks()
