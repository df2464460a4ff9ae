"""A member is taken from a parameter that never has it, beside one that usually does."""

from collections.abc import Iterator
from itertools import permutations

from naturalize.analysis.around import same_members
from naturalize.analysis.uses.habits import ORDERS, OWNERS, functions_counted, order_key
from naturalize.analysis.uses.intent import are_easily_confused
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import Suspicion, standing_for, token_at
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.text.casing import folded

_FAMILIAR = 300
_USUAL = 8
_LEAD = 3
"""Unrelated objects share a name, as a server's and a client's response do."""
_WIDEST_SPREAD = 25
_USUAL_PAIR = 100


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    """Only of two names that many projects take together, and so mean the same by."""
    for function in () if document.traits.checks_members else document.functions:
        if len(function.parameters) < 2:
            continue
        # The two that a comparison is given are of one kind.
        familiar = [
            each
            for each in function.scope.parameters
            if len(each.name) > 1 and _is_familiar(each, knowledge)
        ]
        for used, sibling in permutations(familiar, 2):
            pair = order_key(*(each.name for each in familiar if each in (used, sibling)))
            if used.type or not are_easily_confused(used.name, sibling.name):
                continue
            if functions_counted(knowledge.corpus(ORDERS, pair)) >= _USUAL_PAIR:
                yield from _members(used, sibling, knowledge)


def _is_familiar(owner: Declaration, knowledge: Knowledge) -> bool:
    return sum(knowledge.corpus(OWNERS, folded(owner.name)).values()) >= _FAMILIAR


def _members(used: Declaration, sibling: Declaration, knowledge: Knowledge) -> Iterator[Suspicion]:
    document, owner = used.scope.document, folded(used.name)
    for use in used.references:
        member = use.member
        if not member or member.is_write:
            continue
        name = member.name
        usual = knowledge.corpus(OWNERS, folded(sibling.name)).get(name, 0)
        known = knowledge.corpus(OWNERS, owner).get(name, 0)
        if usual < _USUAL or usual < _LEAD * known:
            continue
        # A member such as `split` is used on anything.
        spread = knowledge.corpus_uses(name) / (1 + usual)
        repeats = knowledge.own(OWNERS, owner).get(name, 0) - 1
        if (
            spread > _WIDEST_SPREAD
            or repeats > 1
            or (member.role == "called" and member.user and member.user.is_awaited)
        ):
            continue
        # A test asks whether something has added it.
        if knowledge.roughly_elsewhere(OWNERS, owner, name) or any(
            each.role == "tested" for each in same_members(member)
        ):
            continue
        features = {
            "the member belongs to the sibling": 1,
            "uses of the member for each on the sibling": spread,
            "uses of the member on it for each on the sibling": known / usual,
            "the file repeats it": repeats,
        }
        evidence = (
            f"`{sibling.name}.{name}` is common elsewhere, and `{member.text}` in no other file"
        )
        yield standing_for(token_at(document, use.name_span), sibling, features, evidence)
