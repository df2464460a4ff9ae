"""A method whose body contradicts its name.

Few method names are wrong, so a poor score is never enough. The contradiction must be visible in
the code, and the model must find that another name fits the body far better.

| contradiction | example |
| --- | --- |
| an accessor uses another field | `getWidth` returns `height`, and the class has a `width` |
| an accessor goes the wrong way | `getTitle(title)` only sets `title` |
| the result is not the one promised | `isEmpty` returns a number; `getFeeds` returns nothing |
| the body does only the opposite | `addListener` only calls `listeners.remove` |
| a reader destroys | `getUser` always calls `users.delete` |
| two names are swapped | `saveDraft` has the body of `sendMail`, and the other way round |

```java
void addListener(Listener listener) {  // rename it to `removeListener`
    listeners.remove(listener);
}
```

It is off by default: on reviewed applications, a blind judge found 1 of its 9 findings useful. Turn
it on with `select: [default, misleading-method-name]`.

The rule never renames, since callers may be in other files and the fault may be the body's. Its
findings are warnings unless you lower `fail-confidence`.

It is silent about:

- tests, overrides, annotated or decorated methods, and callbacks whose name a framework chooses;
- a getter that returns a view of its field, a field derived from it, or an alias with its setter;
- a getter that could hand its result to a callback or a collection among its parameters;
- a question that throws, or that answers with `0`, `null`, `""` or an object;
- a removal under a condition, from a local copy, or beside other work.

`naturalize suggest --methods FILE` scores every method's name, with or without a contradiction.
"""

from collections.abc import Iterator

from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.rules import Rule


def check(context: Context) -> Iterator[Finding]:
    # Imported late: every run loads this module, and most leave the rule off.
    from naturalize.analysis.methods.texts import is_worth_reading
    from naturalize.rules.misleading_method_name.accessors import wrong_access
    from naturalize.rules.misleading_method_name.opposites import opposite
    from naturalize.rules.misleading_method_name.results import broken_promise
    from naturalize.rules.misleading_method_name.swaps import visible_swaps

    document = context.document
    named = document.methods
    methods = [
        method
        for method in named
        if is_worth_reading(method) and not document.is_damaged(method.name_start)
    ]
    swaps = list(visible_swaps(methods))
    suspects = [
        suspect
        for method in methods
        if not method.is_imposed
        and (suspect := wrong_access(method) or opposite(method) or broken_promise(method))
    ]
    if not swaps and not suspects:
        return
    from naturalize.rules.misleading_method_name.verdicts import confirm, confirm_swaps
    from naturalize.scoring.matcher.model import Matcher

    matcher = context.model(Matcher.load)
    swapped = {f.start: f for f in confirm_swaps(document, matcher, swaps, len(methods))}
    yield from swapped.values()
    for suspect in suspects:
        if suspect.method.name_start not in swapped and (
            finding := confirm(document, matcher, suspect, named)
        ):
            yield finding


RULE = Rule(check, "names", by_default=False)
