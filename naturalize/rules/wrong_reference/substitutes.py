"""Whether a name that is made up from a parallel line exists, and could stand in a place."""

from naturalize.analysis.around import call_given
from naturalize.analysis.uses.callees import loose_key, owner_of, stated_owner
from naturalize.analysis.uses.copies import Change
from naturalize.analysis.uses.habits import CALLEES, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    compare_types,
    goes_nowhere,
    is_being_declared,
    visible,
)
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Named
from naturalize.semantic.tokens import Token
from naturalize.syntax.lexical import is_name
from naturalize.text.casing import folded, join, style_at
from naturalize.text.words import place_of, split, word_spans

_LONGEST_CHANGE = 3
_TYPED_PLACES = ("written", "stored", "returned")


def exchanged(name: str, change: Change) -> str:
    """``name`` with those words replaced in its own style, or ``""`` if it does not have them."""
    words, (before, after) = split(name), change
    if before[0] not in words or " " in name or len(after) > _LONGEST_CHANGE:
        return ""
    place = place_of(before, words)
    if place is None or set(after) <= set(words):
        return ""
    spans = word_spans(name)
    start, end = spans[place][0], spans[place + len(before) - 1][1]
    return name[:start] + join(after, style_at(name, start)) + name[end:]


def describe_sibling(
    document: Document, token: Token, sibling: str, knowledge: Knowledge
) -> dict[str, float]:
    """What the token is and what is known of ``sibling``, if that could stand there."""
    value = document.expression_of(token)
    if document.is_quoted(token):
        # A key that is given to a call, as in `row.get("phone")`. Tables are full of aliases.
        call = call_given(value) if _is_a_key(token.text) else None
        if not call or call.name in document.traits.module_loaders:
            return {}
        is_known = sibling in _texts(document)
        return {"the unchanged name is a string": 1, "the sibling occurs in the file": is_known}
    if token.binding:
        other = visible(document, sibling, token.start)
        if not other or token.is_declared_here or is_being_declared(other, token.start):
            return {}
        if value.kind == "member" and other.kind != token.binding.kind:
            return {}
        if compare_types(token.binding, other) < 0 and value.role in _TYPED_PLACES:
            return {}
        return {
            "the unchanged name is a variable": 1,
            "the sibling goes nowhere": goes_nowhere(other),
        }
    is_made = token.start in _constructed(document)
    if not is_name(sibling) or not isinstance(value, Named):
        return {}
    if not (value.receiver or value.is_called or is_made or value.name.isupper()):
        return {}
    if value.is_called and is_missing_beside(sibling, value, knowledge):
        return {}
    return {"the unchanged name is a member": 1, **_existence(sibling, value, knowledge)}


def _is_a_key(text: str) -> bool:
    """As data spells them in any language: ``user.name``, ``max-age`` or ``#total``."""
    return is_name(text.replace(".", "").replace("-", "").lstrip("#"))


@once_a_file
def _constructed(document: Document) -> set[int]:
    """Where the names of constructed classes start."""
    return {call.name_span[0] for call in document.expressions("new")}


def _existence(sibling: str, value: Named, knowledge: Knowledge) -> dict[str, float]:
    document, owner = value.document, owner_of(value)
    key = loose_key(sibling, value) if isinstance(value, CallSite) else ""
    tables = knowledge.roughly, knowledge.corpus

    def is_called(name: str) -> bool:
        return bool(knowledge.signatures(name)) or any(table(CALLEES, key) for table in tables)

    def is_on_owner(name: str) -> bool:
        if document.traits.checks_members:
            return owner in knowledge.owners_of(name)
        return name in knowledge.corpus(OWNERS, owner) or bool(
            knowledge.roughly_elsewhere(OWNERS, owner, name)
        )

    is_known = is_on_owner(sibling) or sibling in knowledge.own(OWNERS, owner)
    return {
        "the sibling occurs in the file": sibling in _texts(document),
        "the sibling is called or declared": is_called(sibling),
        "the owner is known to have the sibling": is_known,
        "the owner is known to have only it": not is_known and is_on_owner(value.name),
        "the unchanged name is a constant": value.name.isupper(),
        "the unchanged name has no owner": not owner,
    }


@once_a_file
def _texts(document: Document) -> set[str]:
    return {token.text for token in document.tokens}


def is_missing_beside(name: str, value: Named, knowledge: Knowledge) -> bool:
    """The project declares the value's getter, and no class that has it has ``name`` too."""
    owners = knowledge.owners_of(value.name)
    if (stated := stated_owner(value)) and folded(stated) in owners:
        owners = set(map(folded, (stated, *knowledge.supertypes(stated))))
    return bool(owners) and owners.isdisjoint(knowledge.owners_of(name))
