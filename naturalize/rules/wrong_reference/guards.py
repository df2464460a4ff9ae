"""A guard tests one variable, and what it guards has to do with a sibling."""

from collections import defaultdict
from collections.abc import Iterator

from naturalize.analysis.uses.branches import presence_test
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    are_alike,
    variables_in,
)
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import Expression
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import Token, within

_LONGEST_BODY = 500
_NEAR = 1500
"""Both in bytes."""


class _Guard:
    def __init__(self, statement: Statement, condition: Expression) -> None:
        self.statement, self.condition = statement, condition
        self.tested = variables_in(statement.document, condition.start, condition.end)


def suspicions(document: Document) -> Iterator[Suspicion]:
    guards = [_Guard(s, c) for s in document.statements("if") if (c := s.condition)]
    testing: dict[Declaration, list[_Guard]] = defaultdict(list)
    for guard in guards:
        for variable in guard.tested:
            testing[variable].append(guard)
    for guard in guards:
        parts = guard.statement.parts if len(guard.tested) == 1 else []
        if parts and parts[0].end - parts[0].start <= _LONGEST_BODY:
            yield from _mismatches(guard, parts[0], testing)


def _mismatches(
    guard: _Guard, body: Statement, testing: dict[Declaration, list[_Guard]]
) -> Iterator[Suspicion]:
    statement, document = guard.statement, guard.statement.document
    ((tested, token),) = guard.tested.items()
    inside = variables_in(document, body.start, body.end)
    if tested in inside:
        return
    repeated = _repeated(guard, testing[tested], tested)
    fresh = _declared_before(statement)
    for other in dict.fromkeys([*inside, *(fresh if repeated else ())]):
        if other is tested or body.start <= other.start < body.end:
            continue
        if not are_alike(tested, other):
            continue
        near = [g for g in testing.get(other, []) if abs(g.statement.start - body.start) < _NEAR]
        twins = [g for g in near if _shape(g, other) == _shape(guard, tested)]
        is_copied = repeated and other in fresh
        is_mirrored = twins and _presence(guard.condition) > 0 and tested.type != "boolean"
        if not is_copied and (not is_mirrored or any(_holds(g, body) for g in near)):
            continue
        features = {
            "a guard tests the one and not the other": 1,
            "the guard repeats an earlier one": repeated is not None,
            "the earlier guard leaves": repeated is not None and _leaves(repeated),
            "the other has a like guard": bool(twins),
            "the other is declared just before": other in fresh,
            "the tested one is declared just before": tested in fresh,
            "the tested one serves only guards": tested.use_count <= len(testing[tested]),
            "the other is in the body": other in inside,
            "the other is written in the body": other in inside
            and _is_write(document, inside[other]),
            "the guard tests for presence": _presence(guard.condition),
            "the guard leaves": _leaves(guard),
            "the guard has an alternative": len(statement.parts) > 1,
            "variables in the body": len(inside),
        }
        if (
            other not in inside
            or (other in fresh and tested not in fresh)
            or (repeated and not twins)
        ):
            evidence = f"it guards code about `{other.name}`"
            if repeated:
                evidence = f"line {document.line(repeated.statement.start)} makes the same test"
            yield Suspicion(token, other.name, features | {"is in the guard": 1}, evidence)
        else:
            evidence = f"the guard tests `{tested.name}`, which its body never uses"
            yield Suspicion(inside[other], tested.name, features, evidence)


def _declared_before(statement: Statement) -> list[Declaration]:
    before = statement.preceding
    if not before or before.kind != "declaration":
        return []
    declared = within(statement.document.bindings, before.start, before.end)
    return [each for each in declared if each.scope.end >= statement.end]


def _repeated(guard: _Guard, others: list[_Guard], tested: Declaration) -> _Guard | None:
    """The same test, made earlier in the function with no assignment since."""
    start = guard.condition.start
    for other in reversed(others):
        earlier = other.condition
        if 0 < start - earlier.start < _NEAR and _shape(other, tested) == _shape(guard, tested):
            holder = other.statement.parent
            if (
                not holder
                or holder.end < start
                or earlier.enclosing_function is not guard.condition.enclosing_function
            ):
                return None
            since = (each for each in tested.references if earlier.start < each.start < start)
            return None if any(each.is_write for each in since) else other
    return None


def _shape(guard: _Guard, variable: Declaration) -> list[str]:
    """The code around each occurrence of the variable, without white space."""
    condition = guard.condition
    pieces, start = [], condition.start
    for token in within(condition.document.tokens, condition.start, condition.end):
        if token.binding is variable:
            pieces.append(condition.document.text(start, token.start))
            start = token.end
    pieces.append(condition.document.text(start, condition.end))
    return ["".join(piece.split()) for piece in pieces]


def _holds(guard: _Guard, body: Statement) -> bool:
    return guard.statement.start < body.start < guard.statement.end


def _leaves(guard: _Guard) -> bool:
    steps = [step for part in guard.statement.parts[:1] for step in part.steps]
    return bool(steps) and steps[-1].is_exit


def _is_write(document: Document, token: Token) -> bool:
    return document.expression_at(token.start).is_write


def _presence(condition: Expression) -> int:
    """1 if it holds when the variable has a value, -1 when it has none, and 0 for other tests."""
    test = presence_test(condition)
    if not test or test[0].kind != "name":
        return 0
    return 1 if test[1] else -1
