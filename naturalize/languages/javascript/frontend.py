"""The front end of JavaScript and TypeScript."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from naturalize.languages.javascript.grammar import GRAMMAR
from naturalize.languages.javascript.scopes import resolve

if TYPE_CHECKING:
    from naturalize.languages.calls.conventions import Conventions
    from naturalize.languages.calls.surroundings import Surroundings
    from naturalize.languages.frontend import Flows, MethodBodies, Renaming
    from naturalize.semantic.document import Document
    from naturalize.syntax.tree import Span


class JavaScriptFrontend:
    grammar = GRAMMAR
    resolve = staticmethod(resolve)

    @property
    def flows(self) -> Flows:
        from naturalize.languages.javascript import calls

        return calls

    @property
    def conventions(self) -> Conventions:
        from naturalize.languages.javascript.conventions import CONVENTIONS

        return CONVENTIONS

    @property
    def renaming(self) -> Renaming:
        from naturalize.languages.javascript import renaming

        return renaming

    @property
    def bodies(self) -> MethodBodies:
        from naturalize.languages.javascript import method_bodies

        return method_bodies

    def surroundings(self, document: Document, offset: int) -> Surroundings:
        from naturalize.languages.javascript.surroundings import surroundings

        return surroundings(document, offset)

    def suppressions(self, document: Document) -> Iterable[tuple[str, int, Span]]:
        return ()
