"""Variables that could stand in each other's place."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from naturalize.analysis.around import holds
from naturalize.semantic.declarations import VARIABLES, Declaration
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Expression, variable_of
from naturalize.semantic.tokens import Token, bindings_within, within
from naturalize.semantic.type_names import simple_type
from naturalize.semantic.visibility import in_sight
from naturalize.text.casing import folded
from naturalize.text.verbs import set_by
from naturalize.text.words import split, stems


class Suspicion(NamedTuple):
    """``sibling`` should stand in the place of ``token``; it is ``""`` where that is not known.

    It ``is_certain`` where the code cannot be right as it stands. ``spelling`` is what a fix
    must write where the sibling's bare name would not do, or ``""`` if no fix can be offered.
    """

    token: Token
    sibling: str
    features: Mapping[str, float]
    evidence: str
    message: str = ""
    is_certain: bool = False
    veto: str = ""
    spelling: str | None = None


def standing_for(
    token: Token,
    meant: Declaration,
    features: Mapping[str, float],
    evidence: str,
    is_certain: bool = False,
) -> Suspicion:
    """Without a fix where the name of ``meant`` would mean something else in the token's place."""
    scope = meant.scope
    if scope.document.expression_at(token.start).kind == "member":
        is_reached = meant.kind == "field"
    else:
        # `visible` passes over a local that is declared later, which still hides the name.
        namesakes = (each.scope for each in scope.document.bindings if each.name == meant.name)
        nearer = (each for each in namesakes if scope in each.outward() and each is not scope)
        is_reached = not any(each.holds(token.start) for each in nearer)
    spelling = None if is_reached else ""
    return Suspicion(token, meant.name, features, evidence, "", is_certain, spelling=spelling)


@once_a_file
def by_name(document: Document) -> dict[str, list[Declaration]]:
    """The variables, by their folded names."""
    found = defaultdict(list)
    for binding in document.bindings:
        if binding.kind in VARIABLES:
            found[folded(binding.name)].append(binding)
    return dict(found)


def in_scope(document: Document, name: str, offset: int) -> list[Declaration]:
    """Those of that name, however it is cased, that code at ``offset`` can use; innermost first."""
    return in_sight(by_name(document).get(folded(name), ()), offset)[::-1]


def visible(document: Document, name: str, offset: int) -> Declaration | None:
    return next((each for each in in_scope(document, name, offset) if each.name == name), None)


def is_being_declared(variable: Declaration, offset: int) -> bool:
    """Its declaration is not yet complete there, so that it has no value."""
    if whole := variable.value:
        return holds(whole, offset)
    if not variable.is_shorthand or variable.kind != "local":
        return False
    statement = variable.scope.document.expression_at(variable.start).statement
    return statement.kind == "declaration" and offset < statement.end


def goes_nowhere(variable: Declaration) -> bool:
    """It is at most tested or compared."""
    return all(
        use.role == "tested" or ((user := use.user) and user.is_comparison)
        for use in variable.reads
    )


def variables_in(document: Document, start: int, end: int) -> dict[Declaration, Token]:
    found = bindings_within(document.tokens, start, end)
    return {binding: token for binding, token in found.items() if binding.kind in VARIABLES}


def token_at(document: Document, span: tuple[int, int]) -> Token:
    return within(document.tokens, *span)[0]


def is_setter(call: CallSite) -> bool:
    return call.argument_count == 1 and call.name.startswith("set") and bool(set_by(call.name))


@lru_cache(maxsize=1 << 14)
def after_verb(name: str) -> str:
    """``firstname`` for ``getFirstName``."""
    return "".join(split(name)[1:])


def noun_of(value: Expression) -> str:
    """``firstname`` for ``firstName`` and for ``getFirstName()``."""
    return (value.kind == "call" and after_verb(value.name)) or folded(value.name)


def before_name(value: Expression) -> str:
    """The code that leads to its name, such as its owner."""
    return value.document.code(value.start, value.name_span[0])


def are_parameters_together(one: Declaration, other: Declaration) -> bool:
    return one.scope is other.scope and one.kind == other.kind == "parameter"


def shared_words(one: str, other: str) -> float:
    ours, theirs = stems(one), stems(other)
    return len(ours & theirs) / max(1, len(ours | theirs))


def compare_types(one: Declaration, other: Declaration) -> int:
    """1 if they are declared with one type, -1 if with two, and 0 if one has none."""
    if not simple_type(one.stated_type) or not simple_type(other.stated_type):
        return 0
    return 1 if one.type == other.type else -1


def have_two_types(one: Expression, other: Expression) -> bool:
    """They are variables, and are declared so."""
    ours, theirs = variable_of(one), variable_of(other)
    return ours is not None and theirs is not None and compare_types(ours, theirs) < 0


def have_one_source(one: Declaration, other: Declaration) -> bool:
    ours, theirs = one.value, other.value
    if not ours or not theirs or ours.kind not in ("call", "new"):
        return False
    return ours.kind == theirs.kind and ours.name == theirs.name


def is_made_from(derived: Declaration, source: Declaration) -> bool:
    value = derived.value
    return value is not None and source in variables_in(value.document, value.start, value.end)


def are_alike(one: Declaration, other: Declaration) -> bool:
    types = compare_types(one, other)
    if types:
        return types > 0
    return shared_words(one.name, other.name) > 0.25 or have_one_source(one, other)


def likeness(used: Declaration, sibling: Declaration) -> dict[str, float]:
    document = used.scope.document
    return {
        "both are variables": 1,
        "they have one type": compare_types(used, sibling),
        "share of words in common": shared_words(used.name, sibling.name),
        "they come from one callee": have_one_source(used, sibling),
        "the sibling is made from it": is_made_from(sibling, used),
        "it is made from the sibling": is_made_from(used, sibling),
        "lines between their declarations": abs(
            document.line(used.start) - document.line(sibling.start)
        ),
        "they have one scope": used.scope is sibling.scope,
        "one name holds the other": any(
            folded(a.name) in folded(b.name) for a, b in ((used, sibling), (sibling, used))
        ),
        "the sibling is declared later": sibling.start > used.start,
        "other uses of it": used.use_count - 1,
        "uses of the sibling": sibling.use_count,
        "it is a field": used.kind == "field",
        "it is a parameter": used.kind == "parameter",
        "the sibling is a field": sibling.kind == "field",
        "the sibling is a parameter": sibling.kind == "parameter",
    }
