"""Front ends: they turn bytes into a ``Document`` and into the evidence that models score.

A language is a folder of modules with agreed names, imported only when a file needs them.
"""

from importlib import import_module
from types import ModuleType

from naturalize.core.document import Document
from naturalize.core.filetypes import COMPONENTS, Dialect, Language


def part(language: Language, module: str) -> ModuleType:
    """One language's implementation of a job, such as ``part("java", "scopes")``."""
    return import_module(f"naturalize.languages.{language}.{module}")


def parse(source: bytes, dialect: Dialect) -> Document:
    """Parse and resolve names. Raises ``SourceError`` for what cannot be analysed at all."""
    from naturalize.languages.syntax import parse_syntax

    if dialect in COMPONENTS:
        from naturalize.languages.embedded import parse_component

        document = parse_component(source, dialect)
    else:
        document = parse_syntax(source, dialect)
    part(document.language, "scopes").resolve(document)
    document.bindings.sort(key=lambda binding: binding.node.start)
    return document
