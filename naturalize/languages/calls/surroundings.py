"""What a statement written at some place could use."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document


class Surroundings(NamedTuple):
    """``variables`` are sure to be readable; each has its type as spelled, and the nearest is last.

    ``names`` are all that are in scope. ``handled`` are the exceptions caught or declared.
    """

    variables: Mapping[str, str]
    names: Collection[str]
    type_arguments: Mapping[str, Sequence[str]]
    handled: Sequence[str] = ()
    may_await: bool = False


def visible_at(document: Document, offset: int) -> dict[str, Declaration]:
    """The variables in scope at ``offset``, the nearest declaration last."""
    visible: dict[str, Declaration] = {}
    for scope in document.scopes:
        if scope.holds(offset):
            for binding in scope.bindings:
                if binding.is_visible_at(offset):
                    visible.pop(binding.name, None)
                    visible[binding.name] = binding
    return visible
