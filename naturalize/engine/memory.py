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
_UNCOLLECTED = 200_000
"""A short run is over before it holds so many objects, and never collects."""

_is_starting = True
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
            # Else the next allocation would have all that was made meanwhile looked through.
            gc.freeze()
            gc.unfreeze()
            gc.enable()


def between_files() -> None:
    """Call it when no tree is in use. Most calls look only at the newest objects.

    Those are still in the processor's cache, so collecting after each file costs a third of
    collecting after many.
    """
    global _blocks, _is_starting
    young, rounds, _ = gc.get_count()
    if young < _UNCOLLECTED and _is_starting:
        return
    _is_starting = False
    gc.collect(0)
    # What a cache held at one round may be garbage by the next, and would pile up.
    if rounds % _ROUNDS == _ROUNDS - 1 and sys.getallocatedblocks() >= _GROWTH * _blocks:
        if _blocks:
            gc.collect()
        _blocks = sys.getallocatedblocks()
