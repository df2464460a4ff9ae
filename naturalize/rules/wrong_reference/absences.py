"""A variable is called, or has a member taken, in the very branch that found it missing."""

from collections.abc import Iterator

from naturalize.analysis.uses.branches import (
    PresenceTest,
    fails_if_missing,
    missing_in,
    others_may_assign,
)
from naturalize.rules.wrong_reference.siblings import Suspicion, token_at, variables_in
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import Expression
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within

_NEAR = 900
"""In bytes from the test."""


def suspicions(document: Document) -> Iterator[Suspicion]:
    for statement, variable, branch, failed in branches_without(document):
        use = _first_access(variable, branch, statement)
        if use and failed.shows_absence(surely=True):
            yield Suspicion(
                token_at(document, use.name_span),
                "",
                {"is used where it is missing": 1},
                f"line {document.line(statement.start)} has just found it missing",
                f"`{variable.name}` has no value here",
                is_certain=True,
            )


def branches_without(
    document: Document,
) -> Iterator[tuple[Statement, Declaration, Statement, PresenceTest]]:
    """Each ``if`` that tests a variable, the branch in which it may have no value, and the test."""
    for statement in document.statements("if"):
        for variable, branch, failed in missing_in(statement):
            if failed and failed.shows_absence(surely=False):
                yield statement, variable, branch, failed


def _first_access(variable: Declaration, branch: Statement, test: Statement) -> Expression | None:
    document = branch.document
    token = variables_in(document, branch.start, min(branch.end, test.start + _NEAR)).get(variable)
    if not token:
        return None
    use = document.expression_at(token.start)
    if not use.user or not fails_if_missing(use):
        return None
    function = test.condition.enclosing_function if test.condition else None
    if use.user.name.isupper() or use.enclosing_function is not function:
        return None
    is_shared = others_may_assign(variable, function)
    calls = within(document.calls, branch.start, use.start)
    return None if is_shared and any(call.end <= use.start for call in calls) else use
