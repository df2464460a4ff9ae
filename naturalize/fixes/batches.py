"""Which of a file's suggested renames can be made together."""

from collections.abc import Mapping

from naturalize.fixes.rename import plan_the_provable, unproven_edits
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.text.edits import Edit

# A proof parses the file again, so a long chain of renames that wait on each other is cut short.
_ROUNDS = 12

NamesByOffset = Mapping[int, str]
"""New names, by where each variable is declared."""


def unprovable(document: Document, names: NamesByOffset) -> dict[int, str]:
    """The renames to leave out, with reasons, so that all the others are proven as one batch."""
    batch = _declared(document, names)
    others = names.keys() - {binding.start for binding in batch}
    _, refused = plan_the_provable(document, batch, rounds=_ROUNDS)
    reasons = {binding.start: reason for binding, reason in refused.items()}
    return dict.fromkeys(others, "it is not a variable") | reasons


def rename_edits(document: Document, names: NamesByOffset) -> list[Edit]:
    """For ``names`` of which none is :func:`unprovable`."""
    return unproven_edits(document, _declared(document, names))


def _declared(document: Document, names: NamesByOffset) -> dict[Declaration, str]:
    found = filter(None, map(document.binding_at, names))
    return {binding: names[binding.start] for binding in found if binding.start in names}
