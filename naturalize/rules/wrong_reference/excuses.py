"""Why one name may well serve both of two parallel lines."""

from collections.abc import Mapping

from naturalize.analysis.uses.copies import Copy
from naturalize.analysis.uses.intent import is_evening_out
from naturalize.semantic.document import Document
from naturalize.semantic.tokens import Token

_SEVERAL_PROJECTS = 3
_ONE_SLIP = 2
"""One use that is left as it was makes two more of the one name than of the other."""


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
        return _of_a_variable(document, copy, token, features)
    is_asked = has("it is compared with what changes") or has("it is given with what changes")
    if is_asked and has("what changes is quoted") and _is_in_a_test(document, token):
        return "one thing is compared with one text after another"
    return ""


def _of_a_variable(
    document: Document, copy: Copy, token: Token, features: Mapping[str, float]
) -> str:
    has, (first, second, _) = features.get, copy.pair
    namesakes = (first[at].binding for at in copy.changed if first[at].text == token.text)
    if any(each and each is not token.binding for each in namesakes):
        return "a field changes, and the parameter of its name serves both"
    if has("it is taken from what changes") and not has("the change is between two axes"):
        return "one origin is taken from a start as from an end"
    value = document.expression_at(token.start)
    if value.role == "indexed" and value.user and value.user.role == "index":
        return "two tables of one shape are read with the keys of either"
    if has("the sibling goes nowhere") or has("the change is called for by a neighbour"):
        return ""
    is_named = any(second[at].binding or document.is_quoted(second[at]) for at in copy.changed)
    if not is_named and features["projects that make the change"] < _SEVERAL_PROJECTS:
        return "another method may be given the same variable"
    return ""


def _is_in_a_test(document: Document, token: Token) -> bool:
    condition = document.expression_at(token.start).statement.condition
    return condition is not None and condition.start <= token.start < condition.end
