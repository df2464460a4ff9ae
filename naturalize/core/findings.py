"""What a rule says about a file. The engine adds the path, position, severity and fingerprint."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replace the bytes from ``start`` up to ``end``."""

    start: int
    end: int
    replacement: bytes


@dataclass(frozen=True)
class Fix:
    """One way to settle a finding. ``title`` is a short order, such as "call `close`".

    A ``safe`` fix is proven to keep behaviour, and hides no fault. Any other is shown, and made
    only when the user chooses it.
    """

    title: str
    edits: tuple[Edit, ...]
    safe: bool = False


def offer(title: str, edits: tuple[Edit, ...]) -> tuple[Fix, ...]:
    """An unsafe fix as a finding's ``fixes``, or none where no right edit is known."""
    return (Fix(title, edits),) if edits else ()


@dataclass(frozen=True)
class Finding:
    """``start`` and ``end`` are byte offsets; ``confidence`` is how likely a maintainer agrees.

    ``renames`` is set when the first suggestion is a new name for the variable declared at
    ``start``. With ``may_fix``, the rule holds that only the name is at fault, so ``--fix`` may
    make that rename. ``partner`` is the offset of a variable that takes the old name in exchange.
    ``fixes`` are the other ways out, best first.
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
