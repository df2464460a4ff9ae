"""Which declaration a name would mean, if it were written at some place."""

from collections.abc import Iterable

from naturalize.semantic.declarations import LOCALS, Declaration
from naturalize.semantic.document import Document


def in_sight(declarations: Iterable[Declaration], offset: int) -> list[Declaration]:
    """Those in scope at ``offset``. A later one is nearer, and hides the earlier of its name.

    A local or a parameter counts only from its declaration on.
    """
    found = [
        each
        for each in declarations
        if each.scope.holds(offset) and (each.end <= offset or each.kind not in LOCALS)
    ]
    return sorted(found, key=lambda each: (each.scope.start, -each.scope.end))


def visible_at(document: Document, offset: int) -> dict[str, Declaration]:
    """What each name means at ``offset``, the nearest declaration last."""
    visible: dict[str, Declaration] = {}
    around = (each for scope in document.scopes if scope.holds(offset) for each in scope.bindings)
    for binding in in_sight(around, offset):
        visible.pop(binding.name, None)
        visible[binding.name] = binding
    return visible
