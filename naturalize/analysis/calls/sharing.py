"""Who else gets hold of an object: a callee, a callback or a field. May they finish it?"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from naturalize.analysis.around import call_given, functions_outward, holds, outward
from naturalize.analysis.calls.helpers import borrows
from naturalize.analysis.calls.object_events import (
    BORROWS,
    ObjectEvent,
    borrowing_rate,
    is_counted_as_borrowing,
)
from naturalize.analysis.calls.screening import ONLY_LOOKS
from naturalize.analysis.calls.stated.entries import Patterns
from naturalize.analysis.calls.stated.patterns import CallFacts, any_named
from naturalize.analysis.calls.subjects import Subject
from naturalize.scoring.calls.keys import fills_in
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import Expression, Reference
from naturalize.semantic.history import ONLY_READ, Step

if TYPE_CHECKING:
    from naturalize.analysis.calls.obligations import Obligation

UNKNOWN_CALLEE = 0.5
_AWAITED_CALLEE = 0.7
"""It is done with the object when it returns, though it may have finished it."""


def borrowing(obligation: Obligation, event: ObjectEvent) -> float:
    """How likely a function that is lent the object leaves the requirement with the caller."""
    subject, op = obligation.subject, event.step.op
    file, facts = subject.file, subject.facts(event)
    if file.stated.says(facts, "closes-argument") or event.call.name == f.NEW:
        return 0
    if obligation.is_of_a_resource and _is_passed_through(subject, event):
        return 0
    if file.stated.says(facts, "borrows-argument"):
        return 1
    is_cleaning_up = op.flags & f.IN_FINALLY or file.names_a_release(event.call.name)
    if obligation.requirement.releases and is_cleaning_up:
        return 0
    if (lends := _by_its_code(obligation, event)) is not None:
        return lends
    if fills_in(event.call.method) and event.action not in file.model.borrowers:
        return 0
    if (rate := borrowing_rate(file.model.borrowers, event.action)) is not None:
        return rate
    if obligation.stated and op.flags & f.AWAITED:
        return _AWAITED_CALLEE
    runs_on = (obligation.on_error or not obligation.trigger) and file.facts.conventions.may_run_on(
        op
    )
    return 0 if runs_on else UNKNOWN_CALLEE


def _is_passed_through(subject: Subject, event: ObjectEvent) -> bool:
    """As in ``InputStream in = checked(open())``: only the result is left to release it by."""
    linked, history = subject.linked, subject.history
    slot = None if history.name else linked.variable_of(event.step.index)
    return slot is not None and linked.type_names.wraps(linked.types[slot], history.type)


def least_borrowing(obligation: Obligation) -> float:
    """Of all the functions that are lent the object."""
    return min((borrowing(obligation, event) for event in obligation.subject.lent), default=1)


def may_be_kept(obligation: Obligation) -> bool:
    """A function that is lent the object is not known to only borrow it."""
    return least_borrowing(obligation) < BORROWS


def _by_its_code(obligation: Obligation, event: ObjectEvent) -> bool | None:
    subject = obligation.subject
    if subject.signature_at(event.step) and event.call.through != "helper":
        return None
    return borrows(subject.file, event.call.method, event.call.role, event.step.op.owner)


def is_known_to_borrow(obligation: Obligation, event: ObjectEvent) -> bool:
    """By documentation, by its code or by counts of its own, and not just by its verb."""
    file = obligation.subject.file
    return (
        file.stated.says(obligation.subject.facts(event), "borrows-argument")
        or bool(_by_its_code(obligation, event))
        or is_counted_as_borrowing(file.model.borrowers, event.action)
    )


def hands_over(obligation: Obligation, event: ObjectEvent) -> bool:
    """The object is given to a function that is likely to keep it or finish it."""
    if event.own:
        return False
    if not obligation.requirement.releases and (not obligation.trigger or is_a_reply(obligation)):
        return True
    return borrowing(obligation, event) < UNKNOWN_CALLEE


def is_a_reply(obligation: Obligation) -> bool:
    """The function is given the object to finish, and may well leave that to a helper."""
    stated, file = obligation.stated, obligation.subject.file
    if stated is None or obligation.trigger is None or obligation.requirement.releases:
        return False
    return any(stated.calls[0] in handler.calls for handler in file.stated.handlers)


def is_handed_on_outside(obligation: Obligation) -> bool:
    """A callback starts a reply, and the function around it gives that to other code to finish."""
    subject, function = obligation.subject, obligation.subject.function
    if function is None or not is_a_reply(obligation):
        return False
    inside = next(subject.file.facts.references(subject.history.name, function.start), None)
    uses = inside.declaration.references if inside and inside.declaration else ()
    return any(use.role == "argument" and not holds(function, use.start) for use in uses)


def is_out_of_sight(obligation: Obligation, step: Step) -> bool:
    """Whether, from this step on, code that is not followed may meet the requirement."""
    subject, op = obligation.subject, step.op
    if step.escape == "captured" and op.kind != f.ESCAPE:
        uses = list(uses_in_callbacks(subject))
        if not uses or (
            obligation.is_of_a_resource and not all(_runs_at_once(subject, use) for use in uses)
        ):
            return True
        if obligation.trigger and not is_a_reply(obligation):
            uses = _outside_own_pairs(obligation.trigger.call.name, uses)
        return not all(_leaves_it_due(obligation, use) for use in uses)
    if not step.escape or obligation.stated is None:
        return bool(step.escape)
    if step.escape == "stored" and op.kind == f.COPY:
        return not _is_kept_to_itself(obligation, op)
    if step.escape == "stored":
        return not subject.file.facts.conventions.is_awaited_option(subject.file.document, op.start)
    if step.escape == "taken apart":
        return subject.file.document.expression_at(op.end - 1).role != "receiver"
    return step.escape not in ONLY_READ and step.escape != "called"


def uses_in_callbacks(subject: Subject) -> Iterator[Reference]:
    """Those of its variable in the functions that its own function holds."""
    source = subject.file.facts
    scope = source.functions.scopes[subject.number]
    for use in source.references(subject.history.name, scope.start, scope.end):
        if use.kind == "name" and source.functions.holding(use.start) != subject.number:
            yield use


def _outside_own_pairs(first: str, uses: list[Reference]) -> list[Reference]:
    """A callback that begins the pair itself only answers its own, and so does a callee."""
    beginning = {use.enclosing_function for use in uses if use.member_name == first}
    return [u for u in uses if u.enclosing_function not in beginning and u.role != "argument"]


def _leaves_it_due(obligation: Obligation, use: Reference) -> bool:
    return leaves_it_due(use, obligation.may_be_met_by, obligation.views)


def leaves_it_due(use: Reference, may_finish: Callable[[str], bool], views: Patterns) -> bool:
    """Whether a use of a variable neither finishes its object nor lets anyone else do so."""
    if not (name := use.member_name):
        role = _passed_on(use).role
        return role in (*ONLY_LOOKS, "discarded") or (role == "argument" and _is_awaited(use))
    return not (may_finish(name) or (any_named(views, name) and not _is_awaited(use)))


def _passed_on(value: Expression) -> Expression:
    """``a || b`` for either object in it, and ``a && b`` for the last, which may be its value."""
    while (user := value.user) and user.gives_an_operand:
        if user.is_conjunction and value is not user.parts[-1]:
            break
        value = user
    return value


def _is_awaited(use: Expression) -> bool:
    """Whether the statement that holds it waits for its result."""
    return any(part.is_awaited for part in outward(use))


def _runs_at_once(subject: Subject, use: Reference) -> bool:
    """Whether the callback that holds ``use`` is done before the object's function goes on."""
    own, around = subject.function, functions_outward(use.enclosing_function)
    *_, callback = None, *takewhile(lambda function: function is not own, around)
    if callback is None:
        return False
    if (call := call_given(callback.expression)) is None:
        # A function of its own, which is only ever awaited right here.
        uses = subject.file.facts.references(callback.name) if callback.name else ()
        calls = [
            u.user if u.role == "called" and u.enclosing_function is own else None for u in uses
        ]
        return bool(calls) and all(call and call.is_awaited for call in calls)
    return call.is_awaited or subject.file.stated.says(CallFacts(call.name), "calls-back-at-once")


def _is_kept_to_itself(obligation: Obligation, copy: f.Op) -> bool:
    """It goes into a field, which nothing in the file releases or gives away."""
    source = obligation.subject.file.facts
    name = obligation.subject.history.flow.slots[copy.result].name.rpartition(".")[2]
    field = next(source.references(name, copy.start, copy.end), None)
    function = obligation.subject.function
    # What a constructor makes often serves an object that lasts as long as the program.
    if function is None or function.is_constructor:
        return False
    if not (
        obligation.requirement.releases and field and source.conventions.is_private_state(field)
    ):
        return False
    return all(_leaves_it_due(obligation, use) for use in source.references(name))
