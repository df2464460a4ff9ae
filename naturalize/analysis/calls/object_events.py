"""A history as the list of things done to its object, the same for training and for the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from naturalize.analysis.calls.linking import returns_itself
from naturalize.scoring.calls.keys import verb_of
from naturalize.semantic import flow as f
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import (
    RECEIVER,
    UNKNOWN,
    CallHistory,
    Event,
    KnownTypes,
    Signature,
    Step,
)
from naturalize.semantic.type_names import is_named_by_maker

BORROWS = 0.75
"""A function only borrows an object if people release it afterwards at this rate or more."""


class ObjectEvent(NamedTuple):
    """An ``own`` event is a call on the object; any other lends it to a function.

    A ``command`` is made for its effect: nothing reads its result.
    """

    step: Step
    call: Event
    action: str
    own: bool
    command: bool

    @property
    def is_made_here(self) -> bool:
        """An own call that neither a wrapper nor a helper makes."""
        return self.own and not self.call.through

    @property
    def is_bare_command(self) -> bool:
        """Such as ``x.close();``."""
        return self.own and self.command and takes_nothing(self.action)

    @property
    def is_made_for_its_effect(self) -> bool:
        """What is awaited may hand on a result, but is there for its work."""
        return self.command or bool(self.step.op.flags & f.AWAITED)


def object_events(history: CallHistory, library: KnownTypes) -> list[ObjectEvent]:
    """In source order. Of the calls on a wrapper, only those that release it reach the object."""
    methods, found = library.methods(history.type), []
    # `fs.closeSync(fd)` is to `fs.openSync()` what a method is to an object.
    module = history.origin.owner if history.origin and is_named_by_maker(history.type) else UNKNOWN
    for step, call in history.calls():
        signature = methods.get(call.method) if call.role == RECEIVER else None
        if call.role == RECEIVER:
            if call.through == "wrapper" and not releases(call.method, history.type, library):
                continue
        elif step.index in history.wrappers:
            continue
        own = call.role == RECEIVER or (call.owner == module != UNKNOWN and call.role == 1)
        if call.through == "helper":
            command = bool(signature and signature.is_mostly_a_statement)
        else:
            command = bool(step.op.flags & f.DISCARDED) or returns_itself(signature)
        found.append(ObjectEvent(step, call, call.action, own, command))
    return found


def borrowing_rate(rates: Mapping[str, float], action: str) -> float | None:
    """That of the function which is lent an object, or else that of its first word."""
    return rates.get(action, rates.get(verb_of(action)))


def is_counted_as_borrowing(rates: Mapping[str, float], action: str) -> bool:
    """By the function's own counts, and not by those of its first word."""
    return rates.get(action, 0) >= BORROWS


def releases(method: str, type_: str, library: KnownTypes) -> bool:
    """With a type's own cleanups, which unlike ``library.releases`` may leave it usable."""
    signature = library.methods(type_).get(method)
    return method in library.releases or bool(signature and signature.releases)


def signature_of(method: str, type_: str, library: KnownTypes) -> Signature | None:
    """The type's own, or one that it inherits."""
    found = (library.methods(owner).get(method) for owner in (type_, *library.supertypes(type_)))
    return next(filter(None, found), None)
