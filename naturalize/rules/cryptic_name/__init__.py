"""A name that says nothing, where the code around it says what the variable holds.

It reports single letters, initials, words without their vowels and fillers such as `tmp2`, when
the name scores far below a descriptive name that it could stand for. The further a variable
lives, the surer the finding. Most maintainers accept a letter that is the initial of a declared
type, so that is reported only when it lives long and the file does not repeat it. A finding can be
an error only for a loop's element, a whole name without its vowels, or a filler whose meaning the
code spells.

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
- coordinates (`x` beside `y`), series (`p1` beside `p2`, `res2` after `res`) and the symbols of a
  formula;
- a spelling taken from a property, a key or a module, as in `q = query.q`;
- a field that a getter is named after;
- what this file, this project or programmers at large usually call such a variable;
- any name for which it has nothing better to offer.
"""

from collections.abc import Iterator
from math import exp, inf, log

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names import idioms
from naturalize.analysis.names.evidence import namesakes, reasons, supporting
from naturalize.analysis.names.file_names import Names, finding
from naturalize.analysis.names.styles import in_local_style
from naturalize.rules import Rule
from naturalize.rules.cryptic_name.expansions import Fault, Reading, elements, fault, readings
from naturalize.semantic.name_graph import Variable
from naturalize.text.spelling import consonants
from naturalize.text.words import plural, split

_LEAST_GAP = 2.5
_A_WARNING = 0.85
# A finding that is likelier wrong than right is never made.
_LEAST_ODDS = 0.0
_FEWEST_LINES = {"letter": 5, "initials": 10, "vowels": 3, "filler": 3}
# The log-odds that a finding of each kind is useful, before the evidence.
_ODDS = {"letter": -5.1, "initials": -5.5, "vowels": -3.9, "filler": -0.6}
# A letter with a number is half a filler, and a temporary is often just that.
_NUMBERED, _TEMPORARY = -3.2, -3.1
_SHARE, _SKELETON, _IN_FILE, _GROUNDED, _EACH = 1.2, 1.6, 0.85, 0.3, 1.0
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
        if not kind or _reach(names, variable) < _fewest_lines(variable, kind):
            continue
        if _best_odds(names, variable, kind) < _LEAST_ODDS:
            continue
        is_idiom = any(veto(names, variable) for veto in idioms.VETOES)
        if not is_idiom and (found := _report(names, variable, kind)):
            yield found


def _reach(names: Names, variable: Variable) -> int:
    """Its lines. A numbered name is no better for being crowded into fewer."""
    crowded = len(variable.binding.uses) + 1 if variable.name[-1].isdigit() else 0
    return max(variable.binding.lines, crowded)


def _fewest_lines(variable: Variable, kind: Fault) -> int:
    # No idiom excuses a number that tells the variable from nothing.
    return _FEWEST_LINES["filler" if variable.name[-1].isdigit() else kind]


def _report(names: Names, variable: Variable, kind: Fault) -> Finding | None:
    belief = names.belief(variable)
    present = belief.log_probability(variable.name)
    found = readings(names, variable, kind, belief) if present < -_LEAST_GAP else []
    if not found or (gap := log(found[0].probability + 1e-30) - present) < _LEAST_GAP:
        return None
    written = [
        in_local_style(names.document, variable.name, r.name) for r in found if r.share > 0.05
    ]
    suggestions = names.legal(variable, written)
    if not suggestions or suggestions[0] != written[0]:
        return None
    uses, span = len(variable.binding.uses), variable.binding.lines
    evidence = [*reasons(names, variable, found[0].name)]
    evidence.append(f"it is used {_times(uses)} in {span} lines")
    odds = _need(names, variable, kind, gap) + _fit(names, variable, found)
    if odds < _LEAST_ODDS:
        return None
    confidence = 1 / (1 + exp(-odds))
    if not _is_plain(variable, kind, found[0].name):
        confidence = min(confidence, _A_WARNING)
    message = _MESSAGES[kind].format(variable.name)
    return finding(
        "cryptic-name", variable, message, suggestions, evidence, confidence, may_fix=True
    )


def _is_plain(variable: Variable, kind: Fault, meant: str) -> bool:
    """Whether it may stop a commit. `oldThr` is a matter of taste, and `foo` may be a guess."""
    if kind == "vowels":
        return _is_skeleton(variable, meant)
    return any(kind == "filler" or cue.role == "each" for cue in supporting(variable, meant))


def _is_skeleton(variable: Variable, meant: str) -> bool:
    """An abbreviation seldom happens to be a whole name without its vowels."""
    return len(variable.name) > 3 and variable.name == consonants(meant)


def _need(names: Names, variable: Variable, kind: Fault, gap: float) -> float:
    """The log-odds that a reader wants another name. A name that the file repeats is its style."""
    name, counts = variable.name, names.graph.name_counts
    stem = name.rstrip("0123456789")
    odds = _NUMBERED if kind == "letter" and stem != name else _ODDS[kind]
    odds = _TEMPORARY if name in ("tmp", "temp", "_") else odds
    # One pasted copy of a numbered name excuses nothing; another number elsewhere is a series.
    repeats = max(counts[name] / 2, 1) if stem != name else counts[name]
    is_paired = stem != name and any(counts[f"{stem}{n}"] for n in "012" if stem + n != name)
    return (
        odds
        + (0.5 * min(gap, 14) if kind == "vowels" else 0.2 * min(gap, 10))
        + 0.7 * log(min(_reach(names, variable), 40) / 5)
        - log(repeats)
        - 2.2 * is_paired
    )


def _fit(names: Names, variable: Variable, found: list[Reading]) -> float:
    """What the first suggestion adds to those odds. One that the code spells is seldom wrong."""
    best, words = found[0], set(split(found[0].name))
    # `user` and `currentUser` are one guess at what is meant.
    agreed = sum(reading.share for reading in found if words.intersection(split(reading.name)))
    cues, written = supporting(variable, best.name), names.tokens_by_word
    return (
        _SHARE * (best.share + agreed) / 2
        + 0.2 * max(log(best.probability), -8)
        + _SKELETON * _is_skeleton(variable, best.name)
        + _IN_FILE * all(word in written or plural(word) in written for word in words)
        + _GROUNDED * bool(cues or namesakes(names, variable, best.name))
        + _EACH * any(cue.role == "each" for cue in cues)
        + _element_weight(variable) * (best.name in elements(variable))
    )


def _element_weight(variable: Variable) -> float:
    return 1.6 if variable.name[-1].isdigit() else 1.0


def _best_odds(names: Names, variable: Variable, kind: Fault) -> float:
    """The most that `_need` and `_fit` can give, known without asking the model."""
    fit = _SHARE + _IN_FILE + _GROUNDED + _SKELETON * (len(variable.name) > 3)
    fit += _EACH * bool(variable.cue("each")) + _element_weight(variable) * len(elements(variable))
    return _need(names, variable, kind, inf) + fit


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


RULE = Rule(check, "names", in_tests=True, priority=1)
