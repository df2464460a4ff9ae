"""Lower one function to a flow. Control flow is shared; a language adds names and calls."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from naturalize.languages.calls.builder import Builder, JumpTarget, TooLarge
from naturalize.languages.calls.kinds import FlowKinds
from naturalize.semantic import flow as f
from naturalize.semantic.declarations import LOCALS, Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.flow import FlowGraph, Hole, Op, Slot, SlotKind
from naturalize.semantic.grammar import Grammar
from naturalize.semantic.operators import CHOICES, EQUAL
from naturalize.semantic.scopes import Scope
from naturalize.semantic.statements import EXITS
from naturalize.semantic.visibility import visible_at
from naturalize.syntax.tree import Node

Handler = Callable[[Any, Node], int | None]

_LONGEST_CONDITION = 80
_LONGEST_LITERAL = 32


class Lowering(ABC):
    """A handler lowers one kind of node and returns the slot of its value, if it has one."""

    handlers: ClassVar[Mapping[str, Handler]]
    kinds: ClassVar[FlowKinds]

    def __init__(self, document: Document, scope: Scope, name: str, holes: Sequence[Hole]) -> None:
        self.document = document
        self.expressions = document.grammar.expressions
        self.scope = scope
        self.holes = holes
        self.graph = Builder(name, scope.node.end - scope.node.start + 1000)
        self.labels: dict[Node, tuple[str, ...]] = {}

    @abstractmethod
    def function(self, node: Node) -> None: ...

    @abstractmethod
    def written_type(self, binding: Declaration, is_outer: bool) -> str: ...

    def lower(self) -> FlowGraph:
        try:
            self.function(self.scope.node)
        except TooLarge:
            return Builder(self.graph.flow.name, 0).flow
        self.graph.join()
        return self.graph.flow

    def value(self, node: Node | None) -> int:
        if node is None:
            return 0
        if handler := self.handlers.get(node.kind):
            return handler(self, node) or 0
        if node.kind in self.kinds.transparent and node.children:
            return self.value(self.kinds.unwrap(node))
        # Whatever else holds a value, such as an array or a template, may keep it.
        for child in node.children:
            self.escape(self.value(child), "stored", child)
        return 0

    def variable(self, binding: Declaration) -> int:
        return self.graph.slot(binding, partial(self._describe, binding))

    def _describe(self, binding: Declaration) -> Slot:
        home = binding.scope.function
        if home is not self.scope.function or binding.kind not in LOCALS:
            return Slot("outer", binding.name, self.written_type(binding, True))
        kind: SlotKind = "local" if binding.kind == "local" else "parameter"
        captured = any(use.scope and use.scope.function is not home for use in binding.uses)
        return Slot(kind, binding.name, self.written_type(binding, False), captured)

    def outer(self, name: str, kind: SlotKind = "outer") -> int:
        return self.graph.slot(name, partial(Slot, kind, name))

    def name(self, node: Node) -> int:
        if node.binding:
            return self.variable(node.binding)
        return self.outer(node.text) if node.scope else 0

    def part_of(self, holder: int, name: str) -> int:
        """The slot for ``holder.name``: the same spelling is taken to be the same object."""
        base = self.graph.flow.slots[holder].name
        return self.outer(f"{base}.{name}") if base else 0

    def escape(self, slot: int, manner: str, node: Node) -> None:
        if slot and self.graph.flow.slots[slot].kind != "outer":
            self.graph.emit(Op(f.ESCAPE, node.start, node.end, manner, 0, (slot,)))

    def capture(self, members: Sequence[Node], before: int) -> None:
        """A nested class's fields and initialisers keep the variables that are declared ``before``
        it. Its methods are lowered by themselves."""
        for member in members:
            if member.kind == self.kinds.method:
                continue
            for node in member.walk():
                if node.binding and node.binding.start < before:
                    self.escape(self.name(node), "captured", node)

    def constant(self, node: Node) -> str:
        """An argument as a flow keeps it, or ``""``."""
        if node.kind not in self.kinds.literals:
            return ""
        is_short = node.end - node.start <= _LONGEST_LITERAL
        return self.document.text(node.start, node.end) if is_short else f.SOME_TEXT

    def assign(self, slot: int, source: Node | None, node: Node) -> int:
        empty = source is None or self.document.grammar.is_null(source)
        self.graph.emit(
            Op(f.COPY, node.start, node.end, "", slot, () if empty else (self.value(source),))
        )
        return slot

    def receive(self, name: Node, source: int = 0) -> None:
        """A variable gets the value of a slot, or one from somewhere that is not followed."""
        self.graph.emit(Op(f.COPY, name.start, name.end, "", self.name(name), (source,)))

    def call(
        self,
        node: Node,
        at: Node,
        name: str,
        receiver: int,
        arguments: Sequence[Node],
        owner: str = "",
        flags: int = 0,
    ) -> int:
        graph, inputs, constants = self.graph, [receiver], []
        for argument in arguments:
            constants.append(constant := self.constant(argument))
            inputs.append(0 if constant and constant != f.SOME_TEXT else self.value(argument))
        whole, grammar = node.outermost(self.kinds.transparent), self.document.grammar
        if grammar.is_awaited(node, whole.parent):
            flags |= f.AWAITED
        if grammar.role(whole) == "discarded":
            flags |= f.DISCARDED
        holder = (
            ""
            if arguments or node.field != "object" or name == f.NEW
            else (owner or graph.flow.slots[receiver].name or ("this" if flags & f.OWN else ""))
        )
        result = self.outer(f"{holder}.{name}()", "chain") if holder else graph.temporary()
        kept = tuple(constants) if any(constants) else ()
        name, flags = sys.intern(name), flags | graph.flags
        graph.emit(Op(f.CALL, at.start, at.end, name, result, tuple(inputs), owner, kept, flags))
        return result

    def guarded(self, slot: int, method: str, at: Node, body: Callable[[], object]) -> None:
        """Run ``body``, after which the language itself calls ``method`` on a resource."""
        flags = f.DISCARDED | f.IN_FINALLY | f.IMPLICIT
        release = Op(f.CALL, at.start, at.end, method, 0, (slot,), flags=flags)
        self.graph.finishing(body, partial(self.graph.emit, release))

    def nothing(self, node: Node) -> None:
        """Nested functions are lowered by themselves, and types hold no calls."""
        return

    def each(self, node: Node) -> int:
        """Lower the children and keep only the last one's value."""
        return [0, *map(self.value, node.children)][-1]

    def inspect(self, node: Node) -> None:
        """An expression that looks at its operands without keeping them."""
        self.each(node)

    def block(self, node: Node) -> None:
        self.statements(node.children, node.start, node.end)

    def statements(self, nodes: Sequence[Node], start: int, end: int) -> None:
        for node in nodes:
            if self.holes:
                self.mark_holes(start, node.start)
                start = node.end
            self.value(node)
        if self.holes:
            self.mark_holes(start, end)

    def mark_holes(self, start: int, end: int) -> None:
        for hole in self.holes:
            if start <= hole.start < end:
                visible = visible_at(self.document, hole.start)
                slots = tuple(self.variable(visible[name]) for name in hole.names)
                self.graph.emit(
                    Op(f.HOLE, hole.start, hole.end, inputs=slots, flags=self.graph.flags)
                )

    def condition(self, node: Node | None) -> list[int]:
        """Leave open the paths on which ``node`` is true, and return those where it is false."""
        graph = self.graph
        if node is None or self.kinds.is_always_true(node):
            return []
        node = self.kinds.unwrap(node)
        operators = self._operators(node)
        if operators == ("!",) and node.children:
            when_false = self.condition(node.children[0])
            when_false, graph.open = graph.open, when_false
            return when_false
        if operators == ("&&",):
            return [end for operand in node.children for end in self.condition(operand)]
        if operators == ("||",):
            when_true: list[int] = []
            for operand in node.children:
                when_false = self.condition(operand)
                when_true += graph.open
                graph.open = when_false
            when_false, graph.open = graph.open, when_true
            return when_false
        return self._test(node)

    def _operators(self, node: Node) -> tuple[str, ...]:
        return node.tokens if self.expressions.get(node.kind) == "operation" else ()

    def _test(self, node: Node) -> list[int]:
        graph, compared = self.graph, self.document.grammar.compared_with_null(node)
        null_when_true = compared is not None and node.tokens[0] in EQUAL
        slot = self.value(compared or node)
        text = self.document.text(node.start, min(node.end, node.start + _LONGEST_CONDITION))
        flags = f.ON_FLAG if self.expressions.get(node.kind) in ("name", "member") else 0
        branch = graph.emit(Op(f.BRANCH, node.start, node.end, text, flags=flags))
        if not graph.flow.slots[slot].name:
            return [branch]
        null = graph.emit(Op(f.IS_NULL, inputs=(slot,)))
        graph.open = [null if null_when_true else branch]
        return [branch if null_when_true else null]

    def _either(self, node: Node, lower: Callable[[Node | None], object]) -> None:
        when_false = self.condition(node.child("condition"))
        lower(node.child("consequence"))
        ends, self.graph.open = self.graph.open, when_false
        lower(node.child("alternative"))
        self.graph.open = self.graph.open + ends

    def if_(self, node: Node) -> None:
        self._either(node, self.value)
        self.graph.join()

    def ternary(self, node: Node) -> int:
        result = self.graph.temporary()
        self._either(node, lambda branch: self.assign(result, branch, node))
        return result

    def operation(self, node: Node) -> int:
        graph = self.graph
        if CHOICES.isdisjoint(node.tokens) or not node.children:
            for operand in node.children:
                slot = self.value(operand)
                if "+" in node.tokens and len(node.children) > 1:
                    self.escape(slot, "concatenated", operand)
            return 0
        result, ends = graph.temporary(), []
        for operand in node.children[:-1]:
            if "&&" in node.tokens:
                ends += self.condition(operand)
            else:
                self.assign(result, operand, operand)
                ends.append(graph.emit(Op(f.BRANCH, operand.start, operand.end, flags=f.ON_FLAG)))
        self.assign(result, node.children[-1], node)
        graph.open = graph.open + ends
        return result

    def loop(self, node: Node) -> None:
        """``while``, ``do`` and the three-part ``for``."""
        graph, body, condition = self.graph, node.child("body"), node.child("condition")
        tests_last = "do" in node.tokens
        for child in node.children:
            if self.document.grammar.role(child) == "loop start":
                self.value(child)
        with graph.loop(self.labels.get(node, ())) as target:
            done = [] if tests_last else self.condition(condition)
            self.value(body)
            graph.open = graph.open + target.take("continue")
            for child in node.children:
                if child.field == self.kinds.loop_step:
                    self.value(child)
            if tests_last:
                done = self.condition(condition)
        graph.open = done + graph.open

    def for_each(self, node: Node, item: Node | None, items: Node | None) -> None:
        graph = self.graph
        self.escape(self.value(items), "iterated", node)
        with graph.loop(self.labels.get(node, ())) as target:
            done = graph.emit(Op(f.BRANCH, node.start, node.start, flags=f.ON_FLAG))
            if item and item.binding:
                self.receive(item)
            self.value(node.child("body"))
            graph.open = graph.open + target.take("continue")
        graph.open = [done, *graph.open]

    def switch(
        self, subject: Node | None, body: Node | None, arm: Callable[[Node, int], bool]
    ) -> None:
        """``arm`` lowers one case, given where it ends, and says whether it is the default."""
        graph = self.graph
        self.value(subject)
        if subject is None or body is None:
            return
        branch = graph.emit(Op(f.BRANCH, subject.start, subject.end, flags=f.ON_FLAG))
        graph.open, exhaustive = [], False
        limits = [*(case.start for case in body.children[1:]), body.end]
        with graph.inside(JumpTarget("switch")) as target:
            for case, limit in zip(body.children, limits, strict=False):
                graph.open = [*graph.open, branch]
                graph.join()
                exhaustive |= arm(case, limit)
        graph.open = graph.open + target.take("break", "yield") + ([] if exhaustive else [branch])

    def labelled(self, node: Node) -> None:
        if len(node.children) < 2:
            return
        statement = node.children[-1]
        labels = self.labels[statement] = (*self.labels.get(node, ()), node.children[0].text)
        with self.graph.inside(JumpTarget("label", labels)) as target:
            self.value(statement)
        self.graph.open = self.graph.open + target.take("break")

    def jump(self, node: Node) -> None:
        keyword, label = "".join(node.tokens[:1]), ""
        for child in node.children:
            if keyword in ("break", "continue"):
                label = child.text
            else:
                self.escape(self.value(child), "returned", child)
        self.graph.emit(Op(f.JUMP, node.start, node.end, keyword))
        self.graph.route(keyword, label)

    def try_(self, node: Node, body: Callable[[], object] | None = None) -> None:
        body = body or partial(self.value, node.child("body"))
        words = self.document.traits.keywords
        clauses = [
            partial(self.value, c.child("body")) for c in node.children if words.catch in c.tokens
        ]
        if clauses:
            body = partial(self.graph.catching, body, clauses)
        if last := next((c for c in node.children if words.finally_ in c.tokens), None):
            self.graph.finishing(body, partial(self.each, last))
        else:
            body()


def shared_handlers(grammar: Grammar) -> dict[str, Handler]:
    """For what all languages run alike. A language replaces those that it runs otherwise."""
    by_meaning: dict[str, Handler] = {
        "name": Lowering.name,
        "operation": Lowering.operation,
        "choice": Lowering.ternary,
        "expression": Lowering.inspect,
        "block": Lowering.block,
        "if": Lowering.if_,
        "loop": Lowering.loop,
        "try": Lowering.try_,
        **dict.fromkeys(EXITS, Lowering.jump),
    }
    meanings = {**grammar.expressions, **grammar.statements}
    handlers = {kind: by_meaning[each] for kind, each in meanings.items() if each in by_meaning}
    return {**handlers, grammar.labelled: Lowering.labelled}
