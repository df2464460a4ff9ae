"""A member that nothing declares, one slip away from one that is in use.

```js
return total / scores.lenth;  // `length`
```

The name is rare in the project, or new on an owner that the project uses a lot, and a near spelling
is common: a letter or two apart, in another case, or in another number. A function that is imported
from the project or never declared counts too.

It is silent on members that other projects use often, and mostly on names that the project
declares, assigns or quotes anywhere. A name that differs in number, or by letters that leave real
words, counts only where the project declares the near name for that very owner.
Data may have any member, so one that is not called is an error only on a much-used owner.

It misses a slip in the first letter or in a name of up to four, a slip that is repeated in many
files, and a misspelled key of an object.
JavaScript and TypeScript only: Java's compiler refuses these.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import SELF, accesses, folded, uses
from naturalize.analysis.uses.habits import CALLEES, MEMBERS, OWNERS, SPELLINGS
from naturalize.analysis.uses.knowledge import Knowledge, is_from_package
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, Named, variable_of
from naturalize.text.casing import MARKS
from naturalize.text.english import is_english
from naturalize.text.spelling import is_within
from naturalize.text.words import singular, split

Slip = Literal["case", "number", "one letter", "two letters", "ending"]

_RULE = "misspelled-member"
_RARE = 4
"""The most uses that a project makes of a misspelling."""
_FAMILIAR = 20
"""Uses of an owner in other files, from which on a new member is a surprise."""
_COMMON = 100
"""Uses in the corpus, from which on a name is no slip for another."""
_KNOWN = 10
"""Uses in the corpus, from which on a way of casing a name is one that libraries have."""
_USUAL = 8
_LEAD = 2
_SAMPLE = 8
_SHORT = 4
_LONG = 9


def check(context: Context) -> Iterator[Candidate]:
    document = context.document
    if document.traits.checks_members:
        return
    knowledge = context.shared(Knowledge)
    bare = [
        (u.call, "") for u in uses(document).values() if not u.callee.owner and _is_loose(u.call)
    ]
    named: list[tuple[Named, str]] = [*accesses(document), *bare]
    first = {(owner, use.name): use for use, owner in reversed(named)}
    for (owner, name), use in reversed(first.items()):
        if len(name) < 3 or name in knowledge.corpus(OWNERS, owner) or (owner and use.declaration):
            continue
        if (owner == SELF and use.role == "written") or (not owner and _is_known(name, knowledge)):
            continue
        is_shared = owner not in ("", SELF)
        if is_shared and knowledge.roughly_elsewhere(OWNERS, owner, name):
            continue
        is_rare = _is_rare(use, knowledge)
        if not is_rare and not (is_shared and _may_be_new(use, knowledge)):
            continue
        usual = knowledge.elsewhere(OWNERS, owner) if is_shared else {}
        if is_rare:
            near = _names_like(use, owner, knowledge)
        elif len(usual) > 2 and sum(usual.values()) >= _FAMILIAR:
            near = [other for other in usual if other[0] == name[0]]
        else:
            continue
        if not (slips := slips_among(name, near, usual)):
            continue
        best = max(sorted(slips), key=lambda other: _merit(other, slips[other], usual, knowledge))
        if _is_a_name_too(use, owner, best, slips[best], knowledge):
            continue
        if _is_likelier(best, use, owner, knowledge) and not _is_meant(use, owner, best):
            yield _candidate(use, owner, best, slips[best], knowledge)


def _is_known(function: str, knowledge: Knowledge) -> bool:
    """A name in capitals is a placeholder, or is defined by a bundler."""
    return function.isupper() or bool(knowledge.corpus(CALLEES, function))


def _is_rare(use: Named, knowledge: Knowledge) -> bool:
    here, there = knowledge.roughly(MEMBERS, use.name), knowledge.corpus(MEMBERS, use.name)
    if sum(here.values()) > _RARE or here.get("declared", 0) > (use.role == "written"):
        return False
    return sum(there.values()) - there.get("declared", 0) < _COMMON


def _may_be_new(use: Named, knowledge: Knowledge) -> bool:
    """Objects of one name, such as ``data``, have many shapes. Their methods vary less."""
    if use.role != "called" and sum(knowledge.corpus(MEMBERS, use.name).values()) >= _COMMON:
        return False
    return use.role == "called" or "declared" not in knowledge.roughly(MEMBERS, use.name)


def _names_like(use: Named, owner: str, knowledge: Knowledge) -> list[str]:
    """Of its first letter. Beyond its owner's, only those that ``_is_likelier`` could accept."""
    letter, is_called = folded(use.name)[0], use.is_called
    is_odd = _has_odd_word(use.name, "", knowledge)
    owned = chain(knowledge.project(OWNERS, owner), knowledge.corpus(OWNERS, owner))
    initials = (letter, letter.upper())
    names = [name for name in owned if name and name[0] in initials]
    if is_odd or is_called or owner == SELF:
        names += knowledge.project(SPELLINGS, letter)
    if is_odd:
        names += knowledge.corpus(SPELLINGS, letter)
    elif is_called:
        names += [name for name in knowledge.sequence_members if name[0] == letter]
    return names


def _is_a_name_too(use: Named, owner: str, other: str, kind: Slip, knowledge: Knowledge) -> bool:
    """Objects have members as near as ``getUri`` and ``getUris``, or ``payer`` and ``payee``."""
    name = use.name
    # As in `const balancer = config.balancer`, where the author spells it so twice.
    is_copied = use.role != "called" and any(each.name == name for each in use.document.bindings)
    if owner and (is_copied or knowledge.signatures(name)):
        return True
    is_declared = _is_declared_for(owner, other, knowledge)
    if kind == "case":
        # A class, a constant and a private member may be named as their neighbour is.
        is_made = any(each.name == name for each in use.document.calls if each.kind == "new")
        if owner == SELF and name.count("_") != other.count("_") and _may_inherit(use):
            return True
        if is_made or other.isupper() or (name[0] in MARKS) != (other[0] in MARKS):
            return True
        # Libraries and data have their own ways of casing.
        is_tied = is_declared or knowledge.project(OWNERS, owner).get(other, 0) >= _USUAL
        is_inner = name[0] == other[0] and name.count("_") == other.count("_")
        is_tied = is_tied or (is_inner and _is_a_common_method(use, other, knowledge))
        is_known = sum(knowledge.corpus(MEMBERS, name).values()) >= _KNOWN
        # As a wrapper does, whose `isActive` calls a library's `IsActive`.
        if (function := use.enclosing_function) and function.name == other and owner != SELF:
            return True
        return is_from_package(use) or is_known or not is_tied
    if kind == "number" and owner == SELF and _may_inherit(use):
        return True
    if kind == "ending":
        # As `val` is beside `value`.
        return use.is_write or sum(knowledge.corpus(MEMBERS, name).values()) >= _COMMON
    if is_declared:
        return False
    return kind == "number" or name.isupper() or not _has_odd_word(name, other, knowledge)


def _is_a_common_method(use: Named, other: str, knowledge: Knowledge) -> bool:
    calls = knowledge.corpus(MEMBERS, other).get("called", 0)
    return use.role == "called" and calls >= _COMMON and len(split(other)) > 1


def _is_declared_for(owner: str, name: str, knowledge: Knowledge) -> bool:
    if owner == SELF and "declared" in knowledge.own(MEMBERS, name):
        return True
    return any(each.owner == owner for each in knowledge.signatures(name))


def _is_likelier(other: str, use: Named, owner: str, knowledge: Knowledge) -> bool:
    """Data and libraries have members that nothing here declares, so being rare is not enough."""
    if not owner:
        return bool(knowledge.signatures(other))
    if _is_declared_for(owner, other, knowledge):
        return True
    if other in knowledge.project(OWNERS, owner) or other in knowledge.corpus(OWNERS, owner):
        return True
    # With nothing to tie it to this owner, the name itself must look wrong.
    is_close = bool(knowledge.project(MEMBERS, other)) or other in knowledge.sequence_members
    is_close = is_close or _is_a_common_method(use, other, knowledge)
    is_odd = is_close and len(use.name) > _SHORT and _has_odd_word(use.name, other, knowledge)
    is_odd = is_odd and folded(use.name) != folded(other)
    is_odd = is_odd or (use.role == "called" and other in knowledge.sequence_members)
    return is_odd and _uses(other, knowledge) > _LEAD * _uses(use.name, knowledge)


def _uses(name: str, knowledge: Knowledge) -> float:
    return sum(knowledge.project(MEMBERS, name).values()) + sum(
        knowledge.corpus(MEMBERS, name).values()
    )


def _is_meant(use: Named, owner: str, other: str) -> bool:
    return _are_both_tried(use, other) or _is_declared_out_of_sight(use, owner)


def _are_both_tried(use: Named, other: str) -> bool:
    """As in ``a.colour || a.color``, for an owner that comes in two forms."""
    whole: Expression = use
    while (user := whole.user) and (
        user.kind in ("choice", "member", "subscript") or user.is_equality or user.gives_an_operand
    ):
        whole = user
    return whole.kind in ("choice", "operation") and any(
        each.name == other for each in whole.references
    )


def _is_loose(call: CallSite) -> bool:
    """Called by a name that no scope vouches for."""
    declaration = call.declaration
    return call.kind == "call" and (
        not declaration or (declaration.is_from_project and declaration.is_imposed)
    )


def _is_declared_out_of_sight(use: Named, owner: str) -> bool:
    """By a constructor's parameter, as a private method, or in a style sheet or a data file."""
    if owner == SELF:
        names = [each.name for each in use.document.bindings if each.kind == "parameter"]
        return use.name in names or any(each.name == use.name for each in use.document.functions)
    source = variable_of(use.receiver)
    return source is not None and source.is_from_data


def slips_among(name: str, near: Sequence[str], usual: Row) -> dict[str, Slip]:
    """What ``slip`` says of each, which is only asked of those that could pass."""
    ours = folded(name)
    most = 2 if len(ours) >= _LONG else 1
    # Slips leave one of these pieces whole. The letters between them allow for an exchange.
    size = (len(ours) - most) // (most + 1)
    head, tail = ours[:size], ours[most * (size + 1) :]
    middle = ours[size + 1 : 2 * size + 1] if most == 2 else ours
    lengths, letters = range(len(ours) - most, len(ours) + most + 1), set(ours)
    close = {
        other
        for other in near
        if len(text := folded(other)) in lengths
        and (text.startswith(head) or text.endswith(tail) or middle in text)
        and len(letters.symmetric_difference(text)) <= 2 * most
    }
    close.update([other for other in near if other in usual and other.startswith(name)])
    return {other: kind for other in close if (kind := slip(name, other, other in usual))}


def slip(name: str, other: str, may_be_cut: bool) -> Slip | None:
    ours, theirs = folded(name), folded(other)
    if ours == theirs:
        # A mark at either end is put there on purpose.
        return None if name.strip(MARKS) == other.strip(MARKS) else "case"
    # A word more, as in `invertX` beside `invert`, makes another name.
    if len(split(name)) != len(split(other)):
        return None
    if is_within(1, ours, theirs):
        is_number = list(map(singular, split(name))) == list(map(singular, split(other)))
        # Nearly every short name is one letter from another.
        return "number" if is_number else "one letter" if len(ours) > _SHORT else None
    if len(ours) >= _LONG and is_within(2, ours, theirs):
        return "two letters"
    return "ending" if may_be_cut and other.startswith(name) else None


def _merit(other: str, kind: Slip, usual: Row, knowledge: Knowledge) -> tuple[bool, bool, float]:
    return other in usual, kind not in ("two letters", "ending"), _uses(other, knowledge)


def _candidate(use: Named, owner: str, other: str, kind: Slip, knowledge: Knowledge) -> Candidate:
    name, is_written = use.name, use.role == "written"
    ours, theirs = knowledge.project(MEMBERS, name), knowledge.project(MEMBERS, other)
    wider = knowledge.corpus(MEMBERS, other)
    usual, own = knowledge.elsewhere(OWNERS, owner), knowledge.own(OWNERS, owner)
    on_owner = usual.get(other, 0) + own.get(other, 0)
    is_called = use.is_called
    calls = sum(row.get("called", 0) for row in (theirs, wider))
    reads = sum(row.get(how, 0) for row in (theirs, wider) for how in ("read", "tested"))
    features = {
        f"differs by {kind}": 1,
        "letters in the name": len(name),
        "differs in a digit": any(map(str.isdigit, set(split(name)) ^ set(split(other)))),
        "differs in the last letter": name[-1] != other[-1],
        "differs in length": len(name) - len(other),
        "two letters are exchanged": sorted(name) == sorted(other),
        "differs in underscores": name.count("_") != other.count("_"),
        "differs in the first letter's case": name[0] != other[0],
        "the odd word is no word": _has_odd_word(name, other, knowledge),
        "uses of the name here": sum(ours.values()),
        "uses of the name in other files": sum(knowledge.elsewhere(MEMBERS, name).values()),
        "the name is declared here": ours.get("declared", 0) - is_written,
        "the name is quoted here": ours.get("quoted", 0),
        "the name is declared for this owner": any(
            each.owner == owner for each in knowledge.signatures(name)
        ),
        "uses of the name in the corpus": sum(knowledge.corpus(MEMBERS, name).values()),
        "uses of the near name here": sum(theirs.values()),
        "the near name is declared here": theirs.get("declared", 0),
        "the near name is declared for this owner": _is_declared_for(owner, other, knowledge),
        "uses of the near name on this owner": on_owner,
        "the file uses both on this owner": other in own,
        "uses of the near name in the corpus": sum(wider.values()),
        "the corpus has the near name on this owner": other in knowledge.corpus(OWNERS, owner),
        "uses of the owner in other files": sum(usual.values()),
        "the near name is used alike": ((calls if is_called else reads) + 0.5)
        / (calls + reads + 1),
        "uses of the near name for each of the name": _uses(other, knowledge)
        / (1 + _uses(name, knowledge)),
        "differs in a word of one letter": any(
            len(word) == 1 for word in set(split(name)) - set(split(other))
        ),
        "the file repeats it": sum(knowledge.own(MEMBERS, name).values()) - 1,
        "is called": is_called,
        "is assigned": is_written,
        "is one of several tried": use.role == "tested",
        "has an owner": bool(owner),
        "its owner is `this`": owner == SELF,
        "its owner may inherit it": owner == SELF and _may_inherit(use),
        "members of the owner that the project does not declare": _share_undeclared(
            usual or own, name, knowledge
        ),
        "comes from a package": is_from_package(use),
    }
    evidence = [
        f"nothing in the project declares `{name}`" if "declared" not in ours else "",
        _standing(other, on_owner, theirs, use),
    ]
    fixes = replacing(f"write `{other}`", (*use.name_span, other))
    message = f"`{name}` looks like a slip for `{other}`"
    # Data may have any member. A method that is not there throws.
    may_block = is_called or (on_owner >= _FAMILIAR and bool(features["the odd word is no word"]))
    return propose(
        _RULE, use.name_span, name, features, message, evidence, fixes, other, may_block=may_block
    )


def _may_inherit(use: Named) -> bool:
    classes = [each for each in use.document.scopes if each.kind == "class"]
    around = [each for each in classes if each.start <= use.start < each.end]
    return not around or bool(around[-1].supertype)


def _share_undeclared(members: Row, name: str, knowledge: Knowledge) -> float:
    """High for a library's object or for data, of which any member may be new."""
    others = sorted(members.keys() - {name}, key=lambda each: (-members[each], each))[:_SAMPLE]
    declared = sum("declared" in knowledge.project(MEMBERS, each) for each in others)
    return 1 - declared / (len(others) + 1)


def _has_odd_word(name: str, other: str, knowledge: Knowledge) -> bool:
    """One in which it differs, and that neither English nor other projects have."""
    words = (word for word in set(split(name)) - set(split(other)) if len(word) > 2)
    return any(not is_english(word) and not knowledge.corpus(MEMBERS, word) for word in words)


def _standing(other: str, on_owner: float, known: Row, use: Named) -> str:
    if on_owner > 1 and use.receiver and use.receiver.name:
        return f"`{use.receiver.name}` is used with `{other}` {on_owner:.0f} times here"
    if sum(known.values()) > 1:
        return f"`{other}` occurs {sum(known.values()):.0f} times in the project"
    return f"the project has `{other}`" if known else f"`{other}` is common in other projects"


RULE = Rule(check, "uses", RANKER)
