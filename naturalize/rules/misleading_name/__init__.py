"""A name that says something other than what the variable holds.

| fault | example |
| --- | --- |
| unrelated to the value | `banana = new XMLHttpRequest()` |
| the wrong kind of thing | `String isAdmin`, `timeout = setInterval(…)`, `Map<…> userList` |
| the wrong number | `user = await User.find()` |
| a sibling's word | `width = image.getHeight()`, `lastName = user.getFirstName()` |
| the wrong unit | `seconds = System.currentTimeMillis()` |
| two names swapped | `name = getUser()` beside `user = getName()` |

An opposite word, a wrong unit, container, timer or tag, a boolean that is named like a count or a
list, and a `_` that is used over several lines are always reported. For the rest, a fitted ranker
decides. A name that is only unusual is no fault: it must also be unrelated to what the model
expects, or name another kind of value than the code shows.

Only a finding whose fault the code spells out can be an error. A wrong number never is, nor are two
swapped parameters.

It may be the value that is wrong. So the finding shows the rename and, where one is known, the
change to the value. `--fix` makes neither, and `--interactive` lets you choose. `--fix` renames
only where the rest of the code agrees with the value: for a wrong number or container, and for a
setter's parameter that is named after another field.

It misses:

- a plausible name whose fault shows only in what the program means, which is the commonest kind;
- a related word that is no opposite, as in `country = address.getCity()`;
- most names of values that come from the project's own functions and have no type;
- in a project that is large or has guidelines for contributors, an unrelated name that is one of
  the project's own words, and most names for the wrong kind of thing;
- opposites in variables that are assigned again, or in functions that rotate or mirror;
- fields that are not private.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding
from naturalize.analysis.names.declaration_features import RARITY, SUITS_ITS_KIND, Features
from naturalize.analysis.names.doubts import MISLEADING, Doubt, Doubts
from naturalize.analysis.names.evidence import phrase, reasons, telling
from naturalize.analysis.names.file_names import Names, finding
from naturalize.analysis.names.spellings import is_short
from naturalize.analysis.names.styles import in_local_style
from naturalize.analysis.names.suggestions import NO_SUGGESTIONS, Suggestions, suggest
from naturalize.analysis.names.surprise import (
    CLOSENESS,
    OTHER_NUMBER,
    RELATED,
    UNRELATED,
    renumbered,
)
from naturalize.analysis.names.use_features import WORD_RARITY
from naturalize.analysis.names.value_kinds import value_kind
from naturalize.rules import Rule
from naturalize.rules.misleading_name.contradictions import Contradiction, contradiction
from naturalize.rules.misleading_name.values import exchanged_values
from naturalize.semantic.name_graph import Variable
from naturalize.semantic.type_names import element_type, simple_name
from naturalize.text.words import split, stems

WRONG_NUMBER = "the code contradicts its number"
FROM_NOWHERE = "is unrelated to the thing that it is given, and new to the project"

_FAR_FROM_IT = 10
_ID = "misleading-name"
_EITHER = "either the name or the value may be wrong; a rename leaves the behaviour as it is"
_RARELY = 0.15


def check(context: Context) -> Iterator[Candidate | Finding]:
    doubts, contradicted = context.shared(Doubts), set()
    for variable in doubts.variables:
        if not (found := contradiction(doubts.names, variable)):
            continue
        contradicted.add(variable)
        if found.confidence:
            yield _contradicted(doubts, variable, found, found.confidence)
        elif doubt := doubts.about(variable):
            report = partial(_contradicted, doubts, variable, found)
            features = doubt.features | {WRONG_NUMBER: 1}
            yield Candidate(variable.binding.start, variable.name, features, report)
    for doubt, veto in doubts.weighed(MISLEADING):
        variable = doubt.variable
        start, name = variable.binding.start, variable.name
        if doubt.partner:
            report = partial(_swapped, doubts.names, variable, doubt.partner)
            yield Candidate(start, name, doubt.features, report, veto)
        elif variable not in contradicted and may_mislead(name):
            if doubt.features["is a participle"] and name.endswith("ed"):
                veto = "it names a state, which any kind of value can be in"
            elif _may_hold_a_type(variable):
                veto = "a capital marks a class or a component, which is named after what it makes"
            elif _suits_its_type(doubts.names, variable):
                veto = "it names what its type is about"
            elif _stands_for_its_noun(doubts.names, variable):
                veto = "a count, a text or a group is often named after what it is of"
            elif _is_a_role(doubt.features):
                veto = "it is close in meaning to what it holds, as a role is"
            features = doubt.features | {FROM_NOWHERE: is_from_nowhere(doubt.features)}
            yield Candidate(start, name, features, partial(_unexpected, doubts, doubt), veto)


def may_mislead(name: str) -> bool:
    """A short name says nothing, and so nothing wrong."""
    return not is_short(name)


def _may_hold_a_type(variable: Variable) -> bool:
    binding = variable.binding
    is_shared = binding.scope.function is None and not variable.name.isupper()
    return is_shared and binding.scope.document.traits.may_name_a_type(variable.name)


def _suits_its_type(names: Names, variable: Variable) -> bool:
    """As in ``ResultSet rows``, ``UserStore users`` and ``Optional<User> user``."""
    type_, spelling = simple_name(variable.binding.type), names.spellings.of(variable.name)
    if type_ in names.document.traits.library.cursors:
        return spelling.is_plural
    is_its_start = stems(" ".join(split(type_)[: len(spelling.words)])) == spelling.stems
    is_one = value_kind(variable) in (None, "object")
    is_wrapped = is_one and split(element_type(variable.binding.type)) == spelling.words
    return bool(spelling.words) and (is_its_start or is_wrapped)


def _stands_for_its_noun(names: Names, variable: Variable) -> bool:
    """As in ``int points``, ``String backend`` and ``workers = newThreadPool()``."""
    spelling, kind = names.spellings.of(variable.name), value_kind(variable)
    if len(spelling.words) > 1 or spelling.features["names a boolean"] > 0.5:
        return False
    source = variable.fact("from")
    if kind == "text":
        return not source and not spelling.is_plural
    is_made = bool(source and split(source.label)[:1] in (("new",), ("create",)))
    return spelling.is_plural and (kind == "number" or (kind == "object" and is_made))


def _is_a_role(features: Features) -> bool:
    """As in ``Employee deputy``. A sibling's word is as close, and is given up with it."""
    is_of_its_kind = features.get(SUITS_ITS_KIND, 0) > -1 and not features[OTHER_NUMBER] > 1
    is_a_thing = max(features["names a function"], features["names a boolean"]) < 0.5
    return RELATED < features[CLOSENESS] < 1 and is_of_its_kind and is_a_thing


def is_from_nowhere(features: Features) -> bool:
    """The code makes the thing, the model is sure of its name, and no other file has this word."""
    is_foreign = features["words"] == 1 and features.get(WORD_RARITY, 0) >= features[RARITY]
    is_shown = bool(features.get("is newly made"))
    return is_foreign and is_shown and features[UNRELATED] > _FAR_FROM_IT


def _suggested(doubts: Doubts, doubt: Doubt | None) -> Suggestions:
    return suggest(doubts, doubt) if doubt else NO_SUGGESTIONS


def _contradicted(
    doubts: Doubts, variable: Variable, found: Contradiction, confidence: float
) -> Finding:
    evidence, may_fix = [found.evidence], found.blames_name
    better = doubts.names.legal(variable, found.mended)
    if not found.mended:
        suggested = _suggested(doubts, doubts.about(variable))
        better, may_fix = suggested.names, suggested.is_safe
    elif not better:
        evidence.append(f"`{found.mended[0]}` is in use, so the code may be what is wrong")
    elif not found.blames_name:
        evidence.append(_EITHER)
    message = f"`{variable.name}` {found.claim}"
    fixes = found.fixes
    reported = finding(
        _ID, variable, message, better, evidence, confidence, may_fix=may_fix, fixes=fixes
    )
    # A template can be a list, and one condition can join several.
    return reported if found.confidence else replace(reported, may_block=False)


def _unexpected(doubts: Doubts, doubt: Doubt, confidence: float) -> Finding:
    names, variable = doubts.names, doubt.variable
    better = _suggested(doubts, doubt).names
    # This finding rests on the name that the model expects, so it shows that one at least.
    if not better and is_from_nowhere(doubt.features):
        expected = in_local_style(names.document, variable.name, doubt.expected.name)
        better = names.legal(variable, [expected])
    first = better[0] if better else ""
    evidence = [*reasons(names, variable, first)] or ["code like this seldom has such a name"]
    message = f"`{variable.name}` {_claim(names, variable, first)}"
    found = finding(_ID, variable, message, better, evidence, confidence, may_fix=False)
    # The code does not spell out the fault, so the name may be one that the model does not know.
    return replace(found, may_block=False)


def _claim(names: Names, variable: Variable, better: str) -> str:
    spelling = names.spellings.of(variable.name)
    if better == renumbered(variable.name):
        return "seems to hold one, not several" if spelling.is_plural else "seems to hold several"
    kind = value_kind(variable)
    if kind and kind != "object" and spelling.chance_of(kind) < _RARELY:
        return f"holds {'text' if kind == 'text' else f'a {kind}'}, but does not sound like it"
    if kind != "function" and spelling.chance_of("function") > 1 - _RARELY:
        return "is named like a function, but does not hold one"
    return "does not seem to describe what it holds"


def _swapped(names: Names, variable: Variable, other: Variable, confidence: float) -> Finding:
    first, second = sorted((variable, other), key=lambda each: each.index)
    evidence = [
        f"`{one.name}` on line {names.document.line(one.binding.start)}: {phrase(fact)}"
        for one, partner in ((first, second), (second, first))
        for fact in telling(one, partner.name)[:1]
    ] or ["each is used the way the other's name suggests"]
    found = finding(
        _ID,
        variable,
        f"`{variable.name}` and `{other.name}` seem to have each other's names",
        [other.name],
        [*evidence, _EITHER],
        confidence,
        may_fix=False,
        fixes=exchanged_values(names, first, second),
        partner=other,
    )
    # What shows the names of parameters to be swapped is mostly a guess at another function's.
    return replace(found, may_block=variable.binding.kind != "parameter")


RULE = Rule(check, "names", MISLEADING, in_tests=True, priority=4)
