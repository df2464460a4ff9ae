"""A name stands where its sibling belongs, as after copying a line and not changing all of it.

```java
target.setId(source.getId());
target.setFirstName(source.getFirstName());
target.setLastName(source.getFirstName());  // its class has `getLastName`
```

An improbable name is never enough. A reader must be able to see one of these:

| evidence | example |
| --- | --- |
| the slot is named for the sibling | `this.height = width`; `getWidth() { return height; }` |
| a parallel line changes a word everywhere but here | `maxY = Math.max(maxY, point.x)` |
| other projects change a second word with it | `endY = y + width` after `endX = x + width` |
| a copied block goes on with the variable before | `cancel = new Button(); save.setText(…)` |
| the guard tests one variable, the body uses another | `if (shipping != null) ship(billing)` |
| the sibling is left unused | `(next) => load(id, callback)` |
| a loop uses the outer counter, or the collection | `users.map((user) => users.name)` |
| the member is usual on the sibling only | `res.params.id` |
| a variable is used in the branch that found it missing | `if (user == null) log(user.name)` |
| the same thing stands twice | `city = city`; `a.y === a.y`; one test, key or setter twice |
| a class uses another's helper, and its own is left unused | `new CsvParser()` in `JsonReader` |

It is silent when both names are exchanged, as in a rotation, and when one value goes to several
slots and has no sibling, as in a square, or serves two names that other projects often give one
value, such as `id` and `key`. It is also silent on a row and a column that are found by one width,
on a range that starts empty, on a product that is named for both axes, such as `xy`, on an origin
that both lines subtract, on a constant that is another's alias, on guards that use each other's
variables or set what they test, on a parameter that an interface may prescribe, and on a mapping
between two types that uses each value once. `if (!count)` finds nothing missing where the type or
the members of `count` show a number, a text or a boolean.

Only an assignment to itself, a loop's wrong counter and the use of a missing value can be errors.

It misses a wrong name that only the program's purpose shows, a copied line whose shape has changed,
most members that are stored as they are under a second name, which mature code often means,
an unused local whose name does not hold that of the one in its place, and a wrong operator or
literal.
A declaration that contradicts its value, such as `width = image.getHeight()`, is `misleading-name`.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from naturalize.analysis.around import holds
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.branches import missing_in
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.rules.wrong_reference import (
    absences,
    guards,
    loops,
    namesakes,
    owners,
    parallel,
    repeats,
    slots,
    tautologies,
    unused,
)
from naturalize.rules.wrong_reference.siblings import Suspicion, likeness, visible
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import Expression

_RULE = "wrong-reference"


def check(context: Context) -> Iterator[Candidate]:
    document, knowledge = context.document, context.shared(Knowledge)
    found: dict[tuple[int, str], list[Suspicion]] = defaultdict(list)
    for suspicion in chain(
        slots.suspicions(document, knowledge),
        parallel.suspicions(document, knowledge),
        guards.suspicions(document),
        absences.suspicions(document),
        loops.suspicions(document, knowledge),
        unused.suspicions(document, knowledge),
        owners.suspicions(document, knowledge),
        repeats.suspicions(document),
        tautologies.suspicions(document, knowledge),
        namesakes.suspicions(document, knowledge),
    ):
        if not suspicion.sibling or suspicion.sibling.strip(document.traits.keywords.unused_mark):
            found[suspicion.token.start, suspicion.sibling].append(suspicion)
    return (_candidate(suspicions, context) for suspicions in found.values())


def _candidate(suspicions: list[Suspicion], context: Context) -> Candidate:
    document = context.document
    suspicions = [each for each in suspicions if not each.veto] or suspicions
    token, sibling = suspicions[0].token, suspicions[0].sibling
    features = {name: value for each in suspicions[::-1] for name, value in each.features.items()}
    is_parallel = all("a parallel line changes the word" in each.features for each in suspicions)
    features[f"{'only' if is_parallel else 'more than'} a parallel line shows it"] = 1
    features["has a comment"] = is_commented(document, token.start)
    features["types are checked"] = document.traits.checks_types
    place, veto = document.expression_at(token.start), suspicions[0].veto
    other = visible(document, sibling, token.start) if token.binding else None
    if token.binding and other:
        if _is_missing_at(place, other):
            veto = f"`{sibling}` has no value in this branch"
        features |= likeness(token.binding, other)
    span = token.start, token.end
    evidence = dict.fromkeys(each.evidence for each in suspicions)
    message = suspicions[0].message or f"`{token.text}` stands where `{sibling}` is expected"
    text = next((each.spelling for each in suspicions if each.spelling is not None), sibling)
    fixes = replacing(f"use `{text}`", (*span, text)) if text else ()
    if place.is_shorthand and text:
        value = document.traits.keywords.after_key + text
        fixes = replacing(f"use `{text}`", (token.end, token.end, value))
    if other and text == sibling and _is_refused_at(place, other):
        fixes = ()
    is_certain = any(each.is_certain for each in suspicions)
    return propose(
        _RULE, span, token.text, features, message, evidence, fixes, text, veto, is_certain
    )


def _is_refused_at(place: Expression, variable: Declaration) -> bool:
    """One that is declared without a value may be given its first there."""
    has_value = variable.value is not None or variable.kind == "parameter"
    return place.is_write and has_value and not variable.may_be_reassigned_at(place)


def _is_missing_at(place: Expression, variable: Declaration) -> bool:
    return any(
        missing is variable and holds(branch, place.start)
        for holder in place.statement.holders
        for missing, branch, _ in missing_in(holder)
    )


RULE = Rule(check, "uses", RANKER)
