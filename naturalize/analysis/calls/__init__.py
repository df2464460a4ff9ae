"""What the call rules share: protocols propose a breach, and small named vetoes decide."""

from naturalize.analysis.findings import RankerKey

RANKER = RankerKey("calls", 4)
STATED = "a stated protocol"
"""The feature of a finding that rests on documentation, a config or a helper's code."""

# The other features that more than one module gives or reads.
A_RELEASE = "a release"
GUESSED_TYPE = "its type is a guess"
NEVER_CALLED = "never called"
RELIABILITY = "reliability of the counts"
SECOND_OF_A_PAIR = "the second of a pair"
SKIPPED_BY_AN_EXCEPTION = "skipped by an exception"
SKIPPED_BY_A_JUMP = "skipped by a jump"
SKIPPED_ON_A_PATH = "skipped on a path"
USUAL_RELEASE = "many libraries release so"
