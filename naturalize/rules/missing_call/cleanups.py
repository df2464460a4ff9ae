"""Findings about a timer, a listener or a subscription that nothing undoes."""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.evidence import as_call
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.rules.missing_call.registrations import Registration, lasting_registrations


def candidates(file: CallFile) -> Iterator[Candidate]:
    for lasting in lasting_registrations(file):
        start, _ = lasting.call.name_span
        yield Candidate(
            start,
            lasting.name,
            lasting.features,
            partial(_lasting, lasting),
            about=lasting.identity,
        )


def _lasting(lasting: Registration, confidence: float) -> Finding:
    call, protocol, hook = lasting.call, lasting.protocol, lasting.hook
    undo = protocol.suggested.shown
    keywords = call.document.traits.keywords
    made = keywords.construction(call.name) if call.kind == "new" else call.name
    where = f" in `{hook.name}`" if hook else ""
    evidence = [f"by {protocol.source}, it lasts until `{undo}` is called"]
    if lasting.misplaced:
        line = call.document.line(lasting.misplaced.start)
        evidence.append(f"the call at line {line} has no effect: {lasting.flaw}")
    return Finding(
        ID,
        *call.name_span,
        lasting.name,
        f"`{made}()`{where} has no matching {as_call(undo)}",
        (undo,),
        tuple(evidence),
        confidence,
        may_block=False,
    )
