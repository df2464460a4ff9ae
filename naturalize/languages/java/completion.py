"""Whether control can reach the end of a statement (JLS 14.22), as pattern scopes need to know.

It must agree with the compiler, whereas a repair only asks whether some path may leave.
"""

from collections.abc import Callable, Iterator
from functools import cache

from naturalize.languages.java.calls import KINDS
from naturalize.languages.java.grammar import GRAMMAR
from naturalize.languages.java.kinds import has_default, labels_of
from naturalize.languages.java.modifiers import may_be_constant
from naturalize.languages.usual import LOOPS
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.grammar import kinds_of
from naturalize.semantic.statements import EXITS
from naturalize.syntax.tree import Node

_JUMPS = kinds_of(GRAMMAR.statements, *EXITS)
_ENDS_AS_LAST_CHILD = frozenset(
    {
        "block",
        "synchronized_statement",
        "catch_clause",
        "finally_clause",
        "switch_rule",
        "switch_block_statement_group",
    }
)
_NEVER_CONSTANT = frozenset(
    {"method_invocation", "assignment_expression", "update_expression", "instanceof_expression"}
    | {"array_access", "null_literal", "this"}
)


def completes_normally(node: Node | None) -> bool:
    # A chain of `else if` is followed in a loop, since it can be thousands long.
    while node and node.kind == "if_statement":
        if completes_normally(node.child("consequence")):
            return True
        node = node.child("alternative")
    if node is None or node.kind in _JUMPS:
        return node is None
    if node.kind in _ENDS_AS_LAST_CHILD:
        return not node.children or completes_normally(node.children[-1])
    if node.kind == "labeled_statement":
        return completes_normally(node.children[-1]) or _is_target(node, "break_statement")
    if node.kind in ("try_statement", "try_with_resources_statement"):
        ways = [c for c in node.children if c.field == "body" or c.kind == "catch_clause"]
        last = node.child_of_kind("finally_clause")
        return any(map(completes_normally, ways)) and completes_normally(last)
    if node.kind == "switch_expression":
        return _leaves_switch(node)
    if node.kind in LOOPS:
        tested = node.kind != "do_statement" or (
            completes_normally(node.child("body")) or _is_target(node, "continue_statement")
        )
        return (tested and not KINDS.is_always_true(node.child("condition"))) or _is_target(
            node, "break_statement"
        )
    return True


def breaks_out(statement: Node) -> bool:
    """Whether a ``break`` inside ``statement`` can leave it."""
    return any(target.start <= statement.start for target in _targets(statement, "break_statement"))


def may_hide_constant_loop(pattern: Node) -> bool:
    """Whether the scope of a pattern variable may hang on a loop such as ``while (FOREVER)``.

    Such a condition is not evaluated here, and may be a constant of another file.
    """
    scope = pattern.scope
    if scope is None or scope.node.kind != "if_statement" or scope.node.field == "alternative":
        return False
    return _constant_loops(scope.document)(scope.node)


@once_a_file
def _constant_loops(document: Document) -> Callable[[Node], bool]:
    return cache(_has_constant_loop)


def _has_constant_loop(test: Node) -> bool:
    return any(
        node.kind in LOOPS
        and node.parent.children[-1] is node
        and not KINDS.is_always_true(node.child("condition"))
        and all(map(_may_be_constant, (node.child("condition") or node).walk()))
        for node in test.walk()
    )


def _may_be_constant(node: Node) -> bool:
    if node.binding:
        return may_be_constant(node.binding.node)
    return node.kind not in _NEVER_CONSTANT


def _leaves_switch(switch: Node) -> bool:
    cases = switch.children[-1].children
    labels = [label for case in cases for label in labels_of(case)]
    # A switch with a pattern or `null` must be exhaustive to compile.
    exhaustive = has_default(labels) or any(
        label.child_of_kind(kind) for label in labels for kind in ("pattern", "null_literal")
    )
    ends = [case for case in cases if case.kind == "switch_rule"] or cases[-1:]
    return (
        not exhaustive
        or any(map(completes_normally, ends))
        or _is_target(switch, "break_statement")
    )


def _is_target(statement: Node, jump: str) -> bool:
    return statement in _targets(statement, jump)


def _targets(statement: Node, jump: str) -> Iterator[Node]:
    """The statement that each ``break`` or ``continue`` inside ``statement`` refers to."""
    return filter(None, (GRAMMAR.jump_target(n) for n in statement.walk() if n.kind == jump))
