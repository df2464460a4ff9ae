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
  of a chain, or where a helper of the project returns it open or a private field holds it;
- be what the object was set up for (`apply`, `executeUpdate`, `end`), or what it needs first
  (`init`, `moveToFirst`, `open`);
- be the second of a pair (`unlock`, `commit`, `rollback`);
- send the response, on a path of a request handler that neither answers nor calls `next`;
- undo a timer, listener, observer or subscription that an effect or a mounting hook sets up.

It is silent when:

- the object is returned, stored where other code can reach it, or given to a function or a
  callback that may keep it;
- a wrapper, a helper, a resource clause or the object's maker releases it;
- a view of it, such as `reader.lines()`, is returned, or Lombok's `@Cleanup` releases it;
- it belongs to someone else: a standard stream, a socket, a servlet, or a call in `managed`;
- the path ends the process, and no buffer is left unwritten;
- another linter's suppression for the same fault is there, such as `@SuppressWarnings("resource")`;
- another call serves instead, or a branch exists only to decide on the call;
- the function acquires for its caller, or another function of the file releases.

It misses objects that pass through collections, callbacks' parameters or other objects' fields,
reference counts, locks that are plain functions, and timers outside a component. A library that
is neither in the corpus nor among the stated protocols needs an entry in `protocols`.
"""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.calls import repairs
from naturalize.analysis.calls.breaches import Excused, NeverMet, Replaced, Skipped, Unprotected
from naturalize.analysis.calls.edits import LikelierHistory
from naturalize.analysis.calls.evidence import as_call, names_of
from naturalize.analysis.calls.features import RANKER, breach_features, may_block
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.preconditions import EarlyCall
from naturalize.analysis.calls.registrations import Registration, lasting_registrations
from naturalize.analysis.calls.replies import Unanswered, unanswered_requests
from naturalize.analysis.calls.sharing import is_a_reply
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules import Rule
from naturalize.scoring.calls.keys import name_of
from naturalize.semantic import flow as f
from naturalize.semantic.tokens import within
from naturalize.text.edits import Fix

_ID = "missing-call"


def check(context: Context) -> Iterator[Candidate]:
    found = context.shared(survey)
    for breach in found.breaches:
        if not isinstance(breach, Replaced):
            subject, report = breach.obligation.subject, partial(_unmet, breach)
            start, _ = _place(breach)
            if isinstance(breach, Excused):
                yield Candidate(start, subject.name, {}, report, breach.reason)
            else:
                yield subject.candidate(start, breach_features(breach), report)
    for early in found.early_calls:
        if not early.belated:
            yield early.subject.candidate(
                early.step.op.start, early.features, partial(_unprepared, early)
            )
    for edit in found.edits:
        if edit.kind == "insert":
            start = edit.subject.history.first.op.start
            yield edit.subject.candidate(start, edit.features, partial(_improbable, edit))
    for request in unanswered_requests(found.file):
        report_request = partial(_unanswered, request)
        yield Candidate(request.exit.start, request.response, request.features, report_request)
    for lasting in lasting_registrations(found.file):
        start, _ = lasting.call.name_span
        yield Candidate(
            start,
            lasting.name,
            lasting.features,
            partial(_lasting, lasting),
            about=lasting.identity,
        )


def _place(breach: NeverMet | Skipped | Unprotected | Excused) -> tuple[int, int]:
    """A handler that starts a reply and never ends it is blamed where it takes that on."""
    obligation = breach.obligation
    subject, op = obligation.subject, obligation.start.op
    parameter = (
        subject.parameter if isinstance(breach, NeverMet) and is_a_reply(obligation) else None
    )
    is_handler = parameter and not subject.history.flow.name
    return (parameter.start, parameter.end) if parameter and is_handler else (op.start, op.end)


def _unmet(breach: NeverMet | Skipped | Unprotected | Excused, confidence: float) -> Finding:
    obligation = breach.obligation
    subject, names = obligation.subject, names_of((obligation.call, *obligation.duty.calls))
    notes: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    if isinstance(breach, Skipped):
        if breach.leak.op.kind == f.JUMP:
            path = f"before the `{breach.leak.op.name}` at line {subject.line(breach.leak)}"
        else:
            path = f"on one side of the condition at line {subject.line(breach.branch)}"
        message = f"{as_call(names[0])} is not called on `{subject.name}` {path}"
        how = "returns it" if breach.met.escape else f"calls `{names[0]}`"
        notes = (f"another path {how} at line {subject.line(breach.met)}",)
        fixes = repairs.cover_every_path(breach)
    elif isinstance(breach, Unprotected):
        if obligation.stated and obligation.stated.on_error:
            names = (obligation.stated.on_error[0].shown,)
        else:
            notes = (f"the call at line {subject.line(breach.met)} is in no `finally` block",)
            fixes = repairs.cover_every_path(breach)
        message = f"{as_call(names[0])} is not called on `{subject.name}` {_if_thrown(breach)}"
    else:
        message = _never(obligation)
        fixes = repairs.add_last_call(breach) if isinstance(breach, NeverMet) else ()
    return Finding(
        _ID,
        *_place(breach),
        subject.name,
        message,
        names,
        (*obligation.evidence, *notes),
        confidence,
        fixes=fixes,
        may_block=may_block(breach),
    )


def _if_thrown(breach: Unprotected) -> str:
    op = (breach.hazards.sure or breach.hazards.possible)[0]
    line = breach.obligation.subject.file.source.line(op.start)
    if op.kind == f.JUMP:
        return f"before the `throw` at line {line}"
    thrower = "the constructor" if op.name == f.NEW else f"`{op.name}()`"
    return f"if {thrower} at line {line} throws"


def _never(obligation: Obligation) -> str:
    name, call = obligation.subject.name, as_call(name_of(obligation.call))
    if obligation.trigger:
        message = f"`{name}.{obligation.trigger.call.name}()` has no matching {call}"
    else:
        message = f"{call} is never called on `{name}`"
    if obligation.is_query(obligation.call) and not obligation.stated:
        return f"{message}, so what is put into it is lost"
    return message


def _unprepared(early: EarlyCall, confidence: float) -> Finding:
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
        confidence,
        fixes=repairs.add_first_call(early),
        may_block=early.may_block,
    )


def _improbable(edit: LikelierHistory, confidence: float) -> Finding:
    subject, name, op = edit.subject, name_of(edit.word), edit.subject.history.first.op
    message = f"`{name}()` is never called on `{subject.name}`"
    if edit.event:
        when = f"before `{edit.event.call.name}()` at line {subject.line(edit.event.step)}"
        message = f"`{name}()` is not called on `{subject.name}` {when}"
    evidence = (edit.evidence,)
    return Finding(
        _ID, op.start, op.end, subject.name, message, (name,), evidence, confidence, may_block=False
    )


def _unanswered(request: Unanswered, confidence: float) -> Finding:
    last, protocol = request.exit, request.protocol
    path = "when this condition is false" if last.kind == "if" else "on this path"
    first_token = within(last.document.tokens, last.start, last.end)[:1]
    return Finding(
        _ID,
        last.start,
        first_token[0].end if first_token else last.end,
        request.response,
        f"no response is sent on `{request.response}` {path}",
        (protocol.calls[0].shown,),
        (f"by {protocol.source}, a request hangs until it is answered or passed on",),
        confidence,
        may_block=False,
    )


def _lasting(lasting: Registration, confidence: float) -> Finding:
    call, protocol, hook = lasting.call, lasting.protocol, lasting.hook
    undo = protocol.calls[0].shown
    made = f"new {call.name}" if call.kind == "new" else call.name
    where = f" in `{hook.name}`" if hook else ""
    evidence = [f"by {protocol.source}, it lasts until `{undo}` is called"]
    if lasting.misplaced:
        line = call.document.line(lasting.misplaced.start)
        evidence.append(f"the call at line {line} has no effect: {lasting.flaw}")
    return Finding(
        _ID,
        *call.name_span,
        lasting.name,
        f"`{made}()`{where} has no matching `{undo}()`",
        (undo,),
        tuple(evidence),
        confidence,
        may_block=False,
    )


RULE = Rule(check, "calls", RANKER)
