"""A call that people hardly ever make stands where an object's usual last call belongs.

The finding is at that call, and the repair replaces its name.

```java
Thread worker = new Thread(task);
worker.run();  // `run()` is called on `worker` where `start()` is expected
```

It reports:

- a method that the type has only because it implements a callback interface;
- the first call of a pair where the second belongs, such as `lock()` in a `finally` block;
- in JavaScript, an unknown method that is one slip from the usual one, such as `restor()`;
- a repeated call, or a like call in place of the usual step, if the history is far likelier without
  it under the language model.

A rare call is not a fault in itself. The rule is silent when the usual call is made too, when
the object gets out of sight, and on getters and variants such as `commitNow` for `commit`.
It misses a wrong call that is about as common at that point as the right one.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from naturalize.analysis.calls import RANKER
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules import Rule
from naturalize.scoring.calls.keys import name_of
from naturalize.semantic.flow import Op

if TYPE_CHECKING:
    from naturalize.analysis.calls.breaches import Breach, Replaced
    from naturalize.analysis.calls.edits import LikelierHistory

_ID = "unusual-call"


def check(context: Context) -> Iterator[Candidate]:
    found = context.shared(survey)
    yield from filter(None, map(_substituted, found.breaches))
    for edit in found.edits:
        if edit.kind in ("replace", "delete") and edit.event:
            op = edit.event.step.op
            yield edit.subject.candidate(op.start, edit.features, partial(_improbable, edit, op))


def _substituted(breach: Breach) -> Candidate | None:
    from naturalize.analysis.calls.breaches import Replaced
    from naturalize.analysis.calls.features import breach_features

    if not isinstance(breach, Replaced):
        return None
    start, report = breach.substitute.step.op.start, partial(_replaced, breach)
    return breach.obligation.subject.candidate(start, breach_features(breach), report)


def _replaced(breach: Replaced, confidence: float) -> Finding:
    from naturalize.analysis.calls import repairs
    from naturalize.analysis.calls.features import may_block

    obligation, op = breach.obligation, breach.substitute.step.op
    subject, usual = obligation.subject, name_of(obligation.call)
    message, fixes = _instead(op, subject.name, usual), repairs.replace_call(breach)
    return subject.finding(
        _ID, op, message, (usual,), obligation.evidence, confidence, fixes, may_block(breach)
    )


def _improbable(edit: LikelierHistory, op: Op, confidence: float) -> Finding:
    name, usual = edit.subject.name, name_of(edit.word)
    message, suggestions = _instead(op, name, usual), (usual,)[: edit.kind == "replace"]
    if edit.kind == "delete":
        message = f"`{op.name}()` is called on `{name}` twice in a row"
    return edit.subject.finding(_ID, op, message, suggestions, (edit.evidence,), confidence)


def _instead(op: Op, name: str, usual: str) -> str:
    from naturalize.analysis.calls.evidence import as_call

    return f"`{op.name}()` is called on `{name}` where {as_call(usual)} is expected"


RULE = Rule(check, "calls", RANKER)
