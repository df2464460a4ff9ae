"""A call comes after the object is finished, or before the call that prepares for it.

The finding is at the misplaced call. Its suggestion is the call that should move.

```java
reader.close();
String line = reader.readLine();  // `readLine()` is called on `reader` after `close()`

byte[] sealed = cipher.doFinal(data);  // `doFinal()` is called on `cipher` before `init()`
cipher.init(Cipher.ENCRYPT_MODE, key);
```

It is silent when:

- some path reaches the call in the usual order, such as a later round of a loop;
- the late call is a plain getter, or one that people do make afterwards;
- a call in between may have reset the object, or put a new one in its field;
- the object was lent to a function, or got a call that may have prepared it;
- the order is only a habit of writing, such as one setter before another.
"""

from collections.abc import Iterator

from naturalize.analysis.calls import repairs
from naturalize.analysis.calls.evidence import capped, counts
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.rules import Rule
from naturalize.rules.calls import surveyed
from naturalize.scoring.calls.protocols import Order
from naturalize.semantic import flow as f
from naturalize.semantic.history import Step, reachable
from naturalize.text.edits import Fix

_ID = "call-order"


def check(context: Context) -> Iterator[Finding]:
    survey = surveyed(context)
    yield from filter(None, map(_first_late_call, survey.subjects))
    for early in survey.early_calls:
        if belated := early.belated:
            yield _finding(
                early.subject,
                early.event,
                "before",
                belated,
                early.evidence,
                early.confidence,
                repairs.move_earlier(early.subject, belated, early.event),
            )


def _finding(
    subject: Subject,
    event: ObjectEvent,
    side: str,
    other: ObjectEvent,
    evidence: str,
    confidence: float,
    fixes: tuple[Fix, ...],
) -> Finding:
    """``event`` is on the wrong ``side`` of ``other``."""
    op, name = event.step.op, other.call.name
    when = f"{side} `{name}()` at line {subject.line(other.step)}"
    message = f"`{event.call.name}()` is called on `{subject.name}` {when}"
    return Finding(
        _ID, op.start, op.end, subject.name, message, (name,), (evidence,), confidence, fixes=fixes
    )


def _first_late_call(subject: Subject) -> Finding | None:
    """Later ones follow from the first."""
    actions = {event.action for event in subject.events}
    orders = subject.file.model.protocol(subject.history.type).orders
    found = (_too_late(subject, order) for order in orders if {order.call, order.last} <= actions)
    return min(filter(None, found), key=lambda late: (late.start, -late.confidence), default=None)


def _too_late(subject: Subject, order: Order) -> Finding | None:
    """Every path to the call has finished the object, and nothing has revived it since."""
    history = subject.history
    lasts = {
        event.step: event
        for event in subject.events
        if event.action == order.last and event.call.through != "helper"
    }
    unfinished = reachable([history.first], lasts.__contains__, thrown=True)
    for step, last in lasts.items():
        after = reachable(step.successors, _reviving(subject, order, step).__contains__)
        for event in subject.events:
            if (
                event.action == order.call
                and event.step in after
                and event.step not in unfinished
                and _is_harmful(subject, event, lasts)
            ):
                uses = counts(order.support, history.type)
                evidence = f"{uses} that call both have `{event.call.name}` first"
                is_dead = order.last in subject.file.model.releases
                confidence = capped(subject.confidence(order.support), is_dead)
                fixes = repairs.move_to_the_end(subject, last)
                return _finding(subject, event, "after", last, evidence, confidence, fixes)
    return None


def _reviving(subject: Subject, order: Order, last: Step) -> set[Step]:
    """Steps after which the object may be usable again, such as ``reset()`` or ``open()``."""
    history = subject.history
    dead = {
        o.call for o in subject.file.model.protocol(history.type).orders if o.last == order.last
    }
    found = {
        e.step
        for e in subject.events
        if e.command and e.action not in dead and e.action != order.last
    }
    if history.origin is None or any(
        step.escape in ("stored", "captured") for step in history.steps
    ):
        # Any function of the file may put a new object in a field.
        ops = history.flow.ops
        own = next((n for n in range(last.index, len(ops)) if ops[n].flags & f.OWN), len(ops))
        found.update(step for step in history.steps if step.index >= own)
    return found


def _is_harmful(subject: Subject, event: ObjectEvent, lasts: dict[Step, ObjectEvent]) -> bool:
    """A plain getter does no harm, and neither does a second round that is finished again."""
    signature = subject.file.model.methods(subject.history.type).get(event.action)
    is_getter = (
        not event.command and event.action.endswith("/0") and not (signature and signature.throws)
    )
    is_release = any(last.action in subject.file.model.releases for last in lasts.values())
    again = not is_release and not lasts.keys().isdisjoint(reachable(event.step.successors))
    return not (is_getter or again or event.call.through)


RULE = Rule(check, "calls")
