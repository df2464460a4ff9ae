"""Two arguments, or two parameters of a callback, stand in each other's places.

```java
login(password, username);  // declared as login(username, password)
```

Each argument has the words that tell the other's parameter from its own. The parameters are those
that the project declares, or a Java library of the corpus. Without a declaration, the evidence is
which words the callee's other calls have at each position. A callback's parameters are reported
when they are used as objects or called, and nearly all other functions take those two names the
other way round, as with `(res, req)`.

It is silent when the two parameters have different declared types, and where the order looks meant:
the function calls both orders, compares the two, reverses or rotates, is named after the callee, or
has a comment that says so, or other projects pass that order too. Nor does it speak of constants,
of differently named parts of two objects, of a loop that inverts a map, or in a file that exchanges
the arguments of several callees. Swapped arguments are never an error.

It misses arguments that are literals or have names such as `a` or `x1`, names that fit
only in part, and three that are rotated.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from math import exp, log

from naturalize.analysis.around import (
    call_given,
    calls_around,
    functions_outward,
    is_in_a_namesake,
    receiver_of,
)
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import Use, argument_word, placed, uses
from naturalize.analysis.uses.habits import ARGUMENTS, ORDERS, functions_counted, order_key
from naturalize.analysis.uses.intent import (
    are_easily_confused,
    is_commented,
    is_said_to_turn,
    is_turning,
)
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, exchanged_names, propose, quoted
from naturalize.analysis.uses.signatures import DeclaredSignature
from naturalize.analysis.uses.targets import Reached, declared_name
from naturalize.rules import Rule
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import rough_counts
from naturalize.semantic.tokens import within
from naturalize.text.edits import offer
from naturalize.text.words import last_word, singulars, split, stems

_RULE = "swapped-arguments"
_LEAST_GAIN = 0.7
_WORK_AND_DELAY = {"function", "number"}
_ACTING = ("receiver", "called")
_FEW = 2
_SHORTEST = 3
_LEAST_ODDS = 2.6
_SURE_ODDS = 4.0
_LEAST_RATIO = exp(_LEAST_ODDS)
_SMOOTHING = 0.5
"""Added to each count, in the odds and in the cheap question that bounds them."""


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    found = [
        candidate
        for use in uses(context.document).values()
        if use.has_an_order
        for candidate in _arguments(use, knowledge)
    ]
    # As in a recursion that moves things between places.
    is_habit = len({candidate.subject for candidate in found}) > 1
    for each in found:
        yield (
            replace(each, veto=each.veto or "the file exchanges arguments often")
            if is_habit
            else each
        )
    for function in context.document.functions:
        if len(function.parameters) > 1 and (call := call_given(function.expression)):
            yield from _parameters(function, call, knowledge)


def _arguments(use: Use, knowledge: Knowledge) -> Iterator[Candidate]:
    call = use.call
    names = list(map(_name, call.arguments))
    if len(names) - names.count("") < 2 and call.arguments[0].kind != "number":
        return
    words = list(map(argument_word, call.arguments))
    key = use.arguments_key
    if not (
        _may_be_declared(use, knowledge)
        or _is_out_of_place(words, knowledge.corpus(ARGUMENTS, key), own=0)
        or knowledge.ask(_is_out_of_place_here, ARGUMENTS, key, *words)
    ):
        return
    rows = knowledge.roughly(ARGUMENTS, key), knowledge.corpus(ARGUMENTS, key)
    reached = knowledge.reached(use)
    names = [_spelled_out(name, reached.signatures[:1]) for name in names]
    for pair in combinations(range(len(names)), 2):
        told = _told_apart(call, names, pair)
        gain = min((_gain(each, told, *pair) for each in reached.signatures), default=0)
        here, there = _odds(rows[0], words, *pair, own=1), _odds(rows[1], words, *pair, own=0)
        is_habit = min(here or there, there or here) > _LEAST_ODDS
        kinds = {call.arguments[place].kind for place in pair}
        is_habit = is_habit and (all(names[place] for place in pair) or kinds == _WORK_AND_DELAY)
        # The habits of a method that all functions have say nothing of a namesake.
        is_habit = is_habit and not knowledge.is_of_any_function(use)
        is_habit = is_habit and (reached.tie == "library" or not reached.signatures)
        # As where a map is inverted with `put(value, key)`.
        is_known = all(placed(place, words[place]) in rows[1] for place in pair)
        is_known = is_known or all(rows[0].get(placed(at, words[at]), 0) > _FEW for at in pair)
        is_known = is_known and words[pair[0]] != words[pair[1]]
        if (gain > _LEAST_GAIN and reached.is_certain and not is_known) or is_habit:
            features = {
                "the parameters fit the other order": gain,
                "odds of the other order here": here,
                "odds of the other order in the corpus": there,
            }
            yield _candidate(call, reached, told, pair, features)


def _name(argument: Expression) -> str:
    """``path.end(node)`` is not named for what it gives."""
    if isinstance(argument, CallSite):
        return argument.name if argument.kind == "call" and not argument.argument_count else ""
    return argument.name if isinstance(argument, Reference) else ""


def _told_apart(call: CallSite, names: list[str], pair: tuple[int, int]) -> list[str]:
    """Two members of one name, as in ``doctor.id`` and ``patient.id``, go by their owners."""
    told = list(names)
    if names[pair[0]] == names[pair[1]]:
        for place in pair:
            argument = call.arguments[place]
            if owner := receiver_of(argument):
                told[place] = f"{owner.name}_{last_word(argument.name)}"
    return told


def _spelled_out(name: str, signatures: list[DeclaredSignature]) -> str:
    """``latitude`` for ``lat``, where a parameter has that name and none the short one."""
    parameters = [each for signature in signatures for each in signature.names]
    if len(name) < _SHORTEST or name in parameters:
        return name
    longer = [each for each in parameters if each.startswith(name) and len(split(each)) == 1]
    return longer[0] if len(longer) == 1 else name


def _is_out_of_place_here(row: Mapping[str, int], *words: str) -> bool:
    return _is_out_of_place(words, rough_counts(row), own=1)


def _is_out_of_place(words: Sequence[str], row: Row, own: int) -> bool:
    """A cheap question: the odds for another order need two words that are rare where they are."""
    most = max(row.values(), default=0) + _SMOOTHING
    counts = (_others_with(row, at, word, own) for at, word in enumerate(words))
    rare = ((n + _SMOOTHING) * _LEAST_RATIO < most for n in counts)
    return most > _SMOOTHING * _LEAST_RATIO and sum(rare) > 1


def _others_with(row: Row, position: int, word: str, own: int) -> float:
    """``own`` is 1 where the row counts this call too."""
    return max(0, row.get(placed(position, word), 0) - own)


def _may_be_declared(use: Use, knowledge: Knowledge) -> bool:
    is_declared = use.call.declaration or knowledge.signatures(declared_name(use.call))
    return bool(is_declared or knowledge.in_library(use.callee.exact))


@lru_cache(maxsize=1 << 14)
def _fit(argument: str, parameter: str) -> float:
    """The share of the parameter's words that the argument has, a little less for each other."""
    ours, theirs = set(split(argument)), set(split(parameter))
    shared = len(ours & theirs)
    return shared / (len(theirs) + 0.1 * (len(ours) - shared)) if shared else 0


def _gain(signature: DeclaredSignature, names: list[str], first: int, second: int) -> float:
    if second >= len(signature.names):
        return 0
    one, other = signature.names[first], signature.names[second]
    if min(map(len, (one, other, names[first], names[second]))) < _SHORTEST or not (
        _is_named_for(names[first], other, one) and _is_named_for(names[second], one, other)
    ):
        return 0
    # Things of one name, numbered or in the plural, are given in any order.
    if stems(one) == stems(other):
        return 0
    # A gap runs from `headEnd` to `tailStart`, which are not two parts of one thing.
    rests = singulars(names[first]) - singulars(other), singulars(names[second]) - singulars(one)
    if all(rests) and rests[0] != rests[1]:
        return 0
    crossed = _fit(names[first], other) + _fit(names[second], one)
    return crossed - _fit(names[first], one) - _fit(names[second], other)


def _is_named_for(argument: str, parameter: str, instead: str) -> bool:
    """It has all the words that tell ``parameter`` from ``instead``, and none of the opposite."""
    words, ours, theirs = map(singulars, (argument, parameter, instead))
    telling = ours if all(len(word) == 1 for word in ours - theirs) else ours - theirs
    if not ours - theirs:
        return ours != theirs and words == ours
    return telling <= words and words.isdisjoint(theirs - ours)


def _odds(row: Row, words: list[str], first: int, second: int, own: int) -> float:
    """The log-odds for the other order, by the word that speaks less for it."""
    crossed = row.get(placed(second, words[first])), row.get(placed(first, words[second]))
    if not crossed[0] or not crossed[1] or words[first] == words[second]:
        return 0
    straight = (_others_with(row, at, words[at], own) for at in (first, second))
    return min(_log_odds(n or 0, m) for n, m in zip(crossed, straight, strict=True))


def _log_odds(count: float, against: float) -> float:
    return log((count + _SMOOTHING) / (against + _SMOOTHING))


def _candidate(
    call: CallSite,
    reached: Reached,
    names: list[str],
    pair: tuple[int, int],
    features: dict[str, float],
) -> Candidate:
    one, other = (call.arguments[place] for place in pair)
    evidence = [f"other calls of `{call.name}` have these words the other way round"]
    if features["the parameters fit the other order"] > 0:
        signature = reached.signatures[0]
        first, second = (signature.names[place] for place in pair)
        types = {signature.types[place] for place in pair}
        fits = _fit(names[pair[0]], second), _fit(names[pair[1]], first)
        evidence = [f"it is declared as `{call.name}({', '.join(signature.names)})`"]
        features |= {
            "the declaration is certain": reached.certainty,
            "the worse fit in the other order": min(fits),
            "the better fit in this order": max(
                _fit(names[pair[0]], first), _fit(names[pair[1]], second)
            ),
            "the parameters' types differ": len(types) > 1 and "" not in types,
            "letters in the shorter parameter": min(len(first), len(second)),
            "arguments beyond the parameters": len(names) - len(signature.names),
        }
    features |= {
        "arguments that are names": sum(bool(names[place]) for place in pair),
        "they are parts of one thing": all(each.kind != "name" for each in (one, other)),
        "places between the arguments": pair[1] - pair[0],
        "is one of two choices": call.role == "read",
        "has a comment": is_commented(call.document, call.start),
        "types are checked": call.document.traits.checks_types,
    }
    fixes = offer("swap them", one.exchange(other))
    texts = [quoted(each.whole_text) for each in (one, other)]
    message = f"{texts[0]} and {texts[1]} look swapped in the call of `{call.name}`"
    candidate = propose(
        _RULE, call.name_span, call.name, features, message, evidence, fixes, may_block=False
    )
    if features.get("the parameters' types differ") and call.document.traits.checks_types:
        return replace(candidate, veto="the other order would not compile")
    if any(is_turning(name) for each in reached.signatures for name in each.names[: len(names)]):
        return replace(candidate, veto="the callee is told whether to reverse")
    return replace(candidate, veto=_purpose(call, one, other))


def _purpose(call: CallSite, one: Expression, other: Expression) -> str:
    """What shows that the order is meant."""
    function = call.enclosing_function
    if is_said_to_turn(call.document, call.start):
        return "a comment speaks of an exchange"
    if function and _is_counterpart(function, call, one, other):
        return "the function is a counterpart of the callee"
    owners = {owner.text for owner in map(receiver_of, (one, other)) if owner}
    is_one_word_apart = (
        len(singulars(one.name) ^ singulars(other.name)) == 2 <= len(singulars(one.name))
    )
    if all(each.name[:1].isupper() for each in (one, other)) and not is_one_word_apart:
        return "constants are named for what they are, and not for where they go"
    is_mixed = len(owners) == 1 and "name" in (one.kind, other.kind)
    is_flagged = one.name.isupper() != other.name.isupper() and "call" in (one.kind, other.kind)
    if is_flagged and call.document.traits.has_overloads:
        return "an overload may take a constant and a new value in this order"
    entries = [each.receiver_variable for each in call.arguments if isinstance(each, CallSite)]
    if len(entries) == call.argument_count == 2 and all(e and e.is_iterating for e in entries):
        return "a loop turns its entries round, as to invert a map"
    if call.receiver and owners == {call.receiver.text}:
        return "an object is given its own parts, as to turn it"
    if (len(owners) > 1 or is_mixed) and one.name != other.name:
        return "they are parts of two things"
    variables = list(filter(None, map(variable_of, (one, other))))
    is_of_its_class = call.kind == "new" and function and function.class_name == call.name
    if is_of_its_class and any(each.kind == "field" for each in variables):
        return "an object makes its own counterpart"
    is_passed_on = function and [each.name for each in function.parameters] == [
        other.text,
        one.text,
    ]
    if function and is_passed_on and not function.name and function.result is call:
        return "a callback only turns its two parameters round, as to sort the other way"
    if _are_compared(call, one, other):
        return "a test compares the two"
    if any(
        each.name in (one.name, other.name)
        for argument in (one, other)
        for each in argument.references
        if each is not argument
    ):
        return "their owners are named the other way round"
    function = next((each for each in functions_outward(function) if each.name), None)
    before = within(call.document.calls, function.start, call.start) if function else ()
    if function and any(map(is_turning, (function.name, *(each.name for each in before)))):
        return "the function, or a call before this one, is named for reversing or rotating"
    return "the function calls it with another order too" if _has_mirror(call, one, other) else ""


def _is_counterpart(function: Function, call: CallSite, one: Expression, other: Expression) -> bool:
    """As an ``isAfter(a, b)`` is that calls ``isBefore(b, a)``."""
    if is_in_a_namesake(call):
        return True
    ours, theirs = split(function.name), split(call.name)
    is_akin = ours[:1] == theirs[:1] or (len(ours) == len(theirs) and ours[-1:] == theirs[-1:])
    return is_akin and {one.text, other.text} <= {each.name for each in function.parameters}


def _are_compared(call: CallSite, one: Expression, other: Expression) -> bool:
    function, comparisons = call.enclosing_function, call.document.comparisons
    return any(
        (function.start if function else 0) <= each.start < call.start
        and each.is_ordering
        and {part.text for part in each.parts} == {one.text, other.text}
        for each in comparisons
    )


def _has_mirror(call: CallSite, one: Expression, other: Expression) -> bool:
    """With the same variables, in the outermost function around it."""
    *_, function = None, *functions_outward(call.enclosing_function)
    for each in calls_around(call, function):
        if each.name == call.name and len(each.arguments) == len(call.arguments):
            texts = [argument.text for argument in each.arguments]
            if all(a.text in texts for a in (one, other)) and any(
                texts[a.position] != a.text for a in (one, other)
            ):
                return True
    return False


def _parameters(function: Function, call: CallSite, knowledge: Knowledge) -> Iterator[Candidate]:
    for first, second in pairwise(parameter.name for parameter in function.parameters):
        usual, ours = order_key(second, first), order_key(first, second)
        # `(b, a)` sorts the other way.
        if len(first) < 2 or not (there := functions_counted(knowledge.corpus(ORDERS, usual))):
            continue
        corpus_odds = _log_odds(there, functions_counted(knowledge.corpus(ORDERS, ours)))
        bindings = {binding.name: binding for binding in function.scope.bindings}
        if corpus_odds < _LEAST_ODDS or not {first, second} <= bindings.keys():
            continue
        against = functions_counted(knowledge.roughly(ORDERS, ours)) - 1
        if against > 2:
            continue
        here = functions_counted(knowledge.project(ORDERS, usual))
        odds = _log_odds(here, against)
        one, other = bindings[first], bindings[second]
        # Libraries order values as they like, as in `(value, name)` and `(index, item)`.
        roles = [{use.role for use in each.references} for each in (one, other)]
        if not any(roles) or any(each and each.isdisjoint(_ACTING) for each in roles):
            continue
        # With less to go by, the two must be easily taken for each other.
        if (corpus_odds < _SURE_ODDS or not all(roles)) and not are_easily_confused(first, second):
            continue
        features = {
            "is a callback's parameters": 1,
            "its call is of the project": bool(knowledge.signatures(call.name)),
            "functions with this order here": against,
            "functions with the other order in the corpus": there,
            "odds of the other order here": odds,
            "odds of the other order in the corpus": corpus_odds,
            "letters in the shorter parameter": min(len(first), len(second)),
            "the parameters' types differ": one.type != other.type,
            "types are checked": function.document.traits.checks_types,
        }
        where = f"{here:.0f} other functions here" if odds >= _SURE_ODDS else "other projects"
        fixes = offer("swap them", exchanged_names(one, other))
        message = f"the parameters `{first}` and `{second}` look swapped"
        evidence = [f"{where} take `{second}` before `{first}`"]
        span = one.start, one.end
        yield propose(_RULE, span, first, features, message, evidence, fixes, may_block=False)


RULE = Rule(check, "uses", RANKER)
