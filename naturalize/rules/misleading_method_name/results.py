"""A name that promises a result which the method does not give."""

from naturalize.analysis.methods.accessors import access_of
from naturalize.analysis.methods.effects import spellings
from naturalize.analysis.methods.results import (
    ends_with_a_count,
    may_refuse,
    result_kind,
    returns_a_stand_in,
    takes_only_values,
)
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.semantic.functions import Function
from naturalize.text.words import Words, split

# `can` and `should` often answer with a priority or a reason.
_QUESTIONS = ("is", "has")
_INSTEAD_OF_GET = ("load", "init", "update")
_IF_MENTIONED = ("load", "fetch", "request", "read", "compute", "calculate", "print", "show")
_INSTEAD_OF_QUESTION = ("check", "update")


def broken_promise(method: Function) -> Suspect | None:
    words = split(method.name)
    if len(words) < 2 or words[0] not in ("get", *_QUESTIONS):
        return None
    # `getAndSend` admits to more, and `getMediaFailed` is an event.
    if "and" in words or (words[0] == "get" and words[-1].endswith("ed")):
        return None
    if method.is_setter or method.name[0].isupper():
        return None
    result = result_kind(method)
    if result == "nothing":
        return _returns_nothing(method, words)
    if result == "data" and words[0] != "get":
        return _returns_data(method, words)
    return None


def _returns_nothing(method: Function, words: Words) -> Suspect | None:
    # The result may leave through a callback or a collection that was passed in.
    if not takes_only_values(method):
        return None
    # A question that throws is an assertion, and a getter that only throws is a stub.
    is_check = words[0] != "get" or len(method.statements) == 1
    if is_check and may_refuse(method):
        return None
    said = {word for text in spellings(method) for word in split(text)[:1]}
    doing = tuple(verb for verb in _IF_MENTIONED if verb in said) or _INSTEAD_OF_GET
    promised, verbs = (
        ("a value", doing) if words[0] == "get" else ("a boolean", _INSTEAD_OF_QUESTION)
    )
    return Suspect(
        method,
        f"`{method.name}` returns nothing",
        f"`{words[0]}` promises {promised}",
        0.7,
        tuple((verb, *words[1:]) for verb in verbs),
    )


def _returns_data(method: Function, words: Words) -> Suspect | None:
    # With 0, null or "" for no, callers can use the result as the answer.
    if returns_a_stand_in(method):
        return None
    if (access := access_of(method)) and split(access.field.name)[:1] == words[:1]:
        return None
    counts = ends_with_a_count(method)
    # An empty collection's length may serve as a no.
    if counts and method.document.traits.tests_any_value:
        return None
    return Suspect(
        method,
        f"`{method.name}` does not return a boolean",
        f"`{words[0]}` asks for a yes or a no, and it returns a number, a text or a collection",
        0.75,
        tuple((verb, *words[1:]) for verb in (("count",) if counts else ("get", "find"))),
    )
