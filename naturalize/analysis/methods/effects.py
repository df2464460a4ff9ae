"""What a method's statements plainly do."""

from collections.abc import Iterator

from naturalize.analysis.around import tokens_in
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within


def plain_expression(statement: Statement) -> Expression | None:
    """What it evaluates or returns, unless a cast or parentheses make something else of that."""
    value = statement.expression if statement.kind in ("expression", "return") else None
    if value and (value.is_awaited or not value.is_wrapped):
        return value
    return None


def action_of(statement: Statement) -> Expression | None:
    """The call that it consists of. An operator that deletes counts as one."""
    value = plain_expression(statement)
    return value if value and (value.kind == "call" or value.is_deletion) else None


def action_name(action: Expression) -> str:
    """An operator goes by the English verb, however the language spells it."""
    return "delete" if action.is_deletion else action.name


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
    return filter(None, map(action_of, method.all_statements))


def nests_or_assigns(method: Function) -> bool:
    """Whether its body holds a function, a class or an assignment."""
    if not method.statements:
        return False
    document, start = method.document, method.statements[0].start
    nested = (each for each in document.scopes if each.kind in ("function", "class"))
    if any(start <= each.start < method.end for each in nested):
        return True
    return bool(within(document.expressions("assignment"), start, method.end))


def starts_from_local(action: Expression, method: Function) -> bool:
    first = tokens_in(action)[0]
    local = first.binding
    return bool(local and local.kind == "local" and method.name_start < local.start < first.start)


def passes_a_negation(action: Expression) -> bool:
    """The literal for no, or for nothing."""
    false = action.document.traits.keywords.false
    literals = within(action.document.expressions("null", "boolean"), action.start, action.end)
    return any(each.kind == "null" or each.name == false for each in literals)


def spellings(part: Function | Statement | Expression) -> list[str]:
    """The names and literals in it."""
    return [token.text for token in tokens_in(part)]
