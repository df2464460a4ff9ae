"""An object never gets a call that such objects need, or misses it on one path.

The finding is at the place where the object is made or acquired. It gives the counts or the
documentation behind it, and the repair as code. Calls are never changed by `--fix`.

```java
FileOutputStream out = new FileOutputStream(file);  // `close()` is never called on `out`
out.write(bytes);

lock.lock();  // `unlock()` is not called on `lock` if `write()` throws
Files.write(path, bytes);
lock.unlock();
```

```js
useEffect(() => {
  window.addEventListener("resize", onResize);  // has no matching `removeEventListener()`
}, [onResize]);
```

The missing call may:

- release a resource (`close`, `release`), also on an early return, after an exception, at the end
  of a chain, or where a helper of the project returns it open, a callback is given it or a
  private field holds it;
- be what the object was set up for (`apply`, `executeUpdate`, `show`), or what it needs first
  (`init`, `moveToFirst`, `open`);
- be the second of a pair (`unlock`, `commit`, `rollback`), also of plain functions that pair up by
  name, such as `lock(id)` and `unlock(id)`;
- send the response, on a path of a request handler or of its callbacks that neither answers nor
  calls `next`;
- undo a timer, listener, observer or subscription that an effect, a mounting hook or a class with
  a teardown sets up, or an interval whose handle is kept and never read.

It is silent when:

- the object is returned, stored where other code can reach it, or given to a function or a
  callback that may keep it;
- a wrapper, a helper, a resource clause, the object's maker or that maker's holder releases it;
- a view of it, such as `reader.lines()`, is returned, or Lombok's `@Cleanup` releases it;
- it belongs to someone else: a standard stream, a socket, a child process, a servlet, or a call
  in `managed`;
- a listener's target ends with its component, or the component is the page's root;
- the path ends the process, and no buffer is left unwritten;
- another linter's suppression for the same fault is there, such as `@SuppressWarnings("resource")`;
- another call serves instead, or a branch exists only to decide on the call;
- the function acquires for its caller, as in `return lock.tryLock()`, or another function of the
  file releases;
- a request handler sets a status and throws.

It misses objects that pass through collections or other objects' fields, reference counts, a field
that is overwritten while open, a lock that is released by calling the function it gave, and most
timers outside a component.
A release that only an exception which leaves the function skips is reported just for locks,
transactions and scarce resources. A library that is neither in the corpus nor among the stated
protocols needs an entry in `protocols`. A resource from an unknown getter, or one that goes
straight to an unknown function, mostly stays below the default confidence.
"""

from collections.abc import Iterator

from naturalize.analysis.calls import RANKER
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate
from naturalize.rules import Rule
from naturalize.semantic.expressions import CallSite, Reference

ID = "missing-call"


def check(context: Context) -> Iterator[Candidate]:
    """Each part is imported only for a file that needs it."""
    from naturalize.rules.missing_call import function_pairs

    found = context.shared(survey)
    file = found.file
    if found.breaches or found.early_calls or found.edits:
        from naturalize.rules.missing_call import objects

        yield from objects.candidates(found)
    if handlers := file.handler_protocols:
        from naturalize.rules.missing_call import requests

        yield from requests.candidates(file, handlers)
    if any(file.calls.passing(file.stated.undo_screen)):
        from naturalize.rules.missing_call import cleanups

        yield from cleanups.candidates(file)
    if held := [call for call in file.stated_calls if _may_be_held(file, call)]:
        from naturalize.rules.missing_call import holders

        yield from holders.candidates(file, held)
    yield from function_pairs.candidates(file)


def _may_be_held(file: CallFile, call: CallSite) -> bool:
    target, conventions = call.target, file.facts.conventions
    if isinstance(target, Reference):
        return conventions.is_private_state(target)
    return conventions.receiver_of_result(call) is not None


RULE = Rule(check, "calls", RANKER)
