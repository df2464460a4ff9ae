"""Calls that come too early or too late."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from naturalize.core import flow as f
from naturalize.core.findings import Edit, Finding, offer
from naturalize.core.history import Step, reachable
from naturalize.languages.calls import repairs
from naturalize.rules.calls import missing
from naturalize.rules.calls.acts import Act
from naturalize.rules.calls.subjects import Subject
from naturalize.rules.calls.wording import counts
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.protocols import UNSURE, Order, Precondition, Support

RULE = "call-order"


def out_of_order(subject: Subject) -> Iterator[Finding]:
    """At most one finding of each kind, since later ones follow from the first."""
    model = subject.file.model
    actions = {act.action for act in subject.acts}
    orders = model.protocol(subject.history.type).orders
    late = (_too_late(subject, order) for order in orders if {order.call, order.last} <= actions)
    early = (
        _too_early(subject, key, precondition)
        for key in subject.keys
        for precondition in model.protocol(key).preconditions
        if precondition.call in actions
    )
    for found in (late, early):
        if first := min(filter(None, found), key=lambda f: (f.start, -f.confidence), default=None):
            yield first


def _too_late(subject: Subject, order: Order) -> Finding | None:
    """Every path to the call has finished the object, and nothing has revived it since."""
    history = subject.history
    lasts = {
        act.step: act
        for act in subject.acts
        if act.action == order.last and act.event.through != "helper"
    }
    unfinished = reachable([history.first], lasts.__contains__, thrown=True)
    for last in lasts:
        reviving = _reviving(subject, order, last)
        after = reachable(last.successors, reviving.__contains__)
        for act in subject.acts:
            if (
                act.action == order.call
                and act.step in after
                and act.step not in unfinished
                and _is_harmful(subject, act, lasts)
            ):
                call, name = act.event.name, name_of(order.last)
                evidence = (
                    f"{counts(order.support, history.type)} that call both have `{call}` first"
                )
                when = f"after `{name}()` at line {subject.line(last)}"
                message = f"`{call}()` is called on `{subject.name}` {when}"
                repair = repairs.move(
                    subject.file.document, last.op.start, act.step.op.start, after=True
                )
                found = _finding(
                    subject, RULE, act.step, message, [name], evidence, order.support, repair
                )
                is_dead = order.last in subject.file.model.releases
                return (
                    found if is_dead else replace(found, confidence=min(found.confidence, UNSURE))
                )
    return None


def _reviving(subject: Subject, order: Order, last: Step) -> set[Step]:
    """Steps after which the object may be usable again, such as ``reset()`` or ``open()``."""
    history = subject.history
    dead = {
        o.call for o in subject.file.model.protocol(history.type).orders if o.last == order.last
    }
    found = {
        a.step
        for a in subject.acts
        if a.command and a.action not in dead and a.action != order.last
    }
    if history.origin is None or any(
        step.escape in ("stored", "captured") for step in history.steps
    ):
        # Any function of the file may put a new object in a field.
        ops = history.flow.ops
        own = next((n for n in range(last.index, len(ops)) if ops[n].flags & f.OWN), len(ops))
        found.update(step for step in history.steps if step.index >= own)
    return found


def _is_harmful(subject: Subject, act: Act, lasts: dict[Step, Act]) -> bool:
    """A plain getter does no harm, and neither does a second round that is finished again."""
    signature = subject.file.model.methods(subject.history.type).get(act.action)
    is_getter = (
        not act.command and act.action.endswith("/0") and not (signature and signature.throws)
    )
    is_release = any(last.action in subject.file.model.releases for last in lasts.values())
    again = not is_release and not lasts.keys().isdisjoint(reachable(act.step.successors))
    return not (is_getter or again or act.event.through)


def _too_early(subject: Subject, key: str, precondition: Precondition) -> Finding | None:
    """Nothing but neutral calls can have come before this one."""
    history = subject.history
    act = next(act for act in subject.acts if act.action == precondition.call)
    earlier = set(map(name_of, precondition.earlier))
    following = reachable(act.step.successors)
    belated = next(
        (a for a in subject.acts if a.own and a.event.name in earlier and a.step in following), None
    )
    if any(
        other.action not in precondition.neutral
        for other in subject.acts[: subject.acts.index(act)]
    ):
        return None
    # In a loop, a call further down may have run on an earlier round.
    if (
        act.event.through
        or history.wrappers
        or (belated and act.step in reachable(belated.step.successors))
    ):
        return None
    escapes = {step.escape for step in history.steps if step.index < act.step.index} - {""}
    between = history.flow.ops[history.first.index + 1 : act.step.index]
    if escapes and (
        escapes != {"stored"} or not belated or any(op.flags & f.OWN for op in between)
    ):
        return None
    call, names = act.event.name, list(dict.fromkeys(map(name_of, precondition.earlier)))
    listed = " or ".join(f"`{name}`" for name in names)
    evidence = f"{counts(precondition.support, key)} that call `{call}` call {listed} first"
    document = subject.file.document
    if belated is None:
        # A builder that is left empty builds something empty, which may be just what is wanted.
        signature = subject.file.model.methods(history.type).get(precondition.earlier[0])
        if signature and signature.fluent:
            return None
        when = f"before `{call}()` at line {subject.line(act.step)}"
        message = f"`{names[0]}()` is not called on `{subject.name}` {when}"
        code = repairs.Call(
            subject.variable, names[0], takes_arguments=not precondition.earlier[0].endswith("/0")
        )
        repair = repairs.before(document, code, act.step.op.start)
        return _finding(
            subject,
            missing.RULE,
            history.first,
            message,
            names,
            evidence,
            precondition.support,
            repair,
        )
    name = belated.event.name
    when = f"before `{name}()` at line {subject.line(belated.step)}"
    message = f"`{call}()` is called on `{subject.name}` {when}"
    repair = repairs.move(document, belated.step.op.start, act.step.op.start, after=False)
    return _finding(
        subject, RULE, act.step, message, [name], evidence, precondition.support, repair
    )


def _finding(
    subject: Subject,
    rule: str,
    step: Step,
    message: str,
    names: Sequence[str],
    evidence: str,
    support: Support,
    repair: tuple[Edit, ...],
) -> Finding:
    confidence = subject.file.model.thresholds.confidence(support)
    if subject.is_guessed:
        confidence = min(confidence, UNSURE)
    op = step.op
    return Finding(
        rule,
        op.start,
        op.end,
        subject.name,
        message,
        tuple(names),
        (evidence,),
        confidence,
        fixes=offer("make the calls in their usual order", repair),
    )
