"""What a repair must know of statements before it adds to them, wraps them or moves them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from naturalize.languages.javascript.kinds import FUNCTIONS
from naturalize.languages.loops import is_endless
from naturalize.semantic.document import Document
from naturalize.syntax.tree import Node

BLOCKS = frozenset(
    {"block", "constructor_body", "switch_block_statement_group"}
    | {"statement_block", "program", "switch_case", "switch_default"}
)
CALLS = frozenset(
    {"method_invocation", "object_creation_expression", "call_expression", "new_expression"}
)
LOOPS = frozenset(f"{kind}_statement" for kind in ("while", "do", "for", "enhanced_for", "for_in"))
_FUNCTIONS = FUNCTIONS | {"lambda_expression", "class_body"}
_JUMPS = frozenset(f"{k}_statement" for k in ("return", "throw", "yield", "break", "continue"))
_VARIABLES = frozenset(
    {"local_variable_declaration", "lexical_declaration", "variable_declaration"}
)
_ALWAYS_EVALUATED = CALLS | {
    *("argument_list", "arguments", "member_expression", "variable_declarator"),
    *(
        f"{k}_expression"
        for k in ("assignment", "await", "cast", "as", "non_null", "parenthesized")
    ),
}
_NOT_INERT = CALLS | {
    *("field_access", "array_access", "member_expression", "subscript_expression", "this"),
    *("assignment_expression", "update_expression", "await_expression"),
}


def statement_at(document: Document, offset: int) -> Node | None:
    """``None`` in a function whose body is an expression."""
    for node in document.enclosing(offset):
        if node.parent.kind in BLOCKS or node.kind.endswith("_statement"):
            return node
        if node.kind in _FUNCTIONS:
            break
    return None


def plain_statement_at(document: Document, offset: int) -> Node | None:
    """A declaration or expression in a block, if running it always makes the call at ``offset``."""
    statement = statement_at(document, offset)
    if statement is None or statement.parent.kind not in BLOCKS:
        return None
    is_plain = statement.kind == "expression_statement" or statement.kind in _VARIABLES
    above = between(call_at(document, offset), statement)
    return statement if is_plain and all(n.kind in _ALWAYS_EVALUATED for n in above) else None


def call_at(document: Document, offset: int) -> Node:
    nodes = document.enclosing(offset)
    return next((node for node in nodes if node.kind in CALLS), nodes[0])


def receiver(call: Node) -> Node | None:
    return (call.child("function") or call).child("object")


def between(inner: Node, outer: Node) -> list[Node]:
    """The nodes that hold ``inner`` and are inside ``outer``."""
    return list(takewhile(lambda node: node is not outer, inner.ancestors()))


def run_from(first: Node, end: int) -> list[Node]:
    """``first`` and its siblings up to offset ``end``, or none if they do not reach that far."""
    if end > first.parent.end:
        return []
    return [s for s in first.parent.children if first.start <= s.start < max(end, first.end)]


def as_a_block(run: Sequence[Node]) -> list[Node]:
    """``run``, extended as far as its variables are used, or none if a block would hide a name."""
    found: list[Node] = []
    end = run[-1].end
    for statement in run[0].parent.children:
        if run[0].start <= statement.start < end:
            if statement.kind.endswith("_declaration") and statement.kind not in _VARIABLES:
                return []
            declared = (n.binding for n in statement.walk() if n.binding and n.is_declared_here)
            uses = [use for binding in declared for use in binding.uses]
            if statement.kind in ("export_statement", "import_statement") or any(
                use.start < run[0].start for use in uses
            ):
                return []
            found.append(statement)
            end = max([end, *(use.end for use in uses)])
    return found if end <= run[0].parent.end else []


def may_leave(run: Iterable[Node]) -> bool:
    """Whether some path fails to reach the end of ``run``, other than by an exception."""
    for statement in run:
        for node in _executed(statement):
            if node.kind in ("while_statement", "do_statement", "for_statement"):
                if is_endless(node):
                    return True
            elif node.kind in _JUMPS and not _stays_in(node, statement):
                return True
    return False


def is_inert_jump(statement: Node) -> bool:
    """A jump that reads only literals and locals, so that a release may go on either side of it."""
    return statement.kind in _JUMPS and is_inert(statement)


def is_inert(node: Node) -> bool:
    for part in node.walk():
        is_local = part.binding is not None and part.binding.kind in ("local", "parameter")
        is_constant = part.text.isupper() or part.text == "undefined"
        is_shared = part.scope is not None and not is_local and not is_constant
        if is_shared or part.kind in _NOT_INERT:
            return False
    return True


def is_last_in(statement: Node, run: Sequence[Node]) -> bool:
    """Whether nothing of ``run`` that could matter is executed after ``statement``."""
    node = statement
    while node is not run[-1]:
        holder = node.parent
        if holder.kind in BLOCKS and node is not holder.children[-1]:
            return is_inert_jump(holder.children[holder.children.index(node) + 1])
        if holder.kind not in ("block", "statement_block", "if_statement", "else_clause"):
            return False
        node = holder
    return True


def assigns(document: Document, run: Iterable[Node], variable: str) -> bool:
    """Whether ``variable``, which may be a path such as ``a.b``, is given another value."""
    targets = (n for s in run for n in s.walk() if document.grammar.role(n) == "written")
    path = variable.removeprefix("this.") + "."
    return any(
        path.startswith(document.text(target.start, target.end).removeprefix("this.") + ".")
        for target in targets
    )


def names_in(run: Iterable[Node]) -> set[str]:
    """The variables that are declared, read or written."""
    return {n.text for s in run for n in s.walk() if (n.binding or n.scope) and n.text}


def is_body(block: Node) -> bool:
    """Whether it is all of a function, or all of a loop's round."""
    holder = block.parent.kind
    return holder in LOOPS or holder in _FUNCTIONS or holder.endswith("_declaration")


def _executed(statement: Node) -> Iterator[Node]:
    stack = [statement]
    while stack:
        node = stack.pop()
        if node.kind not in _FUNCTIONS:
            yield node
            stack += node.children


def _stays_in(jump: Node, statement: Node) -> bool:
    if jump.children or jump.kind == "return_statement":
        return False
    around = {node.kind for node in between(jump, statement.parent)}
    is_switch = not around.isdisjoint(("switch_expression", "switch_statement"))
    return not around.isdisjoint(LOOPS) or (is_switch and jump.kind == "break_statement")
