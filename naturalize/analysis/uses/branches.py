"""The last call of each branch, and whether the function goes on after it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from naturalize.analysis.uses.callees import uses
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement, StatementKind

Ending = Literal["leaves", "goes on", "last"]
"""``leaves`` skips code that follows, with a ``return`` or so. After ``last`` there is none."""


class BranchEnd(NamedTuple):
    """``holder`` is the ``if`` or the ``try``, and ``rest`` the statement that comes after it."""

    call: CallSite
    ending: Ending
    branch: Statement
    holder: Statement
    rest: Statement | None

    def opened_later(self, call: CallSite) -> Iterator[Statement]:
        """The statements around a later call that start after the branch."""
        return (each for each in call.statement.holders if each.start > self.holder.start)

    @property
    def is_first(self) -> bool:
        """Its branch is the one that an ``if`` takes when the test holds."""
        return self.holder.kind == "if" and self.branch == self.holder.parts[0]


@once_a_file
def branch_ends(document: Document) -> list[BranchEnd]:
    return [end for holder in document.statements("if", "try") for end in _ends(holder)]


def _ends(holder: Statement) -> Iterator[BranchEnd]:
    for branch in holder.parts if holder.kind == "if" else holder.handlers:
        if not (last := branch.last):
            continue
        leaves = last.is_exit
        if (
            leaves
            and last.kind != "throw"
            and not last.expression
            and len(steps := branch.steps) > 1
        ):
            last = steps[-2]
        call = last.expression if last.kind in ("expression", "return") else None
        if isinstance(call, CallSite) and call in uses(holder.document):
            rest = _rest(holder)
            ending: Ending = "leaves" if leaves else "goes on" if rest else "last"
            yield BranchEnd(call, ending, branch, holder, rest)


def _rest(holder: Statement) -> Statement | None:
    statement: Statement | None = holder
    while statement and statement.kind not in ("loop", "case"):
        if following := statement.following:
            is_exit = following.kind in ("return", "jump") and not following.expression
            return None if is_exit else following
        statement = statement.parent
    return None


class PresenceTest(NamedTuple):
    """One that ``is_bare`` compares with nothing, so it also fails for a value that is false."""

    tested: Reference
    holds_if_present: bool
    is_bare: bool

    def shows_absence(self, *, surely: bool) -> bool:
        """Whether a missing value is what fails it.

        It perhaps is where the language and the declared type allow that. It surely is unless the
        variable's members also show a number or a text, which may be zero or empty.
        """
        if not self.is_bare:
            return True
        traits, variable = self.tested.document.traits, self.tested.declaration
        written = variable.stated_type if variable else ""
        if not traits.tests_any_value or traits.library.is_scalar(written):
            return False
        references = variable.references if surely and variable else ()
        return not any(use.member_name in traits.library.scalar_members for use in references)


def presence_test(condition: Expression) -> PresenceTest | None:
    if isinstance(condition, Reference):
        return PresenceTest(condition, holds_if_present=True, is_bare=True)
    if condition.is_negation and (inner := presence_test(condition.parts[0])):
        return inner._replace(holds_if_present=not inner.holds_if_present)
    if isinstance(compared := condition.compared_with_null, Reference):
        return PresenceTest(compared, holds_if_present=condition.is_inequality, is_bare=False)
    return None


def absent(condition: Expression | None) -> list[tuple[Declaration, PresenceTest]]:
    """The variables that alone make it true by failing their tests."""
    if condition and condition.is_disjunction:
        return [found for part in condition.parts for found in absent(part)]
    test = presence_test(condition) if condition else None
    if test and not test.holds_if_present and (variable := test.tested.declaration):
        return [(variable, test)]
    return []


def missing_in(
    statement: Statement,
) -> Iterator[tuple[Declaration, Statement, PresenceTest | None]]:
    """Each variable that an ``if`` tests for a value, the branch in which it may have none, and
    the test, if it has surely failed there."""
    condition = statement.condition if statement.kind == "if" else None
    if not condition:
        return
    test = presence_test(condition)
    if test and (variable := test.tested.declaration):
        for branch in statement.parts[test.holds_if_present :][:1]:
            yield variable, branch, test if test.tested.kind == "name" else None
    else:
        yield from ((variable, statement.parts[0], None) for variable, _ in absent(condition))


def others_may_assign(variable: Declaration, function: Function | None) -> bool:
    """Then a call in ``function`` may be what gives it a value."""
    writes = (use for use in variable.references if use.is_write)
    return variable.kind == "field" or any(use.enclosing_function is not function for use in writes)


def fails_if_missing(use: Expression) -> bool:
    """It throws where the variable has no value."""
    link = next(use.chain, None)
    return link is not None and not link.is_optional


def statements_around(call: CallSite) -> list[Statement]:
    """Those that hold it. A ``try`` counts only where it would catch a failure."""
    return [
        holder
        for holder in call.statement.holders
        if holder.kind != "try" or (holder.handlers and call.start < holder.parts[0].end)
    ]


def kinds_around(call: CallSite) -> list[StatementKind]:
    return [holder.kind for holder in statements_around(call)]
