"""Which of a file's suggested renames can be made together."""

from collections.abc import Mapping

from naturalize.fixes.rename import plan_the_provable, spelled
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.text.edits import Edit

# A proof parses the file again, so a long chain of renames that wait on each other is cut short.
_ROUNDS = 12

NamesByOffset = Mapping[int, str]
"""New names, by where each variable is declared."""


def unprovable(document: Document, names: NamesByOffset) -> dict[int, str]:
    """The renames to leave out, with reasons, so that all the others are proven as one batch."""
    if not names:
        return {}
    declared = _declared(document)
    reasons = {start: "it is not a variable" for start in names if start not in declared}
    batch = {declared[start]: name for start, name in names.items() if start in declared}
    _, refused = plan_the_provable(document, batch, rounds=_ROUNDS)
    return reasons | {binding.node.start: reason for binding, reason in refused.items()}


def rename_edits(document: Document, names: NamesByOffset) -> list[Edit]:
    """For ``names`` of which none is :func:`unprovable`."""
    declared = _declared(document)
    return spelled(document, {declared[start]: name for start, name in names.items()})


@once_a_file
def _declared(document: Document) -> dict[int, Declaration]:
    return {binding.node.start: binding for binding in document.bindings}
