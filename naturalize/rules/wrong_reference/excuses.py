"""Why one name may well serve both of two parallel lines."""

from collections.abc import Mapping

from naturalize.analysis.around import holds, outward
from naturalize.analysis.uses.copies import Change, Copy
from naturalize.analysis.uses.intent import is_evening_out
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, variable_of
from naturalize.semantic.tokens import Token
from naturalize.text.words import split

_SEVERAL_PROJECTS = 3
_ONE_SLIP = 2
"""One use that is left as it was makes two more of the one name than of the other."""


def by_design(
    document: Document,
    copy: Copy,
    place: int,
    sibling: str,
    change: Change,
    features: Mapping[str, float],
) -> str:
    """Idioms in which the name stays, whatever the lines around them do."""
    has, (first, second, _) = features.get, copy.pair
    before, value = (document.expression_of(line[place]) for line in (first, second))
    if len({any(e.is_remainder for e in outward(each)) for each in (before, value)}) > 1:
        return "a column is the remainder and a row the quotient of one division"
    low, high = before.user, value.user
    is_spread = low and high and low.is_difference and high.is_sum and not value.position
    if low and high and is_spread and low.parts[-1].text == high.parts[-1].text:
        return "both ends lie at one distance from a centre"
    is_factor = has("it is reckoned with what changes") and has("other changes between the lines")
    if is_factor and has("the change is called for by the corpus"):
        return "what it is reckoned with changes instead, as a cosine becomes a sine"
    if has("what changes is declared") and value.is_called and max(map(len, change)) > 1:
        return "one result may be kept under two names"
    if before.member_name == before.name and value.member_name == sibling:
        return "a variable that is named for its first part holds all of them"
    old, new = map("".join, change)
    targets = filter(None, (each.target for each in outward(value)))
    if any({old + new, new + old} & set(split(each.name)) for each in targets):
        return "what the line makes is named for both"
    if has("the change is a number") and has("the first line has the sibling"):
        return "numbered things are each set against the first"
    call = value.user
    if isinstance(call, CallSite) and not call.receiver and call.name == sibling:
        return "the sibling is the function that it is given to"
    variable = variable_of(value.target)
    is_moved = variable is not None and variable.kind != "field" and variable.is_reassigned
    is_empty = is_moved and before.role == "stored" and _are_set_together(before, value)
    if is_empty and not has("the change is between two axes"):
        return "two variables start from one value, as an empty range does, and move apart later"
    return ""


def _are_set_together(one: Expression, other: Expression) -> bool:
    return one.statement.following == other.statement and one.text == other.text


def excuse(document: Document, copy: Copy, token: Token, features: Mapping[str, float]) -> str:
    has = features.get
    if features["other names that keep the word"] > 1:
        return "the line keeps the word in several places"
    value = document.expression_at(token.start)
    if (function := value.enclosing_function) and is_evening_out(function.name):
        return "the function is named for turning, or for making things equal"
    if has("the change leads to it") or features["other changes between the lines"] > 1:
        return "the lines exchange several names"
    if features["like lines that have the sibling there"] > 1:
        return "like lines keep the sibling there, as the other branch of a choice does"
    if has("other lines in which it goes with the word"):
        return ""
    is_wider = features["uses nearby beyond the sibling's"] > _ONE_SLIP
    if is_wider and not has("the sibling goes nowhere"):
        return "it is used more widely than its sibling, by more than one slip"
    if features["share of projects that make the change"] < 0.4:
        return "other projects often give one value to both"
    if has("the unchanged name is a constant") and has("what changes is declared"):
        return "a constant may be another's alias"
    if has("the unchanged name is a variable"):
        return _of_a_variable(value, copy, token, features)
    is_asked = has("it is compared with what changes") or has("it is given with what changes")
    if is_asked and has("what changes is quoted") and _is_in_a_test(value, token):
        return "one thing is compared with one text after another"
    return ""


def _of_a_variable(
    value: Expression, copy: Copy, token: Token, features: Mapping[str, float]
) -> str:
    has, (first, second, _) = features.get, copy.pair
    namesakes = (first[at].binding for at in copy.changed if first[at].text == token.text)
    if any(each and each is not token.binding for each in namesakes):
        return "a field changes, and the parameter of its name serves both"
    if has("it is taken from what changes") and not has("the change is between two axes"):
        return "one origin is taken from a start as from an end"
    if value.role == "indexed" and value.user and value.user.role == "index":
        return "two tables of one shape are read with the keys of either"
    if has("the sibling goes nowhere"):
        return ""
    changed = (second[at] for at in copy.changed)
    is_named = any(each.binding or value.document.is_quoted(each) for each in changed)
    if not is_named and features["projects that make the change"] < _SEVERAL_PROJECTS:
        return "another method may be given the same variable"
    return ""


def _is_in_a_test(value: Expression, token: Token) -> bool:
    condition = value.statement.condition
    return condition is not None and holds(condition, token.start)
