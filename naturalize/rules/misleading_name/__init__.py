"""A name that the code visibly contradicts.

| fault | example |
| --- | --- |
| the opposite word | `width = image.getHeight()` |
| the wrong number | `List<User> user` |
| the wrong type | `Map<String, User> userList` |
| the wrong unit | `seconds = System.currentTimeMillis()` |
| another field's name | `void setPort(int hostName) { this.port = hostName; }` |
| two names swapped | `name = getUser()` beside `user = getName()` |

With an opposite word, a wrong unit or two swapped names, it may be the value that is wrong. The
finding shows the rename and, where one is known, the change to the value. `--fix` makes neither,
and `--interactive` lets you choose.

It is silent on:

- an opposite or a number that only the model suspects, with nothing in the code to point at;
- variables that are assigned again, which may convert them;
- functions that rotate, mirror or transpose, `start = previous.end`, and `height = width`;
- an opposite that is a verb, as in `response = client.request(url)`;
- the order of a callback's parameters, which differs between libraries;
- a quantity, as in `fiveMinutes = Duration.ofMinutes(5).toMillis()`;
- mass nouns, and a number that repeats the API's own.
"""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.evidence import phrase, telling
from naturalize.analysis.names.file_names import Names, finding
from naturalize.rules import Rule
from naturalize.rules.misleading_name import contradictions
from naturalize.rules.misleading_name.swaps import Swap, swaps
from naturalize.rules.misleading_name.values import exchanged_values
from naturalize.semantic.name_graph import Variable
from naturalize.text.words import split

_ID = "misleading-name"
# Only a plain contradiction is worth reading with no name to offer.
_WITHOUT_A_FIX = 0.9
_EITHER = "either the name or the value may be wrong; a rename leaves the behaviour as it is"


def check(context: Context) -> Iterator[Finding]:
    names = context.shared(Names)
    swapped: set[Variable] = set()
    for swap in swaps(names):
        swapped.update(swap[:2])
        yield from _swapped(names, swap)
    for variable in names.chosen:
        words = split(variable.name)
        if not words or variable.imposed or variable in swapped:
            continue
        checks = contradictions.ALWAYS
        if not contradictions.TRIGGERS.isdisjoint(words):
            checks = contradictions.BY_WORD + checks
        for found in (found for test in checks for found in test(names, variable, words)):
            suggestions = names.legal(variable, found.mended)
            evidence = [found.evidence]
            if not suggestions:
                if found.confidence < _WITHOUT_A_FIX:
                    continue
                evidence.append(f"`{found.mended[0]}` is in use, so the code may be what is wrong")
            elif not found.blames_name:
                evidence.append(_EITHER)
            message = f"`{variable.name}` {found.claim}"
            yield finding(
                _ID,
                variable,
                message,
                suggestions,
                evidence,
                found.confidence,
                may_fix=found.blames_name,
                fixes=found.fixes,
            )
            break


def _swapped(names: Names, swap: Swap) -> Iterator[Finding]:
    sides = ((swap.first, swap.second), (swap.second, swap.first))
    evidence = [
        f"`{variable.name}` on line {names.document.line(variable.binding.start)}: " + phrase(cue)
        for variable, other in sides
        for cue in telling(variable, other.name)[:1]
    ] or ["each is used the way the other's name suggests"]
    fixes = exchanged_values(names, swap.first, swap.second)
    for variable, other in sides:
        message = f"`{variable.name}` and `{other.name}` seem to have each other's names"
        yield finding(
            _ID,
            variable,
            message,
            [other.name],
            [*evidence, _EITHER],
            swap.probability,
            may_fix=False,
            fixes=fixes,
            partner=other,
        )


RULE = Rule(check, "names", in_tests=True, priority=4)
