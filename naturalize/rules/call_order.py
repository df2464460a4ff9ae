"""A call comes after the object is finished, or before the call that prepares for it.

The finding is at the misplaced call. Its suggestion is the call that should move.

```java
reader.close();
String line = reader.readLine();  // `readLine()` is called on `reader` after `close()`

byte[] sealed = cipher.doFinal(data);  // `doFinal()` is called on `cipher` before `init()`
cipher.init(Cipher.ENCRYPT_MODE, key);
```

It is silent when:

- some path reaches the call in the usual order, such as a later round of a loop;
- the late call is a plain getter, or one that people do make afterwards;
- a call in between may have reset the object, or put a new one in its field;
- the object was lent to a function, or got a call that may have prepared it;
- the order is only a habit of writing, such as one setter before another.
"""

from collections.abc import Iterator

from naturalize.core.findings import Finding
from naturalize.rules import Context, Rule
from naturalize.rules.calls.survey import survey


def check(context: Context) -> Iterator[Finding]:
    return (finding for finding in context.shared(survey) if finding.rule == "call-order")


RULE = Rule(check)
