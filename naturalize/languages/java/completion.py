"""Whether control can reach the end of a statement (JLS 14.22), as pattern scopes need to know."""

from naturalize.core.tree import Node

_JUMPS = frozenset(
    {
        "return_statement",
        "throw_statement",
        "break_statement",
        "continue_statement",
        "yield_statement",
    }
)
_LOOPS = frozenset({"for_statement", "while_statement", "do_statement"})
_BREAKABLE = _LOOPS | {"enhanced_for_statement", "switch_expression"}


def completes_normally(node: Node | None) -> bool:
    if node is None or node.kind in _JUMPS:
        return node is None
    if node.kind in ("block", "synchronized_statement", "catch_clause", "finally_clause"):
        return not node.children or completes_normally(node.children[-1])
    if node.kind == "if_statement":
        return completes_normally(node.child("consequence")) or completes_normally(
            node.child("alternative")
        )
    if node.kind in ("try_statement", "try_with_resources_statement"):
        ways = [c for c in node.children if c.field == "body" or c.kind == "catch_clause"]
        last = node.child_of_kind("finally_clause")
        return any(map(completes_normally, ways)) and completes_normally(last)
    if node.kind in _LOOPS:
        condition = node.child("condition")
        endless = condition is None or (condition.children or [condition])[0].kind == "true"
        return not endless or breaks_out(node)
    return True


def breaks_out(loop: Node) -> bool:
    """Whether a ``break`` inside ``loop`` can leave it."""
    return any(
        node.kind == "break_statement"
        and (node.children or next(a for a in node.ancestors() if a.kind in _BREAKABLE) is loop)
        for node in loop.walk()
    )
