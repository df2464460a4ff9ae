"""Which of the declarations of a name a use leads to.

The index knows no paths, so an import is followed by the name and the owner that it asks for.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from naturalize.analysis.uses.callees import SELF, constructor, owner_of, stated_owner
from naturalize.analysis.uses.signatures import (
    EXPORTED,
    DeclaredSignature,
    ResultKind,
    own_owner,
    signature,
)
from naturalize.semantic.expressions import Named
from naturalize.semantic.functions import Function
from naturalize.text.casing import folded

Tie = Literal["scope", "owner", "library", "name"]
Supertypes = Callable[[str], list[str]]


class Reached(NamedTuple):
    """The declarations that a call may reach, and what ties it to them."""

    signatures: list[DeclaredSignature]
    tie: Tie

    @classmethod
    def in_scope(cls, function: Function) -> "Reached":
        return cls([signature(function)], "scope")

    @property
    def certainty(self) -> int:
        return {"name": 1, "owner": 2, "library": 2, "scope": 3}[self.tie] if self.signatures else 0

    @property
    def is_certain(self) -> bool:
        """More than its name ties the call to them."""
        return self.certainty > 1

    @property
    def is_of_the_project(self) -> bool:
        return self.is_certain and self.tie != "library"

    def share(self, *results: ResultKind) -> float:
        hits = sum(each.result in results for each in self.signatures)
        return hits / len(self.signatures) if hits else 0


def declared_name(use: Named) -> str:
    """The key of its declarations. An import may give a function another name."""
    if use.kind == "new":
        return constructor(use.name).name
    # A supertype's constructor is called by a keyword.
    if use.name == use.document.traits.keywords.super:
        return constructor(around.supertype if (around := use.enclosing_class) else "").name
    variable = use.declaration
    imported = use.imported if variable and variable.module and not use.receiver else None
    return imported.name or use.name if imported else use.name


def narrowed(use: Named, namesakes: list[DeclaredSignature], supertypes: Supertypes) -> Reached:
    for owner, tie in _owners(use, namesakes, supertypes):
        if owned := [each for each in namesakes if each.owner == owner]:
            return Reached(owned, tie)
    # A namesake in an unrelated class says nothing about a receiver of a known type.
    if use.document.traits.checks_types and stated_owner(use):
        return Reached([], "owner")
    return Reached(namesakes, "name")


def _owners(
    use: Named, namesakes: list[DeclaredSignature], supertypes: Supertypes
) -> Iterator[tuple[str, Tie]]:
    """Those that may declare it, the likeliest first."""
    owner = owner_of(use)
    if owner == SELF or (not owner and use.document.traits.calls_without_this):
        if own := own_owner(use):
            yield from ((folded(each), "scope") for each in (own, *supertypes(own)))
        return
    # A class may wrap something of its own name.
    around = use.enclosing_class if use.receiver and use.receiver.kind == "member" else None
    if owner and not (around and folded(around.name) == owner and not stated_owner(use)):
        yield owner, "owner"
        if stated := stated_owner(use):
            yield from ((folded(each), "owner") for each in supertypes(stated))
    declaration = use.origin.declaration
    if not declaration or not declaration.is_from_project or not (imported := use.imported):
        return
    yield folded(imported.holder), "owner"
    # A module that is loaded whole may be any object, and so its members need not be exports.
    is_export = len(imported.path) <= 1 and (not owner or declaration.kind == "import")
    if is_export or all(each.owner == EXPORTED for each in namesakes):
        yield EXPORTED, "owner"


def is_from_package(use: Named) -> bool:
    """Whether it starts with a name that is imported, and not visibly from the project."""
    declaration = use.origin.declaration
    return declaration is not None and bool(declaration.module) and not declaration.is_from_project
