"""A name that says too little about what the variable holds.

It reports letters, initials, abbreviations and vague words such as `obj`, `flag`, `temp` and
`list1`, in locals, parameters and private fields. A fitted ranker weighs
how little the name says, how far it reaches, how far it scores below the name that the model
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

In a project that is large, or has many tests or copyright notices, the ranker also weighs whether a
maintainer would accept the change: how sure the better name is, whether the project's other files
use the present one, and whether the code seems to be copied in.

It misses:

- most short names that live for a line or two;
- many names that the project uses throughout;
- in a project that is large or has guidelines for contributors, most initials and abbreviations,
  and most names with no sure replacement;
- a name that repeats the type, member or key that it stands for, as in `q = query.q`;
- words of other languages, misspellings, and names with one of the config's `words`;
- fields that are not private, and the names of functions and types.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import log

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding, reaches
from naturalize.analysis.names.declaration_features import Features, reach
from naturalize.analysis.names.doubts import CRYPTIC, Doubt, Doubts
from naturalize.analysis.names.evidence import reasons
from naturalize.analysis.names.file_names import finding
from naturalize.analysis.names.spellings import POOR, SAYS, SOMETIMES_POOR, UNCOMMON, UNREADABLE
from naturalize.analysis.names.suggestions import IDEAL, NO_SUGGESTIONS, Suggestions, suggest
from naturalize.analysis.names.surprise import ARBITRARY, EVIDENT
from naturalize.analysis.names.use_features import is_in_exchange
from naturalize.rules import Rule
from naturalize.text.english import is_rare_english
from naturalize.text.words import counted

STRAY_LETTER = "is a letter that has nothing of the evident name"

_LONGEST_SHORT_FORM = 6
_EVERYWHERE = log(1800)
"""Only catch-alls such as `data` name so many of the corpus's variables."""


def check(context: Context) -> Iterator[Candidate]:
    doubts = context.shared(Doubts)
    weighed = [(doubt, _veto(doubt) or veto) for doubt, veto in doubts.weighed(CRYPTIC)]
    # Finding a suggestion is dear, so it is done only where an ideal one would be enough.
    known = [with_stray_letter(doubt.variable.name, doubt.features) for doubt, _ in weighed]
    chances = doubts.chances(CRYPTIC, [features | IDEAL for features in known])
    for (doubt, veto), features, chance in zip(weighed, known, chances, strict=True):
        variable = doubt.variable
        if not reaches(chance, context.min_confidence) and not context.explained:
            continue
        better = NO_SUGGESTIONS if veto else suggest(doubts, doubt)
        report = partial(_report, doubts, doubt, better)
        yield Candidate(
            variable.binding.start, variable.name, features | better.features, report, veto
        )


def with_stray_letter(name: str, features: Features) -> Features:
    """As in ``x = await fetch(url)``. Maintainers keep initials, but seldom these."""
    is_evident = len(name) == 1 and features[EVIDENT] and features["uses"] > 1
    is_stray = is_evident and features[ARBITRARY] and not features.get("is one of a series")
    return features | {STRAY_LETTER: bool(is_stray)}


def _veto(doubt: Doubt) -> str:
    if is_a_telling_word(doubt.variable.name, doubt.features):
        return "it is an English word that is seldom used as a catch-all"
    if is_in_exchange(doubt.variable):
        return "it only holds a value while two are exchanged"
    return ""


def is_a_telling_word(name: str, features: Features) -> bool:
    """As `form` and `graph` are. `map` is spelled out as well, but says nothing of its content."""
    if features[UNCOMMON] or (len(name) > _LONGEST_SHORT_FORM and is_rare_english(name)):
        return True
    if features[UNREADABLE] or not name.isalpha():
        return False
    if features[SAYS] > 0.5 > features["names a collection"] and not features[EVIDENT]:
        return True
    return features[POOR] < SOMETIMES_POOR and features["how common the name is"] < _EVERYWHERE


def _report(doubts: Doubts, doubt: Doubt, suggestions: Suggestions, confidence: float) -> Finding:
    variable, better, is_safe = doubt.variable, suggestions.names, suggestions.is_safe
    uses, lines = reach(variable)
    times = {1: "once", 2: "twice"}.get(uses, f"{uses} times")
    evidence = [
        *reasons(doubts.names, variable, better[0] if better else ""),
        f"it is used {times} in {counted(lines, 'line')}" if uses else "it is never used",
    ]
    message = f"`{variable.name}` does not say what it holds"
    found = finding(
        "cryptic-name", variable, message, better, evidence, confidence, may_fix=is_safe
    )
    return replace(found, may_block=bool(better and doubt.expected.evident))


RULE = Rule(check, "names", CRYPTIC, in_tests=True, priority=1)
