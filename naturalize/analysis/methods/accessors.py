"""Methods that only read or write one field, and the fields beside them."""

from dataclasses import dataclass

from naturalize.analysis.around import holds
from naturalize.analysis.methods.effects import plain_expression, spellings
from naturalize.analysis.methods.texts import bodies
from naturalize.scoring.matcher.tokens import stem
from naturalize.semantic.expressions import Expression, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.methods import Fields
from naturalize.semantic.visibility import in_sight
from naturalize.text.verbs import noun_after
from naturalize.text.words import Words, identifier_words, split

_WRITES = {"get": False, "is": False, "set": True}


@dataclass(frozen=True, slots=True)
class Access:
    """``stored`` is the parameter that a setter puts in ``field``, and ``None`` in a getter."""

    field: Reference
    stored: Reference | None = None

    @property
    def writes(self) -> bool:
        return self.stored is not None

    def goes_against(self, verb: Words) -> bool:
        """It writes where the verb promises a read, or the reverse. A property promises neither."""
        return bool(verb) and _WRITES[verb[0]] != self.writes

    def spelling(self, name: str) -> str:
        """How to write another field in the place of ``field``, where the parameter may hide it."""
        if self.field.kind != "name" or not self.stored or self.stored.name != name:
            return name
        return hidden_field(name, self.field)


def hidden_field(name: str, place: Expression) -> str:
    """How to write a field at a place where a parameter has its name."""
    document, keywords = place.document, place.document.traits.keywords
    fields = (each for each in document.bindings if each.kind == "field" and each.name == name)
    nearest = in_sight(fields, place.start)[-1:]
    owner = nearest[0].scope.name if nearest and nearest[0].is_static else ""
    return keywords.member(owner or keywords.this, name)


def access_of(method: Function) -> Access | None:
    """If its body only returns one field, or only stores its one parameter in a field."""
    if not method.statements:
        return None
    first, *rest = method.statements
    value = plain_expression(first)
    if value is None or value.is_awaited:
        return None
    if field := _own_field(value):
        return Access(field) if first.kind == "return" and not method.parameters else None
    chained = plain_expression(rest[0]) if len(rest) == 1 else None
    if rest and not (chained and chained.kind == "this"):
        return None
    if not value.is_plain_assignment or len(method.parameters) != 1:
        return None
    field, stored = _own_field(value.parts[0]), value.parts[-1]
    if not field or not isinstance(stored, Reference) or stored.kind != "name" or stored.is_wrapped:
        return None
    is_parameter = stored.declaration is not None and stored.declaration.scope is method.scope
    return Access(field, stored) if is_parameter else None


def _own_field(value: Expression) -> Reference | None:
    if not isinstance(value, Reference):
        return None
    owner = value.receiver
    if owner and (owner.text != value.document.traits.keywords.this or owner.is_wrapped):
        return None
    is_declared = value.declaration is not None and value.declaration.kind == "field"
    needs_no_declaration = owner and not value.document.traits.checks_members
    return value if is_declared or needs_no_declaration else None


def verb_and_noun(method: Function) -> tuple[Words, Words]:
    """The noun is empty unless the name is an accessor's. A property has no verb."""
    words = split(method.name)
    if method.is_accessor:
        return (), words
    noun = noun_after(words, *_WRITES)
    return words[:1] if noun else (), noun


def meant_field(method: Function, access: Access) -> str:
    """The field that it is named for, if it uses another and nothing explains that."""
    (verb, noun), used = verb_and_noun(method), access.field.name
    if not noun or access.goes_against(verb) or is_variant(noun, identifier_words(used)):
        return ""
    fields = fields_beside(method)
    for field, type_ in fields.items():
        is_named = identifier_words(field) == noun and field != method.name
        if is_named and type_ == fields.get(used, type_):
            is_explained = _is_derived_elsewhere(method, used, field) or _is_an_alias(
                method, access
            )
            return "" if is_explained else field
    return ""


def _is_an_alias(method: Function, access: Access) -> bool:
    """Its getter and its setter both use the other field."""
    noun, siblings = verb_and_noun(method)[1], method.document.methods
    partners = (s for s in siblings if s.owner == method.owner and verb_and_noun(s)[1] == noun)
    return any(
        other and other.writes != access.writes and other.field.name == access.field.name
        for other in map(access_of, partners)
    )


def fields_beside(method: Function) -> Fields:
    return bodies(method.document.language).fields(method)


def _is_derived_elsewhere(method: Function, field: str, other_field: str) -> bool:
    """After ``foreground = convert(color)``, one field is the other in another form."""
    assert method.owner
    (start, end), pair = method.owner, {field, other_field}
    for target, value in method.document.entries:
        is_elsewhere = start <= target.start < end and not holds(method, target.start)
        if is_elsewhere and target.name in pair and pair <= {target.name, *spellings(value)}:
            return True
    return False


def is_variant(noun: Words, held: Words) -> bool:
    """``getItems`` may well return ``unmodifiableItems``: a view or a cache of its field."""
    named, stored = set(map(stem, noun)), set(map(stem, held))
    return named <= stored or stored <= named
