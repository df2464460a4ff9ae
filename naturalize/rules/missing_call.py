"""An object never gets a call that such objects nearly always get, or misses it on one path.

The finding is at the place where the object is made or acquired. It gives the counts behind it,
and the repair as code. Calls are never changed by `--fix`.

```java
FileOutputStream out = new FileOutputStream(file);  // `close()` is never called on `out`
out.write(bytes);

lock.lock();  // `unlock()` is not called on `lock` before the `return`
if (queue.isEmpty()) return;
lock.unlock();
```

Three kinds of call can be missing: one that releases a resource (`close`, `recycle`), one that
an object is set up for (`apply`, `show`) or needs first (`init`, `find`), and the second of a
pair (`unlock`, `restore`). They are learned from the corpus. For the project's own types they
come from its profile and from other functions of the same file, and give warnings only.

It is silent when:

- the object is returned, stored, captured, or passed to a function that may keep it;
- a wrapper, a helper in the same file, a resource clause or the object's maker releases it;
- another call serves instead, or one is made that is too rare to be sure of;
- the object's results are read, and it holds no resource;
- a branch exists only to decide on the call, or repeats the condition it was acquired under;
- the function acquires for its caller, or another function of the file releases;
- only an exception leads past the call;
- few projects use the type, or they disagree.
"""

from collections.abc import Iterator

from naturalize.core.findings import Finding
from naturalize.rules import Context, Rule
from naturalize.rules.calls.survey import survey


def check(context: Context) -> Iterator[Finding]:
    return (finding for finding in context.shared(survey) if finding.rule == "missing-call")


RULE = Rule(check)
