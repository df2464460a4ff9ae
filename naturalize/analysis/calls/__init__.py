"""What the call rules share: protocols propose a breach, and small named vetoes decide."""

from naturalize.analysis.findings import RankerKey

RANKER = RankerKey("calls", 4)
STATED = "a stated protocol"
"""The feature of a finding that rests on documentation, a config or a helper's code."""
