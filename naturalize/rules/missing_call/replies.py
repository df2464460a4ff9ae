"""Request handlers with a path that neither answers nor passes the request on.

Any mention of the response or of ``next`` counts as an answer, so callbacks and helpers do too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within


class Unanswered(NamedTuple):
    """The path ends at ``exit``, or else runs on from there to the end of the handler."""

    protocol: StatedProtocol
    response: str
    exit: Statement
    features: dict[str, float]


def unanswered_requests(file: CallFile, protocols: list[StatedProtocol]) -> Iterator[Unanswered]:
    onward = file.facts.conventions.next_handler
    for protocol in protocols:
        request, response = (start.name for start in protocol.starts)
        for function in file.document.functions:
            names = [parameter.name.lstrip("_") for parameter in function.parameters]
            if names[:2] == [request, response] and (
                found := _unanswered(function, protocol, onward)
            ):
                yield found


def _unanswered(function: Function, protocol: StatedProtocol, onward: str) -> Unanswered | None:
    names = [parameter.name for parameter in function.parameters[1:]]
    uses = [u for b in function.scope.bindings if b.name in names for u in b.references]
    answers = (
        (_is_called_on(use) and any_named(protocol.calls, use.member_name))
        or (use.role == "called" and use.name == onward)
        for use in uses
    )
    if function.body is None or not any(answers):
        return None
    walk = _Walk(function, uses)
    last = walk.through(function.body.parts, function.body)
    silent = walk.bare_return or last
    if silent is None or silent == function.body or _takes_the_request(silent, function):
        return None
    around = silent.parent
    features = {
        "a stated protocol": 1.0,
        "a request goes unanswered": 1.0,
        "skipped by an exception": any(b.start <= silent.start < b.end for b in walk.catches),
        "skipped by a jump": silent.kind == "return",
        "an `if` lacks its `else`": silent.kind == "if",
        "at the end of a chain of tests": around is not None and around.kind == silent.kind == "if",
        "in a callback": function.expression.role == "argument",
    }
    return Unanswered(protocol, names[0], silent, features)


def _is_called_on(use: Reference) -> bool:
    return use.user is not None and use.user.is_called


def _takes_the_request(statement: Statement, function: Function) -> bool:
    """A function that is given the whole request can reach its response."""
    call, request = statement.expression, function.parameters[0].name
    return isinstance(call, CallSite) and any(each.text == request for each in call.arguments)


class _Walk:
    """Each method gives the last statement of a path that gets through without an answer."""

    def __init__(self, function: Function, uses: Sequence[Reference]) -> None:
        # A function of the handler's own may answer too.
        helpers = (use for b in function.scope.bindings if b.function for use in b.references)
        self.mentions = sorted([*uses, *helpers], key=lambda use: use.start)
        self.bare_return: Statement | None = None
        self.catches: list[Statement] = []

    def through(self, statements: Sequence[Statement], last: Statement | None) -> Statement | None:
        for statement in statements:
            last = self._past(statement) if last else None
        return last

    def _past(self, statement: Statement) -> Statement | None:
        kind, condition = statement.kind, statement.condition
        if kind == "block":
            return self.through(statement.parts, statement)
        if kind == "if" and condition and not self._mentions(condition.start, condition.end):
            sides = [self._past(side) for side in statement.parts]
            return next(filter(None, sides[::-1]), statement if len(sides) == 1 else None)
        if kind == "try":
            return self._past_try(statement)
        if kind == "return" and statement.expression is None:
            self.bare_return = self.bare_return or statement
        if kind in ("return", "throw") or self._mentions(statement.start, statement.end):
            return None
        return statement

    def _past_try(self, statement: Statement) -> Statement | None:
        body, *others = statement.parts
        handlers = statement.handlers
        if any(self._mentions(part.start, part.end) for part in others if part not in handlers):
            return None
        last = self._past(body)
        # What fails after the answer has gone out needs no other.
        if body.parts and (last or self._mentions(body.parts[-1].start, body.end)):
            self.catches += handlers
            return next(filter(None, map(self._past, handlers)), last)
        return last

    def _mentions(self, start: int, end: int) -> bool:
        return bool(within(self.mentions, start, end))
