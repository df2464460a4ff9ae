"""The hash by which GitHub's code scanning follows a finding from one upload to the next.

It must be the one that ``upload-sarif`` computes. That action warns about any other, and alerts
that were opened with its hash would be closed and opened anew.
"""

import re
from collections import Counter

from naturalize.text.lines import with_line_feeds

_WINDOW = 100
_MULTIPLIER = 37
_END = "\uffff"


class LineHashes:
    """A line is known by the 100 UTF-16 units from its start, not counting spaces and tabs."""

    def __init__(self, text: str) -> None:
        squeezed = with_line_feeds(text).replace(" ", "").replace("\t", "")
        starts = [0, *(line_end.end() for line_end in re.finditer("\n", squeezed))]
        padded = squeezed + _END + "\0" * _WINDOW
        seen: Counter[bytes] = Counter()
        self._windows: list[tuple[bytes, int]] = []
        for start in starts:
            window = padded[start : start + _WINDOW].encode("utf-16-le")[: 2 * _WINDOW]
            seen[window] += 1
            self._windows.append((window, seen[window]))

    def of(self, line: int) -> str:
        """Lines that hash the same are numbered."""
        window, occurrence = self._windows[line - 1]
        value = 0
        for low, high in zip(window[::2], window[1::2], strict=True):
            value = (value * _MULTIPLIER + 256 * high + low) % 2**64
        return f"{value:x}:{occurrence}"
