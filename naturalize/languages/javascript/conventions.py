"""What JavaScript promises about calls."""

from collections.abc import Sequence
from types import MappingProxyType

from naturalize.languages.calls.conventions import Conventions
from naturalize.languages.javascript.calls import GLOBAL_OBJECTS
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.flow import AWAITED, Op

_OWN_PARTS = frozenset({"current", "refs", "$refs", "$el", "nativeElement", "shadowRoot"})
"""How React, Vue, Angular and custom elements reach their own nodes."""


class JavaScriptConventions(Conventions):
    anonymous_members = frozenset({"current"})
    global_objects = frozenset(GLOBAL_OBJECTS)
    resource_form = "using"
    placeholders = MappingProxyType({"boolean": "false", "int": "0", "string": '""'})
    missing_value = "undefined"
    next_handler = "next"
    root_components = frozenset({"App", "AppComponent"})

    def constant_type(self, constant: str) -> str:
        return self.text_type if constant.startswith("'") else super().constant_type(constant)

    def may_run_again(self, effect: CallSite) -> bool:
        """React's hooks do, unless their list of dependencies is empty."""
        last = effect.arguments[-1]
        return effect.name.startswith("use") and not (last.kind == "array" and not last.parts)

    def is_own_part(self, path: Sequence[str]) -> bool:
        return not _OWN_PARTS.isdisjoint(path)

    def is_data(self, type_: str, is_known_call: bool) -> bool:
        return type_.endswith("Sync()")

    def may_run_on(self, call: Op) -> bool:
        return not (call.flags & AWAITED or call.name.endswith("Sync"))

    def is_private_state(self, variable: Reference) -> bool:
        return variable.receiver is not None and variable.receiver.kind == "this"

    def is_awaited_option(self, document: Document, offset: int) -> bool:
        holder = document.enclosing(offset)[0].parent
        holder = holder.parent if holder.kind == "pair" else holder
        call = document.expression(holder).user if holder.kind == "object" else None
        return call is not None and call.kind == "call" and call.is_awaited


CONVENTIONS = JavaScriptConventions()
