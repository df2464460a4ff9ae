"""A guard tests one variable, and what it guards has to do with a sibling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from naturalize.analysis.around import (
    holds,
    is_written_between,
    stored_in_member,
    taken_by,
    tokens_in,
)
from naturalize.analysis.uses.branches import presence_test
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    are_alike,
    compare_types,
    have_one_source,
    is_made_from,
    shared_words,
    standing_for,
    variables_in,
)
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.kinds import Role
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import Token, neighbours, within
from naturalize.text.lines import squeezed

_LONGEST_BODY = 900
_NEAR = 1500
_BETWEEN = 400
"""All in bytes."""
_NEIGHBOURS = 4

_Place = tuple[Role, str, int]
"""With the member that is taken from it, or the callee and the position that it is given at."""


class Guard(NamedTuple):
    """An ``if`` that tests one variable, first named at ``token``."""

    statement: Statement
    condition: Expression
    tested: Declaration
    token: Token

    @property
    def start(self) -> int:
        return self.statement.start


def guards(document: Document) -> Iterator[Guard]:
    for statement in document.statements("if"):
        if condition := statement.condition:
            tested = variables_in(document, condition.start, condition.end)
            if len(tested) == 1:
                yield Guard(statement, condition, *next(iter(tested.items())))


def suspicions(document: Document) -> Iterator[Suspicion]:
    """A guard is only suspect beside another of its shape, from which it may be copied."""
    by_shape: dict[tuple[str, ...], list[Guard]] = defaultdict(list)
    for guard in guards(document):
        if not _is_flag(guard.condition):
            by_shape[_shape(guard)].append(guard)
    for alike in by_shape.values():
        for place, guard in enumerate(alike):
            near = neighbours(alike, place, _NEIGHBOURS, _NEAR)
            if (
                near
                and (parts := guard.statement.parts)
                and parts[0].end - parts[0].start <= _LONGEST_BODY
            ):
                yield from _mismatches(guard, parts[0], near)


def _mismatches(guard: Guard, body: Statement, near: list[Guard]) -> Iterator[Suspicion]:
    inside = variables_in(body.document, body.start, body.end)
    if earlier := _repeated(guard, near):
        yield from _stale_test(guard, earlier, inside)
        return
    twins = {each.tested: each for each in near[::-1] if each.tested in inside}
    for other, twin in twins.items():
        is_nested = holds(twin.statement, body.start) or holds(body, twin.statement.start)
        if not is_nested and _may_be_confused(guard, other):
            yield from _stale_body(guard, twin, inside[other])


def _stale_test(
    guard: Guard, earlier: Guard, inside: Collection[Declaration]
) -> Iterator[Suspicion]:
    """It repeats a test, and was meant for what is new in its body or declared just before it."""
    statement, tested = guard.statement, guard.tested
    fresh, places = _declared_before(statement), _places(tested, earlier).keys()
    is_within = holds(earlier.statement, statement.start)
    for other in dict.fromkeys((*fresh, *inside)):
        if not _may_be_confused(guard, other) or (_places(other, earlier) and not is_within):
            continue
        takes_its_place = (
            not is_within and tested not in inside and not places.isdisjoint(_places(other, guard))
        )
        # With other work between them, the second guard may undo what the first has done.
        takes_its_place = takes_its_place and (other in fresh or _follows_a_guard(statement))
        is_next = other in fresh and are_alike(tested, other)
        is_next = is_next and (other in inside or _leaves(guard))
        # Within the earlier guard, the body may well need both.
        is_needed = tested in inside and not (is_within and have_one_source(tested, other))
        if takes_its_place or (is_next and not is_needed):
            features = _features(guard, earlier, other) | {
                "the guard repeats an earlier one": 1,
                "the other takes the tested one's place": takes_its_place,
                "the earlier guard holds this one": is_within,
            }
            line = statement.document.line(earlier.statement.start)
            yield standing_for(guard.token, other, features, f"line {line} makes the same test")


def _stale_body(guard: Guard, twin: Guard, token: Token) -> Iterator[Suspicion]:
    """The twin's variable stands where the twin has it, and where this guard's own does not."""
    tested, other = guard.tested, twin.tested
    stale, own, model = _places(other, guard), _places(tested, guard), _places(other, twin)
    # Guards that use each other's variables join or compare the two.
    if _places(tested, twin) or own.total() >= model.total() or compare_types(tested, other) < 0:
        return
    are_neighbours = _are_neighbours(twin.statement, guard.statement)
    is_tied = are_alike(tested, other) or shared_words(tested.name, other.name)
    has_its_place = not stale - (model - own)
    roles = [{role for role, _, _ in each} for each in (stale, model)]
    # Where its place, or else the two variables, are not alike, more must speak.
    is_plain = are_neighbours and not own and roles[0] == roles[1]
    is_taken_from = has_its_place and roles[0] == {"receiver"}
    if not (is_tied and (has_its_place or is_plain)) and not (is_plain and is_taken_from):
        return
    features = _features(guard, twin, other) | {
        "the like guard uses the other as often": stale.total() + own.total() == model.total(),
        "the like guard has it in the same place": has_its_place,
        "the like guard comes first": twin.statement.start < guard.statement.start,
        "the guards are neighbours": are_neighbours,
    }
    line = guard.statement.document.line(twin.statement.start)
    evidence = f"the guard tests `{tested.name}`, and line {line} tests `{other.name}`"
    yield standing_for(token, tested, features, evidence)


def _may_be_confused(guard: Guard, other: Declaration) -> bool:
    tested, body = guard.tested, guard.statement.parts[0]
    if other is tested or other.function or holds(body, other.start):
        return False
    # A guard that sets what it tests, or the other, keeps state. Constants are keys.
    if any(_is_written(each, body) or each.name.isupper() for each in (tested, other)):
        return False
    return not is_made_from(other, tested) and not is_made_from(tested, other)


def _places(variable: Declaration, guard: Guard) -> Counter[_Place]:
    """What the guard's body does with it."""
    found: Counter[_Place] = Counter()
    for body in guard.statement.parts[:1]:
        for use in variable.references_between(body.start, body.end):
            found[use.role, taken_by(use), use.position if use.role == "argument" else 0] += 1
    return found


def _features(guard: Guard, like: Guard, other: Declaration) -> dict[str, float]:
    fresh, places = _declared_before(guard.statement), _places(other, guard)
    return {
        "a guard tests the one and not the other": 1,
        "the like guard leaves": _leaves(like),
        "the other is declared just before": other in fresh,
        "the tested one is declared just before": guard.tested in fresh,
        "uses of the tested one in the body": _places(guard.tested, guard).total(),
        "uses of the other in the body": places.total(),
        "the other is only tested in the body": all(role == "tested" for role, _, _ in places),
        "the guard tests for presence": _presence(guard.condition),
        "the guard leaves": _leaves(guard),
        "the guard has an alternative": len(guard.statement.parts) > 1,
    }


def _are_neighbours(one: Statement, other: Statement) -> bool:
    """In one block or one chain of ``else if``, with little between them."""
    first, second = sorted((one, other), key=lambda each: each.start)
    is_level = second.parent in (first.parent, first)
    return is_level and second.start - first.end < _BETWEEN


def _follows_a_guard(statement: Statement) -> bool:
    before = statement.preceding
    return before is not None and before.kind == "if"


def _declared_before(statement: Statement) -> list[Declaration]:
    before = statement.preceding
    if not before or before.kind != "declaration":
        return []
    declared = within(statement.document.bindings, before.start, before.end)
    return [each for each in declared if each.scope.end >= statement.end]


def _repeated(guard: Guard, near: list[Guard]) -> Guard | None:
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
            return None if is_written_between(tested, earlier.start + 1, start) else other
    return None


def _is_flag(condition: Expression) -> bool:
    """Flags are tested again and again, and guard work that does not use them. So does ``f()``."""
    if isinstance(condition, CallSite) and not condition.receiver and not condition.argument_count:
        return True
    if condition.document.traits.tests_any_value:
        return False
    return condition.kind == "name" or (condition.is_negation and _is_flag(condition.parts[0]))


def _shape(guard: Guard) -> tuple[str, ...]:
    """The code around each occurrence of the variable, without white space."""
    condition, document = guard.condition, guard.condition.document
    pieces, start = [], condition.start
    for token in tokens_in(condition):
        if token.binding is guard.tested:
            pieces.append(document.code(start, token.start))
            start = token.end
    pieces.append(document.code(start, condition.end))
    return tuple(map(squeezed, pieces))


def _leaves(guard: Guard) -> bool:
    return any(part.leaves for part in guard.statement.parts[:1])


def _is_written(variable: Declaration, body: Statement) -> bool:
    """Or a member of it is."""
    inside = variable.references_between(body.start, body.end)
    return any(use.is_write or _has_a_member_set(use) for use in inside)


def _has_a_member_set(owner: Expression) -> bool:
    """To a literal, as a flag is."""
    stored = stored_in_member(owner)
    return stored is not None and stored.kind in ("boolean", "null")


def _presence(condition: Expression) -> int:
    """1 if it holds when the variable has a value, -1 when it has none, and 0 for other tests."""
    test = presence_test(condition)
    if not test or test.tested.kind != "name":
        return 0
    return 1 if test.holds_if_present else -1
