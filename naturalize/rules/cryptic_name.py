"""A name that says nothing, where the code around it says what the variable holds.

It reports single letters, initials, words without their vowels and fillers such as `tmp2`, when
the name scores far below a descriptive name that it could stand for. The further a variable
lives, the surer the finding.

```js
for (const t2 of topics) {  // `topic`
  t2.unread = false;
  t2.readAt = now;
  store.save(t2);
}
```

It is silent on:

- variables that live for a line or two, as in most lambdas, and unused ones;
- loop indices, and `e` in a short `catch` or event handler;
- coordinates (`x` beside `y`), series (`p1` beside `p2`) and the symbols of a formula;
- a spelling taken from a property, a key or a module, as in `q = query.q`;
- what this file, this project or programmers at large usually call such a variable;
- any name for which it has nothing better to offer.
"""

from collections.abc import Iterator
from math import exp, log

from naturalize.core.findings import Finding
from naturalize.core.names import Variable
from naturalize.core.words import split
from naturalize.rules import Context, Rule
from naturalize.rules.names import idioms
from naturalize.rules.names.analysis import Names, finding
from naturalize.rules.names.casing import in_local_style
from naturalize.rules.names.evidence import namesakes, reasons, supporting
from naturalize.rules.names.readings import Fault, Reading, fault, readings

_LEAST_GAP = 2.5
_FEWEST_LINES = {"letter": 5, "initials": 10, "vowels": 3, "filler": 3}
# The log-odds that a name of each kind is unwanted, when it is used twice in five lines.
_ODDS = {"letter": 0.7, "initials": -1.2, "vowels": 1.3, "filler": 3.0}
_MESSAGES = {
    "letter": "`{}` does not say what it holds",
    "initials": "`{}` is only initials",
    "vowels": "`{}` is shortened past recognition",
    "filler": "`{}` is a placeholder",
}


def check(context: Context) -> Iterator[Finding]:
    names = context.shared(Names)
    for variable in names.chosen:
        kind = fault(names, variable)
        if not kind or names.span(variable) < _fewest_lines(variable, kind):
            continue
        is_idiom = any(veto(names, variable) for veto in idioms.VETOES)
        if not is_idiom and (found := _report(names, variable, kind)):
            yield found


def _fewest_lines(variable: Variable, kind: Fault) -> int:
    # No idiom excuses a number that tells the variable from nothing.
    return _FEWEST_LINES["filler" if variable.name[-1].isdigit() else kind]


def _report(names: Names, variable: Variable, kind: Fault) -> Finding | None:
    belief = names.belief(variable)
    uses, span = len(variable.binding.uses), names.span(variable)
    # The corpus tolerates letters that live too long, so these need less of a gap.
    gap = _LEAST_GAP - 0.8 * log(min(max(span, 5), 40) / 5)
    needed = exp(belief.log_probability(variable.name) + gap)
    found = readings(names, variable, kind, belief) if needed < 1 else []
    if not found or found[0].probability < needed:
        return None
    best = found[0]
    written = [in_local_style(names, variable.name, r.name) for r in found if r.share > 0.05]
    suggestions = names.legal(variable, written)
    if not suggestions or suggestions[0] != written[0]:
        return None
    # `user` and `currentUser` are one guess at what is meant.
    words = set(split(best.name))
    agreed = sum(reading.share for reading in found if words.intersection(split(reading.name)))
    grounded = bool(supporting(variable, best.name) or namesakes(names, variable, best.name))
    evidence = [*reasons(names, variable, best.name), f"it is used {_times(uses)} in {span} lines"]
    confidence = _need(variable, kind, uses, span) * _fit(best, agreed, grounded)
    message = _MESSAGES[kind].format(variable.name)
    return finding("cryptic-name", variable, message, suggestions, evidence, confidence)


def _need(variable: Variable, kind: Fault, uses: int, span: int) -> float:
    """How likely a reader wants a better name. It grows with how far the variable lives."""
    odds = _ODDS["filler" if kind == "letter" and variable.name[-1].isdigit() else kind]
    reach = 1.1 * log(min(span, 40) / 5) + 0.6 * log(min(uses, 8) / 2)
    return 1 / (1 + exp(-odds - reach))


def _fit(best: Reading, agreed: float, grounded: bool) -> float:
    """How likely the first suggestion is a better name. One that the code spells seldom is not."""
    doubt = 1 - (best.share + agreed) / 2
    return 1 - doubt * (0.45 if grounded else 1)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


RULE = Rule(check, in_tests=True, priority=1)
