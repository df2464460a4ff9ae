"""A name that promises a result which the method does not give."""

import re

from naturalize.analysis.methods.texts import bodies
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.tokens import Words
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead
from naturalize.text.words import split

# `can` and `should` often answer with a priority or a reason.
_QUESTIONS = ("is", "has")
_STAND_INS = re.compile(rb"""\breturn\s+(-?\d|null\b|undefined\b|""|'')|\?\s*-?\d""")
_REFUSES = re.compile(rb"\bthrow|\bassert|\bexpect\(|\b(fail|abort|panic)\(")
_COUNTS = re.compile(rb"\b(size\(\)|length|count)\s*;?\s*}?$")
_INSTEAD_OF_GET = ("load", "init", "update")
_IF_MENTIONED = ("load", "fetch", "request", "read", "compute", "calculate", "print", "show")
_INSTEAD_OF_QUESTION = ("check", "update")


def broken_promise(document: Document, head: MethodHead) -> Suspect | None:
    words = split(head.name)
    if len(words) < 2 or words[0] not in ("get", *_QUESTIONS):
        return None
    # `getAndSend` admits to more, and `getMediaFailed` is an event.
    if "and" in words or (words[0] == "get" and words[-1].endswith("ed")):
        return None
    if "set" in head.function.tokens or head.name[0].isupper():
        return None
    result = bodies(document.language).result(head)
    if result == "nothing":
        return _returns_nothing(document, head, words)
    if result == "data" and words[0] != "get":
        return _returns_data(document, head, words)
    return None


def _returns_nothing(document: Document, head: MethodHead, words: Words) -> Suspect | None:
    # The result may leave through a callback or a collection that was passed in.
    if not bodies(document.language).takes_only_values(head):
        return None
    # A question that throws is an assertion, and a getter that only throws is a stub.
    is_check = words[0] != "get" or len(head.statements) == 1
    if is_check and _REFUSES.search(document.source, head.node.end, head.function.end):
        return None
    said = {word for node in head.function.walk() for word in split(node.text)[:1]}
    doing = tuple(verb for verb in _IF_MENTIONED if verb in said) or _INSTEAD_OF_GET
    promised, verbs = (
        ("a value", doing) if words[0] == "get" else ("a boolean", _INSTEAD_OF_QUESTION)
    )
    return Suspect(
        head,
        f"`{head.name}` returns nothing",
        f"`{words[0]}` promises {promised}",
        0.7,
        tuple((verb, *words[1:]) for verb in verbs),
    )


def _returns_data(document: Document, head: MethodHead, words: Words) -> Suspect | None:
    syntax = bodies(document.language)
    # With 0, null or "" for no, callers can use the result as the answer.
    if _STAND_INS.search(document.source, head.node.end, head.function.end):
        return None
    if (access := syntax.access(head)) and split(access.field.text)[:1] == words[:1]:
        return None
    counts = _COUNTS.search(document.source, head.node.end, head.function.end)
    # An empty collection's length is falsy, and JavaScript uses that for an answer.
    if counts and document.language == "javascript":
        return None
    return Suspect(
        head,
        f"`{head.name}` does not return a boolean",
        f"`{words[0]}` asks for a yes or a no, and it returns a number, a text or a collection",
        0.75,
        tuple((verb, *words[1:]) for verb in (("count",) if counts else ("get", "find"))),
    )
