"""What stands around a value, a function or a variable's uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from naturalize.languages import frontend
from naturalize.semantic.expressions import CallSite, Named, variable_of
from naturalize.semantic.flow import Op
from naturalize.semantic.tokens import within

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.expressions import Expression, Reference
    from naturalize.semantic.functions import Function
    from naturalize.semantic.scopes import Scope
    from naturalize.semantic.statements import Statement
    from naturalize.semantic.tokens import Token


def outward(value: Expression | None) -> Iterator[Expression]:
    """It, its user, that one's user, and so on."""
    while value:
        yield value
        value = value.user


def call_given(value: Expression) -> CallSite | None:
    """The call that it is an argument of."""
    user = value.user if value.role == "argument" else None
    return user if isinstance(user, CallSite) else None


def call_on(value: Expression) -> CallSite | None:
    """The call that it is the receiver of."""
    calls = (link for link in value.chain if isinstance(link, CallSite))
    return next((call for call in calls if call.receiver is value), None)


def given_results(callback: Function) -> Sequence[Declaration]:
    """Its parameters, from the one that is given what the call around it works out."""
    maker = call_given(callback.expression)
    found = maker and frontend(maker.document.language).conventions.receiver_of_result(maker)
    return callback.bindings_from(found[1]) if found and found[0] is callback else ()


def local_taking(value: Expression) -> Declaration | None:
    """The local that it is stored in."""
    variable = variable_of(value.target)
    return variable if variable and variable.kind == "local" else None


def receiver_of(value: Expression) -> Expression | None:
    """What it is taken from or called on, if it is a member or a call."""
    return value.receiver if isinstance(value, Named) else None


def is_an_owner(value: Expression) -> bool:
    """Something is taken from it, after a dot or in brackets."""
    return value.role in ("receiver", "indexed")


def _index_of(owner: Expression) -> Expression | None:
    return user.parts[-1] if owner.role == "indexed" and (user := owner.user) else None


def key_taken(owner: Expression) -> str:
    """The name of what is taken from it, after a dot or as a string."""
    key = _index_of(owner)
    return key.name if key and key.kind == "string" else owner.member_name


def stored_in_member(owner: Expression) -> Expression | None:
    """``b`` for the ``a`` of ``a.member = b``."""
    member = owner.member
    store = member.user if member and member.is_write else None
    return store.parts[-1] if store else None


def taken_by(value: Expression) -> str:
    """The name of the member that is asked of it, or of the call that it is given to."""
    user = value.member or call_given(value)
    return user.name if user else ""


def is_branching(value: Expression) -> bool:
    """Its value is that of one of its parts."""
    return value.kind == "choice" or value.gives_an_operand


def joins_tests(value: Expression) -> bool:
    return value.is_conjunction or value.is_disjunction


def whole_value(value: Expression) -> Expression:
    """``a || f()`` for its ``f()``, which is the value of the whole."""
    while value.role in ("operand", "read", "tested") and (user := value.user):
        if value.is_awaited:
            break
        if value.role == "tested" and (user.kind == "choice" or not user.is_awaited):
            break
        if not is_branching(user):
            break
        value = user
    return value


def only_decides(value: Expression) -> bool:
    """It is a condition or joined into one, so that nothing gets its value."""
    while (user := value.user) and joins_tests(user):
        value = user
    return value.role == "tested"


def is_tested(value: Expression) -> bool:
    """Also as the last of ``a && b``, wherever the value of that goes."""
    if value.role == "operand":
        return value.user is not None and (value.user.is_conjunction or only_decides(value))
    return value.role == "tested"


def alternatives(value: Expression) -> Iterator[Expression]:
    """What a choice chooses between, or else the value itself."""
    pending = [value]
    while pending:
        if (value := pending.pop()).kind == "choice":
            pending += value.parts[:0:-1]
        else:
            yield value


def repeats_in(whole: Expression | None, value: Expression) -> list[Expression]:
    """The references in ``whole`` that are spelled as ``value`` is."""
    return [each for each in whole.references if each.text == value.text] if whole else []


def same_members(member: Expression, start: int = 0, end: int | None = None) -> list[Reference]:
    """Those that are spelled as it is, with their owners, between two offsets or in the file."""
    document = member.document
    members = within(document.members, start, len(document.source) if end is None else end)
    return [each for each in members if each.name == member.name and each.text == member.text]


def beside(statement: Statement) -> list[Statement]:
    """The one before it and the one after it."""
    return [each for each in (statement.preceding, statement.following) if each]


def is_on_no_object(call: CallSite) -> bool:
    """It is a bare function, or one of its own class, of a global or of a module."""
    receiver = call.receiver
    return receiver is None or call.is_on_this or receiver.is_external


def is_in_a_namesake(call: CallSite) -> bool:
    """The function around it has the callee's name."""
    function = call.enclosing_function
    return function is not None and function.name == call.name


def namesakes(use: Expression) -> list[Function]:
    """The file's functions of its name."""
    return [each for each in use.document.functions if each.name == use.name]


def holds(part: Function | Statement | Expression | Op, offset: int) -> bool:
    return part.start <= offset < part.end


def tokens_in(part: Function | Statement | Expression) -> Sequence[Token]:
    return within(part.document.tokens, part.start, part.end)


def calls_in(part: Function | Statement | Expression) -> Sequence[CallSite]:
    return within(part.document.calls, part.start, part.end)


def calls_around(value: Expression, function: Function | None) -> Sequence[CallSite]:
    """Those of a function that holds it, or without one of its whole file."""
    return calls_in(function) if function else value.document.calls


def awaited_calls(function: Function) -> list[CallSite]:
    """Those of the functions in it do not count."""
    return [c for c in calls_in(function) if c.is_awaited and c.enclosing_function is function]


def functions_outward(function: Function | None) -> Iterator[Function]:
    """It, and then the functions that hold it."""
    while function:
        yield function
        function = function.expression.enclosing_function


def call_with_callback(scope: Scope) -> CallSite | None:
    """The call that is given the function whose parameters the scope holds."""
    function = scope.document.function_of(scope)
    return call_given(function.expression) if function else None


def indices(variable: Declaration) -> list[str]:
    """The text between the brackets, wherever it is indexed."""
    return [index.text for index in map(_index_of, variable.references) if index]


def is_written_between(variable: Declaration, start: int, end: int) -> bool:
    return any(use.is_write for use in variable.references_between(start, end))
