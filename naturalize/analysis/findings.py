"""What a rule says about a file. The engine adds the path, position, severity and fingerprint."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from naturalize.text.edits import Fix

MIN_CONFIDENCE = 0.6
"""Below this, nothing is reported unless the user asks."""

Family = Literal["names", "calls", "uses"]
"""Findings of ``names`` are about a declaration, and their subject is the name."""


def as_shown(confidence: float) -> float:
    return round(float(confidence), 3)


def reaches(confidence: float, least: float) -> bool:
    """Thresholds apply to the rounded figure that users see."""
    return as_shown(confidence) >= least


@dataclass(frozen=True)
class Finding:
    """``start`` and ``end`` are byte offsets; ``confidence`` is how likely a maintainer agrees.

    ``renames`` is set when the first suggestion is a new name for the variable declared at
    ``start``. With ``may_fix``, the rule holds that only the name is at fault, so ``--fix`` may
    make that rename. ``partner`` is the offset of a variable that takes the old name in exchange.
    ``fixes`` are the other ways out, best first. Without ``may_block`` it is never an error,
    however sure. ``unknown_words`` are those to add to the config's ``words``, if they are meant.
    """

    rule: str
    start: int
    end: int
    subject: str
    message: str
    suggestions: tuple[str, ...]
    evidence: tuple[str, ...]
    confidence: float
    renames: bool = False
    fixes: tuple[Fix, ...] = ()
    may_fix: bool = False
    partner: int | None = None
    may_block: bool = True
    unknown_words: tuple[str, ...] = ()


class RankerKey(NamedTuple):
    """Raise ``extractor`` with any change to the features that the ranker is given."""

    name: str
    extractor: int


@dataclass(frozen=True, slots=True)
class Candidate:
    """A place that may deserve a finding. The rule's ranker turns ``features`` into a confidence.

    ``report`` words the finding, given that confidence, so one that stays silent costs little. A
    ``veto`` states a fact that rules it out, such as "the object escapes". Of the candidates
    that are ``about`` one thing, wherever they stand, only the surest is reported.
    """

    start: int
    subject: str
    features: Mapping[str, float]
    report: Callable[[float], Finding]
    veto: str = ""
    about: Hashable = None
