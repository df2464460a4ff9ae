"""Python's garbage collector, run between files rather than within them.

A syntax tree is a great many objects that all live until the file is done. The automatic
collector would walk them, and the models, again and again to find nothing.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_FIRST_CALLS, _FEW_OBJECTS = 16, 200_000
"""A short run is over before it has more of either, and never collects."""
_CALLS_A_LOOK = 50
_GROWTH = 1.2

_calls = 0
_blocks = 0
"""How much was allocated at the first look, or after the last full collection."""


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
    global _blocks, _calls
    _calls += 1
    if _calls <= _FIRST_CALLS and gc.get_count()[0] < _FEW_OBJECTS:
        return
    gc.collect(0)
    # What a cache held at one call may be garbage by the next, and would pile up.
    if _calls % _CALLS_A_LOOK == 0 and sys.getallocatedblocks() >= _GROWTH * _blocks:
        if _blocks:
            gc.collect()
        _blocks = sys.getallocatedblocks()
