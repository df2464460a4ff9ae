"""Two arguments, or two parameters of a callback, stand in each other's places.

```java
login(password, username);  // declared as login(username, password)
```

Each argument's words fit the other's parameter better than its own. The parameters are those that
the project declares, or a Java library of the corpus. Without a declaration, the evidence is which
words the callee's other calls have at each position. A callback's parameters are reported when
nearly all other functions take those two names the other way round, as with `(res, req)`.

It is silent when the two parameters have different declared types, when the function calls both
orders or calls itself, and in functions that are named for reversing or rotating.

It misses arguments that are literals or have names that say nothing, such as `a`, and three that
are rotated.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from math import exp, log

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import Use, argument_word, uses
from naturalize.analysis.uses.habits import ARGUMENTS, FUNCTIONS, MOST_ARGUMENTS, ORDERS
from naturalize.analysis.uses.intent import is_commented, is_turning
from naturalize.analysis.uses.knowledge import Knowledge, Reached
from naturalize.analysis.uses.proposals import RANKER, propose, quoted, replacing
from naturalize.analysis.uses.signatures import Heading
from naturalize.rules import Rule
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression
from naturalize.semantic.functions import Function
from naturalize.semantic.tokens import within
from naturalize.text.words import split

_RULE = "swapped-arguments"
_NAMED = ("name", "member", "call")
_LEAST_GAIN = 0.7
_LEAST_ODDS = 4.0
_LEAST_RATIO = exp(_LEAST_ODDS)


def check(context: Context) -> Iterator[Candidate]:
    knowledge = context.shared(Knowledge)
    for use in uses(context.document).values():
        if 2 <= use.call.argument_count <= MOST_ARGUMENTS:
            yield from _arguments(use, knowledge)
    for function in context.document.functions:
        if len(function.parameters) > 1 and not function.name:
            yield from _parameters(function, knowledge)


def _arguments(use: Use, knowledge: Knowledge) -> Iterator[Candidate]:
    call = use.call
    names = [each.name if each.kind in _NAMED else "" for each in call.arguments]
    if not any(names):
        return
    words = list(map(argument_word, call.arguments))
    key = use.callee.exact if call.kind == "new" else use.callee.loose
    rows = knowledge.project(ARGUMENTS, key), knowledge.corpus(ARGUMENTS, key)
    if not _is_out_of_place(words, rows) and not _is_misnamed(use, names, knowledge):
        return
    reached = knowledge.reached(use)
    for pair in combinations(range(len(names)), 2):
        gain = min((_gain(each, names, *pair) for each in reached.signatures), default=0)
        here, there = _odds(rows[0], words, *pair, own=1), _odds(rows[1], words, *pair, own=0)
        is_habit = gain == 0 and min(here or there, there or here) > _LEAST_ODDS
        if (gain > _LEAST_GAIN and reached.tie != "name") or gain > 1.5 or is_habit:
            features = {
                "the parameters fit the other order": gain,
                "odds of the other order here": here,
                "odds of the other order in the corpus": there,
            }
            yield _candidate(call, reached, names, pair, features)


def _is_out_of_place(words: list[str], rows: tuple[Row, Row]) -> bool:
    """A cheap question: the odds for another order need two words that are rare where they are."""
    for row, own in zip(rows, (1, 0), strict=True):
        if (most := max(row.values(), default=0) + 0.5) * 2 > _LEAST_RATIO:
            counts = (max(0, row.get(f"{at} {word}", 0) - own) for at, word in enumerate(words))
            if sum((count + 0.5) * _LEAST_RATIO < most for count in counts) > 1:
                return True
    return False


def _is_misnamed(use: Use, names: list[str], knowledge: Knowledge) -> bool:
    """A cheap question: two arguments have names, and a declaration may be known."""
    if len(names) - names.count("") < 2:
        return False
    callee = use.callee
    return bool(
        use.call.declaration
        or knowledge.signatures(callee.name)
        or knowledge.corpus(FUNCTIONS, callee.exact)
    )


@lru_cache(maxsize=1 << 14)
def _fit(argument: str, parameter: str) -> float:
    """The share of the parameter's words that the argument has, a little less for each other."""
    ours, theirs = set(split(argument)), set(split(parameter))
    shared = len(ours & theirs)
    return shared / (len(theirs) + 0.1 * (len(ours) - shared)) if shared else 0


def _gain(signature: Heading, names: list[str], first: int, second: int) -> float:
    if second >= len(signature.names):
        return 0
    one, other = signature.names[first], signature.names[second]
    crossed = _fit(names[first], other), _fit(names[second], one)
    gain = sum(crossed) - _fit(names[first], one) - _fit(names[second], other)
    # One word in common with one other parameter is an everyday accident.
    return gain if all(crossed) and min(len(one), len(other)) > 1 else min(gain, 0)


def _odds(row: Row, words: list[str], first: int, second: int, own: int) -> float:
    """The log-odds for the other order, by the word that speaks less for it."""
    crossed = row.get(f"{second} {words[first]}"), row.get(f"{first} {words[second]}")
    if (
        not crossed[0]
        or not crossed[1]
        or words[first] == words[second]
        or "<operation>" in (words[first], words[second])
    ):
        return 0
    straight = (max(0, row.get(f"{at} {words[at]}", 0) - own) for at in (first, second))
    return min(log((n or 0) + 0.5) - log(m + 0.5) for n, m in zip(crossed, straight, strict=True))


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
        "both arguments are names": all(names[place] for place in pair),
        "an argument is a function": "function" in (one.kind, other.kind),
        "places between the arguments": pair[1] - pair[0],
        "is one of two choices": call.role == "read",
        "has a comment": is_commented(call.document, call.start),
        "types are checked": call.document.traits.checks_members,
    }
    (start, end), (later, stop) = one.whole_span, other.whole_span
    texts = call.document.text(start, end), call.document.text(later, stop)
    fixes = replacing("swap them", (start, end, texts[1]), (later, stop, texts[0]))
    message = f"{quoted(texts[0])} and {quoted(texts[1])} look swapped in the call of `{call.name}`"
    candidate = propose(_RULE, call.name_span, call.name, features, message, evidence, fixes)
    if features.get("the parameters' types differ") and call.document.traits.checks_members:
        return replace(candidate, veto="the other order would not compile")
    if any(is_turning(name) for each in reached.signatures for name in each.names[: len(names)]):
        return replace(candidate, veto="the callee is told whether to reverse")
    return replace(candidate, veto=_purpose(call, one, other))


def _purpose(call: CallSite, one: Expression, other: Expression) -> str:
    """What shows that the order is meant."""
    function = call.enclosing_function
    if function and function.name == call.name and not call.receiver:
        return "the function calls itself with the two exchanged"
    if function and is_turning(function.name):
        return "the function is named for reversing or rotating"
    return "the function calls both orders" if _has_mirror(call, function, one, other) else ""


def _has_mirror(
    call: CallSite, function: Function | None, one: Expression, other: Expression
) -> bool:
    calls = call.document.calls
    for each in within(calls, function.start, function.end) if function else calls:
        if each.name == call.name and len(each.arguments) == len(call.arguments):
            texts = each.arguments[one.position].text, each.arguments[other.position].text
            if texts == (other.text, one.text):
                return True
    return False


def _parameters(function: Function, knowledge: Knowledge) -> Iterator[Candidate]:
    for first, second in pairwise(parameter.name for parameter in function.parameters):
        usual, ours = f"{second} {first}", f"{first} {second}"
        if not (there := _declared(knowledge.corpus(ORDERS, usual))):
            continue
        here = _declared(knowledge.project(ORDERS, usual))
        against = _declared(knowledge.project(ORDERS, ours)) - 1
        odds = log((here + 0.5) / (against + 0.5))
        corpus_odds = log((there + 0.5) / (_declared(knowledge.corpus(ORDERS, ours)) + 0.5))
        bindings = {binding.name: binding for binding in function.scope.bindings}
        if against > 2 or corpus_odds < _LEAST_ODDS or not {first, second} <= bindings.keys():
            continue
        one, other = bindings[first], bindings[second]
        features = {
            "is a callback's parameters": 1,
            "functions with this order here": against,
            "functions with the other order in the corpus": there,
            "odds of the other order here": odds,
            "odds of the other order in the corpus": corpus_odds,
            "letters in the shorter parameter": min(len(first), len(second)),
            "the parameters' types differ": one.type != other.type,
            "types are checked": function.document.traits.checks_members,
        }
        where = f"{here:.0f} other functions here" if odds >= _LEAST_ODDS else "other projects"
        fixes = replacing(
            "swap them", (one.start, one.end, second), (other.start, other.end, first)
        )
        message = f"the parameters `{first}` and `{second}` look swapped"
        evidence = [f"{where} take `{second}` before `{first}`"]
        yield propose(_RULE, (one.start, one.end), first, features, message, evidence, fixes)


def _declared(row: Row) -> float:
    return row.get("declared", 0)


RULE = Rule(check, "uses", RANKER)
