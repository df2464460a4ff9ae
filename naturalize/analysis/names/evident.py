"""The better names that a variable's own code spells out."""

from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.labels import owner_names
from naturalize.analysis.names.spellings import POOR, may_be_a_noun
from naturalize.analysis.names.use_features import NAMING_ROLES
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.name_graph import Variable
from naturalize.text.spelling import is_shortened
from naturalize.text.verbs import noun_after
from naturalize.text.words import camel, is_plural, place_of, singular, split, stems

_LIKELY, _SURE, _CERTAIN = 0.4, 0.65, 0.9
OFTEN_POOR = 0.22
_POSSIBLE, _LEAD = 0.15, 0.6


def evident_name(names: Names, variable: Variable, good: list[tuple[str, float]]) -> str:
    """One that a reader would accept at sight, or ``""``. ``good`` are the model's best names.

    The model is sure of it; or the code spells it, and the model or the present name agrees.
    """
    own, total = names.spellings.of(variable.name), sum(chance for _, chance in good)
    facts = (fact for fact in variable.all_facts if fact.role in NAMING_ROLES or fact.role == "of")
    spelled = {word for fact in facts for word in stems(fact.name)}
    is_opaque = (len(variable.name) < 4 and not own.is_readable) or variable.name[-1].isdigit()
    says_nothing = is_opaque or own.features[POOR] >= OFTEN_POOR
    _, value = names.declared(variable)
    # What a call gives depends on its arguments, as with `getProperty("user.home")`.
    is_told_all = isinstance(value, CallSite) and not value.arguments
    plain = [*element_names(variable), *(given_names(variable) if is_told_all else ())]
    plain += found_names(variable)
    for name, chance in (*good, *((name, 0) for name in plain)):
        spelling = names.spellings.of(name)
        is_short_for_it = shortens(own.words, spelling.words)
        leads = chance > max(_POSSIBLE, _LEAD * total) or name in plain
        is_spelled = spelling.stems <= spelled and (is_short_for_it or leads)
        is_likely = is_spelled or (is_short_for_it and chance > _LIKELY)
        is_evident = chance > _SURE or (is_likely and spelling.is_readable)
        # Another word for one that means something is a matter of taste.
        is_gain = is_short_for_it or says_nothing or chance > _CERTAIN
        is_vague = spelling.features[POOR] >= OFTEN_POOR or _names_a_kind(names, name)
        is_sound = not is_vague and is_familiar(names, name)
        if is_evident and is_gain and is_sound and is_fit(names, variable, name):
            return name if names.is_free(variable, name) else ""
    return ""


def found_names(variable: Variable) -> list[str]:
    """``orders`` for ``Order.findAll()``, and ``order`` for ``orderRepository.findById(id)``."""
    value = variable.binding.value
    if not value or not (owners := owner_names(variable)):
        return []
    (one, several), words, library = owners, split(value.name), value.document.traits.library

    def is_among(finders: tuple[str, ...]) -> bool:
        return any(place_of(split(finder), words) == 0 for finder in finders)

    may_be_several = words in map(split, library.finders_of_either)
    if (may_be_several and value_kind(variable) == "collection") or is_among(
        library.finders_of_several
    ):
        return [several]
    return [one] if is_among(library.finders_of_one) else []


def _names_a_kind(names: Names, name: str) -> bool:
    """``array`` says no more than ``arr`` does."""
    library = names.document.traits.library
    return name.capitalize() in library.kinds or name.capitalize() in library.open_types


def is_familiar(names: Names, name: str) -> bool:
    """The model copies a project's names, the poor ones too."""
    return all(map(names.lexicon.is_known, split(name)))


def shortens(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    return is_shortened("".join(short), "".join(full), by=1)


def words_got(member: str) -> tuple[str, ...]:
    """``("items",)``, both for ``getItems`` and for ``items``."""
    return noun_after(split(member), "get") or split(member)


def element_names(variable: Variable) -> list[str]:
    """``topic``, for an element of ``topics``."""
    each = variable.fact("each")
    words = words_got(each.label) if each else ()
    is_of_several = 0 < len(words) < 3 and is_plural(words[-1])
    return [camel([*words[:-1], singular(words[-1])])] if is_of_several else []


def given_names(variable: Variable) -> list[str]:
    """``invoice``, for the result of ``getInvoice()`` or ``new Invoice()``."""
    value = variable.binding.value
    words = split(value.name) if value and value.kind in ("call", "new") else ()
    if value and value.kind == "new" and value_kind(variable) == "object":
        return [camel(words)] if 0 < len(words) < 3 else []
    noun = noun_after(words, "get")
    return [camel(noun)] if 0 < len(noun) < 3 and "by" not in noun else []


def is_fit(names: Names, variable: Variable, name: str) -> bool:
    """It is free, adds a word, says none twice, and is not the action that gives its value."""
    words, value = split(name), variable.binding.value
    # A suggestion is dropped on less evidence than `is_named_for_its_call` needs to doubt a name.
    is_its_call = value and value.kind == "call" and split(value.name) == words and len(words) > 1
    if is_its_call and names.spellings.of(name).features["names a boolean"] < 0.5:
        return False
    return (
        name[0].islower()
        and may_be_a_noun(name)
        and len(stems(name)) == len(words)
        and not {*words} <= {*split(variable.name)}
        # What `wquery` has more than `query` is there to tell it from another.
        and not variable.name.lower().endswith(name.lower())
        and not names.graph.is_taken(variable, name)
    )
