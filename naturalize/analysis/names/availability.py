"""Whether a declaration can take the name that a rule would give it."""

from naturalize.analysis.context import Context
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.vocabulary import Vocabulary
from naturalize.semantic.declarations import Declaration


def availability(context: Context, declaration: Declaration, name: str) -> tuple[bool, str]:
    """Whether it can be renamed so here, and a line of evidence if the name is taken."""
    variable = context.shared(Vocabulary).variable(declaration)
    if variable is None:
        return False, ""
    if context.shared(Names).is_free(variable, name):
        return True, ""
    return False, f"`{name}` is taken here, so this one needs a name of its own"
