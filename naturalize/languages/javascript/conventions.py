"""What Node.js promises about calls."""

from naturalize.languages.calls.conventions import Conventions
from naturalize.semantic.flow import AWAITED, Op


class JavaScriptConventions(Conventions):
    def is_data(self, type_: str, is_known_call: bool) -> bool:
        return type_.endswith("Sync()")

    def may_run_on(self, call: Op) -> bool:
        return not (call.flags & AWAITED or call.name.endswith("Sync"))

    def ends_process(self, call: Op, receiver: str) -> bool:
        return receiver == "process" and call.name in ("exit", "abort")


CONVENTIONS = JavaScriptConventions()
