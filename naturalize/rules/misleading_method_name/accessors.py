"""A getter or setter that is named for one field and uses another, or goes the wrong way."""

from collections.abc import Sequence

from naturalize.analysis.methods.accessors import (
    Access,
    access_of,
    fields_beside,
    is_derived_elsewhere,
    is_variant,
)
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.tokens import Words, identifier_words
from naturalize.semantic.functions import Function
from naturalize.text.edits import Edit
from naturalize.text.words import split

_WRITES = {"get": False, "is": False, "set": True}
_CONFIDENCE = 0.88


def wrong_access(method: Function, siblings: Sequence[Function]) -> Suspect | None:
    verb, noun = _verb_and_noun(method)
    if not noun or not (access := access_of(method)):
        return None
    used = access.field.name
    held = identifier_words(used)
    if verb and _WRITES[verb[0]] != access.writes:
        # Builders have `isEnabled(flag)`, which returns `this`.
        is_plain = len(method.statements) == 1 and is_variant(noun, held)
        return _reversed(method, access) if is_plain else None
    if is_variant(noun, held):
        return None
    fields = fields_beside(method)
    for field, type_ in fields.items():
        if (
            identifier_words(field) == noun
            and field != method.name
            and type_ == fields.get(used, type_)
            and not is_derived_elsewhere(method, used, field)
            and not _partner_agrees(method, access, siblings)
        ):
            # A parameter that agrees with the name leaves only the body to blame.
            vouched = access.stored is not None and split(access.stored.name) == noun
            return Suspect(
                method,
                f"`{method.name}` {'sets' if access.writes else 'returns'} `{used}`, not `{field}`",
                f"`{field}` is a field too, so the body may be a slip",
                _CONFIDENCE,
                () if vouched else (verb + held,),
                (_repair(access, field),),
            )
    return None


def _verb_and_noun(method: Function) -> tuple[Words, Words]:
    """The noun is empty unless the name is an accessor's. A property has no verb."""
    words = split(method.name)
    if method.is_accessor:
        return (), words
    return (words[:1], words[1:]) if words and words[0] in _WRITES else ((), ())


def _reversed(method: Function, access: Access) -> Suspect:
    does, verb = ("sets", "set") if access.writes else ("returns", "get")
    return Suspect(
        method,
        f"`{method.name}` only {does} `{access.field.name}`",
        "its body is a setter's" if access.writes else "it takes no value and changes nothing",
        _CONFIDENCE,
        ((verb, *split(method.name)[1:]),),
    )


def _partner_agrees(method: Function, access: Access, siblings: Sequence[Function]) -> bool:
    """A getter and a setter that both use the other field are an alias, and no slip."""
    noun = _verb_and_noun(method)[1]
    partners = (s for s in siblings if s.owner == method.owner and _verb_and_noun(s)[1] == noun)
    return any(
        other and other.writes != access.writes and other.field.name == access.field.name
        for other in map(access_of, partners)
    )


def _repair(access: Access, field: str) -> Edit:
    # Without `this.`, the right field's name would mean the parameter.
    is_hidden = access.field.kind == "name" and access.stored and access.stored.name == field
    keywords = access.field.document.traits.keywords
    text = keywords.member(keywords.this, field) if is_hidden else field
    return Edit(*access.field.name_span, text.encode())
