"""A member is taken from a variable that never has it, beside one that usually does."""

from collections.abc import Iterator

from naturalize.analysis.uses.callees import folded
from naturalize.analysis.uses.habits import MEMBERS, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import Suspicion, token_at
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import Reference

_FAMILIAR = 300
_USUAL = 8
_WIDEST_SPREAD = 12


def suspicions(document: Document, knowledge: Knowledge) -> Iterator[Suspicion]:
    if document.traits.checks_members:
        return
    for member in document.members:
        receiver = member.receiver
        used = receiver.declaration if isinstance(receiver, Reference) else None
        if not receiver or not used or used.kind != "parameter" or used.type:
            continue
        owner, name = folded(used.name), member.name
        rows = knowledge.elsewhere(OWNERS, owner), knowledge.corpus(OWNERS, owner)
        if name in rows[0] or name in rows[1] or member.is_write:
            continue
        familiar = [sum(row.values()) for row in rows]
        repeats = knowledge.own(OWNERS, owner).get(name, 0)
        for sibling in used.scope.bindings if max(familiar) >= _FAMILIAR and repeats < 3 else ():
            key = folded(sibling.name)
            theirs = knowledge.project(OWNERS, key), knowledge.corpus(OWNERS, key)
            here, there = (row.get(name, 0) for row in theirs)
            # A member such as `split` is used on anything.
            spread = sum(knowledge.corpus(MEMBERS, name).values()) / (1 + there)
            is_usual = (here >= _USUAL and familiar[0] >= _FAMILIAR) or (
                there >= _USUAL and familiar[1] >= _FAMILIAR
            )
            if sibling.kind == "parameter" and is_usual and spread < _WIDEST_SPREAD:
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
                yield Suspicion(
                    token_at(document, receiver.name_span), sibling.name, features, evidence
                )
