"""The functions that set a component up, and what lives no longer than the component."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from naturalize.analysis.around import (
    call_given,
    call_with_callback,
    functions_outward,
    holds,
    is_on_no_object,
    receiver_of,
)
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.screening import spelled_facts
from naturalize.analysis.calls.stated.patterns import CallFacts
from naturalize.scoring.calls.keys import is_getter, verb
from naturalize.semantic.expressions import CallSite, Expression, receivers, variable_of
from naturalize.semantic.functions import Function
from naturalize.text.verbs import OPPOSITES
from naturalize.text.words import split

_OPPOSITES = {
    verb(each): verb(OPPOSITES[each][1][0]) for each in ("start", "open", "connect", "attach")
}


class Hook(NamedTuple):
    """A function that a framework runs to set a component up. ``call`` is given it, if any is."""

    name: str
    function: Function
    call: CallSite | None
    runs_again: bool

    @property
    def around(self) -> Function | None:
        """The function that makes its ``call``."""
        return self.call.enclosing_function if self.call else None

    @property
    def component(self) -> str:
        """The name of the class or function that it belongs to, or ``""``."""
        return around.name if (around := self.around) else self.function.class_name

    def is_used_in(self, call: CallSite) -> bool:
        """Whether the call's arguments reach the component's members, state or props."""
        around = self.around
        for use in (use for argument in call.arguments for use in argument.references):
            variable = use.declaration
            if use.is_on_this:
                return True
            if not (variable and self.call) or variable.module or holds(call, variable.start):
                continue
            if around is None or holds(around, variable.start):
                return True
        return False


def hook_around(call: CallSite, names: Sequence[str], file: CallFile) -> Hook | None:
    """The innermost of these ``names``, or else a method whose work a teardown is there to undo."""
    nearest = call.enclosing_function if names else None
    for function in functions_outward(nearest):
        if (user := call_given(function.expression)) and user.name in names:
            return Hook(user.name, function, user, file.facts.conventions.may_run_again(user))
        if function.name in names:
            return Hook(function.name, function, None, False)
    if nearest is None or not (nearest.is_constructor or verb(nearest.name) in _OPPOSITES):
        return None
    teardown = teardown_of(call, file)
    is_shared = is_on_no_object(call) or call.origin.is_external
    if teardown and (_are_opposites(nearest, teardown) or is_shared):
        return Hook(nearest.name, nearest, None, False)
    return None


def teardown_of(call: CallSite, file: CallFile, names: Collection[str] = ()) -> Function | None:
    """The method that ends the work of the class around a call. It may be one of ``names``."""
    function, own = call.enclosing_function, call.enclosing_class
    for method in call.document.methods if own else ():
        if method.owner_class is own and method is not function:
            if function and _are_opposites(function, method):
                return method
            if method.name in names or file.stated.says(CallFacts(method.name), "tears-down"):
                return method
    return None


def _are_opposites(first: Function, second: Function) -> bool:
    is_opposite = _OPPOSITES.get(verb(first.name)) == verb(second.name)
    return is_opposite and split(first.name)[1:] == split(second.name)[1:]


def goes_with_its_component(call: CallSite, hook: Hook, file: CallFile) -> bool:
    """Whether a listener's target is the component's own, so that the two end together.

    A hook that runs again adds one more listener each time, unless it makes the target anew.
    """
    path = list(_path(call))
    if not path:
        return False
    root = path[-1]
    variable = variable_of(root)
    if variable and variable.kind == "parameter" and holds(hook.function, variable.start):
        event = call_with_callback(variable.scope)
        # Each event brings an object of its own.
        is_new = event is not None and file.facts.conventions.listener(event) is not None
        return is_new or variable.scope is hook.function.scope or not hook.runs_again
    value = variable.value if variable else None
    names = [part.name for part in (*path, *([value, *_path(value)] if value else ()))]
    if file.facts.conventions.is_own_part(names) and not hook.runs_again:
        return True
    if variable and value and holds(hook.function, variable.start):
        return isinstance(value, CallSite) and _makes_it(value, file)
    is_member = receiver_of(root) is not None
    if not (variable or is_member):
        return False
    stored = ((made, made.target) for made in file.document.calls if made.role == "stored")
    return any(
        (holds(hook.function, made.start) and _makes_it(made, file))
        or (is_member and made.kind == "new")
        for made, target in stored
        if target and target.name == root.name
    )


def _makes_it(call: CallSite, file: CallFile) -> bool:
    """A getter gives what outlasts its caller."""
    is_own = file.facts.conventions.is_own_part([call.name])
    return is_own or not (is_getter(call.name) or file.stated.says(spelled_facts(call), "managed"))


def _path(value: Expression) -> Iterator[Expression]:
    """What it is taken from, and so on back to a name or a member of ``this``."""
    return takewhile(lambda receiver: receiver.kind != "this", receivers(value))
