"""What JavaScript promises about calls."""

from collections.abc import Sequence
from types import MappingProxyType

from naturalize.languages.calls.conventions import Conventions
from naturalize.languages.javascript.calls import GLOBAL_OBJECTS
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.flow import AWAITED, Op
from naturalize.semantic.functions import Function
from naturalize.text.words import split

_ERRORS = frozenset({"err", "error", "e", "er"})
_OWN_PARTS = frozenset(
    {"current", "refs", "$refs", "$el", "nativeElement", "shadowRoot", "getElementById"}
)
"""How React, Vue, Angular and custom elements reach their own nodes."""


class JavaScriptConventions(Conventions):
    anonymous_members = frozenset({"current"})
    global_objects = frozenset(GLOBAL_OBJECTS)
    has_own_events = True
    makers_end_what_they_made = True
    work_is_awaited = True
    resource_form = "using"
    placeholders = MappingProxyType({"boolean": "false", "int": "0", "string": '""'})
    missing_value = "undefined"
    next_handler = "next"
    root_components = frozenset({"App", "AppComponent"})

    def constant_type(self, constant: str) -> str:
        return self.text_type if constant.startswith("'") else super().constant_type(constant)

    def may_run_again(self, effect: CallSite) -> bool:
        """React's hooks and Vue's watchers do, unless their list of dependencies is empty."""
        last = effect.arguments[-1]
        return effect.name.startswith(("use", "watch")) and not (
            last.kind == "array" and not last.parts
        )

    def request_position(self, parameters: list[str], usual: list[str]) -> int:
        """Express gives a handler of errors the error first."""
        return int(parameters[1:] == [*usual, self.next_handler])

    def receiver_of_result(self, call: CallSite) -> tuple[Function, int] | None:
        """Node's callbacks take an error first, and a promise's do not."""
        then = call.user.user if call.member_name == "then" and call.user else None
        if isinstance(then, CallSite):
            function = _function(then.arguments[:1])
            return (function, 0) if function else None
        function = _function(call.arguments[-1:])
        first = function.parameters[:1] if function else ()
        return (function, 1) if function and any(_is_error(p.name) for p in first) else None

    def failure_callback(self, call: CallSite) -> Function | None:
        return _function(call.arguments) if call.name == "catch" else None

    def listener(self, call: CallSite) -> Expression | None:
        arguments = call.arguments
        return arguments[1] if len(arguments) > 1 and arguments[0].kind == "string" else None

    def is_new_function(self, value: Expression) -> bool:
        return super().is_new_function(value) or (value.kind == "call" and value.name == "bind")

    def cleanup(self, effect: Function) -> Expression | None:
        return effect.result

    def is_own_part(self, path: Sequence[str]) -> bool:
        return not _OWN_PARTS.isdisjoint(path)

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        return type_.endswith("Sync()")

    def may_run_on(self, call: Op) -> bool:
        return not (call.flags & AWAITED or call.name.endswith("Sync"))

    def is_private_state(self, variable: Reference) -> bool:
        return variable.is_on_this

    def is_awaited_option(self, document: Document, offset: int) -> bool:
        holder = document.enclosing(offset)[0].parent
        holder = holder.parent if holder.kind == "pair" else holder
        call = document.expression(holder).user if holder.kind == "object" else None
        return call is not None and call.kind == "call" and call.is_awaited


def _is_error(name: str) -> bool:
    return not _ERRORS.isdisjoint(split(name))


def _function(arguments: Sequence[Expression]) -> Function | None:
    return next((each.document.function(each.node) for each in arguments), None)


CONVENTIONS = JavaScriptConventions()
