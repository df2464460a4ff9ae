"""Where a name and its value disagree, the repairs that keep the name and change the value."""

from naturalize.analysis.around import receiver_of
from naturalize.analysis.names.file_names import Names
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import Fact, Variable
from naturalize.text.casing import replace_word
from naturalize.text.edits import Edit, Fix
from naturalize.text.words import split

# What has one of a pair has the other, so the file need not show that it does.
_PAIRED = frozenset({"width", "height", "latitude", "longitude", "x", "y"})


def other_member(
    names: Names, variable: Variable, fact: Fact, wrong: str, right: str
) -> tuple[Fix, ...]:
    """``getWidth`` for ``getHeight``, if there is reason to think that it exists."""
    label = replace_word(fact.label, split(fact.label).index(wrong), right)
    function = variable.fact("parameter")
    # A setter that is named after the field is not meant to set another.
    if function and wrong in split(function.label):
        return ()
    document = names.document
    source = document.expression_at(fact.offset)
    is_bare = not receiver_of(source)
    if fact.about:
        exists = any(sibling.name == label for sibling in fact.about.scope.bindings)
    elif is_bare:
        exists = label in {c.name for c in document.calls} | {f.name for f in document.functions}
    else:
        exists = right in _PAIRED or label in _members(document)
    # A type that is declared to have one of the conversions has them all.
    exists |= {fact.label, label} <= document.traits.library.conversions
    # A bare `width` would mean the variable itself.
    if not exists or (is_bare and label == variable.name):
        return ()
    verb = "call" if source.is_called else "use"
    return (Fix(f"{verb} `{label}`", (Edit(*source.name_span, label.encode()),)),)


def _members(document: Document) -> set[str]:
    """The names that it uses on some object, or as a string."""
    owned = [*document.members, *(call for call in document.calls if call.receiver)]
    return {member.name for member in owned} | {string.text for string in document.strings}


def exchanged_values(names: Names, one: Variable, other: Variable) -> tuple[Fix, ...]:
    """Only where each value can stand in the other's place."""
    first, second = sorted((one.binding, other.binding), key=lambda binding: binding.start)
    early, late = first.value, second.value
    if not early or not late or first.kind != "local" or second.kind != "local":
        return ()
    if first.scope is not second.scope or first.type != second.type:
        return ()
    needed = (reference.declaration for reference in late.references)
    if any(first.start <= each.start < late.start for each in needed if each):
        return ()
    edits = early.exchange(late)
    return (Fix("exchange their values", edits),)
