"""The call rules read one survey of a file."""

from naturalize.analysis.calls.survey import Survey, survey
from naturalize.analysis.context import Context


def surveyed(context: Context) -> Survey:
    return context.shared(_survey)


def _survey(context: Context) -> Survey:
    return survey(context.document, context.models, context.habits)
