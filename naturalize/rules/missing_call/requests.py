"""Findings about a request that gets no response."""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.around import tokens_in
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.rules.missing_call.replies import Unanswered, unanswered_requests


def candidates(file: CallFile, protocols: list[StatedProtocol]) -> Iterator[Candidate]:
    for request in unanswered_requests(file, protocols):
        start, _ = _place(request)
        yield Candidate(start, request.response.name, request.features, partial(_finding, request))


def _place(request: Unanswered) -> tuple[int, int]:
    if (last := request.exit) is None:
        return request.response.start, request.response.end
    first_token = tokens_in(last)[:1]
    return last.start, first_token[0].end if first_token else last.end


def _finding(request: Unanswered, confidence: float) -> Finding:
    protocol, name, path = request.protocol, request.response.name, ""
    if request.exit:
        path = " when this condition is false" if request.exit.kind == "if" else " on this path"
    return Finding(
        ID,
        *_place(request),
        name,
        f"no response is sent on `{name}`{path}",
        (protocol.suggested.shown,),
        (f"by {protocol.source}, a request hangs until it is answered or passed on",),
        confidence,
        may_block=False,
    )
