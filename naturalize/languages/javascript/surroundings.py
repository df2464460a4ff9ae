"""What a JavaScript statement could use."""

from naturalize.languages.calls.surroundings import Surroundings, visible_at
from naturalize.languages.javascript.kinds import FUNCTIONS
from naturalize.semantic.document import Document


def surroundings(document: Document, offset: int) -> Surroundings:
    visible = visible_at(document, offset)
    function = next((node for node in document.enclosing(offset) if node.kind in FUNCTIONS), None)
    variables = {name: "" for name, b in visible.items() if b.kind in ("local", "parameter")}
    may_await = function is not None and "async" in function.tokens
    return Surroundings(variables, visible.keys(), {}, (), may_await)
