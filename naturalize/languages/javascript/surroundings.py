"""What a JavaScript statement could use."""

from naturalize.core.document import Document
from naturalize.languages.calls.surroundings import Surroundings, enclosing, visible_at
from naturalize.languages.javascript.scopes import FUNCTIONS


def surroundings(document: Document, offset: int) -> Surroundings:
    visible = visible_at(document, offset)
    function = next((node for node in enclosing(document, offset) if node.kind in FUNCTIONS), None)
    variables = {name: "" for name, b in visible.items() if b.kind in ("local", "parameter")}
    may_await = function is not None and "async" in function.tokens
    return Surroundings(variables, visible.keys(), {}, (), may_await)
