"""What a JavaScript statement could use."""

from naturalize.languages.calls.surroundings import Surroundings
from naturalize.semantic.declarations import LOCALS
from naturalize.semantic.document import Document
from naturalize.semantic.visibility import visible_at


def surroundings(document: Document, offset: int) -> Surroundings:
    visible = visible_at(document, offset)
    function = next(filter(None, map(document.function, document.enclosing(offset))), None)
    variables = {name: "" for name, b in visible.items() if b.kind in LOCALS}
    may_await = function is not None and function.is_async
    return Surroundings(variables, visible.keys(), {}, (), may_await)
