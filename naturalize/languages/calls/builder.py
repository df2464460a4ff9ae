"""Build a flow graph: operations, edges, and where jumps lead through ``finally`` blocks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from naturalize.semantic.flow import IN_FINALLY, IN_LOOP, JOIN, FlowGraph, Op, Slot

Jump = tuple[str, str]
"""A keyword and a label."""

_TEMPORARY = Slot("temporary")
_JOIN = Op(JOIN)


class TooLarge(Exception):
    """``finally`` blocks are copied for each way out, which deep nesting multiplies."""


@dataclass
class JumpTarget:
    """A statement that jumps may land on or must pass through."""

    kind: Literal["loop", "switch", "label", "catch", "finally"]
    labels: tuple[str, ...] = ()
    arrivals: dict[Jump, list[int]] = field(default_factory=dict)

    def takes(self, keyword: str, label: str) -> bool:
        if self.kind == "finally":
            return True
        if label:
            return label in self.labels
        return (self.kind, keyword) in _LANDINGS

    def take(self, *keywords: str) -> list[int]:
        return [
            end for (word, _), ends in self.arrivals.items() if word in keywords for end in ends
        ]


# Unlike `Grammar.jump_target`, a flow follows `yield` and `throw`, and stops at each `finally`.
_LANDINGS = {
    ("loop", "break"),
    ("loop", "continue"),
    ("switch", "break"),
    ("switch", "yield"),
    ("catch", "throw"),
}


class Builder:
    """``open`` are the operations that the next one follows; it is empty in dead code."""

    def __init__(self, name: str, limit: int) -> None:
        self.flow = FlowGraph(name, [_JOIN], [()])
        self.open = [0]
        self.flags = 0
        self._limit = limit
        self._targets: list[JumpTarget] = []
        self._slots: dict[object, int] = {}

    def emit(self, op: Op) -> int:
        if len(self.open) > 1 and op.kind < JOIN:
            self.emit(_JOIN)
        flow = self.flow
        index = len(flow.ops)
        flow.ops.append(op)
        flow.successors.append(())
        self.link(index)
        self.open = [index]
        return index

    def join(self) -> int:
        return self.emit(_JOIN)

    def link(self, index: int) -> None:
        for end in self.open:
            self.flow.successors[end] += (index,)

    def temporary(self) -> int:
        self.flow.slots.append(_TEMPORARY)
        return len(self.flow.slots) - 1

    def slot(self, key: object, describe: Callable[[], Slot]) -> int:
        if key not in self._slots:
            self.flow.slots.append(describe())
            self._slots[key] = len(self.flow.slots) - 1
        return self._slots[key]

    def route(self, keyword: str, label: str = "") -> None:
        """Send the open paths where a jump goes; with no target, they leave the function."""
        target = next((t for t in reversed(self._targets) if t.takes(keyword, label)), None)
        if target:
            target.arrivals.setdefault((keyword, label), []).extend(self.open)
        self.open = []

    @contextmanager
    def inside(self, target: JumpTarget, flags: int = 0) -> Iterator[JumpTarget]:
        outer = self.flags
        self.flags |= flags
        self._targets.append(target)
        yield target
        self._targets.pop()
        self.flags = outer

    @contextmanager
    def loop(self, labels: tuple[str, ...]) -> Iterator[JumpTarget]:
        """Paths left open at the end go round again, and those that break go on."""
        head = self.join()
        with self.inside(JumpTarget("loop", labels), IN_LOOP) as target:
            yield target
        self.flow.loops.append((head, self.join()))
        self.link(head)
        self.open = target.take("break")

    def catching(self, body: Callable[[], object], clauses: Iterable[Callable[[], object]]) -> None:
        first = self.join()
        with self.inside(JumpTarget("catch")) as target:
            body()
        ends, self.open = self.open, target.take("throw")
        handler = self.join()
        for index in range(first, handler):
            self.flow.handlers.setdefault(index, handler)
        for clause in clauses:
            self.open = [handler]
            clause()
            ends = ends + self.open
        self.open = ends

    def finishing(self, body: Callable[[], object], cleanup: Callable[[], object]) -> None:
        """One copy of ``cleanup`` for each place that ``body`` can leave for."""
        with self.inside(JumpTarget("finally")) as target:
            body()
        ends, outer = self.open, self.flags
        self.flags |= IN_FINALLY
        for jump, self.open in target.arrivals.items():
            resumed = self.flow.ops[self.open[0]] if self.open else _JOIN
            cleanup()
            self.emit(resumed)
            self.route(*jump)
        if ends or not target.arrivals:
            self.open = ends
            cleanup()
        self.flags = outer
        if len(self.flow.ops) > self._limit:
            raise TooLarge
