"""A guard tests one variable, and what it guards has to do with a sibling."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.uses.branches import presence_test
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    are_alike,
    compare_types,
    have_one_source,
    is_made_from,
    shared_words,
    variables_in,
)
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import Token, within

_LONGEST_BODY = 900
_NEAR = 1500
_BETWEEN = 400
"""All in bytes."""
_NEIGHBOURS = 4


class _Guard(NamedTuple):
    """An ``if`` that tests one variable, first named at ``token``."""

    statement: Statement
    condition: Expression
    tested: Declaration
    token: Token


def suspicions(document: Document) -> Iterator[Suspicion]:
    """A guard is only suspect beside another of its shape, from which it may be copied."""
    by_shape: dict[tuple[str, ...], list[_Guard]] = defaultdict(list)
    for statement in document.statements("if"):
        if condition := statement.condition:
            tested = variables_in(document, condition.start, condition.end)
            if len(tested) == 1 and not _is_flag(condition):
                guard = _Guard(statement, condition, *next(iter(tested.items())))
                by_shape[_shape(guard)].append(guard)
    for guards in by_shape.values():
        for place, guard in enumerate(guards):
            around = guards[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
            near = [g for g in around if 0 < abs(g.statement.start - guard.statement.start) < _NEAR]
            if (
                near
                and (parts := guard.statement.parts)
                and parts[0].end - parts[0].start <= _LONGEST_BODY
            ):
                yield from _mismatches(guard, parts[0], near)


def _mismatches(guard: _Guard, body: Statement, near: list[_Guard]) -> Iterator[Suspicion]:
    statement, document, tested = guard.statement, guard.statement.document, guard.tested
    inside = variables_in(document, body.start, body.end)
    repeated = _repeated(guard, near)
    suspects = [g.tested for g in near if g.tested in inside]
    if tested not in inside and any(_count(g.tested, g.statement) > 1 for g in near):
        suspects += [each for each in inside if shared_words(each.name, tested.name)]
    if not repeated and not suspects:
        return
    fresh = _declared_before(statement)
    if repeated:
        suspects += [*fresh, *(inside if tested not in inside else ())]
    for other in dict.fromkeys(suspects):
        if other is tested or other.function or body.start <= other.start < body.end:
            continue
        is_named_alike = shared_words(tested.name, other.name) >= 0.5
        if not are_alike(tested, other) and (compare_types(tested, other) or not is_named_alike):
            continue
        # A guard that sets what it tests, or the other, keeps state. Constants are keys.
        if any(_is_written(each, body) or each.name.isupper() for each in (tested, other)):
            continue
        if is_made_from(other, tested) or is_made_from(tested, other):
            continue
        twins = [g for g in near if g.tested is other]
        if any(_holds(g.statement, body) or _holds(body, g.statement) for g in twins):
            continue
        counts = [_count(variable, body) for variable in (tested, other)]
        features = {
            "a guard tests the one and not the other": 1,
            "the guard repeats an earlier one": repeated is not None,
            "the earlier guard leaves": repeated is not None and _leaves(repeated),
            "the earlier guard holds this one": repeated is not None
            and _holds(repeated.statement, body),
            "the other has a like guard": bool(twins),
            "the like guard leaves": any(map(_leaves, twins)),
            "the like guard uses the tested one": any(_count(tested, g.statement) for g in twins),
            "the like guard uses the other as often": any(
                _count(other, g.statement.parts[0]) == sum(counts) for g in twins
            ),
            "the other is declared just before": other in fresh,
            "the tested one is declared just before": tested in fresh,
            "uses of the tested one in the body": counts[0],
            "uses of the other in the body": counts[1],
            "the guard tests for presence": _presence(guard.condition),
            "the guard leaves": _leaves(guard),
            "the guard has an alternative": len(statement.parts) > 1,
            "variables in the body": len(inside),
        }
        if repeated and (not twins or other in fresh):
            is_its_turn = other in fresh or have_one_source(tested, other)
            if not is_its_turn or not (counts[1] or _leaves(guard)):
                continue
            evidence = f"line {document.line(repeated.statement.start)} makes the same test"
            yield Suspicion(guard.token, other.name, features | {"is in the guard": 1}, evidence)
            continue
        beside = [g for g in twins if _are_neighbours(g.statement, statement)]
        if beside and (counts[1] == 1 or (counts[1] and not counts[0])):
            line = document.line(beside[0].statement.start)
            evidence = f"the guard tests `{tested.name}`, and line {line} tests `{other.name}`"
            yield Suspicion(inside[other], tested.name, features, evidence)


def _are_neighbours(one: Statement, other: Statement) -> bool:
    """In one block or one chain of ``else if``, with little between them."""
    first, second = sorted((one, other), key=lambda each: each.start)
    is_level = second.parent in (first.parent, first)
    return is_level and second.start - first.end < _BETWEEN


def _count(variable: Declaration, statement: Statement) -> int:
    tokens = within(statement.document.tokens, statement.start, statement.end)
    return sum(token.binding is variable for token in tokens)


def _declared_before(statement: Statement) -> list[Declaration]:
    before = statement.preceding
    if not before or before.kind != "declaration":
        return []
    declared = within(statement.document.bindings, before.start, before.end)
    return [each for each in declared if each.scope.end >= statement.end]


def _repeated(guard: _Guard, near: list[_Guard]) -> _Guard | None:
    """The same test, made earlier in the function with no assignment since."""
    start, tested = guard.condition.start, guard.tested
    # What a method answers may have changed.
    if isinstance(guard.condition, CallSite) and not guard.condition.argument_count:
        return None
    for other in reversed(near):
        earlier = other.condition
        if earlier.start < start and other.tested is tested:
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


def _is_flag(condition: Expression) -> bool:
    """Flags are tested again and again, and guard work that does not use them. So does ``f()``."""
    if isinstance(condition, CallSite) and not condition.receiver and not condition.argument_count:
        return True
    if condition.document.traits.tests_any_value:
        return False
    return condition.kind == "name" or (condition.is_negation and _is_flag(condition.parts[0]))


def _shape(guard: _Guard) -> tuple[str, ...]:
    """The code around each occurrence of the variable, without white space."""
    condition, document = guard.condition, guard.condition.document
    pieces, start = [], condition.start
    for token in within(document.tokens, condition.start, condition.end):
        if token.binding is guard.tested:
            pieces.append(document.text(start, token.start))
            start = token.end
    pieces.append(document.text(start, condition.end))
    return tuple(["".join(piece.split()) for piece in pieces])


def _holds(outer: Statement, inner: Statement) -> bool:
    return outer.start < inner.start < outer.end


def _leaves(guard: _Guard) -> bool:
    return any(part.last and part.last.is_exit for part in guard.statement.parts[:1])


def _is_written(variable: Declaration, body: Statement) -> bool:
    return any(body.start <= use.start < body.end and use.is_write for use in variable.references)


def _presence(condition: Expression) -> int:
    """1 if it holds when the variable has a value, -1 when it has none, and 0 for other tests."""
    test = presence_test(condition)
    if not test or test[0].kind != "name":
        return 0
    return 1 if test[1] else -1
