"""What every format says about a finding."""

from naturalize.engine.results import Diagnostic

_ALTERNATIVES = 3


def advice(found: Diagnostic) -> str:
    best, *others = (f"`{name}`" for name in found.suggestions[:_ALTERNATIVES])
    verb = "rename it to" if found.rule.endswith("-name") else "call"
    return f"{verb} {best}" + (f" (or {', '.join(others)})" if others else "")


def headline(found: Diagnostic) -> str:
    """The message, with the suggestion if it does not name it already."""
    if not found.suggestions or any(
        form.format(found.suggestions[0]) in found.message for form in ("`{}`", "{}()`")
    ):
        return found.message
    return f"{found.message.rstrip('.')}; {advice(found)}"
