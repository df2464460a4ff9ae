"""Text that the parser did not read may use a variable, and a rename would miss that use."""

import re

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.syntax.lexical import NAME_BYTES

_HYPHENATED = re.compile(rb"\b\w++(?:-\w++)+")


def unread_use(document: Document, binding: Declaration, name: str) -> str | None:
    """Why ``binding`` cannot be known to give up, or to take, ``name``."""
    if not document.unread:
        return None
    if document.has_external_markup and binding.scope.kind == "module":
        return "a template or style in another file may use it"
    if document.container == "svelte" and name.startswith("$"):
        return "Svelte reserves names that start with `$`"
    offset = binding.scope.first_held(_mentions(document).get(_key(document, name), ()))
    if offset is None:
        return None
    return f"line {document.line(offset)} may use `{name}` where no rename can follow it"


@once_a_file
def _mentions(document: Document) -> dict[str, list[int]]:
    spans = list(document.unread)
    if document.container == "svelte":
        # `$cart` reads the store `cart`.
        spans += [(node.start, node.end) for node in document.unresolved if node.text[:1] == "$"]
    found: dict[str, list[int]] = {}
    for span in spans:
        for pattern in (NAME_BYTES, _HYPHENATED):
            for word in pattern.finditer(document.source, *span):
                key = _key(document, word[0].decode(errors="replace"))
                found.setdefault(key, []).append(word.start())
    return {key: sorted(offsets) for key, offsets in found.items()}


def _key(document: Document, word: str) -> str:
    """A template may write ``UserCard`` as ``<user-card>``, and ``vFocus`` as ``v-focus``."""
    return word.replace("-", "").lstrip("$").lower() if document.container else word
