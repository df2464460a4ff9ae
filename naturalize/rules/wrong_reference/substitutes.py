"""Whether a name that is made up from a parallel line exists, and could stand in a place."""

from naturalize.analysis.uses.callees import (
    SELF,
    constructor,
    folded,
    loose_key,
    owner_of,
    stated_owner,
    uses,
)
from naturalize.analysis.uses.habits import CALLEES, MEMBERS, OWNERS
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.rules.wrong_reference.siblings import (
    compare_types,
    is_being_declared,
    visible,
)
from naturalize.semantic.document import Document, once_a_file
from naturalize.semantic.expressions import CallSite, Named, Reference
from naturalize.semantic.tokens import Token
from naturalize.text.words import split

_COMMON = 100


def is_common(member: str, knowledge: Knowledge) -> bool:
    """One word that other projects often have as a member, such as ``y``."""
    return len(split(member)) == 1 and sum(knowledge.corpus(MEMBERS, member).values()) >= _COMMON


def is_at_hand(
    document: Document, token: Token, sibling: str, knowledge: Knowledge, lines: int
) -> bool:
    """``lines`` is how many others have their own word in the place of ``token``."""
    value = document.expression_at(token.start)
    if document.is_quoted(token):
        # A key that is looked up, as in `row.get("phone")`.
        call = document.expression_at(token.start - 1).user
        return isinstance(call, CallSite) and call.argument_count == 1 and call.role != "discarded"
    if token.binding:
        return lines > 1
    if value.is_called:
        return True
    owner = owner_of(value) if isinstance(value, Reference) else ""
    return lines > 1 and any(
        sibling in table(OWNERS, owner) for table in (knowledge.roughly, knowledge.corpus)
    )


@once_a_file
def _texts(document: Document) -> set[str]:
    return {token.text for token in document.tokens}


def standing(
    document: Document, token: Token, sibling: str, knowledge: Knowledge, is_shown: bool
) -> dict[str, float]:
    """What the token is, if ``sibling`` exists and could stand there; else nothing.

    With ``is_shown``, the lines around it vouch for a member or a key.
    """
    expression = document.expression_at(token.start)
    is_given = expression.role == "argument"
    if token.binding:
        other = visible(document, sibling, token.start)
        if (
            not other
            or token.binding.start == token.start
            or (compare_types(token.binding, other) < 0 and not (is_shown and is_given))
            or (expression.kind == "member" and other.kind != "field")
        ):
            return {}
        # Two tables of one shape are read with the keys of either.
        if (user := expression.user) and expression.role == "indexed" and user.role == "index":
            return {}
        if is_being_declared(other, token.start):
            return {}
        kind = "variable"
    elif document.is_quoted(token):
        kind = "string"
    elif isinstance(expression, Reference | CallSite) or token.start in constructed(document):
        kind = "member"
        call = expression.user if expression.role == "called" else expression
        if (
            isinstance(call, Reference)
            and not is_shown
            and not _could_have(call, sibling, knowledge)
        ):
            return {}
        if isinstance(call, CallSite) and not _could_call(call, token, sibling, knowledge):
            return {}
    else:
        return {}
    is_called = expression.is_called
    key = loose_key(sibling, expression) if isinstance(expression, CallSite) else ""
    is_in_project = kind != "variable" and any(
        (
            knowledge.signatures(sibling),
            knowledge.roughly(MEMBERS, sibling),
            knowledge.roughly(CALLEES, key),
            knowledge.roughly(CALLEES, constructor(sibling).exact),
        )
    )
    is_known = is_in_project or sibling in _texts(document) or (is_shown and not is_called)
    if kind != "variable" and not is_known:
        return {}
    return {
        f"the unchanged name is a {kind}": 1,
        "the sibling occurs in the file": sibling in _texts(document),
        "the sibling occurs in the project": is_in_project,
        "the unchanged name is written": expression.is_write,
        "the unchanged name is an owner": expression.role in ("receiver", "indexed"),
        "the unchanged name is called": is_called,
    }


@once_a_file
def constructed(document: Document) -> set[int]:
    """Where the names of constructed classes start."""
    return {call.name_span[0] for call in document.calls if call.kind == "new"}


def _could_have(member: Reference, sibling: str, knowledge: Knowledge) -> bool:
    """A name of several words that occurs somewhere need not be a member of this owner."""
    owner = owner_of(member)
    if member.document.traits.checks_members or owner in ("", SELF) or len(split(sibling)) == 1:
        return True
    variable = visible(member.document, sibling, member.start)
    if variable and is_being_declared(variable, member.start):
        return True
    return sibling in knowledge.roughly(OWNERS, owner) or bool(knowledge.signatures(sibling))


def is_missing_beside(name: str, value: Named, knowledge: Knowledge) -> bool:
    """The project declares the value's getter, and no class that has it has ``name`` too."""
    owners = {each.owner for each in knowledge.signatures(value.name)}
    if (stated := stated_owner(value)) and folded(stated) in owners:
        owners = set(map(folded, (stated, *knowledge.supertypes(stated))))
    return bool(owners) and owners.isdisjoint(each.owner for each in knowledge.signatures(name))


def _could_call(call: CallSite, token: Token, sibling: str, knowledge: Knowledge) -> bool:
    """That the word occurs somewhere does not make it a method of this owner."""
    use = uses(call.document).get(call)
    if not use or call.kind == "new" or not call.receiver:
        return True
    if is_missing_beside(sibling, call, knowledge):
        return False
    callee = use.callee
    exact, loose = (key.replace(f".{token.text}", f".{sibling}") for key in callee[2:])
    declared = knowledge.signatures(sibling)
    if len(split(sibling)) > 1:
        return bool(
            declared or knowledge.roughly(CALLEES, loose) or knowledge.corpus(CALLEES, loose)
        )
    is_declared = any(each.owner == callee.owner for each in declared)
    return is_declared or bool(
        knowledge.roughly(CALLEES, exact) or knowledge.corpus(CALLEES, exact)
    )
