"""A value goes to a key, a field or a setter that is named for its sibling."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.around import receiver_of
from naturalize.analysis.uses.callees import owner_of
from naturalize.analysis.uses.intent import is_turning
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    Suspicion,
    after_verb,
    are_parameters_together,
    before_name,
    compare_types,
    goes_nowhere,
    have_two_types,
    in_scope,
    is_being_declared,
    is_made_from,
    is_setter,
    noun_of,
    shared_words,
    token_at,
    variables_in,
)
from naturalize.rules.wrong_reference.substitutes import is_missing_beside
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.functions import Function
from naturalize.text.casing import cut_first_word, folded, prefixed
from naturalize.text.words import FIELD_PREFIXES, identifier_words, split

_NEAR = 1500
"""Bytes within which two slots are taken to be filled together."""


class Destination(NamedTuple):
    """``name`` is folded, and without the verb of a setter."""

    name: str
    label: Expression
    value: Reference | CallSite
    how: str


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    slots = list(_slots(document))
    by_name: dict[str, list[Destination]] = defaultdict(list)
    by_owner: dict[str, list[Destination]] = defaultdict(list)
    odd = []
    for slot in slots:
        by_name[slot.name].append(slot)
        if slot.name != noun_of(slot.value):
            odd.append(slot)
        elif slot.value.kind != "name":
            by_owner[before_name(slot.value)].append(slot)
    for slot in odd:
        if slot.value.kind == "name":
            yield from _variable(slot, by_name)
        elif matching := by_owner.get(before_name(slot.value)):
            yield from _member(slot, by_name, _beside(slot, matching), knowledge)
    for function in document.functions:
        yield from _accessor(function)


def _slots(document: Document) -> Iterator[Destination]:
    for target, value in document.entries:
        if (
            target.kind in ("name", "subscript")
            or not target.name
            or not isinstance(value, Reference | CallSite)
        ):
            continue
        is_plain = isinstance(value, Reference) or not value.arguments
        if is_plain and value.name:
            how = (
                "attribute"
                if value.role == "rendered"
                else "member"
                if target.kind == "member"
                else "key"
            )
            yield Destination(folded(target.name), target, value, how)
    for call in document.calls:
        if call.kind == "new" or not (call.argument_count == 2 or is_setter(call)):
            continue
        arguments = call.arguments
        value = arguments[-1]
        if not isinstance(value, Reference | CallSite) or not value.name:
            continue
        if len(arguments) == 1:
            # Without an owner it may set the variable of that name, as a component's state.
            if call.receiver or document.traits.calls_without_this:
                yield Destination(after_verb(call.name), call, value, "setter")
        elif arguments[0].kind == "string" and arguments[0].name:
            yield Destination(folded(arguments[0].name), arguments[0], value, "string")
        elif arguments[0].name.isupper():
            noun = after_verb(arguments[0].name) or folded(arguments[0].name)
            yield Destination(noun, arguments[0], value, "string")


def _beside(slot: Destination, others: list[Destination]) -> list[Destination]:
    near = [each for each in others if abs(each.value.start - slot.value.start) < _NEAR]
    function = slot.value.enclosing_function if near else None
    return [e for e in near if e is not slot and e.value.enclosing_function is function]


def _are_filled_together(one: Destination, other: Destination) -> bool:
    """They are of one object, and in one block."""
    ours, theirs = one.label, other.label
    if one.how == "key":
        return ours.statement == theirs.statement
    if one.how == "string":
        return other.how == "string" and ours.statement.parent == theirs.statement.parent
    return (
        before_name(ours) == before_name(theirs)
        and ours.statement.parent == theirs.statement.parent
    )


def _features(slot: Destination, by_name: dict[str, list[Destination]]) -> dict[str, float]:
    noun, function = noun_of(slot.value), slot.value.enclosing_function
    homes, twins = _beside(slot, by_name.get(noun, [])), _beside(slot, by_name[slot.name])
    return {
        "the slot is named for the sibling": 1,
        f"the slot is a {slot.how}": 1,
        "it also goes to its own slot": any(noun_of(each.value) == noun for each in homes),
        "its own slot comes first": any(
            noun_of(e.value) == noun and e.value.start < slot.value.start for e in homes
        ),
        "the two are exchanged": any(noun_of(each.value) == slot.name for each in homes),
        "the sibling goes to such a slot too": any(noun_of(e.value) == slot.name for e in twins),
        "its name holds the slot's": slot.name in folded(slot.value.name),
        "the slot's name holds its name": noun in slot.name,
        "its function is named for turning": function is not None and is_turning(function.name),
        "letters in the slot's name": len(slot.name),
    }


def _variable(slot: Destination, by_name: dict[str, list[Destination]]) -> Iterator[Suspicion]:
    value, document = slot.value, slot.value.document
    used = value.declaration
    if not used or used.kind not in VARIABLES:
        return
    for sibling in in_scope(document, slot.name, value.start)[:1]:
        if (
            sibling.kind == "field"
            or sibling.scope.kind == "module"
            or compare_types(used, sibling) < 0
            or is_being_declared(sibling, value.start)
        ):
            continue
        features = _features(slot, by_name)
        if features["its name holds the slot's"] or is_made_from(used, sibling):
            continue
        homes = _beside(slot, by_name.get(noun_of(value), []))
        is_twice = any(
            each.value.text == value.text
            and (slot.how == "string" or _are_filled_together(slot, each))
            for each in homes
        )
        # A sibling that has other work is not forgotten, as in an exchange or a rotation.
        # The names of attributes, such as `value`, are the same everywhere.
        is_evident = is_twice and slot.how != "attribute" and not _is_stored(sibling)
        if not is_evident and not _is_forgotten(sibling, used):
            continue
        features["the sibling goes nowhere"] = goes_nowhere(sibling)
        features["the sibling is read later"] = any(
            use.start > value.start for use in sibling.reads
        )
        features["the sibling belongs to this function"] = (
            sibling.scope.function is not None and sibling.scope.function is used.scope.function
        )
        evidence = f"it goes to `{slot.label.name}`, and `{sibling.name}` is at hand"
        yield Suspicion(token_at(document, value.name_span), sibling.name, features, evidence)


def _is_stored(variable: Declaration) -> bool:
    """In a slot of another name, which shows that the names do not go by the slots."""
    targets = (use.target for use in variable.references if use.role == "stored")
    return any(each and folded(each.name) != folded(variable.name) for each in targets)


def _is_forgotten(sibling: Declaration, used: Declaration) -> bool:
    """An unused parameter, which neither a supertype nor a caller's object prescribes."""
    function = sibling.scope.document.function_of(sibling.scope)
    if sibling.use_count or sibling.is_shorthand or not function or function.is_annotated:
        return False
    return are_parameters_together(sibling, used)


def _member(
    slot: Destination,
    by_name: dict[str, list[Destination]],
    matched: list[Destination],
    knowledge: Knowledge,
) -> Iterator[Suspicion]:
    """``a.setLast(b.getSuffix())``. The ``matched`` slots take their own names from that owner."""
    value, document = slot.value, slot.value.document
    if (
        slot.how == "string"
        or not value.receiver
        or len(matched) < 2
        or noun_of(value) in slot.name
    ):
        return
    sibling = slot.label.name
    if slot.how == "setter":
        _, sibling = cut_first_word(sibling)
    # A module or a class may be offered under a second name.
    if value.name[0].isupper() or not value.enclosing_function:
        return
    if set(split(sibling)) <= set(split(value.name)):
        return
    if twins := [e for e in matched if e.name == slot.name]:
        # A value that has its own slot too, or is named as this one, is a fallback.
        if slot.name not in noun_of(value) and all(each.name != noun_of(value) for each in matched):
            yield from _misnamed(slot, twins[0])
        return
    if slot.how != "setter" or not _is_a_copy(slot):
        return
    sibling = _named_like(value, sibling)
    is_alike = owner_of(value) in knowledge.owners_of(slot.label.name)
    if is_alike and not is_missing_beside(sibling, value, knowledge):
        features = _features(slot, by_name) | {
            "share of words in common": shared_words(value.name, sibling),
            "its owner has such a slot too": 1,
            "slots that take their own name from that owner": len(matched),
        }
        evidence = f"it goes to `{slot.label.name}`, and its neighbours take their own names"
        yield Suspicion(token_at(document, value.name_span), sibling, features, evidence)


def _named_like(use: Expression, noun: str) -> str:
    """``noun`` with the verb of a getter or a setter, or as a plain member."""
    return prefixed(cut_first_word(use.name)[0] if _has_verb(use) else "", noun)


def _has_verb(use: Expression) -> bool:
    return use.kind == "call" and bool(after_verb(use.name))


def _misnamed(slot: Destination, twin: Destination) -> Iterator[Suspicion]:
    """The slot has its own value already, so it is the slot's name that was not changed."""
    label, value = slot.label, slot.value
    if (
        twin.label.start > label.start
        or before_name(twin.label) != before_name(label)
        or slot.how in ("key", "attribute")
    ):
        return
    first, second = twin.label.statement, label.statement
    # Each may stand in a guard of its own, but not in two branches of one.
    around = next((each for each in first.holders if each.end >= second.end), None)
    if not around or around.kind != "block":
        return
    inner = (each for each in first.holders if each.kind == "block" and each.end < second.start)
    if any(each.leaves for each in inner):
        return
    # As a fallback is, under a test of the slot.
    tests = (each.condition for each in second.holders if each.start > first.start)
    if any(e.name == label.name for test in tests if test for e in test.references):
        return
    sibling = value.name
    if slot.how == "setter":
        sibling = _named_like(label, cut_first_word(sibling)[1] if _has_verb(value) else sibling)
    features = {
        "the slot is filled already": 1,
        "it is filled just before": first.following == second,
        "share of words in common": shared_words(label.name, sibling),
    }
    line = label.document.line(first.start)
    evidence = f"it is given `{value.name}`, and line {line} has given it `{twin.value.name}`"
    yield Suspicion(token_at(label.document, label.name_span), sibling, features, evidence)


def _is_a_copy(slot: Destination) -> bool:
    """From one object to another, and not between two models, whose names differ by design."""
    source, target = slot.value.receiver, receiver_of(slot.label)
    if not source or not target:
        return True
    return source.text != target.text and not have_two_types(source, target)


def _accessor(function: Function) -> Iterator[Suspicion]:
    """One statement reads or writes a field, in a method that is named for another."""
    document = function.document
    # A cheap guess at the field, which `meant_field` must confirm.
    noun = after_verb(function.name)
    names = [prefix + noun for prefix in ("", *FIELD_PREFIXES)] if noun else []
    fields = [e for n in names for e in in_scope(document, n, function.start) if e.kind == "field"]
    if not fields or function.is_constructor:
        return
    if fields[0] in variables_in(document, function.start, function.end):
        return
    # Imported late, since few methods get so far.
    from naturalize.analysis.methods.accessors import access_of, meant_field

    access = access_of(function) if function.owner else None
    if not access or meant_field(function, access) != fields[0].name:
        return
    place = access.field
    if (used := place.declaration) and not (used.name.isupper() or fields[0].name.isupper()):
        verb = split(function.name)[0]
        twin = verb + "".join(identifier_words(used.name))
        features = {
            "the method is named for the sibling": 1,
            "it also goes to its own slot": any(folded(f.name) == twin for f in document.functions),
            "its name holds the slot's": noun in folded(used.name),
        }
        # A method may be named for what a field means to its callers.
        if not features["it also goes to its own slot"] and not shared_words(
            used.name, fields[0].name
        ):
            return
        evidence = f"the method is `{function.name}`, and the class has `{fields[0].name}`"
        token, name = token_at(document, place.name_span), fields[0].name
        yield Suspicion(token, name, features, evidence, spelling=access.spelling(name))
