"""A test or a difference has the same thing on both sides, so that its outcome is fixed."""

from collections.abc import Iterable, Iterator

from naturalize.analysis.around import (
    calls_in,
    is_an_owner,
    is_tested,
    is_written_between,
    joins_tests,
    only_decides,
    receiver_of,
    tokens_in,
)
from naturalize.analysis.uses.branches import others_may_assign
from naturalize.analysis.uses.callees import EXAMINED, loose_key
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import quoted
from naturalize.rules.wrong_reference.siblings import Suspicion
from naturalize.scoring.calls.keys import is_getter, is_predicate
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.statements import Statement

_LONGEST_CHAIN = 12


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    for whole, one, other in pairs(document.operations_with_a_repeat(), document.calls):
        if one.end - one.start != other.end - other.start or one.whole_text != other.whole_text:
            continue
        is_joined = joins_tests(whole)
        # A variable that does not equal itself is no number. What is asked twice may have changed.
        if (whole.is_comparison and not receiver_of(one)) or not _is_steady(one, knowledge):
            continue
        if isinstance(whole, CallSite) and _may_take_its_owner(whole, knowledge):
            continue
        if whole.is_inequality and not whole.user:
            continue
        # Where any value is a test, `name && name` is a way to write "the name, if there is one".
        is_a_value = document.traits.tests_any_value and not only_decides(whole)
        if whole.is_conjunction and is_a_value and isinstance(one, Reference):
            continue
        features: dict[str, float] = {"stands on both sides": 1, "the two are joined": is_joined}
        features["the two differ"] = whole.is_inequality
        message = f"{quoted(one.text)} stands twice in {quoted(whole.text)}"
        yield from _at(other, features, "one of the two is probably meant to be another", message)
    seen = set()
    for statement in document.statements("if"):
        if condition := statement.condition:
            if (text := condition.text) in seen:
                yield from _repeated_test(statement, knowledge)
            seen.add(text)


def pairs(
    operations: Iterable[Expression], calls: Iterable[CallSite]
) -> Iterator[tuple[Expression, Expression, Expression]]:
    """Each operation or call that sets two neighbouring values against each other, with those."""
    for whole in operations:
        is_joined = joins_tests(whole)
        if is_joined or whole.is_comparison or whole.is_difference:
            one, other = whole.parts[0], whole.parts[-1]
            while is_joined and one.operators == whole.operators:
                one = one.parts[-1]
            yield whole, one, other
    for call in calls:
        if call.argument_count == 1 and is_tested(call) and (receiver := call.receiver):
            yield call, receiver, call.arguments[0]


def _may_take_its_owner(call: CallSite, knowledge: Knowledge) -> bool:
    """Unlike a method that many projects test with, as in ``certificate.isIssuer(certificate)``."""
    return not knowledge.in_corpus(loose_key(call.name, call), EXAMINED, ()).is_enough


def _is_steady(value: Expression, knowledge: Knowledge) -> bool:
    """It is made of variables, and working it out changes nothing."""
    references = value.references
    if not references or any(each.is_write for each in references):
        return False
    calls = calls_in(value)
    return all(_only_asks(call, knowledge) for call in calls if call.end <= value.end)


def _only_asks(call: CallSite, knowledge: Knowledge) -> bool:
    """As ``kind.equals("a")`` does, which compares a variable with a literal."""
    if knowledge.is_pure(call.name):
        return True
    owner = call.receiver_variable
    is_text = owner is not None and owner.type in call.document.traits.value_types
    return is_text and bool(call.argument_count)


def _repeated_test(statement: Statement, knowledge: Knowledge) -> Iterator[Suspicion]:
    condition, earlier = statement.condition, _test_before(statement)
    between: list[Expression] = []
    for _ in range(_LONGEST_CHAIN):
        if not condition or not earlier or not (test := earlier.condition):
            return
        if test.text != condition.text:
            between.append(test)
            earlier = _test_before(earlier)
            continue
        is_changed = any(_may_change(each, condition, knowledge) for each in between)
        if not is_changed and _is_steady(condition, knowledge):
            evidence = f"line {statement.document.line(test.start)} makes the same test"
            message = f"{quoted(condition.text)} cannot hold here"
            yield from _at(condition, {"repeats a test that has failed": 1}, evidence, message)
        return


def _may_change(test: Expression, condition: Expression, knowledge: Knowledge) -> bool:
    # Getters in between may answer anew each time, but they leave the other tests as they were.
    others = (
        call for call in calls_in(test) if not (is_getter(call.name) or is_predicate(call.name))
    )
    is_written = any(each.is_write for each in test.references)
    if not is_written and all(_only_asks(call, knowledge) for call in others):
        return False
    return not all(_outlasts(use, test) for use in condition.references)


def _outlasts(use: Reference, test: Expression) -> bool:
    """It is a constant, or the value of a local that neither the test nor a call can assign."""
    variable = variable_of(use)
    if variable and is_written_between(variable, test.start, test.end):
        return False
    if not variable or not variable.is_local:
        return (use.member_name or use.name).isupper()
    is_looked_into = is_an_owner(use) or use.role == "argument"
    if is_looked_into and variable.type not in use.document.traits.value_types:
        return False
    return not others_may_assign(variable, test.enclosing_function)


def _test_before(statement: Statement) -> Statement | None:
    """The ``if`` that has just failed where this one is reached."""
    if before := statement.preceding:
        parts = before.parts if before.kind == "if" else []
        return before if len(parts) == 1 and parts[0].leaves else None
    holder = statement.parent
    return holder if holder and holder.kind == "if" and holder.parts[1:] == [statement] else None


def _at(
    value: Expression, features: dict[str, float], evidence: str, message: str
) -> Iterator[Suspicion]:
    tokens = tokens_in(value)
    token = next((each for each in tokens if each.binding), tokens[0])
    yield Suspicion(token, "", features, evidence, message)
