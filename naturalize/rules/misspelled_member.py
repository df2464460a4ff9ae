"""A member that nothing declares, one slip away from one that is in use.

```js
return total / scores.lenth;  // `length`
```

The name is rare in the project, or new on an owner that the project uses a lot, and a near spelling
is common: a letter or two apart, in another case, or in another number. A function that is imported
from the project or never declared counts too.

It is silent on members that other projects use, and mostly on names that the project declares,
assigns or quotes anywhere.

It misses a slip in the first letter, a slip that is repeated in many files, and a misspelled key of
an object. JavaScript and TypeScript only: Java's compiler refuses these.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import SELF, folded, owner_of, uses
from naturalize.analysis.uses.habits import MEMBERS, OWNERS, SPELLINGS
from naturalize.analysis.uses.knowledge import Knowledge, is_from_package
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.text.english import is_english
from naturalize.text.words import singular, split

Slip = Literal["case", "number", "one letter", "two letters", "ending"]

_RARE = 4
"""The most uses that a project makes of a misspelling."""
_FAMILIAR = 20
"""Uses of an owner in other files, from which on a new member is a surprise."""
_USUAL = 2
_LONG = 9


def check(context: Context) -> Iterator[Candidate]:
    document = context.document
    if document.traits.checks_members:
        return
    knowledge = context.shared(Knowledge)
    spellings = cache(lambda letter: _spellings(knowledge, letter))
    bare = (u.call for u in uses(document).values() if not u.callee.owner and _is_loose(u.call))
    seen: set[tuple[str, str]] = set()
    named: list[Reference | CallSite] = [*document.members, *bare]
    for use in named:
        name = use.name
        owner = owner_of(use)
        if len(name) < 3 or (owner, name) in seen or (use.declaration and owner):
            continue
        seen.add((owner, name))
        usual = knowledge.elsewhere(OWNERS, owner) if owner and owner != SELF else {}
        if name in usual or name in knowledge.corpus(OWNERS, owner):
            continue
        known = knowledge.project(MEMBERS, name)
        is_rare = sum(known.values()) <= _RARE and not knowledge.corpus(MEMBERS, name)
        if is_rare and known.get("declared", 0) <= (use.role == "written"):
            near = spellings(folded(name)[0])
        elif len(usual) > 2 and sum(usual.values()) >= _FAMILIAR:
            near = [(folded(other), other) for other in usual if other[0] == name[0]]
        else:
            continue
        slips = {other: slip for text, other in near if (slip := _slip(name, text, other, usual))}
        if slips:
            best = max(
                sorted(slips), key=lambda other: _merit(other, slips[other], usual, knowledge)
            )
            if (owner or knowledge.signatures(best)) and not _is_declared_out_of_sight(use, owner):
                candidate = _candidate(use, owner, best, slips[best], knowledge)
                if _is_evident(candidate.features) and not _are_both_tried(use, best):
                    yield candidate


def _is_evident(features: Mapping[str, float]) -> bool:
    """Data and libraries have members that nothing here declares, so being rare is not enough."""
    has = features.get
    if has("the near name is declared for this owner"):
        return not has("the name is declared here")
    if has("comes from a package"):
        return bool(
            has("the corpus has the near name on this owner") and has("the odd word is no word")
        )
    is_new = not has("uses of the name in other files") and not has(
        "uses of the name in the corpus"
    )
    if has("uses of the near name on this owner", 0) >= _USUAL:
        return is_new
    is_common = (
        has("uses of the near name here", 0) + has("uses of the near name in the corpus", 0)
        >= _FAMILIAR
    )
    is_slip = has("the odd word is no word") and has("letters in the name", 0) > 4
    return bool(
        is_slip
        and (is_common or has("the near name is declared here"))
        and not has("differs by case")
    )


def _are_both_tried(use: Reference | CallSite, other: str) -> bool:
    """As in ``a.colour || a.color``, for an owner that comes in two forms."""
    user = use.user
    if not user or user.operators not in (("||",), ("??",)):
        return False
    return any(each.name == other for each in user.references)


def _is_loose(call: CallSite) -> bool:
    """Called by a name that no scope vouches for."""
    declaration = call.declaration
    return call.kind == "call" and (
        not declaration or (declaration.is_from_project and declaration.is_imposed)
    )


def _is_declared_out_of_sight(use: Reference | CallSite, owner: str) -> bool:
    """By a constructor's parameter, as TypeScript allows, or in a style sheet or a data file."""
    if owner == SELF:
        return any(
            each.name == use.name and each.kind == "parameter" for each in use.document.bindings
        )
    source = use.receiver.declaration if isinstance(use.receiver, Reference) else None
    return source is not None and source.is_from_data


def _spellings(knowledge: Knowledge, letter: str) -> list[tuple[str, str]]:
    names = {*knowledge.project(SPELLINGS, letter), *knowledge.corpus(SPELLINGS, letter)}
    return [(folded(name), name) for name in names]


def _slip(name: str, text: str, other: str, usual: Row) -> Slip | None:
    """``text`` is ``other`` folded."""
    ours = folded(name)
    gap = abs(len(ours) - len(text))
    if gap > 2 or (ours[-1] != text[-1] and ours[:2] != text[:2]):
        is_cut = other in usual and other.startswith(name)
        return "ending" if is_cut and len(split(other)) == len(split(name)) else None
    if ours == text:
        return None if name == other else "case"
    # A word more, as in `invertX` beside `invert`, makes another name.
    if len(split(name)) != len(split(other)):
        return None
    if gap < 2 and _is_within(ours, text, 1):
        is_number = list(map(singular, split(name))) == list(map(singular, split(other)))
        return "number" if is_number else "one letter"
    if len(ours) >= _LONG and _is_within(ours, text, 2):
        return "two letters"
    return "ending" if other in usual and other.startswith(name) else None


def _is_within(one: str, other: str, slips: int) -> bool:
    """A slip drops, adds or changes a letter, or exchanges two."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return True
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)


def _merit(other: str, slip: Slip, usual: Row, knowledge: Knowledge) -> tuple[bool, bool, float]:
    counts = (
        *knowledge.project(MEMBERS, other).values(),
        *knowledge.corpus(MEMBERS, other).values(),
    )
    return other in usual, slip not in ("two letters", "ending"), sum(counts)


def _candidate(
    use: Reference | CallSite, owner: str, other: str, slip: Slip, knowledge: Knowledge
) -> Candidate:
    name, is_written = use.name, use.role == "written"
    ours, theirs = knowledge.project(MEMBERS, name), knowledge.project(MEMBERS, other)
    wider = knowledge.corpus(MEMBERS, other)
    usual, own = knowledge.elsewhere(OWNERS, owner), knowledge.own(OWNERS, owner)
    on_owner = usual.get(other, 0) + own.get(other, 0)
    is_called = use.kind == "call" or use.role == "called"
    calls = sum(row.get("called", 0) for row in (theirs, wider))
    reads = sum(row.get(how, 0) for row in (theirs, wider) for how in ("read", "tested"))
    changed = list((Counter(split(name)) - Counter(split(other))).elements())
    owners = [each.owner for each in knowledge.signatures(other)]
    features = {
        f"differs by {slip}": 1,
        "letters in the name": len(name),
        "differs in a digit": any(map(str.isdigit, set(split(name)) ^ set(split(other)))),
        "differs in a mark": name.strip("_$#") == other.strip("_$#"),
        "differs in underscores": name.count("_") != other.count("_"),
        "differs in the first letter's case": name[0] != other[0],
        "the odd word is no word": any(
            len(word) > 2 and not _is_word(word, knowledge) for word in changed
        ),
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
        "the near name is declared for this owner": owner in owners
        or (owner == SELF and "declared" in knowledge.own(MEMBERS, other)),
        "uses of the near name on this owner": on_owner,
        "the file uses both on this owner": other in own,
        "uses of the near name in the corpus": sum(wider.values()),
        "the corpus has the near name on this owner": other in knowledge.corpus(OWNERS, owner),
        "uses of the owner in other files": sum(usual.values()),
        "the near name is used alike": ((calls if is_called else reads) + 0.5)
        / (calls + reads + 1),
        "is called": is_called,
        "is assigned": is_written,
        "is one of several tried": use.role == "tested",
        "has an owner": bool(owner),
        "its owner is `this`": owner == SELF,
        "comes from a package": is_from_package(use),
    }
    evidence = [
        f"nothing in the project declares `{name}`" if "declared" not in ours else "",
        _standing(other, on_owner, theirs, use),
    ]
    fixes = replacing(f"write `{other}`", (*use.name_span, other))
    message = f"`{name}` looks like a slip for `{other}`"
    return propose(
        "misspelled-member", use.name_span, name, features, message, evidence, fixes, other
    )


def _is_word(word: str, knowledge: Knowledge) -> bool:
    return is_english(word) or bool(knowledge.corpus(MEMBERS, word))


def _standing(other: str, on_owner: float, known: Row, use: Reference | CallSite) -> str:
    if on_owner > 1 and use.receiver and use.receiver.name:
        return f"`{use.receiver.name}` is used with `{other}` {on_owner:.0f} times here"
    if sum(known.values()) > 1:
        return f"`{other}` occurs {sum(known.values()):.0f} times in the project"
    return f"the project has `{other}`" if known else f"`{other}` is common in other projects"


RULE = Rule(check, "uses", RANKER)
