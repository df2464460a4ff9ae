"""The front end of Java."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from naturalize.languages.java.grammar import GRAMMAR
from naturalize.languages.java.scopes import resolve

if TYPE_CHECKING:
    from naturalize.languages.calls.conventions import Conventions
    from naturalize.languages.calls.surroundings import Surroundings
    from naturalize.languages.frontend import Flows, MethodBodies, Renaming
    from naturalize.semantic.document import Document
    from naturalize.syntax.tree import Span


class JavaFrontend:
    grammar = GRAMMAR
    resolve = staticmethod(resolve)

    @property
    def flows(self) -> Flows:
        from naturalize.languages.java import calls

        return calls

    @property
    def conventions(self) -> Conventions:
        from naturalize.languages.java.conventions import CONVENTIONS

        return CONVENTIONS

    @property
    def renaming(self) -> Renaming:
        from naturalize.languages.java import renaming

        return renaming

    @property
    def bodies(self) -> MethodBodies:
        from naturalize.languages.java import method_bodies

        return method_bodies

    def surroundings(self, document: Document, offset: int) -> Surroundings:
        from naturalize.languages.java.surroundings import surroundings

        return surroundings(document, offset)

    def suppressions(self, document: Document) -> Iterable[tuple[str, int, Span]]:
        from naturalize.languages.java.waivers import suppressions

        return suppressions(document)
