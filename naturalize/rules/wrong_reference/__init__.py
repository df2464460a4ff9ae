"""A name stands where its sibling belongs, as after copying a line and not changing all of it.

```java
target.setFirstName(source.getFirstName());
target.setLastName(source.getFirstName());  // `getLastName`
```

An improbable name is never enough. A reader must be able to see one of these:

| evidence | example |
| --- | --- |
| the slot is named for the sibling | `this.height = width`; `getWidth() { return height; }` |
| a parallel line changes a word everywhere but here | `maxY = Math.max(maxY, point.x)` |
| the guard tests one variable, the body uses another | `if (shipping != null) ship(billing)` |
| the sibling is left unused | `(next) => load(id, callback)` |
| a loop uses the outer counter, or the collection | `users.map((user) => users.name)` |
| the member is usual on the sibling only | `res.params.id` |
| the same thing stands twice | `city = city`; `wide ? large : large`; one setter twice |
| a class uses another's helper, and its own is left unused | `new CsvParser()` in `JsonReader` |

It is silent when both names are exchanged, as in a rotation, and when one value goes to several
slots and has no sibling, as in a square, or serves two keys of an object. It is also silent on
a constant that is another's alias, on a guard that sets what it tests, on a parameter that an
interface may prescribe, and on a mapping between two types that uses each value once.

It misses a wrong name that only the program's purpose shows, an unused local that is neither
made from the one in its place nor spelled like it, and a wrong operator or literal.
A declaration that contradicts its value, such as `width = image.getHeight()`, is `misleading-name`.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.branches import absent
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import RANKER, propose, replacing
from naturalize.rules import Rule
from naturalize.rules.wrong_reference import (
    guards,
    loops,
    namesakes,
    owners,
    parallel,
    repeats,
    slots,
    unused,
)
from naturalize.rules.wrong_reference.siblings import Suspicion, likeness, visible
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import Expression


def check(context: Context) -> Iterator[Candidate]:
    document, knowledge = context.document, context.shared(Knowledge)
    found: dict[tuple[int, str], list[Suspicion]] = defaultdict(list)
    for suspicion in chain(
        slots.suspicions(document, knowledge),
        parallel.suspicions(document, knowledge),
        guards.suspicions(document),
        loops.suspicions(document, knowledge),
        unused.suspicions(document, knowledge),
        owners.suspicions(document, knowledge),
        repeats.suspicions(document),
        namesakes.suspicions(document, knowledge),
    ):
        found[suspicion.token.start, suspicion.sibling].append(suspicion)
    return (_candidate(suspicions, context) for suspicions in found.values())


def _candidate(suspicions: list[Suspicion], context: Context) -> Candidate:
    document = context.document
    token, sibling = suspicions[0].token, suspicions[0].sibling
    features = {name: value for each in suspicions[::-1] for name, value in each.features.items()}
    features["has a comment"] = is_commented(document, token.start)
    features["types are checked"] = document.traits.checks_members
    place, veto = document.expression_at(token.start), ""
    if token.binding and (other := visible(document, sibling, token.start)):
        if _is_missing_at(place, other):
            veto = f"`{sibling}` has no value in this branch"
        features |= likeness(token.binding, other)
        if not features["share of words in common"]:
            related = context.model(NameModel.load).relatedness(token.text, sibling)
            features["the names are related"] = round(related, 2)
    span = token.start, token.end
    evidence = dict.fromkeys(each.evidence for each in suspicions)
    message = suspicions[0].message or f"`{token.text}` stands where `{sibling}` is expected"
    fixes = replacing(f"use `{sibling}`", (*span, sibling)) if sibling else ()
    if place.is_shorthand and sibling:
        value = document.traits.keywords.after_key + sibling
        fixes = replacing(f"use `{sibling}`", (token.end, token.end, value))
    return propose(
        "wrong-reference", span, token.text, features, message, evidence, fixes, sibling, veto
    )


def _is_missing_at(place: Expression, variable: Declaration) -> bool:
    branch = place.statement
    while holder := branch.parent:
        if (
            holder.kind == "if"
            and holder.parts[:1] == [branch]
            and variable in absent(holder.condition)
        ):
            return True
        branch = holder
    return False


RULE = Rule(check, "uses", RANKER)
