"""Whether a declaration can take the name that a rule would give it."""

from dataclasses import replace

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.file_names import MOST_SUGGESTIONS, Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.semantic.declarations import Declaration


def as_available(context: Context, declaration: Declaration, found: Finding) -> Finding:
    """Without its rename where other files may use the name, or its first suggestion is taken."""
    found = replace(found, suggestions=found.suggestions[:MOST_SUGGESTIONS])
    variable, name = context.shared(Vocabulary).variable(declaration), found.suggestions[0]
    if variable and context.shared(Names).is_free(variable, name):
        return found
    found = replace(found, renames=False, may_fix=False)
    if variable is None:
        return found
    # The name may differ on purpose, so this is no error.
    taken = f"`{name}` is taken here, so this one needs a name of its own"
    return replace(found, suggestions=(), evidence=(*found.evidence, taken), may_block=False)
