"""Names put in the place of their siblings. Each planter yields every place where it could."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from naturalize.analysis.around import tokens_in
from naturalize.analysis.context import Context
from naturalize.analysis.uses.copies import copies
from naturalize.analysis.uses.habits import SUPERTYPES
from naturalize.rules.wrong_reference.absences import branches_without
from naturalize.rules.wrong_reference.guards import guards
from naturalize.rules.wrong_reference.loops import iterations, nested_loops
from naturalize.rules.wrong_reference.repeats import keyed_stores
from naturalize.rules.wrong_reference.siblings import (
    after_verb,
    are_alike,
    compare_types,
    is_being_declared,
    is_setter,
    shared_words,
    variables_in,
    visible,
)
from naturalize.rules.wrong_reference.tautologies import pairs
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.expressions import Expression, Reference, variable_of
from naturalize.semantic.tokens import Token, within
from naturalize.text.edits import Edit
from naturalize.text.words import split
from naturalize.training.counts import some_of
from naturalize.training.rankers.recipe import Fault, Planter
from naturalize.training.rankers.uses.calls import replaced

_NEAR = 600
_TRIES = 8


def _replaced(place: Token | Expression, name: str) -> Fault:
    return replaced(place.start, place.end, name)


def _copied(model: Expression, place: Expression) -> Fault:
    return _replaced(place, model.text)._replace(end=place.end)


def _siblings(variable: Declaration, offset: int) -> list[Declaration]:
    """Those that occur shortly before, and that would compile."""
    document = variable.scope.document
    near = dict.fromkeys(token.binding for token in within(document.tokens, offset - _NEAR, offset))
    return [
        other
        for other in near
        if other
        and other is not variable
        and other.kind in VARIABLES
        and not other.module
        and visible(document, other.name, offset) is other
        and compare_types(variable, other) >= 0
        and not is_being_declared(other, offset)
    ]


def _stale_variable(context: Context, random: Random) -> Iterator[Fault]:
    """An older variable is used where a new one was meant."""
    few = [b for b in context.document.bindings if b.kind in VARIABLES and 0 < len(b.uses) <= 3]
    for variable in some_of(few, _TRIES, random):
        use = random.choice(variable.references)
        siblings = _siblings(variable, use.start) if use.kind == "name" else []
        alike = [other for other in siblings if are_alike(variable, other)]
        chosen = alike or (siblings if random.random() < 0.4 else [])
        if chosen and not use.is_shorthand and not variable.module:
            yield _replaced(use, random.choice(chosen).name)


def _outer_callback(context: Context, random: Random) -> Iterator[Fault]:
    """The last parameter of the function around is used in place of this one's."""
    for function in context.document.functions:
        outer = function.expression.enclosing_function
        if outer and outer.parameters and function.parameters and not function.name:
            ours, theirs = function.parameters[-1].name, outer.parameters[-1].name
            variable = next((b for b in function.scope.bindings if b.name == ours), None)
            if variable and theirs and ours != theirs and len(variable.uses) == 1:
                use = variable.references[0]
                if not use.is_shorthand and not outer.parameters[-1].type:
                    yield _replaced(use, theirs)


def _other_owner(context: Context, random: Random) -> Iterator[Fault]:
    """A member is taken from the parameter beside the right one."""
    members = context.document.members
    for member in some_of(members, _TRIES, random):
        owner = member.receiver
        variable = variable_of(owner)
        if isinstance(owner, Reference) and variable and variable.kind == "parameter":
            others = [b for b in variable.scope.parameters if b is not variable]
            if others and not variable.type:
                yield _replaced(owner, others[0].name)


def _unchanged_copy(context: Context, random: Random) -> Iterator[Fault]:
    """One of the names that differ between two parallel pieces is left as in the first."""
    for copy in copies(context.document):
        changed = [(copy.pair.first[at], copy.pair.second[at]) for at in sorted(copy.changed)]
        if len(changed) > 1:
            one, other = random.choice(changed[1:] if random.random() < 0.8 else changed)
            is_a_name = " " not in one.text + other.text and not one.text[0].isdigit()
            if is_a_name and not other.is_declared_here:
                yield _replaced(other, one.text)


def _guard_of_a_sibling(context: Context, random: Random) -> Iterator[Fault]:
    """A guard or its body keeps the variable of the one before it."""
    document = context.document
    earlier: Declaration | None = None
    for guard, condition, variable, token in guards(document):
        # One edit must change the whole test.
        if sum(each.binding is not None for each in tokens_in(condition)) > 1:
            continue
        if earlier in _siblings(variable, guard.start) and earlier:
            inside = [
                t for t in within(document.tokens, token.end, guard.end) if t.binding is variable
            ]
            place = random.choice(inside) if inside and random.random() < 0.5 else token
            yield _replaced(place, earlier.name)._replace(start=guard.start, end=guard.end)
        earlier = variable


def _repeated(context: Context, random: Random) -> Iterator[Fault]:
    document, keywords = context.document, context.document.traits.keywords
    for choice in document.expressions("choice"):
        one, other = choice.parts[-2:]
        if one.name and other.name:
            yield _copied(one, other)
    for target, value in document.entries:
        if (
            target.kind == "member"
            and target.text == keywords.member(keywords.this, value.text)
            and random.random() < 0.3
        ):
            yield Fault([Edit(target.start, target.name_span[0], b"")], target.start, target.end)
    for call in document.calls:
        if call.receiver_text == keywords.super:
            yield Fault([Edit(call.start, call.name_span[0], b"")], *call.name_span)


def _helper_of_another(context: Context, random: Random) -> Iterator[Fault]:
    """A class makes the helper that is named for another."""
    document = context.document
    own = document.class_name
    for call in document.calls:
        words = split(call.name)
        if call.kind == "new" and len(words) > 1 and words[:1] == split(own)[:1]:
            classes = context.habits.table(SUPERTYPES)
            others = [name for name in classes if split(name)[1:] == words[1:]]
            if others:
                yield replaced(*call.name_span, random.choice(others))


def _given_for_result(context: Context, random: Random) -> Iterator[Fault]:
    """A callback uses what its call was given, and not what comes of that."""
    document = context.document
    for function in document.functions:
        call = None if function.name else function.expression.user
        once = [b for b in function.scope.parameters if b.use_count == 1]
        given = variables_in(document, call.start, function.start) if call and once else {}
        for variable in once[-1:]:
            alike = [other for other in given if shared_words(variable.name, other.name)]
            if alike and not variable.references[0].is_shorthand:
                yield _replaced(variable.references[0], random.choice(alike).name)


def _slot_of_a_sibling(context: Context, random: Random) -> Iterator[Fault]:
    """Of two setters in a row that take their own names, the second takes another value."""
    calls = [c for c in context.document.calls if is_setter(c) and c.arguments[0].kind == "call"]
    own = [c.arguments[0] for c in calls if after_verb(c.name) == after_verb(c.arguments[0].name)]
    for one, other in pairwise(own):
        if one.name != other.name and other.start - one.start < _NEAR:
            start, end = other.name_span
            edits = [Edit(start, end, one.name.encode())]
            if random.random() < 0.3:
                # The first is not copied at all.
                edits.append(
                    Edit(one.start, one.end, context.document.traits.keywords.null.encode())
                )
            yield Fault(edits, start, start + 1)


def _wrong_in_a_loop(context: Context, random: Random) -> Iterator[Fault]:
    """The outer counter stands for the inner, or a collection for its element."""
    for outer, inner in nested_loops(context.document):
        if inner.counter.use_count:
            yield _replaced(random.choice(inner.counter.references), outer.counter.name)
    for collection, element in iterations(context.document):
        if owners := [each for each in element.references if each.role == "receiver"]:
            yield _replaced(random.choice(owners), collection.name)


def _taken_from_nothing(context: Context, random: Random) -> Iterator[Fault]:
    """The variable that a branch found missing stands for another owner there."""
    for _, variable, branch, _ in branches_without(context.document):
        for member in context.document.references(branch.start, branch.end)[:3]:
            if member.kind == "name" and member.role == "receiver":
                yield _replaced(member, variable.name)


def _on_both_sides(context: Context, random: Random) -> Iterator[Fault]:
    """Of two values that differ in one name, the second is left as the first."""
    document = context.document
    sides = [
        (one, other) for _, one, other in pairs(document.expressions("operation"), document.calls)
    ]
    tests = filter(None, (each.condition for each in document.statements("if")))
    for one, other in (*sides, *pairwise(tests)):
        first, second = (tokens_in(each) for each in (one, other))
        differing = [a for a, b in zip(first, second, strict=False) if a.text != b.text]
        if len(first) == len(second) > len(differing) == 1:
            yield _copied(one, other)


def _stored_twice(context: Context, random: Random) -> Iterator[Fault]:
    """A line keeps the key or the setter of the one before."""
    for first, second in keyed_stores(context.document):
        yield _replaced(second.arguments[0], first.arguments[0].text)._replace(end=second.end)
    for first, second in pairwise(filter(is_setter, context.document.calls)):
        if first.statement.following == second.statement:
            yield replaced(*second.name_span, first.name)


PLANTERS: dict[Planter, tuple[float, float]] = {
    _stale_variable: (1, 0.7),
    _outer_callback: (1, 3),
    _other_owner: (0.5, 0.7),
    _unchanged_copy: (1, 0.7),
    _guard_of_a_sibling: (1, 1),
    _repeated: (0.3, 0.7),
    _helper_of_another: (1, 0.7),
    _given_for_result: (1, 0.7),
    _slot_of_a_sibling: (1, 2),
    _wrong_in_a_loop: (0.5, 0.7),
    _taken_from_nothing: (0.3, 1),
    _on_both_sides: (0.3, 0.7),
    _stored_twice: (0.3, 0.7),
}
"""Each with the share of files that it is used on, and the weight of its faults."""
