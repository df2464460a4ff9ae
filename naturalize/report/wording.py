"""What every format says about a finding."""

from naturalize.engine.results import RENAME_TO, Alternative, Diagnostic, DiffLine

_ALTERNATIVES = 3
_VERBS = {"names": RENAME_TO, "calls": "call", "uses": "write", "call-order": "move"}
"""What to do with a suggestion, by the rule or else its family."""


def percent(confidence: float) -> str:
    """Rounded down, so that a finding below a threshold does not seem to reach it."""
    return f"{round(confidence * 1000) // 10}%"


def ways_out(found: Diagnostic) -> list[tuple[str, tuple[DiffLine, ...]]]:
    """Each piece of advice, with the lines that it would change."""
    ways = [(fix.title, fix.preview) for fix in found.fixes]
    if not found.suggestions:
        return ways
    is_name = found.family == "names"
    best, *others = (f"`{name}`" for name in found.suggestions[:_ALTERNATIVES])
    advice = f"{_VERBS.get(found.rule) or _VERBS[found.family]} {best}"
    rest = f" (or {', '.join(others)})" if others else ""
    if ways and ways[0][0].startswith(advice):
        ways[0] = (ways[0][0] + rest, ways[0][1])
    elif is_name or not ways:
        ways.insert(0, (advice + rest, ()))
    return ways


def textual_fixes(found: Diagnostic) -> list[Alternative]:
    """A fix that moves bytes of another encoding cannot be written as text without loss."""
    return [
        fix
        for fix in found.fixes
        if all(edit.replacement.decode(errors="replace") == edit.text for edit in fix.edits)
    ]


def headline(found: Diagnostic) -> str:
    """The message, with the advice unless it is a suggestion that the message names already."""
    advice = [text for text, _ in ways_out(found)]
    is_named = any(
        f"`{name}`" in found.message or f"{name}()`" in found.message
        for name in found.suggestions[:1]
    )
    if not advice or (is_named and len(advice) == 1):
        return found.message
    return f"{found.message.rstrip('.')}; {', or '.join(advice)}"


def with_evidence(found: Diagnostic) -> str:
    return "\n".join((headline(found), *found.evidence))
