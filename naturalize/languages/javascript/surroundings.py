"""What a JavaScript statement could use."""

from naturalize.languages.calls.surroundings import Surroundings
from naturalize.semantic.declarations import LOCALS
from naturalize.semantic.document import Document
from naturalize.semantic.visibility import visible_at


def surroundings(document: Document, offset: int) -> Surroundings:
    visible = visible_at(document, offset)
    variables = {name: "" for name, b in visible.items() if b.kind in LOCALS}
    can_await = document.can_await(document.enclosing(offset)[0])
    return Surroundings(variables, visible.keys(), {}, (), can_await)
