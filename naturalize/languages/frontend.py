"""What a language provides. Its parts are properties, so that each is imported on first use."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from naturalize.languages.calls.conventions import Conventions
    from naturalize.languages.calls.lowering import Lowering
    from naturalize.languages.calls.surroundings import Surroundings
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.document import Document
    from naturalize.semantic.flow import Imports
    from naturalize.semantic.functions import Function
    from naturalize.semantic.grammar import Grammar
    from naturalize.semantic.methods import Fields, MentionRole, Result
    from naturalize.semantic.scopes import Scope
    from naturalize.syntax.tree import Node, Span


class Frontend(Protocol):
    @property
    def grammar(self) -> Grammar: ...

    def resolve(self, document: Document) -> None:
        """Open the scopes, and bind every name."""

    @property
    def flows(self) -> Flows: ...

    @property
    def conventions(self) -> Conventions: ...

    @property
    def renaming(self) -> Renaming: ...

    @property
    def bodies(self) -> MethodBodies: ...

    def surroundings(self, document: Document, offset: int) -> Surroundings:
        """What a statement at ``offset`` could use."""

    def suppressions(self, document: Document) -> Iterable[tuple[str, int, Span]]:
        """Each check that an annotation turns off, where that stands, and what it covers."""


class Flows(Protocol):
    """How statements and expressions become control flow and calls."""

    @property
    def LOWERING(self) -> type[Lowering]: ...

    def is_function(self, scope: Scope) -> bool: ...

    def describe(self, function: Function) -> tuple[str, int, str]:
        """A function's name, arity and declared result."""

    def imports(self, document: Document) -> Imports: ...


class Renaming(Protocol):
    """What must not be renamed, and how a name is written."""

    @property
    def RESPELLED(self) -> frozenset[str]:
        """The kinds of node that a rename may add or remove."""

    def spell(self, node: Node, name: str) -> str: ...

    def obstacle(self, document: Document, binding: Declaration, minified: bool) -> str | None: ...

    def clashes(self, document: Document) -> Iterator[tuple[Node, Node]]:
        """Names that resolve apart but may not be equal, beyond those that are declared twice."""


class MethodBodies(Protocol):
    """What a method's signature and body say."""

    @property
    def ROLES(self) -> Mapping[tuple[str, str], MentionRole]:
        """The role of a child, by its parent's kind and its own field."""

    @property
    def TRANSPARENT(self) -> Collection[str]:
        """Kinds whose other children take the parent's roles. Elsewhere they are just ``used``."""

    @property
    def NAMES(self) -> Collection[str]: ...
    @property
    def STRING(self) -> str:
        """The one of ``NAMES`` that is the text of a string."""

    @property
    def NESTED(self) -> Collection[str]: ...
    @property
    def SKIPPED(self) -> Collection[str]: ...
    @property
    def LEAST_SWAP_EVIDENCE(self) -> float:
        """What it takes to say that two methods have each other's names. Measure it."""

    def marks(self, node: Node) -> Iterable[str]:
        """What a node shows of the method's structure."""

    def keywords(self, method: Function) -> list[str]: ...
    def is_own_member(self, name: Node, method: Function) -> bool: ...
    def result(self, method: Function) -> Result: ...
    def fields(self, method: Function) -> Fields: ...
