"""A call that people hardly ever make stands where an object's usual last call belongs.

The finding is at that call, and the repair replaces its name.

```java
Thread worker = new Thread(task);
worker.run();  // `run()` is called on `worker` where `start()` is expected
```

It reports:

- a method that the type has only because it implements a callback interface;
- the first call of a pair where the second belongs, such as `lock()` in a `finally` block;
- in JavaScript, an unknown method that is one slip from the usual one, such as `restor()`.

A rare call is not a fault in itself. The rule is silent when the usual call is made too, when
the object gets out of sight, and on getters and variants such as `commitNow` for `commit`.
"""

from collections.abc import Iterator

from naturalize.core.findings import Finding
from naturalize.rules import Context, Rule
from naturalize.rules.calls.survey import survey


def check(context: Context) -> Iterator[Finding]:
    return (finding for finding in context.shared(survey) if finding.rule == "unusual-call")


RULE = Rule(check)
