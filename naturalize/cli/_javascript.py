"""What ``annotate`` and ``deminify`` share: they take whole, valid JavaScript."""

from naturalize.errors import SourceError
from naturalize.semantic.document import Document


def require(path: str, document: Document, *, typescript: bool) -> None:
    if document.language != "javascript":
        raise SourceError(f"{path}: not a JavaScript file")
    if document.container:
        raise SourceError(f"{path}: this command cannot rewrite a Vue or Svelte component")
    if document.dialect != "javascript" and not typescript:
        raise SourceError(f"{path}: TypeScript ignores JSDoc types, so none are added to it")
    if document.errors:
        line, column = document.position(document.errors[0][0])
        raise SourceError(f"{path}: syntax error in the code that starts at {line}:{column}")
