"""A name that says too little about what the variable holds.

It reports letters, initials, abbreviations and vague words such as `obj`, `flag`, `temp` and
`list1`, in locals, parameters and private fields. No list of such words decides. A fitted ranker
weighs how little the name says, how far it reaches, how far it scores below the name that the model
expects, and what the file and the project call such things. `naturalize explain FILE:LINE` shows
what counted for and against.

```js
const x = await fetch(url);  // `response`
if (!x.ok) {
  throw new Error(x.statusText);
}
return x.json();
```

A name is suggested only where one is likely to be apt, and `--fix` applies it only where that is
very likely. A finding can be an error only where the better name is evident from the code. Idioms
are left alone: loop indices, `e` in a `catch`, short lambdas, coordinates, the symbols of a formula
and the `temp` of a swap.

It misses:

- most short names that live for a line or two;
- many names that the project uses throughout;
- in a large project, all but the worst names, and nearly all that have no evident replacement;
- most initials of a type with a long name, as in `KeyEvent ke`;
- a name that repeats the type, member or key that it stands for, as in `q = query.q`;
- words of other languages, misspellings, and names with one of the config's `words`;
- fields that are not private, and the names of functions and types.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding
from naturalize.analysis.names.doubts import CRYPTIC, Doubt, Doubts
from naturalize.analysis.names.evidence import reasons
from naturalize.analysis.names.file_names import finding
from naturalize.analysis.names.first_signs import reach
from naturalize.analysis.names.looks import SAYS, UNCOMMON
from naturalize.analysis.names.signs import is_in_exchange
from naturalize.rules import Rule


def check(context: Context) -> Iterator[Candidate]:
    doubts = context.shared(Doubts)
    for doubt, veto in doubts.weighed(CRYPTIC):
        variable, report = doubt.variable, partial(_report, doubts, doubt)
        if doubt.features[UNCOMMON]:
            veto = "it is spelled out, and few variables have that word"
        elif _is_a_thing(doubt):
            veto = "its word is usually the very name of the thing that it holds"
        elif is_in_exchange(variable):
            veto = "it only holds a value while two are exchanged"
        yield Candidate(variable.binding.start, variable.name, doubt.features, report, veto)


def _is_a_thing(doubt: Doubt) -> bool:
    """As `form` and `layer` are. `map` is spelled as often, but says nothing of its content."""
    features = doubt.features
    is_english = not features["share of its letters in no English word"]
    is_word = is_english and doubt.variable.name.isalpha()
    is_telling = features[SAYS] > 0.5 > features["names a collection"]
    return is_word and is_telling and not doubt.expected.evident


def _report(doubts: Doubts, doubt: Doubt, confidence: float) -> Finding:
    from naturalize.analysis.names.suggestions import suggest

    variable = doubt.variable
    better, is_safe = suggest(doubts, doubt)
    uses, lines = reach(variable)
    times = {1: "once", 2: "twice"}.get(uses, f"{uses} times")
    span = "1 line" if lines == 1 else f"{lines} lines"
    evidence = [
        *reasons(doubts.names, variable, better[0] if better else ""),
        f"it is used {times} in {span}" if uses else "it is never used",
    ]
    message = f"`{variable.name}` does not say what it holds"
    found = finding(
        "cryptic-name", variable, message, better, evidence, confidence, may_fix=is_safe
    )
    return replace(found, may_block=bool(better and doubt.expected.evident))


RULE = Rule(check, "names", CRYPTIC, in_tests=True, priority=1)
