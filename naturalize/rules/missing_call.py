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
come from its other files and from other functions of the same file, and give warnings only.

It is silent when:

- the object is returned, stored, captured, or passed to a function that may keep it;
- a wrapper, a helper in the same file, a resource clause or the object's maker releases it;
- a view of it, such as `reader.lines()`, is returned, or Lombok's `@Cleanup` releases it;
- it belongs to someone else: a standard stream, a descriptor, a socket, a servlet, a transaction;
- a callee is documented to close it, such as Jackson's `readValue`;
- the path ends the process, and no buffer is left unwritten;
- another linter's suppression for the same fault is there, such as `@SuppressWarnings("resource")`;
- another call serves instead, or one is made that is too rare to be sure of;
- the object's results are read, and it holds no resource;
- a branch exists only to decide on the call, or repeats the condition it was acquired under;
- the function acquires for its caller, or another function of the file releases;
- only an exception leads past the call;
- few projects use the type, or they disagree.
"""

from collections.abc import Iterator

from naturalize.analysis.calls import repairs
from naturalize.analysis.calls.breaches import NeverMet, Skipped
from naturalize.analysis.calls.evidence import names_of
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.preconditions import EarlyCall
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.rules import Rule
from naturalize.rules.calls import surveyed
from naturalize.scoring.calls.keys import name_of
from naturalize.semantic import flow as f
from naturalize.text.edits import Fix

_ID = "missing-call"


def check(context: Context) -> Iterator[Finding]:
    survey = surveyed(context)
    for breach in survey.breaches:
        if isinstance(breach, NeverMet):
            yield _finding(breach, _never(breach.obligation), (), repairs.add_last_call(breach))
        elif isinstance(breach, Skipped):
            yield _skipped(breach)
    yield from (_unprepared(early) for early in survey.early_calls if not early.belated)


def _never(obligation: Obligation) -> str:
    name, call = obligation.subject.name, name_of(obligation.call)
    if obligation.trigger:
        message = f"`{name}.{obligation.trigger.call.name}()` has no matching `{call}()`"
    else:
        message = f"`{call}()` is never called on `{name}`"
    if obligation.is_query(obligation.call):
        return f"{message}, so what is put into it is lost"
    return message


def _skipped(breach: Skipped) -> Finding:
    subject, call = breach.obligation.subject, name_of(breach.obligation.call)
    if breach.leak.op.kind == f.JUMP:
        path = f"before the `{breach.leak.op.name}` at line {subject.line(breach.leak)}"
    else:
        path = f"on one side of the condition at line {subject.line(breach.branch)}"
    how = "returns it" if breach.met.escape else f"calls `{call}`"
    return _finding(
        breach,
        f"`{call}()` is not called on `{subject.name}` {path}",
        (f"another path {how} at line {subject.line(breach.met)}",),
        repairs.cover_every_path(breach),
    )


def _finding(
    breach: NeverMet | Skipped, message: str, notes: tuple[str, ...], fixes: tuple[Fix, ...]
) -> Finding:
    obligation = breach.obligation
    return Finding(
        _ID,
        obligation.start.op.start,
        obligation.start.op.end,
        obligation.subject.name,
        message,
        names_of((obligation.call, *obligation.duty.calls)),
        (obligation.evidence, *notes),
        breach.confidence,
        fixes=fixes,
    )


def _unprepared(early: EarlyCall) -> Finding:
    subject, names = early.subject, names_of(early.needed)
    when = f"before `{early.event.call.name}()` at line {subject.line(early.event.step)}"
    return Finding(
        _ID,
        early.step.op.start,
        early.step.op.end,
        subject.name,
        f"`{names[0]}()` is not called on `{subject.name}` {when}",
        names,
        (early.evidence,),
        early.confidence,
        fixes=repairs.add_first_call(early),
    )


RULE = Rule(check, "calls")
