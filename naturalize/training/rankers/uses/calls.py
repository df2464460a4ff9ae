"""Faults planted at calls and members. Each planter yields every place where it could."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from naturalize.analysis.context import Context
from naturalize.analysis.uses.branches import branch_ends
from naturalize.analysis.uses.callees import uses
from naturalize.analysis.uses.proposals import as_edits, exchanged_names
from naturalize.rules.wrong_reference.siblings import have_two_types
from naturalize.semantic.expressions import Expression
from naturalize.syntax.lexical import is_name
from naturalize.text.casing import join
from naturalize.text.spelling import stumbles_at
from naturalize.text.words import other_number, split
from naturalize.training.counts import some_of
from naturalize.training.rankers.recipe import Fault, Planter


def _at(place: Expression, *changes: tuple[int, int, str]) -> Fault:
    return Fault(as_edits(*changes), *place.name_span)


def replaced(start: int, end: int, text: str) -> Fault:
    return Fault(as_edits((start, end, text)), start, start + 1)


def _dropped_await(context: Context, random: Random) -> Iterator[Fault]:
    document = context.document
    wait = f"{document.traits.keywords.await_} ".encode()
    for call in document.calls:
        if call.is_awaited and document.source.endswith(wait, 0, call.start):
            fault = _at(call, (call.start - len(wait), call.start, ""))
            # To drop a promise may be meant, and to test or look into one never is.
            yield fault._replace(
                weight={"discarded": 0.2, "tested": 8, "receiver": 8}.get(call.role, 1)
            )


def _dropped_return(context: Context, random: Random) -> Iterator[Fault]:
    for end in branch_ends(context.document):
        last, function = end.branch.steps[-1], end.call.enclosing_function
        if not end.rest or last.kind != "return" or not function:
            continue
        if not last.expression:
            yield _at(end.call, (last.start, last.end, ""))
        elif function.result is None:
            yield _at(end.call, (last.start, end.call.whole_span[0], ""))


def _dropped_else(context: Context, random: Random) -> Iterator[Fault]:
    """A branch that answers through a parameter runs on into its alternative."""
    for end in branch_ends(context.document):
        root, parts = end.call.origin.declaration, end.holder.parts
        is_first_of_two = end.is_first and len(parts) == 2
        is_answer = end.ending == "last" and root is not None and root.kind == "parameter"
        if is_first_of_two and is_answer and end.branch.kind == "block":
            yield _at(end.call, (parts[0].end, parts[1].start, " "))


def _dropped_result(context: Context, random: Random) -> Iterator[Fault]:
    for call, _, outcome in uses(context.document).values():
        if outcome in ("assigned back", "thrown", "returned", "kept") and call.role != "argument":
            statement = call.statement
            whole = statement.expression
            is_assigned = whole and whole.kind == "assignment" and whole.parts[-1] is call
            target = call.target
            is_declared = (
                statement.kind == "declaration" and target and statement.end - call.end < 2
            )
            # What is assigned back is the likeliest to be taken for a change in place.
            is_back = target and any(each.text == target.text for each in call.references)
            is_likely = is_back or outcome == "thrown" or random.random() < 0.1
            if is_likely and (whole is call or is_assigned or is_declared):
                fault = _at(call, (statement.start, call.whole_span[0], ""))
                yield fault._replace(weight=3 if is_back else 1)


def _swapped_arguments(context: Context, random: Random) -> Iterator[Fault]:
    document = context.document
    for call in document.calls:
        if len(call.arguments) > 1:
            place = random.randrange(len(call.arguments) - 1)
            one, other = call.arguments[place : place + 2]
            differ = one.text != other.text and (one.name or other.name)
            if differ and not have_two_types(one, other):
                yield Fault(one.exchange(other), *call.name_span)


def _swapped_parameters(context: Context, random: Random) -> Iterator[Fault]:
    for function in context.document.functions:
        bindings = function.scope.parameters
        if not function.name and len(bindings) == len(function.parameters) > 1:
            one, other = bindings[:2]
            if not one.type and not one.is_shorthand and not other.is_shorthand:
                yield Fault(exchanged_names(one, other), one.start, one.start + 1)


def _misspelled_member(context: Context, random: Random) -> Iterator[Fault]:
    document = context.document
    if document.traits.checks_members:
        return
    members = [
        *document.members,
        *(c for c in document.calls if c.declaration and c.declaration.module),
    ]
    for member in some_of(members, 6, random):
        name = member.name
        if len(name) > 3 and name.isalnum() and name.isascii() and not member.is_write:
            slip = _slip(name, random)
            if slip != name and is_name(slip):
                yield replaced(*member.name_span, slip)


def _slip(name: str, random: Random) -> str:
    """Of the fingers, or of the memory."""
    at, letter = random.randrange(1, len(name)), random.choice(ascii_lowercase)
    words, (dropped, exchanged, doubled) = split(name), stumbles_at(name, at)
    recased = name[0] + name[1:].lower() if len(words) > 1 else name.upper()
    return random.choice(
        [
            dropped,
            dropped,
            name[:at] + letter + name[at + 1 :],
            doubled,
            exchanged,
            other_number(name),
            other_number(name),
            random.choice([recased, name[:at] + name[at].swapcase() + name[at + 1 :]]),
            random.choice([join(words, "snake_case"), name[: max(3, at)]]),
        ]
    )


def _dropped_parentheses(context: Context, random: Random) -> Iterator[Fault]:
    for call in context.document.calls:
        is_bare = call.kind == "call" and not call.arguments and not call.is_awaited
        if is_bare and call.role in ("tested", "operand", "discarded"):
            yield _at(call, (call.name_span[1], call.end, ""))


def _added_parentheses(context: Context, random: Random) -> Iterator[Fault]:
    for member in context.document.members:
        if member.role == "operand":
            yield _at(member, (member.end, member.end, "()"))


def _dropped_length(context: Context, random: Random) -> Iterator[Fault]:
    for member in context.document.members:
        if member.name == context.document.traits.length_member and (owner := member.receiver):
            user = member.user
            if user and user.is_comparison:
                yield _at(owner, (owner.whole_span[1], member.end, ""))


PLANTERS: dict[Planter, tuple[float, float]] = {
    _dropped_await: (1, 2),
    _dropped_return: (1, 1.5),
    _dropped_else: (1, 0.7),
    _dropped_result: (0.6, 0.8),
    _swapped_arguments: (0.7, 1),
    _swapped_parameters: (0.3, 0.5),
    _misspelled_member: (0.8, 0.7),
    _dropped_parentheses: (1, 0.4),
    _added_parentheses: (0.1, 0.4),
    _dropped_length: (0.7, 0.4),
}
"""Each with the share of files that it is used on, and the weight of its faults.

A kind weighs more the commoner it is in real code, and the fewer places there are to plant it.
"""
