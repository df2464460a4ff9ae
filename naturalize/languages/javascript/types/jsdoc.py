"""Find a function's JSDoc comment."""

from naturalize.languages.javascript.types.functions import FunctionSlots
from naturalize.semantic.comments import Comment, doc_comment_before, lines_to_next, read_comment
from naturalize.semantic.document import Document

_ABOUT_OTHER_THINGS = frozenset(
    {"typedef", "callback", "import", "license", "preserve", "copyright", "module", "event"}
    | {"file", "fileoverview", "overview"}
)


def comment_before(document: Document, offset: int) -> Comment | None:
    span = doc_comment_before(document, offset)
    return read_comment(document, *span) if span else None


def documentation(document: Document, function: FunctionSlots) -> Comment | None:
    for host in function.hosts:
        comment = comment_before(document, host.start)
        if not comment:
            continue
        words = {tag.word for tag in comment.tags}
        if words & {"typedef", "callback", "event"}:
            continue
        stands_apart = lines_to_next(document, comment.end) > 1
        if words & {"param", "returns", "type"} or not (
            stands_apart or words & _ABOUT_OTHER_THINGS
        ):
            return comment
    return None
