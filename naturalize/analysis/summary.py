"""What one file tells the other files of its project.

The index has all of ``summarize``. Training takes only the part that a family of rules reads.
"""

from collections.abc import Iterable

from naturalize.analysis.calls.summary import call_habits
from naturalize.analysis.names import habits as names
from naturalize.analysis.uses import habits as uses
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Summary


def summarize(document: Document, models: ModelStore, is_test: bool) -> Summary:
    return {
        **name_summary(document, models, is_test),
        **_of_calls(document, models, is_test),
        **use_summary(document, models, is_test),
    }


def name_summary(document: Document, models: ModelStore, is_test: bool) -> Summary:
    return dict.fromkeys(names.habits(document, models, is_test), 1)


def call_summary(document: Document, models: ModelStore, is_test: bool) -> Summary:
    """The call rules also ask which functions the project declares."""
    declared = use_summary(document, models, is_test, [uses.FUNCTIONS])
    return {**_of_calls(document, models, is_test), **declared}


def use_summary(
    document: Document, models: ModelStore, is_test: bool, tables: Iterable[str] = uses.TABLES
) -> Summary:
    """Tests misuse functions on purpose, so they do not vouch for a use."""
    return {} if is_test else uses.habits(document, tables)


def _of_calls(document: Document, models: ModelStore, is_test: bool) -> Summary:
    """Tests skip and misorder calls on purpose, so they do not vouch for that."""
    return {} if is_test else dict.fromkeys(call_habits(document, models), 1)
