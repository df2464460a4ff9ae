"""Other names for the variable under the cursor, each with the edits that are proven to give it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from naturalize.engine.workspace import Workspace
from naturalize.fixes.errors import Refusal
from naturalize.fixes.rename import obstacle, plan
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.server.worker import Checked
from naturalize.text.edits import Edit

_TRIED, _OFFERED = 8, 5

Rename = tuple[str, list[Edit]]
"""A title and its edits."""


def ranked_renames(workspace: Workspace, checked: Checked, offset: int) -> Iterator[Rename]:
    """Best first, and a finding's suggestions before the model's."""
    if not checked.target:
        return
    document = checked.target.parse(checked.buffer.source)
    # A cursor just behind a name is still on it.
    binding = document.binding_at(offset) or document.binding_at(offset - 1)
    if binding is None or obstacle(document, binding):
        return
    names = workspace.names(checked.target, document, binding, _TRIED)
    for found in checked.findings:
        if found.renames and found.start == binding.start:
            names = found.suggestions + names
    yield from islice(_proven(document, binding, names), _OFFERED)


def _proven(document: Document, binding: Declaration, names: list[str]) -> Iterator[Rename]:
    for name in dict.fromkeys(names):
        with suppress(Refusal):
            if edits := plan(document, {binding: name}):
                yield f"Rename `{binding.name}` to `{name}`", edits
