"""Findings about a request that gets no response."""

from collections.abc import Iterator
from functools import partial

from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.rules.missing_call.replies import Unanswered, unanswered_requests
from naturalize.semantic.tokens import within


def candidates(file: CallFile, protocols: list[StatedProtocol]) -> Iterator[Candidate]:
    for request in unanswered_requests(file, protocols):
        report_request = partial(_unanswered, request)
        yield Candidate(request.exit.start, request.response, request.features, report_request)


def _unanswered(request: Unanswered, confidence: float) -> Finding:
    last, protocol = request.exit, request.protocol
    path = "when this condition is false" if last.kind == "if" else "on this path"
    first_token = within(last.document.tokens, last.start, last.end)[:1]
    return Finding(
        ID,
        last.start,
        first_token[0].end if first_token else last.end,
        request.response,
        f"no response is sent on `{request.response}` {path}",
        (protocol.calls[0].shown,),
        (f"by {protocol.source}, a request hangs until it is answered or passed on",),
        confidence,
        may_block=False,
    )
