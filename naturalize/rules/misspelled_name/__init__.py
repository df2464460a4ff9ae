"""A name with a rare word that is one letter away from a word that fits.

It checks variables, parameters, private fields and methods. A word is in doubt when it is neither
English, American or British, nor common in code. The finding is surer when the word is long, the
difference looks like a slip, and the code nearby spells it right.

```java
double lonlitude = parser.getLongitude();  // `longitude`
```

It is silent on:

- jargon: a word that several names of the file, or several files of the project, use;
- a spelling imposed by an API: that of an override, or of the call, type or key that the value
  comes from or goes to;
- brands: a word of an import, of a host's name, or of a proper name in a comment or a string;
- rare English (`statin`, `payor`), unless the variable's own code spells the everyday word;
- a file whose other words are not English, except for plain slips such as `lenght`;
- regular derivations (`loadable`), other forms of a word (`upvoter` beside `upvoters`)
  and words run together (`filepath`);
- words of fewer than five letters.

A method is never renamed by `--fix`, since other files may call it.
"""

from collections.abc import Collection, Iterator
from math import exp

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.evidence import phrase, worded
from naturalize.analysis.names.file_names import Names, finding
from naturalize.rules import Rule
from naturalize.rules.misspelled_name import typos
from naturalize.rules.misspelled_name.typos import Typo
from naturalize.semantic.name_graph import Variable
from naturalize.text.casing import replace_word
from naturalize.text.words import split

_ID = "misspelled-name"
# Where the context spells the word out, a slip may look like anything.
_BEYOND_DOUBT = 4.5


def check(context: Context) -> Iterator[Finding]:
    names = context.shared(Names)
    for variable in names.chosen:
        for place, word in enumerate(split(variable.name)):
            if typos.is_doubtful(names, word) and (found := _variable(names, variable, place)):
                yield found
                break
    yield from _methods(names)


def _variable(names: Names, variable: Variable, place: int) -> Finding | None:
    word = split(variable.name)[place]
    # In `selectedELements` the shift key was held, and `lements` is no word of its own.
    is_cut = place > 0 and names.lexicon.is_known(split(variable.name)[place - 1] + word)
    if is_cut or is_imposed(variable, word):
        return None
    expected = {other: cue for cue in worded(variable) for other in split(cue.label)}
    found = _corrections(names, word, expected)
    if not found:
        return None
    belief = names.belief(variable)

    def mended(typo: Typo) -> str:
        return replace_word(variable.name, place, typo.meant)

    found.sort(key=lambda typo: -typo.odds - 0.5 * belief.log_probability(mended(typo)))
    best = found[0]
    suggestions = names.legal(variable, map(mended, found))
    if suggestions[:1] != [mended(best)]:
        return None
    odds = best.odds + 2 * (belief.log_probability(suggestions[0]) > -3)
    evidence = [phrase(expected[best.meant])] if best.meant in expected else []
    evidence += _counts(names, best)
    return finding(
        _ID, variable, _message(best), suggestions, evidence, _confidence(odds), may_fix=True
    )


def is_imposed(variable: Variable, word: str) -> bool:
    """The word is in a name that this file does not declare."""
    return variable.imposed or any(
        cue.about is None and cue.role != "parameter" and word in split(cue.label)
        for cue in variable.cues
    )


def _methods(names: Names) -> Iterator[Finding]:
    methods = names.document.methods
    taken = {method.name for method in methods}
    for method in methods:
        for place, word in enumerate(() if method.is_imposed else split(method.name)):
            if not typos.is_doubtful(names, word) or not (found := _corrections(names, word, ())):
                continue
            best = found[0]
            mended = replace_word(method.name, place, best.meant)
            # A method beside its correct spelling is kept for its callers.
            if mended not in taken and mended not in names.graph.reserved:
                yield Finding(
                    _ID,
                    method.name_start,
                    method.name_end,
                    method.name,
                    _message(best),
                    (mended,),
                    tuple(_counts(names, best)),
                    _confidence(best.odds),
                )
                break


def _corrections(names: Names, word: str, expected: Collection[str]) -> list[Typo]:
    found = typos.corrections(names, word, expected)
    if not found:
        return []
    vetoes = typos.FIRM_VETOES + (typos.VETOES if found[0].odds < _BEYOND_DOUBT else ())
    return [] if any(veto(names, found[0]) for veto in vetoes) else found


def _message(typo: Typo) -> str:
    return f"`{typo.word}` looks like a misspelling of `{typo.meant}`"


def _counts(names: Names, typo: Typo) -> Iterator[str]:
    if typo.meant in names.tokens_by_word:
        yield f"this file also writes `{names.tokens_by_word[typo.meant][0]}`"
    if own := names.project_files(typo.meant):
        yield f"`{typo.meant}` is in {own:,} of this project's files"
    if right := names.lexicon.files(typo.meant):
        wrong = names.lexicon.files(typo.word) or "none"
        yield f"`{typo.meant}` is in {right:,} files of the corpus, and `{typo.word}` in {wrong}"


def _confidence(odds: float) -> float:
    return 0.99 / (1 + exp(-odds))


RULE = Rule(check, "names", in_tests=True, priority=3)
