"""How a name stands to the corpus's names for the same type, source and uses."""

from math import log

from naturalize.analysis.names.facts import members_used
from naturalize.analysis.names.word_use import WordUse
from naturalize.semantic.expressions import Expression, Named, receivers
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.type_names import is_array, simple_name
from naturalize.text.english import is_english
from naturalize.text.words import alphabetic, camel, is_plural, plural, singular, stems

_MOST_USES = 6
_TELLING_ROLES = {"indexed", "iterated", "operand", "called", "stepped"}


def declared_labels(type_: str, value: Expression | None) -> tuple[str, str]:
    """The type that it is given or made as, and the call or member that gives its value.

    These are keys of the corpus's counts. Unlike ``Declaration.type_name``, an array has none, and
    a written type is never passed over for the constructed one.
    """
    if value and value.kind == "new" and not type_:
        type_ = value.name
    source = value.name if value and value.kind in ("call", "member") else ""
    return "" if is_array(type_) else simple_name(type_), source


def overlaps(name: str, label: str) -> bool:
    """They share a word, or a part of one, as ``chest`` and ``GOLDEN_CHESTPLATE`` do."""
    ours, theirs = ([stem for stem in stems(text) if len(stem) > 2] for text in (name, label))
    return any(one in other or other in one for one in ours for other in theirs)


def is_named_otherwise(name: str, label: str) -> bool:
    """It ends in a word, and has nothing of the label."""
    is_a_word = any(len(last) > 3 and is_english(last) for last in alphabetic(name)[-1:])
    return is_a_word and not overlaps(name, label)


def strangeness(use: WordUse, name: str, labels: tuple[str, str]) -> float:
    """In nats: how seldom the corpus, as this name does, passes over such a type or source."""
    if not is_named_otherwise(name, " ".join(labels)):
        return 0
    return max((-log(use.label(label).named_otherwise) for label in labels if label), default=0)


def number_by_source(use: WordUse, name: str, source: str) -> float:
    """Above 0 if what comes from there is mostly named in this name's number."""
    share = use.label(source).plural if source else 0.5
    return log(2 * (share if is_plural(name) else 1 - share))


def usage(variable: Variable) -> tuple[str, ...]:
    """The keys for how it starts and what is done with it, which show one thing from several."""
    binding = variable.binding
    members = [f".{member}" for member in members_used(variable)]
    roles = {use.role for use in binding.references[:_MOST_USES]} & _TELLING_ROLES
    starts = [binding.value.kind] if binding.value else []
    return (*members[:_MOST_USES], *(f"~{how}" for how in (*sorted(roles), *starts)))


def number_by_usage(use: WordUse, variable: Variable) -> float:
    """The log-odds that its uses add to its name's number. Like uses count less than in full."""
    odds = [use.plural_odds(key) for key in usage(variable)]
    total: float = sum(odds) / max(len(odds), 1) ** 0.5
    return total if is_plural(variable.name) else -total


def queried(value: Expression | None) -> Expression | None:
    """``User`` in ``User.find().sort()``, and ``users()`` in ``users().find()``."""
    owners = list(receivers(value)) if value and value.kind == "call" else []
    return next((each for each in owners if each.kind != "call"), owners[-1] if owners else None)


def owner_names(variable: Variable) -> list[str]:
    """``order`` and ``orders``, for what ``Order.find().sort()`` or ``orderApi.load()`` gives."""
    owner = queried(variable.binding.value)
    words = alphabetic(owner.name) if isinstance(owner, Named) and owner.kind != "call" else ()
    if not words:
        return []
    *first, last = words[:-1] or words
    return [camel([*first, word]) for word in (singular(last), plural(singular(last)))]
