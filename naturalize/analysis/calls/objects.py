"""Find the objects of a function, and follow each with a :class:`Tracer`."""

from collections.abc import Iterator
from typing import NamedTuple

from naturalize.analysis.calls.linking import Amendment, Linked, TypeNames
from naturalize.analysis.calls.tracing import ParameterUse, Tracer
from naturalize.semantic import flow as f
from naturalize.semantic.flow import Op, Unit
from naturalize.semantic.history import (
    BORROWED,
    HELD,
    RESULT,
    UNKNOWN,
    CallHistory,
    Event,
    KnownTypes,
)

_HELPER_DEPTH = 2
_HELPER_EVENTS = 12
_OVERLOADS = 6
_STARTS_A_FIELD = 16


class Site(NamedTuple):
    """Where an object first appears: in ``slot``, after operation ``index``."""

    index: int  # type: ignore[assignment]
    slot: int
    type: str
    name: str
    declared: bool = False
    origin: Event | None = None

    @property
    def is_worth_following(self) -> bool:
        return self.type != UNKNOWN or bool(self.name)


class ObjectFinder:
    """The histories of one file. Without ``aliases``, each variable is an object of its own."""

    def __init__(
        self, unit: Unit, library: KnownTypes, aliases: bool = True, amend: Amendment | None = None
    ) -> None:
        self.unit = unit
        self.type_names = TypeNames(unit, library, amend)
        self.aliases = aliases
        self._linked: dict[int, Linked] = {}
        self._summaries: dict[tuple[int, int, int], ParameterUse] = {}

    def linked(self, number: int) -> Linked:
        if number not in self._linked:
            self._linked[number] = Linked(self.unit.flows[number], self.type_names)
        return self._linked[number]

    def histories(self, number: int) -> Iterator[CallHistory]:
        for site in self.sites(number):
            yield from self.follow(number, site)

    def sites(self, number: int) -> Iterator[Site]:
        linked = self.linked(number)
        flow, is_object = linked.flow, self.type_names.conventions.is_object
        for slot, described in enumerate(flow.slots):
            if described.kind in ("local", "temporary") or not linked.mentions[slot]:
                continue
            first = linked.mentions[slot][0]
            if described.kind == "chain" and not self._is_accessor(linked, first):
                continue
            if is_object(linked.types[slot]):
                index = 0 if described.kind == "parameter" else first
                yield Site(
                    index, slot, linked.types[slot] or UNKNOWN, described.name, bool(described.type)
                )
        for index, op in enumerate(flow.ops):
            if op.kind == f.CALL and (
                linked.callees[index].makes or (op.result and not self.aliases)
            ):
                callee = linked.callees[index]
                site = self._named(linked, index, Event(callee.owner, callee.method, RESULT))
            elif op.kind == f.COPY and flow.slots[op.result].name and self._is_fresh(linked, op):
                site = self._named(linked, index, None)
            else:
                continue
            if site.is_worth_following and is_object(site.type):
                yield site

    def _is_accessor(self, linked: Linked, index: int) -> bool:
        callee = linked.callees.get(index)
        if callee is None or callee.makes or not self.aliases:
            return False
        return not callee.is_fluent

    def _is_fresh(self, linked: Linked, copy: Op) -> bool:
        if not copy.inputs or self.aliases:
            return copy.inputs == (0,)
        return copy.inputs == (0,) or bool(linked.flow.slots[copy.inputs[0]].name)

    def _named(self, linked: Linked, index: int, origin: Event | None) -> Site:
        """An object takes the name and type of the variable that its expression ends up in."""
        flow = linked.flow
        slot = holder = flow.ops[index].result
        at = index
        while flow.slots[holder].kind in ("temporary", "chain"):
            at = next(
                (
                    later
                    for later in linked.mentions[holder]
                    if later > at and holder in flow.ops[later].inputs
                ),
                0,
            )
            op = flow.ops[at]
            is_on_it = op.kind == f.CALL and op.inputs[0] == holder
            fluent = is_on_it and self.aliases and linked.callees[at].is_fluent
            if not (op.kind == f.COPY or fluent) or not op.result:
                return Site(index, slot, linked.types[slot] or UNKNOWN, "", False, origin)
            holder = op.result
        variable = flow.slots[holder]
        own_type = (
            linked.types[slot] if linked.type_names.library.methods(linked.types[slot]) else ""
        )
        type_ = (not variable.type and own_type) or linked.types[holder] or UNKNOWN
        return Site(index, slot, type_, variable.name, bool(variable.type), origin)

    def follow(self, number: int, site: Site, depth: int = 0) -> Iterator[CallHistory]:
        """One history, or for a field one from each mention that no earlier history reaches."""
        linked = self.linked(number)
        flow = linked.flow
        is_outer = (
            site.origin is None
            and flow.slots[site.slot].kind in ("outer", "chain")
            and site.index == linked.mentions[site.slot][0]
        )
        starts = linked.mentions[site.slot] if is_outer else [site.index]
        reached: set[int] = set()
        for _ in range(_STARTS_A_FIELD):
            start = next((index for index in starts if index not in reached), None)
            if start is None:
                return
            tracer = Tracer(
                linked,
                site.type,
                self.aliases,
                lambda op, role: self.argument_use(op, role, depth + 1),
            )
            first = tracer.run(start, site.slot, site.origin, is_outer)
            steps = sorted(tracer.steps.values(), key=lambda step: step.index)
            reached.update(step.index for step in steps)
            reached.add(start)
            yield CallHistory(
                flow,
                first,
                steps,
                site.type,
                site.name,
                site.declared,
                site.origin,
                self.made_from(number, site),
                tracer.wrappers,
            )

    def made_from(self, number: int, site: Site) -> str:
        """What the object is made from, if a constructor makes it."""
        is_constructed = site.origin and site.origin.name == f.NEW
        return _made_from(self.linked(number), site.index) if is_constructed else ""

    def argument_use(self, call: Op, role: int, depth: int) -> ParameterUse | None:
        """What the functions of this file that ``call`` may reach do with one argument."""
        helpers = self.unit.reached_by(call)
        if depth > _HELPER_DEPTH or not 0 < len(helpers) <= _OVERLOADS:
            return None
        events: dict[Event, None] = {}
        escapes = False
        for helper in helpers:
            # A rest parameter holds the array that the argument is put in.
            if helper.has_rest and role >= helper.arity:
                return None
            parameters = self.unit.flows[helper.flow].parameters
            if role > len(parameters) or not parameters[role - 1]:
                return None
            summary = self.parameter_use(helper.flow, parameters[role - 1], depth)
            events.update(dict.fromkeys(summary.events))
            escapes |= summary.escapes
        return ParameterUse(tuple(events)[:_HELPER_EVENTS], escapes or len(events) > _HELPER_EVENTS)

    def parameter_use(self, number: int, slot: int, depth: int) -> ParameterUse:
        if (number, slot, depth) not in self._summaries:
            site = Site(0, slot, self.linked(number).types[slot] or UNKNOWN, "")
            (history,) = self.follow(number, site, depth)
            events = tuple(e._replace(through=e.through or "helper") for _, e in history.calls())
            self._summaries[number, slot, depth] = ParameterUse(events, bool(history.escapes))
        return self._summaries[number, slot, depth]


def _made_from(linked: Linked, index: int) -> str:
    """What lies at the bottom of a chain of wrappers: ``new A(new B(file))`` is made from a file.

    If the function holds the wrapped object in a variable, or has it from outside, that is said.
    """
    flow, op = linked.flow, linked.flow.ops[index]
    if not op.argument_count:
        return ""
    slot, type_ = op.inputs[1], linked.argument_type(op, 1)
    if not linked.type_names.wraps(linked.callees[index].owner, type_):
        return type_ or UNKNOWN
    if (maker := linked.nested(index)) is None:
        return (HELD if flow.slots[slot].kind == "local" else BORROWED) + type_
    return (flow.ops[maker].name == f.NEW and _made_from(linked, maker)) or type_
