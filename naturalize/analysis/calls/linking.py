"""Give a flow's slots their types and its calls their signatures, without a classpath."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from naturalize.languages import frontend
from naturalize.scoring.calls.keys import port_name, short_name
from naturalize.semantic import flow as f
from naturalize.semantic.flow import FlowGraph, Op, Unit, takes_nothing
from naturalize.semantic.history import UNKNOWN, KnownTypes, Signature
from naturalize.semantic.type_names import is_array, is_named_by_maker, named_by_maker

Amendment = Callable[["Linked", Op, str, Signature | None], Signature | None]
"""Given a call, its owner and its learned signature, the signature to go by."""


def returns_itself(signature: Signature | None) -> bool:
    return signature is not None and signature.fluent


class Callee(NamedTuple):
    """``method`` is ``name/arity``. ``makes`` says that the result is an object of its own."""

    owner: str
    method: str
    signature: Signature | None
    makes: bool

    @property
    def is_fluent(self) -> bool:
        return returns_itself(self.signature)


class TypeNames:
    """Names of types in one file. ``guessed`` are those that stand in for unknown ones."""

    def __init__(self, unit: Unit, library: KnownTypes, amend: Amendment | None = None) -> None:
        self.unit = unit
        self.amend = amend
        language = frontend(unit.language)
        self.conventions, self.traits = language.conventions, language.grammar.traits
        self.library = library
        self.guessed: set[str] = set()
        self._resolved: dict[str, str] = {"": ""}
        self._releases: dict[str, frozenset[str]] = {}

    def resolve(self, written: str) -> str:
        if written not in self._resolved:
            type_ = self.unit.imports.resolve(written, self._is_known)
            is_class = not (is_array(type_) or is_named_by_maker(type_))
            if is_class and not self._is_known(type_) and (guess := self._stand_in(written, type_)):
                self.guessed.add(type_ := guess)
            self._resolved[written] = type_
        return self._resolved[written]

    def _stand_in(self, written: str, type_: str) -> str:
        """None where the imports show a namesake from another library, and no subtype or port."""
        guess, imports = self.library.stand_in(type_), self.unit.imports
        if short_name(guess) != short_name(type_) or not imports.may_import(written):
            return guess
        return guess if port_name(guess) in map(port_name, imports.meanings(written)) else ""

    def _is_known(self, type_: str) -> bool:
        return bool(self.library.methods(type_) or self.library.supertypes(type_))

    def is_surely_known(self, type_: str) -> bool:
        """The corpus knows its methods, and it stands in for no other."""
        return bool(self.library.methods(type_)) and type_ not in self.guessed

    def unhandled(self, throws: Sequence[str], handled: Sequence[str]) -> list[str]:
        """The checked exceptions that none of ``handled``, as the source spells them, covers."""
        covered = self.conventions.unchecked.union(map(self.resolve, handled))
        return [t for t in throws if covered.isdisjoint((t, *self.library.supertypes(t)))]

    def wraps(self, outer: str, inner: str) -> bool:
        """A wrapper is made from an object that is released as it is, such as by ``close()``."""
        return not self.releases_of(outer).isdisjoint(self.releases_of(inner))

    def is_resource(self, type_: str) -> bool:
        return bool(self.releases_of(type_))

    def releases_of(self, type_: str) -> frozenset[str]:
        if type_ not in self._releases:
            self._releases[type_] = frozenset(
                method
                for method, signature in self.library.methods(type_).items()
                if takes_nothing(method) and signature.releases
            )
        return self._releases[type_]


class Linked:
    """``types`` has ``""`` where nothing is known. ``mentions`` lists each slot's operations.

    ``spellings`` are the slots' names, or a new object's class as it is written. A call that
    returns its receiver passes them on.
    """

    def __init__(self, flow: FlowGraph, names: TypeNames) -> None:
        self.flow = flow
        self.type_names = names
        self.types = [names.resolve(slot.type) for slot in flow.slots]
        self.spellings = [slot.name for slot in flow.slots]
        self.callees: dict[int, Callee] = {}
        self.mentions: list[list[int]] = [[] for _ in flow.slots]
        for index, op in enumerate(flow.ops):
            for slot in op.inputs:
                self.mentions[slot].append(index)
            if op.result:
                self.mentions[op.result].append(index)
        self._is_typed = names.traits.checks_types
        if not self._is_typed:
            for slot, described in enumerate(flow.slots):
                if described.kind in ("parameter", "outer"):
                    self._recognise(slot)
        for index, op in enumerate(flow.ops):
            if op.kind == f.CALL:
                self.callees[index] = self._link(op)
            elif op.kind == f.COPY and op.inputs and op.result:
                self.types[op.result] = self.types[op.result] or self.types[op.inputs[0]]
                if not self._is_typed:
                    self._recognise(op.result)

    def _recognise(self, slot: int) -> None:
        """A call that only one type has, such as ``beginPath``, tells what a variable holds.

        One word, such as ``put``, could be anyone's: then most of the calls must fit that type.
        """
        library = self.type_names.library
        if library.methods(self.types[slot]):
            return
        calls = self.calls_on(slot)
        for name in dict.fromkeys(op.name for op in calls):
            if owner := library.owner_of(name):
                methods = library.methods(owner)
                fitting = sum(op.method in methods for op in calls)
                if not name.islower() or 2 * fitting > len(calls):
                    self.types[slot] = owner
                    return

    def calls_on(self, slot: int) -> list[Op]:
        ops = (self.flow.ops[index] for index in self.mentions[slot])
        return [op for op in ops if op.kind == f.CALL and op.inputs[0] == slot]

    def _link(self, op: Op) -> Callee:
        owner = self.type_names.resolve(op.owner) or self.types[op.inputs[0]]
        method = op.method
        signature = self.type_names.library.methods(owner).get(method)
        if self.type_names.amend:
            signature = self.type_names.amend(self, op, owner, signature)
        fluent = returns_itself(signature) and bool(op.inputs[0])
        if op.name == f.NEW:
            self.spellings[op.result] = op.owner
        elif fluent and op.result:
            self.spellings[op.result] = self.spellings[op.inputs[0]]
        if op.result and not self.types[op.result]:
            self.types[op.result] = owner if fluent else self._result(op, owner, signature)
        chained = self.flow.slots[op.result].kind == "chain"
        same = fluent or (chained and (signature is None or signature.stable))
        return Callee(owner or UNKNOWN, method, signature, bool(op.result) and not same)

    def _result(self, op: Op, owner: str, signature: Signature | None) -> str:
        if op.name == f.NEW:
            return owner
        if op.flags & f.OWN:
            results = {helper.returns for helper in self.type_names.unit.reached_by(op)}
            return self.type_names.resolve(results.pop()) if len(results) == 1 else ""
        if self._is_typed:
            return signature.returns if signature else ""
        return named_by_maker(op.owner, op.name) if op.name else ""

    @cached_property
    def _writes(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for index, op in enumerate(self.flow.ops):
            if op.result:
                found.setdefault(op.result, []).append(index)
        return found

    def source(self, slot: int, before: int) -> int | None:
        """The last call before an operation whose result the slot takes, through any copies."""
        writes = self._writes.get(slot, ())
        if not (earlier := bisect_left(writes, before)):
            return None
        op = self.flow.ops[index := writes[earlier - 1]]
        if op.kind == f.CALL:
            return index
        return self.source(op.inputs[0], index) if op.inputs else None

    def is_resource(self, slot: int) -> bool:
        return self.type_names.is_resource(self.types[slot])

    def variable_of(self, index: int) -> int | None:
        """The slot that an operation's result goes straight into."""
        op, *after = self.flow.ops[index : index + 2]
        return next(
            (c.result for c in after if c.kind == f.COPY and c.inputs == (op.result,)), None
        )

    def nested(self, index: int) -> int | None:
        """The operation that computes a call's first argument in place."""
        slot = self.flow.ops[index].inputs[1]
        is_computed = slot and self.flow.slots[slot].kind == "temporary"
        return self.mentions[slot][0] if is_computed else None

    def argument(self, op: Op, position: int) -> tuple[str, str]:
        """Its text if it is a constant, and its type."""
        constant = op.constants[position - 1] if op.constants else ""
        type_ = self.type_names.conventions.constant_type(constant)
        return constant, type_ or self.types[op.inputs[position]]

    def argument_type(self, op: Op, position: int) -> str:
        return self.argument(op, position)[1]
