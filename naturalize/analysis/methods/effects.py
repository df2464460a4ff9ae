"""What a method's statements plainly do."""

from collections.abc import Iterator

from naturalize.analysis.methods.texts import bodies
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.syntax.tree import Node


def plain_expression(statement: Statement) -> Expression | None:
    """What it evaluates or returns, unless a cast or parentheses make something else of that."""
    value = statement.expression if statement.kind in ("expression", "return") else None
    if value and (value.is_awaited or value.whole_span == (value.start, value.end)):
        return value
    return None


def action_of(statement: Statement) -> Expression | None:
    """The call that it consists of. The ``delete`` operator counts as one."""
    value = plain_expression(statement)
    return value if value and (value.kind == "call" or "delete" in value.operators) else None


def action_name(action: Expression) -> str:
    return action.name if isinstance(action, CallSite) else "delete"


def receiver_name(action: Expression) -> str:
    """The last name before the dot, or that of the object which loses a key."""
    if isinstance(action, CallSite):
        receiver = action.receiver
    else:
        operand = action.parts[0]
        receiver = operand.parts[0] if operand.kind in ("member", "subscript") else None
    return receiver.name if receiver and receiver.kind in ("name", "member", "call") else ""


def actions(method: Function) -> Iterator[Expression]:
    """Those of its statements at any depth, in source order."""
    document = method.document
    for node in _body(method):
        is_statement = node.kind in document.grammar.statements or node.field == "body"
        if is_statement and (action := action_of(Statement(document, node))):
            yield action


def nests_or_assigns(method: Function) -> bool:
    """Whether its body holds a function, a class or an assignment."""
    nested, kinds = bodies(method.document.language).NESTED, method.document.grammar.expressions
    return any(n.kind in nested or kinds.get(n.kind) == "assignment" for n in _body(method))


def starts_from_local(action: Expression, method: Function) -> bool:
    first = next(node for node in action.node.walk() if node.text)
    local = first.binding
    return bool(local and local.kind == "local" and method.name_start < local.start < first.start)


def spellings(part: Function | Statement | Expression) -> list[str]:
    """The names and literals in it."""
    return [node.text for node in part.node.walk() if node.text]


def _body(method: Function) -> Iterator[Node]:
    for statement in method.statements:
        yield from statement.node.walk()
