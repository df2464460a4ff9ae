"""How large a project is, and how far it has settled on letters as names."""

from collections.abc import Iterator

from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habit, Habits

_TABLE, _KEY = "brevity", "files"
_ALL, _LARGE, _BRIEF = "all", "large", "with long-lived letters"
_MANY_NAMES = 20
_LONG_LIFE = 5
_PRIOR_FILES = 10


def brevity_habits(document: Document) -> Iterator[Habit]:
    yield _TABLE, _KEY, _ALL
    variables = [each for each in document.bindings if each.kind in ("local", "parameter", "field")]
    if len({variable.name for variable in variables}) >= _MANY_NAMES:
        yield _TABLE, _KEY, _LARGE
    if any(_is_long_lived(binding) for binding in variables if len(binding.name) == 1):
        yield _TABLE, _KEY, _BRIEF


def _is_long_lived(binding: Declaration) -> bool:
    is_plain = binding.form != "catch" and binding.name.isalpha() and not binding.is_in_loop_head
    return is_plain and binding.lines >= _LONG_LIFE


def project_brevity(habits: Habits) -> tuple[int, float]:
    """Its large files, and the share of all that have such a letter. A few settle nothing."""
    files = habits.table(_TABLE).get(_KEY, {})
    return files.get(_LARGE, 0), files.get(_BRIEF, 0) / (files.get(_ALL, 0) + _PRIOR_FILES)
