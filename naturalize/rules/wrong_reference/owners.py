"""A member is taken from a variable that never has it, beside one that usually does."""

from collections.abc import Iterator
from functools import cache

from naturalize.analysis.uses.callees import accesses, folded
from naturalize.analysis.uses.habits import MEMBERS, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import Suspicion
from naturalize.semantic.document import Document
from naturalize.semantic.habits import rough

_FAMILIAR = 300
_USUAL = 8
_WIDEST_SPREAD = 12


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    if document.traits.checks_members:
        return
    is_familiar = cache(
        lambda owner: (
            sum(knowledge.corpus(OWNERS, owner).values()) >= _FAMILIAR
            or knowledge.roughly_elsewhere(OWNERS, owner) >= rough(_FAMILIAR)
        )
    )
    for member, owner in accesses(document):
        token = member.receiver_token
        used = token.binding if token else None
        if not token or not used or used.kind != "parameter" or not is_familiar(owner) or used.type:
            continue
        # The two that a comparison is given are of one kind.
        if len(used.name) == 1:
            continue
        name = member.name
        if member.is_write or name in knowledge.corpus(OWNERS, owner):
            continue
        if knowledge.roughly_elsewhere(OWNERS, owner, name):
            continue
        # A test asks whether something has added it.
        if any(each.role == "tested" and each.text == member.text for each in document.members):
            continue
        repeats = knowledge.own(OWNERS, owner).get(name, 0)
        for sibling in used.scope.bindings if repeats < 3 else ():
            if sibling is used or sibling.kind != "parameter":
                continue
            key = folded(sibling.name)
            elsewhere = knowledge.roughly_elsewhere(OWNERS, key, name)
            if not elsewhere and not any(
                name in table(OWNERS, key) for table in (knowledge.own, knowledge.corpus)
            ):
                continue
            rows = knowledge.elsewhere(OWNERS, owner), knowledge.corpus(OWNERS, owner)
            familiar = [sum(row.values()) for row in rows]
            theirs = knowledge.project(OWNERS, key), knowledge.corpus(OWNERS, key)
            here, there = (row.get(name, 0) for row in theirs)
            # A member such as `split` is used on anything.
            spread = sum(knowledge.corpus(MEMBERS, name).values()) / (1 + there)
            is_usual = (here >= _USUAL and familiar[0] >= _FAMILIAR) or (
                there >= _USUAL and familiar[1] >= _FAMILIAR
            )
            if is_usual and spread < _WIDEST_SPREAD:
                features = {
                    "the member belongs to the sibling": 1,
                    "uses of the member on the sibling here": here,
                    "share of the sibling's members in the corpus": there
                    / (1 + sum(theirs[1].values())),
                    "uses of it as an owner here": familiar[0],
                    "members that it has here": len(rows[0]),
                    "uses of it as an owner in the corpus": familiar[1],
                    "uses of the member for each on the sibling": spread,
                    "the file repeats it": repeats - 1,
                }
                where = f"occurs {here:.0f} times here" if here >= _USUAL else "is common elsewhere"
                evidence = f"`{sibling.name}.{name}` {where}, and `{member.text}` in no other file"
                yield Suspicion(token, sibling.name, features, evidence)
