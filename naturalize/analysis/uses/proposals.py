"""Candidates for the one ranker that weighs all findings about uses."""

from collections.abc import Iterable, Mapping
from functools import partial

from naturalize.analysis.findings import Candidate, Finding, RankerKey
from naturalize.semantic.declarations import Declaration
from naturalize.text.edits import Edit, Fix, offer

RANKER = RankerKey("uses", 5)

_LONGEST_QUOTE = 60


def propose(
    rule: str,
    span: tuple[int, int],
    subject: str,
    features: Mapping[str, float],
    message: str,
    evidence: Iterable[str],
    fixes: tuple[Fix, ...] = (),
    suggestion: str = "",
    veto: str = "",
    may_block: bool = True,
) -> Candidate:
    """Empty lines of ``evidence`` are dropped. The fixes change behaviour, so none is safe.

    Without ``may_block`` the code may work as it stands, so the finding is never an error.
    """
    suggestions = (suggestion,) if suggestion else ()
    lines = tuple(filter(None, evidence))
    report = partial(
        Finding, rule, *span, subject, message, suggestions, lines, fixes=fixes, may_block=may_block
    )
    named = {rule: 1.0, **{name: float(value) for name, value in features.items() if value}}
    return Candidate(span[0], subject, named, report, veto)


def replacing(title: str, *changes: tuple[int, int, str]) -> tuple[Fix, ...]:
    return offer(title, as_edits(*changes))


def as_edits(*changes: tuple[int, int, str]) -> tuple[Edit, ...]:
    """Each change is a start, an end and the new text."""
    return tuple(Edit(start, end, text.encode()) for start, end, text in changes)


def exchanged_names(one: Declaration, other: Declaration) -> tuple[Edit, ...]:
    """Only where they are declared."""
    place = one.scope.document.expression_at
    return place(one.start).exchange(place(other.start))


def quoted(code: str) -> str:
    line = " ".join(code.split())
    return f"`{line}`" if len(line) <= _LONGEST_QUOTE else f"`{line[:_LONGEST_QUOTE]}…`"
