"""What a repair must know of statements before it adds to them, wraps them or moves them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from naturalize.languages import frontend
from naturalize.semantic.declarations import LOCALS
from naturalize.semantic.document import Document
from naturalize.semantic.kinds import WRITES
from naturalize.semantic.statements import EXITS, StatementKind
from naturalize.syntax.tree import Node

_WHOLE = ("expression", "if", "loop", "try", "other", *EXITS)
"""Kinds that are a statement wherever they stand. A declaration may be part of a loop's head."""


class Statements:
    """Those of one file. A ``run`` is a row of siblings."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._grammar = document.grammar
        self._kinds = frontend(document.language).flows.LOWERING.kinds

    def kind(self, node: Node) -> StatementKind | None:
        return self._grammar.statements.get(node.kind)

    def is_in_a_block(self, node: Node) -> bool:
        return node.parent.kind in self._kinds.blocks

    def at(self, offset: int) -> Node | None:
        """``None`` in a function whose body is an expression."""
        for node in self._document.enclosing(offset):
            if self.is_in_a_block(node) or self.kind(node) in _WHOLE:
                return node
            if node.kind in self._kinds.deferred:
                break
        return None

    def plain_at(self, offset: int) -> Node | None:
        """A declaration or expression in a block, if it always makes the call at ``offset``."""
        statement, kinds = self.at(offset), self._kinds
        if statement is None or not self.is_in_a_block(statement):
            return None
        is_plain = self.kind(statement) == "expression" or statement.kind in kinds.variables
        above = {node.kind for node in between(self.call_at(offset), statement)}
        others = above.difference(self._grammar.calls, kinds.transparent, kinds.unconditional)
        return statement if is_plain and not others else None

    def call_at(self, offset: int) -> Node:
        """Where the language makes the call, what stands for it."""
        call = self._document.call_at(offset)
        return call.node if call else self._document.enclosing(offset)[0]

    def as_a_block(self, run: Sequence[Node]) -> list[Node]:
        """``run``, as far as its variables are used, or none if a block would hide a name."""
        found: list[Node] = []
        end = run[-1].end
        for statement in run[0].parent.children:
            if run[0].start <= statement.start < end:
                declared = (n.binding for n in statement.walk() if n.binding and n.is_declared_here)
                uses = [use for binding in declared for use in binding.uses]
                if statement.kind in self._kinds.unmovable or any(
                    use.start < run[0].start for use in uses
                ):
                    return []
                found.append(statement)
                end = max([end, *(use.end for use in uses)])
        return found if end <= run[0].parent.end else []

    def may_leave(self, run: Iterable[Node]) -> bool:
        """Whether some path fails to reach the end of ``run``, other than by an exception."""
        return any(
            self._is_endless(node) or (self.kind(node) in EXITS and not self._stays(node, whole))
            for whole in run
            for node in self._executed(whole)
        )

    def is_inert_jump(self, statement: Node) -> bool:
        """It reads only literals and locals, so that a release may go on either side of it."""
        return self.kind(statement) in EXITS and self.is_inert(statement)

    def is_inert(self, node: Node) -> bool:
        for part in node.walk():
            is_local = part.binding is not None and part.binding.kind in LOCALS
            is_constant = part.text.isupper() or self._grammar.expressions.get(part.kind) == "null"
            is_shared = part.scope is not None and not is_local and not is_constant
            if is_shared or part.kind in self._grammar.calls or part.kind in self._kinds.effects:
                return False
        return True

    def is_last_in(self, statement: Node, run: Sequence[Node]) -> bool:
        """Whether nothing of ``run`` that could matter is executed after ``statement``."""
        node = statement
        while node is not run[-1]:
            holder = node.parent
            if self.is_in_a_block(node) and node is not holder.children[-1]:
                return self.is_inert_jump(holder.children[node.position + 1])
            is_clause = holder.kind in self._grammar.clauses
            if self.kind(holder.parent if is_clause else holder) not in ("block", "if"):
                return False
            node = holder
        return True

    def assigns(self, run: Iterable[Node], variable: str) -> bool:
        """Whether ``variable``, which may be a path such as ``a.b``, is given another value."""
        document = self._document
        targets = (n for s in run for n in s.walk() if self._grammar.role(n) in WRITES)
        path = document.traits.keywords.without_this(variable) + "."
        return any(path.startswith(document.expression(target).path + ".") for target in targets)

    def is_body(self, block: Node) -> bool:
        """Whether it is all of a function, or all of a loop's round."""
        return self.kind(block.parent) == "loop" or block.parent.kind in self._kinds.deferred

    def _executed(self, statement: Node) -> Iterator[Node]:
        stack = [statement]
        while stack:
            node = stack.pop()
            if node.kind not in self._kinds.deferred:
                yield node
                stack += node.children

    def _is_endless(self, node: Node) -> bool:
        if self.kind(node) != "loop":
            return False
        has_items = any(self._grammar.role(child) == "iterated" for child in node.children)
        return not has_items and self._kinds.is_always_true(node.child("condition"))

    def _stays(self, jump: Node, statement: Node) -> bool:
        target = self._grammar.jump_target(jump)
        return target is not None and target.start >= statement.start


def between(inner: Node, outer: Node) -> list[Node]:
    """The nodes that hold ``inner`` and are inside ``outer``."""
    return list(takewhile(lambda node: node is not outer, inner.ancestors()))


def run_from(first: Node, end: int) -> list[Node]:
    """``first`` and its siblings up to offset ``end``, or none if they do not reach that far."""
    if end > first.parent.end:
        return []
    return [s for s in first.parent.children if first.start <= s.start < max(end, first.end)]


def names_in(run: Iterable[Node]) -> set[str]:
    """The variables that are declared, read or written."""
    return {n.text for s in run for n in s.walk() if (n.binding or n.scope) and n.text}
