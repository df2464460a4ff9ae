"""Named methods and functions."""

from naturalize.core.document import Document
from naturalize.core.methods import MethodHead
from naturalize.languages import part


def method_heads(document: Document) -> list[MethodHead]:
    """In source order. Only scopes are read, so this is cheap enough for every file."""
    heads: list[MethodHead] = part(document.language, "method_heads").method_heads(document)
    return sorted((head for head in heads if head.name), key=lambda head: head.node.start)
