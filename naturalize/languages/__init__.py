"""Front ends: each fills the semantic model for one language, and is imported on first use."""

from functools import cache
from typing import assert_never

from naturalize.languages.frontend import Frontend
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import COMPONENTS, Dialect, Language
from naturalize.syntax.tree import START


@cache
def frontend(language: Language) -> Frontend:
    if language == "java":
        from naturalize.languages.java.frontend import JavaFrontend

        return JavaFrontend()
    if language == "javascript":
        from naturalize.languages.javascript.frontend import JavaScriptFrontend

        return JavaScriptFrontend()
    assert_never(language)


def parse(source: bytes, dialect: Dialect) -> Document:
    """Parse and resolve names. Raises ``SourceError`` for what cannot be analysed at all."""
    from naturalize.syntax.parser import parse_syntax

    if dialect in COMPONENTS:
        from naturalize.syntax.embedded import parse_component

        tree = parse_component(source, dialect)
    else:
        tree = parse_syntax(source, dialect)
    language = frontend(tree.language)
    document = Document(**vars(tree), grammar=language.grammar)
    language.resolve(document)
    document.bindings.sort(key=START)
    return document
