"""Where a name and its value disagree, the repairs that keep the name and change the value."""

from naturalize.core.findings import Edit, Fix
from naturalize.core.names import Cue, Variable
from naturalize.core.tree import Node
from naturalize.core.words import split
from naturalize.rules.names.analysis import Names
from naturalize.rules.names.casing import replace_word

# What has one of a pair has the other, so the file need not show that it does.
_PAIRED = frozenset({"width", "height", "latitude", "longitude", "x", "y"})
# Both `Duration` and `TimeUnit` have these.
_CONVERSIONS = frozenset({"toNanos", "toMillis", "toSeconds", "toMinutes", "toHours", "toDays"})


def other_member(
    names: Names, variable: Variable, cue: Cue, wrong: str, right: str
) -> tuple[Fix, ...]:
    """``getWidth`` for ``getHeight``, if there is reason to think that it exists."""
    label = replace_word(cue.label, split(cue.label).index(wrong), right)
    function = variable.cue("parameter")
    # A setter that is named after the field is not meant to set another.
    if function and wrong in split(function.label):
        return ()
    end = cue.offset + len(cue.label.encode())
    if cue.about:
        exists = any(sibling.name == label for sibling in cue.about.scope.bindings)
    else:
        exists = _is_member(names, cue.offset, label, right in _PAIRED) or (
            names.document.language == "java" and {cue.label, label} <= _CONVERSIONS
        )
    # A bare `width` would mean the variable itself.
    is_bare = not names.document.source.endswith(b".", 0, cue.offset)
    if not exists or (is_bare and label == variable.name):
        return ()
    verb = "call" if names.document.source.startswith(b"(", end) else "use"
    return (Fix(f"{verb} `{label}`", (Edit(cue.offset, end, label.encode()),)),)


def _is_member(names: Names, offset: int, label: str, is_paired: bool) -> bool:
    source = names.document.source
    if not source.endswith(b".", 0, offset):
        return f"{label}(".encode() in source
    return is_paired or label.encode() in names.keys


def exchanged_values(names: Names, first: Variable, second: Variable) -> tuple[Fix, ...]:
    """Only where each value can stand in the other's place."""
    first, second = sorted((first, second), key=lambda variable: variable.binding.node.start)
    early, late = _initialiser(first), _initialiser(second)
    if not early or not late or first.binding.scope is not second.binding.scope:
        return ()
    if _declared_type(first) != _declared_type(second):
        return ()
    for node in late.walk():
        if node.binding and first.binding.node.start <= node.binding.node.start < late.start:
            return ()
    source = names.document.source
    edits = (
        Edit(early.start, early.end, source[late.start : late.end]),
        Edit(late.start, late.end, source[early.start : early.end]),
    )
    return (Fix("exchange their values", edits),)


def _initialiser(variable: Variable) -> Node | None:
    declarator = variable.binding.node.parent
    return declarator.child("value") if declarator.kind == "variable_declarator" else None


def _declared_type(variable: Variable) -> str:
    type_ = variable.cue("type")
    return type_.label if type_ else ""
