"""What a rule says about a file. The engine adds the path, position, severity and fingerprint."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replace the bytes from ``start`` up to ``end``."""

    start: int
    end: int
    replacement: bytes


@dataclass(frozen=True)
class Finding:
    """``start`` and ``end`` are byte offsets; ``confidence`` is how likely a maintainer agrees.

    ``renames`` is set when the first suggestion is a new name for the variable declared at
    ``start``. ``repair`` is a change to calls: it is shown, and never applied.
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
    repair: tuple[Edit, ...] = ()
