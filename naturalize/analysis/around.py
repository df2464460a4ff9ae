"""What stands around a value, a function or a variable's uses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from naturalize.semantic.declarations import Declaration
    from naturalize.semantic.expressions import Expression
    from naturalize.semantic.functions import Function
    from naturalize.semantic.scopes import Scope


def outward(value: Expression | None) -> Iterator[Expression]:
    """It, its user, that one's user, and so on."""
    while value:
        yield value
        value = value.user


def functions_outward(function: Function | None) -> Iterator[Function]:
    """It, and then the functions that hold it."""
    while function:
        yield function
        function = function.expression.enclosing_function


def user_of_function(scope: Scope) -> Expression | None:
    """For a callback's scope, the call that the callback is given to."""
    function = scope.document.function_of(scope)
    return function.expression.user if function else None


def indices(variable: Declaration) -> list[str]:
    """The text between the brackets, wherever it is indexed."""
    indexed = (use.user for use in variable.references if use.role == "indexed")
    return [user.parts[-1].text for user in indexed if user]
