"""A member that nothing declares, one slip away from one that is in use.

```js
return total / scores.lenth;  // `length`
```

The name is rare in the project, or new on an owner that the project uses a lot, and a near spelling
is common: a letter or two apart, in another case, or in another number. A function that is imported
from the project or never declared counts too.

It is silent on members that other projects use often, and mostly on names that the project
declares, assigns or quotes anywhere. A name that differs in number, or by letters that leave real
words, counts only where the project declares the near name for that very owner, or where it is
called and the near name is a common method. It is silent on names that differ in a digit, on
data from outside that join their words in another way, as in `video.video_id`, and where
TypeScript knows the owner's type, since `tsc` reports those.
Data may have any member, so one that is not called is an error only on a much-used owner.

It misses a slip in the first letter or in a very short name, a slip that is repeated in many
files, and a misspelled key of an object.
JavaScript and TypeScript only: Java's compiler refuses these.
"""

from collections.abc import Iterator

from naturalize.analysis.around import is_branching, namesakes
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import SELF, accesses, initial, owner_of, uses
from naturalize.analysis.uses.habits import CALLEES, OWNERS, SPELLINGS, own_table
from naturalize.analysis.uses.intent import differ_only_in_numbers
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.analysis.uses.targets import is_from_package
from naturalize.rules import Rule
from naturalize.rules.misspelled_member.slips import (
    LONG,
    SHORT,
    Slip,
    members_near,
    slips_among,
    spellings_near,
    starting_like,
)
from naturalize.rules.misspelled_member.sources import is_checked, is_of_the_project, source_of
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, Named, variable_of
from naturalize.semantic.habits import MEMBERS, commonest_first
from naturalize.text.casing import MARKS, folded
from naturalize.text.english import is_english
from naturalize.text.spelling import is_anagram
from naturalize.text.words import split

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
_SAMPLE = 8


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
        if _is_set_up(use, owner) or (not owner and _is_known(name, knowledge)):
            continue
        is_shared = owner not in ("", SELF)
        if is_shared and knowledge.is_elsewhere(OWNERS, owner, name):
            continue
        is_rare = _is_rare(use, knowledge) or (owner == SELF and _is_stray(use, knowledge))
        if not is_rare and not (is_shared and _may_be_new(use, knowledge)):
            continue
        # An owner's members change with many edits, and those near one name with few.
        near = knowledge.ask(members_near, OWNERS, owner, name)
        if is_rare:
            near = spellings_near(_names_like(use, owner, near, knowledge), name)
        if not near:
            continue
        usual = knowledge.elsewhere(OWNERS, owner) if is_shared else {}
        if not is_rare:
            if len(usual) <= 2 or sum(usual.values()) < _FAMILIAR:
                continue
            near = [other for other in near if other in usual and other[0] == name[0]]
        if not (slips := slips_among(name, near, usual)):
            continue
        best = max(sorted(slips), key=lambda other: _merit(other, slips[other], usual, knowledge))
        if _may_be_meant(best, use, owner, slips[best], knowledge):
            yield _candidate(use, owner, best, slips[best], knowledge)


def _is_set_up(use: Named, owner: str) -> bool:
    """A class declares a member by assigning it, unless a method does so and nothing reads it."""
    if owner != SELF or use.role != "written":
        return False
    function = use.enclosing_function
    if not function or function.is_constructor or not function.class_name:
        return True
    return sum(own_table(use.document, MEMBERS)[use.name].values()) > 1


def _is_known(function: str, knowledge: Knowledge) -> bool:
    """A name in capitals is a placeholder, or is defined by a bundler."""
    return function.isupper() or bool(knowledge.corpus(CALLEES, function))


def _is_rare(use: Named, knowledge: Knowledge) -> bool:
    there = knowledge.corpus(MEMBERS, use.name)
    if sum(there.values()) - there.get("declared", 0) >= _COMMON:
        return False
    return knowledge.ask(_is_rare_here, MEMBERS, use.name, use.role)


def _is_rare_here(row: Row, role: str) -> bool:
    return sum(row.values()) <= _RARE and row.get("declared", 0) <= (role == "written")


def _is_stray(use: Named, knowledge: Knowledge) -> bool:
    """However common elsewhere, its class has it only here and cannot inherit it."""
    return knowledge.own(MEMBERS, use.name) == {"read": 1} and not _may_inherit(use)


def _may_be_new(use: Named, knowledge: Knowledge) -> bool:
    """Objects of one name, such as ``data``, have many shapes. Their methods vary less."""
    if use.role != "called" and knowledge.corpus_uses(use.name) >= _COMMON:
        return False
    return use.role == "called" or not knowledge.has(MEMBERS, use.name, "declared")


def _names_like(use: Named, owner: str, near: list[str], knowledge: Knowledge) -> list[str]:
    """Of its first letter. Beyond its owner's, only those that ``_may_be_meant`` could accept."""
    letter, is_called = initial(use.name), use.is_called
    is_odd = _has_odd_word(use.name, "", knowledge)
    names = [*near, *starting_like(use.name, knowledge.corpus(OWNERS, owner))]
    if is_odd or is_called or owner == SELF:
        names += knowledge.ask(spellings_near, SPELLINGS, letter, use.name)
    if is_odd or is_called:
        names += knowledge.corpus(SPELLINGS, letter)
    else:
        key = folded(use.name)
        names += [name for name in knowledge.corpus(SPELLINGS, letter) if folded(name) == key]
    return names + _keys_of_its_owner(use)


def _keys_of_its_owner(use: Named) -> list[str]:
    variable = use.receiver_variable
    return [key.text for key in variable.value.keys] if variable and variable.value else []


def _may_be_meant(other: str, use: Named, owner: str, kind: Slip, knowledge: Knowledge) -> bool:
    """Data and libraries have members that nothing here declares, so being rare is not enough."""
    name = use.name
    if not owner:
        return bool(knowledge.signatures(other))
    if _is_declared_for(use, other, knowledge):
        return True
    if name.isupper():
        return False
    # A part of a package need not be what other projects know by its name.
    is_part = is_from_package(use) and not use.receiver_token
    is_tied = other in knowledge.project(OWNERS, owner)
    is_tied = is_tied or (other in knowledge.corpus(OWNERS, owner) and not is_part)
    is_odd = _has_odd_word(name, other, knowledge)
    is_common = knowledge.corpus_uses(other) >= _COMMON + _KNOWN * knowledge.corpus_uses(name)
    if kind == "ending":
        # As `val` is beside `value`.
        return is_tied and not use.is_write and knowledge.corpus_uses(name) < _COMMON
    # Objects have members as near as `getUri` and `getUris`, or `payer` and `payee`.
    if kind != "case" and not is_odd:
        is_of_values = other in knowledge.sequence_members and len(name) > SHORT
        is_of_values = is_of_values and not is_from_package(use)
        return use.is_called and is_common and (is_tied or is_of_values or len(name) > LONG)
    # A class, a constant or a column may have a common word in its own case.
    if kind == "case" and (name[0] != other[0] or _differ_in_underscores(name, other)):
        return knowledge.project(OWNERS, owner).get(other, 0) >= _USUAL
    is_close = is_common and kind != "two letters"
    is_close = is_close or (kind != "case" and bool(knowledge.project(MEMBERS, other)))
    return is_tied or (len(name) > SHORT and is_close and not is_from_package(use))


def _excuse(use: Named, owner: str, other: str, kind: Slip, knowledge: Knowledge) -> str:
    name, document, function = use.name, use.document, use.enclosing_function
    if is_checked(use):
        return "its owner has a type, so the compiler knows the member"
    if owner and knowledge.signatures(name):
        return "the project declares a function of that name"
    # As in `const balancer = config.balancer`.
    if owner and not use.is_called and any(each.name == name for each in document.bindings):
        return "the file spells a variable so too"
    if _are_both_tried(use, other):
        return "both spellings are tried"
    if _is_declared_out_of_sight(use, owner):
        return "it may be declared where the index does not look"
    is_marked = (name[0] in MARKS) != (other[0] in MARKS)
    if kind != "case" and is_marked:
        return "a mark sets it apart"
    is_restyled = kind == "case" and _differ_in_underscores(name, other)
    is_wording = kind != "case" and not _has_odd_word(name, other, knowledge)
    if owner == SELF and (is_restyled or is_wording) and _may_inherit(use):
        return "a supertype may declare it"
    if kind != "case":
        return _another_word(use, owner, other, knowledge)
    if is_restyled and not use.is_called and not is_of_the_project(use):
        return "data from outside have their own way of joining words"
    is_made = any(each.name == name for each in document.expressions("new"))
    if is_made or name.isupper() or other.isupper() or is_marked:
        return "a class, a constant and a private member may be named as their neighbour is"
    # As a wrapper's `isActive` calls a library's `IsActive`.
    is_wrapped = function is not None and function.name == other and owner != SELF
    if is_wrapped or is_from_package(use) or knowledge.corpus_uses(name) >= _KNOWN:
        return "libraries have their own ways of casing"
    return ""


def _another_word(use: Named, owner: str, other: str, knowledge: Knowledge) -> str:
    name = use.name
    if name[0].isupper() != other[0].isupper() or _differ_in_underscores(name, other):
        return "it differs both in case and in letters"
    if differ_only_in_numbers(name, other):
        return "numbered names are alike by design"
    is_at_hand = knowledge.project(MEMBERS, other) or _is_declared_for(use, other, knowledge)
    # An element may be anything, whatever members other projects' elements have.
    is_named = use.receiver is not None and use.receiver.kind != "subscript"
    is_usual = is_named and other in knowledge.corpus(OWNERS, owner)
    is_usual = is_usual or other in knowledge.sequence_members
    is_plain = len(name) > LONG and _has_odd_word(name, other, knowledge)
    if owner and not (is_at_hand or is_usual or is_plain):
        return "only other projects have the near name, and on other owners"
    return ""


def _is_declared_for(use: Named, name: str, knowledge: Knowledge) -> bool:
    """By the owner's class, by the object that this file writes out, or by a project's module."""
    owner, variable = owner_of(use), use.receiver_variable
    if owner == SELF and "declared" in knowledge.own(MEMBERS, name):
        return True
    if name in _keys_of_its_owner(use):
        return True
    owners = knowledge.owners_of(name)
    is_module = variable is not None and variable.is_from_project
    return owner in owners or (is_module and bool(owners))


def _uses(name: str, knowledge: Knowledge) -> float:
    return sum(knowledge.project(MEMBERS, name).values()) + knowledge.corpus_uses(name)


def _are_both_tried(use: Named, other: str) -> bool:
    """As in ``a.colour || a.color``, for an owner that comes in two forms."""
    whole: Expression = use
    while (user := whole.user) and (
        is_branching(user) or user.kind in ("member", "subscript") or user.is_equality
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
        names = [each.name for each in use.document.bindings if each.is_also_a_field]
        return use.name in names or bool(namesakes(use))
    source = variable_of(use.receiver)
    return source is not None and source.is_from_data


def _merit(other: str, kind: Slip, usual: Row, knowledge: Knowledge) -> tuple[bool, bool, float]:
    return other in usual, kind not in ("two letters", "ending"), _uses(other, knowledge)


def _candidate(use: Named, owner: str, other: str, kind: Slip, knowledge: Knowledge) -> Candidate:
    name, is_written = use.name, use.role == "written"
    ours, theirs = knowledge.project(MEMBERS, name), knowledge.project(MEMBERS, other)
    usual, own = knowledge.elsewhere(OWNERS, owner), knowledge.own(OWNERS, owner)
    on_owner = usual.get(other, 0) + own.get(other, 0)
    is_called = use.is_called
    calls, reads = knowledge.calls_and_reads(other)
    features = {
        f"differs by {kind}": 1,
        "letters in the name": len(name),
        "differs in a digit": any(
            map(str.isdigit, _own_words(name, other) | _own_words(other, name))
        ),
        "differs in the last letter": name[-1] != other[-1],
        "differs in length": len(name) - len(other),
        "two letters are exchanged": is_anagram(name, other),
        "differs in underscores": _differ_in_underscores(name, other),
        "differs in the first letter's case": name[0] != other[0],
        "the odd word is no word": _has_odd_word(name, other, knowledge),
        "uses of the name here": sum(ours.values()),
        "uses of the name in other files": sum(knowledge.elsewhere(MEMBERS, name).values()),
        "the name is declared here": ours.get("declared", 0) - is_written,
        "the name is quoted here": ours.get("quoted", 0),
        "the name is declared for this owner": owner in knowledge.owners_of(name),
        "uses of the name in the corpus": knowledge.corpus_uses(name),
        "uses of the near name here": sum(theirs.values()),
        "the near name is declared here": theirs.get("declared", 0),
        "the near name is declared for this owner": _is_declared_for(use, other, knowledge),
        "uses of the near name on this owner": on_owner,
        "the file uses both on this owner": other in own,
        "uses of the near name in the corpus": knowledge.corpus_uses(other),
        "the corpus has the near name on this owner": other in knowledge.corpus(OWNERS, owner),
        "uses of the owner in other files": sum(usual.values()),
        "the near name is used alike": ((calls if is_called else reads) + 0.5)
        / (calls + reads + 1),
        "uses of the near name for each of the name": _uses(other, knowledge)
        / (1 + _uses(name, knowledge)),
        "differs in a word of one letter": any(len(word) == 1 for word in _own_words(name, other)),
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
        **source_of(use),
    }
    evidence = [
        f"nothing in the project declares `{name}`" if "declared" not in ours else "",
        _how_common(other, on_owner, theirs, use),
    ]
    fixes = replacing(f"write `{other}`", (*use.name_span, other))
    message = f"`{name}` looks like a slip for `{other}`"
    # Data may have any member. A method that is not there throws.
    may_block = is_called or (on_owner >= _FAMILIAR and bool(features["the odd word is no word"]))
    span, veto = use.name_span, _excuse(use, owner, other, kind, knowledge)
    return propose(_RULE, span, name, features, message, evidence, fixes, other, veto, may_block)


def _may_inherit(use: Named) -> bool:
    around = use.enclosing_class if use.enclosing_function else None
    return not around or bool(around.supertype)


def _own_words(name: str, other: str) -> set[str]:
    return set(split(name)).difference(split(other))


def _share_undeclared(members: Row, name: str, knowledge: Knowledge) -> float:
    """High for a library's object or for data, of which any member may be new."""
    others = commonest_first(members, members.keys() - {name})[:_SAMPLE]
    declared = sum("declared" in knowledge.project(MEMBERS, each) for each in others)
    return 1 - declared / (len(others) + 1)


def _has_odd_word(name: str, other: str, knowledge: Knowledge) -> bool:
    """One in which it differs, and that neither English nor other projects have."""
    words = (word for word in _own_words(name, other) if len(word) > 2)
    return any(not is_english(word) and not knowledge.corpus(MEMBERS, word) for word in words)


def _differ_in_underscores(name: str, other: str) -> bool:
    return name.count("_") != other.count("_")


def _how_common(other: str, on_owner: float, known: Row, use: Named) -> str:
    if on_owner > 1 and use.receiver and use.receiver.name:
        return f"`{use.receiver.name}` is used with `{other}` {on_owner:.0f} times here"
    if sum(known.values()) > 1:
        return f"`{other}` occurs {sum(known.values()):.0f} times in the project"
    return f"the project has `{other}`" if known else f"`{other}` is common in other projects"


RULE = Rule(check, "uses", RANKER)
