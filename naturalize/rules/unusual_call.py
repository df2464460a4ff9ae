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

from naturalize.analysis.calls import repairs
from naturalize.analysis.calls.breaches import Replaced
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.rules import Rule
from naturalize.rules.calls import surveyed
from naturalize.scoring.calls.keys import name_of


def check(context: Context) -> Iterator[Finding]:
    for breach in surveyed(context).breaches:
        if isinstance(breach, Replaced):
            obligation, op = breach.obligation, breach.substitute.step.op
            name, usual = obligation.subject.name, name_of(obligation.call)
            yield Finding(
                "unusual-call",
                op.start,
                op.end,
                name,
                f"`{op.name}()` is called on `{name}` where `{usual}()` is expected",
                (usual,),
                (obligation.evidence,),
                breach.confidence,
                fixes=repairs.replace_call(breach),
            )


RULE = Rule(check, "calls")
