"""What the call rules share: protocols propose a breach, and small named vetoes decide."""

from naturalize.analysis.findings import RankerKey

RANKER = RankerKey("calls", 4)
