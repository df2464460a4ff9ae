"""A call comes after the object is finished, or before the call that prepares for it.

The finding is at the misplaced call. Its suggestion is the call that should move.

```java
reader.close();
String line = reader.readLine();  // `readLine()` is called on `reader` after `close()`

byte[] sealed = cipher.doFinal(data);  // `doFinal()` is called on `cipher` before `init()`
cipher.init(Cipher.ENCRYPT_MODE, key);
```

```js
res.json(user);
res.send("saved");  // `send()` is called on `res` after `json()`
```

An order is counted in the corpus, stated by a library's documentation or the config, or found by
the language model, as the one move that makes the history far likelier.

It is silent when:

- some path reaches the call in the usual order, such as a later round of a loop;
- the late call is a plain getter, or one that people do make afterwards;
- a call in between may have reset the object, or put a new one in its field;
- the object was lent to a function, or got a call that may have prepared it;
- the order is only a habit of writing, such as one setter before another;
- the object still takes settings once it runs, as a Swing timer does.

It misses an order across two functions or two objects, and one that only some paths break. A
response that only one path sends twice is for `missing-return`.
"""

from collections.abc import Iterator

from naturalize.analysis.calls import RANKER
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.rules import Rule


def check(context: Context) -> Iterator[Candidate]:
    found = context.shared(survey)
    if found.subjects or found.edits:
        from naturalize.rules.call_order import misplaced

        yield from misplaced.candidates(found)


RULE = Rule(check, "calls", RANKER)
