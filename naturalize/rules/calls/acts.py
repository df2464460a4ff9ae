"""A history as the list of things done to its object, the same for training and for the rules."""

from typing import NamedTuple

from naturalize.core import flow as f
from naturalize.core.history import RECEIVER, UNKNOWN, CallHistory, Event, Library, Step
from naturalize.scoring.calls.keys import verb

BORROWS = 0.75
"""A function only borrows an object if people release it afterwards at this rate or more."""


class Act(NamedTuple):
    """An ``own`` act is a call on the object; any other lends it to a function.

    A ``command`` is made for its effect: nothing reads its result.
    """

    step: Step
    event: Event
    action: str
    own: bool
    command: bool

    @property
    def borrowers(self) -> tuple[str, str]:
        """What the function it is lent to is filed under: itself, and then its first word."""
        return self.action, verb(self.event.name)


def acts(history: CallHistory, library: Library) -> list[Act]:
    """In source order. Of the calls on a wrapper, only those that release it reach the object."""
    methods, found = library.methods(history.type), []
    # `fs.closeSync(fd)` is to `fs.openSync()` what a method is to an object.
    module = history.origin.owner if history.origin and history.type.endswith("()") else UNKNOWN
    for step, event in history.calls():
        signature = methods.get(event.method) if event.role == RECEIVER else None
        if event.role == RECEIVER:
            if event.through == "wrapper" and not releases(event.method, history.type, library):
                continue
        elif step.index in history.wrappers:
            continue
        own = event.role == RECEIVER or (event.owner == module != UNKNOWN and event.role == 1)
        if event.through == "helper":
            command = bool(signature and signature.discarded > 0.5)
        else:
            command = bool(step.op.flags & f.DISCARDED or (signature and signature.fluent))
        found.append(Act(step, event, event.action, own, command))
    return found


def releases(method: str, type_: str, library: Library) -> bool:
    signature = library.methods(type_).get(method)
    return method in library.releases or bool(signature and signature.releases)
