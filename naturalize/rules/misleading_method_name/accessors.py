"""A getter or setter that is named for one field and uses another, or goes the wrong way."""

from naturalize.analysis.methods.accessors import (
    Access,
    access_of,
    is_variant,
    meant_field,
    verb_and_noun,
)
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.semantic.functions import Function
from naturalize.text.edits import Edit
from naturalize.text.words import identifier_words, split

_CONFIDENCE = 0.88


def wrong_access(method: Function) -> Suspect | None:
    verb, noun = verb_and_noun(method)
    if not noun or not (access := access_of(method)):
        return None
    used = access.field.name
    held = identifier_words(used)
    if access.goes_against(verb):
        # Builders have `isEnabled(flag)`, which returns `this`.
        is_plain = len(method.statements) == 1 and is_variant(noun, held)
        return _reversed(method, access) if is_plain else None
    if not (field := meant_field(method, access)):
        return None
    # A parameter that agrees with the name leaves only the body to blame.
    vouched = access.stored is not None and split(access.stored.name) == noun
    return Suspect(
        method,
        f"`{method.name}` {'sets' if access.writes else 'returns'} `{used}`, not `{field}`",
        f"`{field}` is a field too, so the body may be a slip",
        _CONFIDENCE,
        () if vouched else (verb + held,),
        (Edit(*access.field.name_span, access.spelling(field).encode()),),
    )


def _reversed(method: Function, access: Access) -> Suspect:
    does, verb = ("sets", "set") if access.writes else ("returns", "get")
    return Suspect(
        method,
        f"`{method.name}` only {does} `{access.field.name}`",
        "its body is a setter's" if access.writes else "it takes no value and changes nothing",
        _CONFIDENCE,
        ((verb, *split(method.name)[1:]),),
    )
