"""A method that does only the opposite of its verb, or destroys what it says it reads."""

from naturalize.analysis.methods.effects import (
    action_name,
    action_of,
    actions,
    nests_or_assigns,
    passes_a_negation,
    receiver_name,
    spellings,
    starts_from_local,
)
from naturalize.analysis.methods.results import result_kind
from naturalize.analysis.methods.words import contains_any
from naturalize.analysis.uses.proposals import quoted
from naturalize.rules.misleading_method_name.suspects import Suspect
from naturalize.scoring.matcher.tokens import stem
from naturalize.semantic.expressions import Expression
from naturalize.semantic.functions import Function
from naturalize.text.verbs import ADDING, OPPOSITES, REMOVING
from naturalize.text.words import Words, identifier_words, split

_READING = ("get", "find")
_SIDES: dict[str, tuple[Words, Words]] = {
    **OPPOSITES,
    **dict.fromkeys(_READING, (_READING, REMOVING)),
}
_NEUTRAL = frozenset({"by", "id", "all", "one", "child", "item", "element", "from", "at", "sync"})
_BYSTANDERS = frozenset(
    {"log", "logger", "print"} | {"notify", "fire", "emit", "check", "require", "assert"}
)


def opposite(method: Function) -> Suspect | None:
    words = split(method.name)
    if not words or words[0] not in _SIDES:
        return None
    own, other = _SIDES[words[0]]
    if not contains_any(method, other):
        return None
    if {"and", "or", *map(stem, other)}.intersection(map(stem, words)):
        return None
    if own == _READING:
        call, does = _destroys(method, words[1:]), "removes what it says it reads"
    else:
        call, does = _only_undoes(method, words), "does only the opposite of its name"
    if call is None:
        return None
    verb = split(action_name(call))[0]
    return Suspect(
        method,
        f"`{method.name}` {does}",
        f"line {method.document.line(call.start)} has {quoted(call.text)}",
        0.85,
        ((other[0] if other == ADDING else verb, *words[1:]),),
    )


def _destroys(method: Function, noun: Words) -> Expression | None:
    """Only a removal that always happens counts: one under a condition is a cache's eviction."""
    for statement in method.statements:
        call = action_of(statement)
        if call and _acts_on_state(call, method, REMOVING, noun):
            is_deletion = call.kind == "call" and split(call.name)[0] == "delete"
            if _is_about(call, noun, arguments=statement.kind == "expression") or (
                is_deletion and result_kind(method) == "nothing"
            ):
                return call
    return None


def _only_undoes(method: Function, words: Words) -> Expression | None:
    own, other = _SIDES[words[0]]
    noun = words[1:]
    said = (text for statement in method.statements for text in spellings(statement))
    if nests_or_assigns(method) or any(set(own).intersection(split(text)) for text in said):
        return None
    # Taking away is often done by adding: to a list of the dead, or of the free.
    strict = own != ADDING
    found = None
    for call in actions(method):
        if _acts_on_state(call, method, other, noun) and (
            _is_about(call, noun, arguments=not strict) or not (noun or strict)
        ):
            found = found or call
        elif not _is_bystander(call):
            return None
    return found


def _is_bystander(call: Expression) -> bool:
    words = (*split(receiver_name(call)), *split(action_name(call))[:1])
    return not (_BYSTANDERS | call.document.traits.library.output_words).isdisjoint(words)


def _acts_on_state(call: Expression, method: Function, verbs: Words, noun: Words) -> bool:
    """Whether it is a plain use of one of ``verbs``, on something that outlives the method."""
    words = split(action_name(call))
    if not words or words[0] not in verbs:
        return False
    if not set(map(stem, set(words[1:]) - _NEUTRAL)) <= set(map(stem, noun)):
        return False
    # `put(key, null)` removes, and `disable(false)` enables.
    return not starts_from_local(call, method) and not passes_a_negation(call)


def _is_about(call: Expression, noun: Words, arguments: bool) -> bool:
    """Whether the call's name or receiver, or else its arguments, name the method's noun."""
    names = [action_name(call), receiver_name(call)]
    if arguments:
        names += spellings(call)
    return bool(noun) and any(stem(noun[-1]) in map(stem, identifier_words(n)) for n in names)
