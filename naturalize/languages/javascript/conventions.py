"""What Node.js promises about calls."""

from naturalize.core.flow import Op
from naturalize.languages.calls.conventions import Conventions


class JavaScriptConventions(Conventions):
    def ends_process(self, call: Op, receiver: str) -> bool:
        return receiver == "process" and call.name in ("exit", "abort")


CONVENTIONS = JavaScriptConventions()
