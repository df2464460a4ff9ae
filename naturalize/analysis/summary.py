"""What one file tells the other files of its project."""

from collections import Counter

from naturalize.analysis.calls.summary import call_habits
from naturalize.analysis.names import habits as names
from naturalize.analysis.uses import habits as uses
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Summary


def summarize(document: Document, models: ModelStore, is_test: bool) -> Summary:
    summary = Counter(set(names.habits(document, models, is_test)))
    # Tests skip and misorder calls on purpose, so they do not vouch for that.
    if not is_test:
        summary.update(set(call_habits(document, models)))
        summary.update(uses.habits(document))
    return summary
