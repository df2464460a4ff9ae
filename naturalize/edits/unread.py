"""Text that the parser did not read may use a variable, and a rename would miss that use."""

import re
from functools import lru_cache

from naturalize.core.document import Binding, Document

_WORD = re.compile(rb"[\w$\x80-\xff]+")


def unread_use(document: Document, binding: Binding, name: str) -> str | None:
    """Why ``binding`` cannot be known to give up, or to take, ``name``."""
    if not document.unread:
        return None
    scope = binding.scope.node
    for offset in _words(document).get(name.encode(), ()):
        if scope.start <= offset < scope.end:
            return f"line {document.line(offset)} may use `{name}` where no rename can follow it"
    return None


@lru_cache(maxsize=1)
def _words(document: Document) -> dict[bytes, list[int]]:
    found: dict[bytes, list[int]] = {}
    for span in document.unread:
        for word in _WORD.finditer(document.source, *span):
            found.setdefault(word[0], []).append(word.start())
    return found
