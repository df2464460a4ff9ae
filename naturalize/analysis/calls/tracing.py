"""Follow one object through a flow, keeping the set of slots that hold it on each path.

Paths that meet with the same set become one, and a slot leaves the set after its last mention.
The cost is therefore linear in the stretch of code where the object is alive.
"""

from collections.abc import Callable
from typing import NamedTuple

from naturalize.analysis.calls.linking import Linked
from naturalize.semantic import flow as f
from naturalize.semantic.flow import Op
from naturalize.semantic.history import GAP, RECEIVER, Event, Step

Holders = frozenset[int]
"""Slots that hold the object; a negative number is the slot of a wrapper around it."""

_STATES_AN_OPERATION = 4


class ParameterUse(NamedTuple):
    """What a function does with one of its parameters."""

    events: tuple[Event, ...]
    escapes: bool


class Tracer:
    def __init__(
        self,
        linked: Linked,
        type_: str,
        aliases: bool,
        summarise: Callable[[Op, int], ParameterUse | None],
    ) -> None:
        self.linked = linked
        self.flow = linked.flow
        self.type = type_
        self.aliases = aliases
        self.summarise = summarise
        self.steps: dict[tuple[int, Holders], Step] = {}
        self.wrappers: list[int] = []
        self._states: dict[int, int] = {}
        self._pending: list[tuple[Step, Holders]] = []
        self._last: dict[int, int] = {}

    def run(self, index: int, slot: int, origin: Event | None, held_before: bool) -> Step:
        """The object is in ``slot`` after operation ``index``, or else already before it."""
        holders = frozenset((slot,))
        first = self.steps[index, frozenset()] = Step(index, self.flow.ops[index])
        first.events = (origin,) if origin else ()
        self._hold(first, slot)
        if held_before:
            first.escape = ""
            if first.op.result != slot:
                holders = self._apply(first, holders) or holders
        self._continue(first, holders)
        while self._pending:
            step, holders = self._pending.pop()
            if (after := self._apply(step, holders)) is not None:
                self._continue(step, after)
        return first

    def _continue(self, step: Step, holders: Holders) -> None:
        successors = self.flow.successors[step.index]
        step.ends = not successors
        for index in successors:
            if after := self._arrive(index, holders):
                step.successors.append(after)
            else:
                step.ends = True
        if step.op.is_throw:
            step.ends = False
        if handler := self.flow.handlers.get(step.index):
            step.thrown = self._arrive(handler, holders)

    def _arrive(self, index: int, holders: Holders) -> Step | None:
        """The next step from ``index`` on; ``None`` when nothing more can happen to the object."""
        ops, successors = self.flow.ops, self.flow.successors
        lasts = [self._last_mention(abs(slot)) for slot in holders]
        limit, slots = max(lasts, default=-1), {abs(slot) for slot in holders}
        while index <= limit:
            op = ops[index]
            if op.kind >= f.JOIN or op.result in slots or not slots.isdisjoint(op.inputs):
                break
            if len(successors[index]) != 1:
                return None
            index = successors[index][0]
        else:
            # A jump is kept even here, so that a path that throws is not taken for one that ends.
            if ops[index].kind != f.JUMP:
                return None
        if min(lasts, default=index) < index:
            holders = frozenset(s for s, last in zip(holders, lasts, strict=True) if last >= index)
        step = self.steps.get((index, holders))
        if step is None:
            self._states[index] = self._states.get(index, 0) + 1
            if self._states[index] > _STATES_AN_OPERATION:
                step = self.steps.setdefault((-index, frozenset()), Step(index, ops[0]))
                step.escape = "lost among its aliases"
            else:
                step = self.steps[index, holders] = Step(index, ops[index])
                self._pending.append((step, holders))
        return step

    def _last_mention(self, slot: int) -> int:
        """A variable from before a loop stays alive to the loop's end."""
        if slot not in self._last:
            mentions = self.linked.mentions[slot] or [0]
            first, last = mentions[0], mentions[-1]
            kind = self.flow.slots[slot].kind
            if kind != "temporary":
                for head, end in self.flow.loops:
                    if head <= last <= end and (first < head or kind == "parameter"):
                        last = end
            self._last[slot] = last
        return self._last[slot]

    def _hold(self, step: Step, slot: int) -> None:
        step.escape = escape_into(self.flow.slots[slot]) or step.escape

    def _apply(self, step: Step, holders: Holders) -> Holders | None:
        """The holders after the step, or ``None`` when the object cannot come this way."""
        op = step.op
        if op.kind == f.CALL:
            return self._call(step, holders)
        if op.kind == f.COPY:
            source = op.inputs[0] if op.inputs else 0
            kept = holders - {op.result, -op.result}
            if not self.aliases and self.flow.slots[source].name:
                return kept
            for sign in (1, -1):
                if sign * source in holders:
                    self._hold(step, op.result)
                    return kept | {sign * op.result}
            return kept
        if op.kind == f.HOLE:
            held = (position for position, slot in enumerate(op.inputs) if slot in holders)
            step.events = tuple(Event(self.type, gap_word(op, n), RECEIVER) for n in held)
        if op.kind == f.ESCAPE:
            step.escape = op.name
        return None if op.kind == f.IS_NULL else holders

    def _call(self, step: Step, holders: Holders) -> Holders:
        op, callee = step.op, self.linked.callees[step.index]
        fluent = self.aliases and callee.is_fluent
        after = holders - {op.result, -op.result} if callee.makes or fluent else holders
        for role, slot in enumerate(op.inputs):
            wrapped = -slot in holders
            if not wrapped and slot not in holders:
                continue
            through = "wrapper" if wrapped else ""
            if role == RECEIVER:
                step.events += (Event(self.type, callee.method, role, through),)
                if fluent and op.result:
                    after |= {-op.result if wrapped else op.result}
            elif op.flags & f.OWN and (summary := self.summarise(op, role)):
                step.events += tuple(
                    Event(e.owner if e.role else self.type, e.method, e.role, through or e.through)
                    for e in summary.events
                )
                step.escape = step.escape or ("passed on" if summary.escapes else "")
            else:
                step.events += (Event(callee.owner, callee.method, role, through),)
                if (
                    self.aliases
                    and op.owner
                    and self.linked.type_names.wraps(
                        self.linked.types[op.result], self.linked.types[slot]
                    )
                ):
                    self.wrappers.append(step.index)
                    after |= {-op.result}
        return after


def escape_into(slot: f.Slot) -> str:
    """How an object gets out of sight by being put there, or ``""``."""
    return "captured" if slot.captured else "stored" if slot.kind == "outer" else ""


def gap_word(hole: Op, position: int) -> str:
    return f"{GAP}{hole.start}:{position}"
