"""A method that does only the opposite of its verb, or destroys what it says it reads."""

import re
from collections.abc import Iterator

from naturalize.analysis.methods.texts import bodies
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.tokens import Words, identifier_words, stem
from naturalize.semantic.document import Document
from naturalize.semantic.methods import Call, MethodHead
from naturalize.syntax.tree import Node
from naturalize.text.words import split

_ADDING = ("add", "insert", "append", "put", "push")
_REMOVING = ("remove", "delete")
_READING = ("get", "find")
_PAIRS = (
    (_ADDING, _REMOVING),
    (("register",), ("unregister", "deregister")),
    (("enable",), ("disable",)),
    (("show",), ("hide",)),
    (("open",), ("close",)),
    (("start", "resume"), ("stop", "pause")),
    (("lock", "acquire"), ("unlock", "release")),
    (("connect",), ("disconnect",)),
    (("attach",), ("detach",)),
    (("subscribe",), ("unsubscribe",)),
    (("encode",), ("decode",)),
    (("encrypt",), ("decrypt",)),
    (("compress",), ("decompress",)),
    (("serialize",), ("deserialize",)),
    (("increment",), ("decrement",)),
)
_SIDES: dict[str, tuple[Words, Words]] = {
    **{v: (own, other) for pair in _PAIRS for own, other in (pair, pair[::-1]) for v in own},
    **dict.fromkeys(_READING, (_READING, _REMOVING)),
}
_NEUTRAL = frozenset({"by", "id", "all", "one", "child", "item", "element", "from", "at", "sync"})
_BYSTANDERS = re.compile(r"log|logger|console|notify|fire|emit|check|require|assert|print|println")
_NEGATIONS = ("null", "false", "undefined")


def opposite(document: Document, head: MethodHead) -> Suspect | None:
    words = split(head.name)
    if not words or words[0] not in _SIDES:
        return None
    own, other = _SIDES[words[0]]
    body = document.source[head.node.end : head.function.end].lower()
    if not any(verb.encode() in body for verb in other):
        return None
    if {"and", "or", *map(stem, other)}.intersection(map(stem, words)):
        return None
    if own == _READING:
        call, does = _destroys(document, head, words[1:]), "removes what it says it reads"
    else:
        call, does = _only_undoes(document, head, words), "does only the opposite of its name"
    if call is None:
        return None
    verb = split(call.name)[0]
    shown = " ".join(document.text(call.node.start, call.node.end).split())[:60]
    return Suspect(
        head,
        f"`{head.name}` {does}",
        f"line {document.line(call.node.start)} has `{shown}`",
        0.85,
        ((other[0] if other == _ADDING else verb, *words[1:]),),
    )


def _destroys(document: Document, head: MethodHead, noun: Words) -> Call | None:
    """Only a removal that always happens counts: one under a condition is a cache's eviction."""
    for statement in head.statements:
        holds = (
            statement.kind in ("expression_statement", "return_statement") and statement.children
        )
        call = bodies(document.language).call(statement.children[0] if holds else statement)
        if call and _acts_on_state(call, head, _REMOVING, noun):
            is_deletion = call.node.kind != "unary_expression" and split(call.name)[0] == "delete"
            if _is_about(call, noun, arguments=statement.kind == "expression_statement") or (
                is_deletion and bodies(document.language).result(head) == "nothing"
            ):
                return call
    return None


def _only_undoes(document: Document, head: MethodHead, words: Words) -> Call | None:
    own, other = _SIDES[words[0]]
    noun = words[1:]
    syntax = bodies(document.language)
    # Taking away is often done by adding: to a list of the dead, or of the free.
    strict = own != _ADDING
    found = None
    for node in _body(head):
        if node.kind in syntax.NESTED or syntax.is_assignment(node):
            return None
        if node.text and set(own).intersection(split(node.text)):
            return None
        is_effect = node.parent.kind in ("expression_statement", "return_statement")
        if not (is_effect or node.field == "body") or not (call := syntax.call(node)):
            continue
        if _acts_on_state(call, head, other, noun) and (
            _is_about(call, noun, arguments=not strict) or not (noun or strict)
        ):
            found = found or call
        elif not any(map(_BYSTANDERS.fullmatch, (*split(call.receiver), *split(call.name)[:1]))):
            return None
    return found


def _body(head: MethodHead) -> Iterator[Node]:
    for statement in head.statements:
        yield from statement.walk()


def _acts_on_state(call: Call, head: MethodHead, verbs: Words, noun: Words) -> bool:
    """Whether it is a plain use of one of ``verbs``, on something that outlives the method."""
    words = split(call.name)
    if not words or words[0] not in verbs:
        return False
    if not set(map(stem, set(words[1:]) - _NEUTRAL)) <= set(map(stem, noun)):
        return False
    # `put(key, null)` removes, and `disable(false)` enables.
    leaves = [node for node in call.node.walk() if node.text]
    return not _is_local(leaves[0], head) and not any(leaf.text in _NEGATIONS for leaf in leaves)


def _is_local(name: Node, head: MethodHead) -> bool:
    binding = name.binding
    return bool(
        binding and binding.kind == "local" and head.node.start < binding.node.start < name.start
    )


def _is_about(call: Call, noun: Words, arguments: bool) -> bool:
    """Whether the call's name or receiver, or else its arguments, name the method's noun."""
    names = [call.name, call.receiver]
    if arguments:
        names += [node.text for node in call.node.walk()]
    return bool(noun) and any(stem(noun[-1]) in map(stem, identifier_words(n)) for n in names)
