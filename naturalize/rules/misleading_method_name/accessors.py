"""A getter or setter that is named for one field and uses another, or goes the wrong way."""

import re
from collections.abc import Sequence

from naturalize.analysis.methods.texts import bodies
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.tokens import Words, identifier_words, stem
from naturalize.semantic.document import Document
from naturalize.semantic.methods import Access, MethodHead
from naturalize.text.edits import Edit
from naturalize.text.words import split

_WRITES = {"get": False, "is": False, "set": True}
_CONFIDENCE = 0.88


def wrong_access(
    document: Document, head: MethodHead, siblings: Sequence[MethodHead]
) -> Suspect | None:
    verb, noun = _verb_and_noun(head)
    syntax = bodies(document.language)
    if not noun or not (access := syntax.access(head)):
        return None
    used = access.field.text
    held = identifier_words(used)
    if verb and _WRITES[verb[0]] != access.writes:
        # Builders have `isEnabled(flag)`, which returns `this`.
        is_plain = len(head.statements) == 1 and _is_variant(noun, held)
        return _reversed(head, access) if is_plain else None
    if _is_variant(noun, held):
        return None
    fields = syntax.fields(document, head)
    for field, type_ in fields.items():
        if (
            identifier_words(field) == noun
            and field != head.name
            and type_ == fields.get(used, type_)
            and not _is_derived(document, head, used, field)
            and not _partner_agrees(document, head, access, siblings)
        ):
            # A parameter that agrees with the name leaves only the body to blame.
            vouched = access.writes and split(_stored(access)) == noun
            return Suspect(
                head,
                f"`{head.name}` {'sets' if access.writes else 'returns'} `{used}`, not `{field}`",
                f"`{field}` is a field too, so the body may be a slip",
                _CONFIDENCE,
                () if vouched else (verb + held,),
                (_repair(access, field),),
            )
    return None


def _verb_and_noun(head: MethodHead) -> tuple[Words, Words]:
    """The noun is empty unless the name is an accessor's. A property has no verb."""
    words = split(head.name)
    if "get" in head.function.tokens or "set" in head.function.tokens:
        return (), words
    return (words[:1], words[1:]) if words and words[0] in _WRITES else ((), ())


def _reversed(head: MethodHead, access: Access) -> Suspect:
    does, verb = ("sets", "set") if access.writes else ("returns", "get")
    return Suspect(
        head,
        f"`{head.name}` only {does} `{access.field.text}`",
        "its body is a setter's" if access.writes else "it takes no value and changes nothing",
        _CONFIDENCE,
        ((verb, *split(head.name)[1:]),),
    )


def _is_variant(noun: Words, held: Words) -> bool:
    """``getItems`` may well return ``unmodifiableItems``: a view or a cache of its field."""
    named, stored = set(map(stem, noun)), set(map(stem, held))
    return named <= stored or stored <= named


def _is_derived(document: Document, head: MethodHead, used: str, field: str) -> bool:
    """After ``foreground = convert(color)``, one field is the other in another form."""
    one, other = (rf"\b{re.escape(name.lstrip('#$'))}\b" for name in (used, field))
    assignment = rf"{one}\s*=[^=;,\n]*{other}|{other}\s*=[^=;,\n]*{one}"
    matches = re.compile(assignment.encode()).finditer(
        document.source, head.owner.start, head.owner.end
    )
    return any(not head.function.start <= m.start() < head.function.end for m in matches)


def _partner_agrees(
    document: Document, head: MethodHead, access: Access, siblings: Sequence[MethodHead]
) -> bool:
    """A getter and a setter that both use the other field are an alias, and no slip."""
    noun = _verb_and_noun(head)[1]
    partners = (s for s in siblings if s.owner is head.owner and _verb_and_noun(s)[1] == noun)
    return any(
        other and other.writes != access.writes and other.field.text == access.field.text
        for other in map(bodies(document.language).access, partners)
    )


def _stored(access: Access) -> str:
    """The parameter that a setter stores."""
    target = access.field if access.field.field == "left" else access.field.parent
    return target.parent.children[-1].text


def _repair(access: Access, field: str) -> Edit:
    node = access.field
    # Without `this.`, the right field's name would mean the parameter.
    shadowed = node.field == "left" and _stored(access) == field
    return Edit(node.start, node.end, (f"this.{field}" if shadowed else field).encode())
