"""Request handlers with a path that neither answers nor passes the request on.

Any mention of the response or of ``next`` counts as an answer, so helpers do too. Only a callback
that is given a call's outcome is looked into.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from naturalize.analysis.around import call_given, holds
from naturalize.analysis.calls import SKIPPED_BY_A_JUMP, SKIPPED_BY_AN_EXCEPTION, STATED
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.functions import Function
from naturalize.semantic.statements import Statement
from naturalize.semantic.tokens import within


class Unanswered(NamedTuple):
    """The path ends at ``exit``, or runs on from there. Without one, no path answers."""

    protocol: StatedProtocol
    response: Declaration
    exit: Statement | None
    features: dict[str, float]


def unanswered_requests(file: CallFile, protocols: list[StatedProtocol]) -> Iterator[Unanswered]:
    conventions, unused = file.facts.conventions, file.document.traits.keywords.unused_mark
    for protocol in protocols:
        expected = [start.name for start in protocol.starts]
        for function in file.document.functions:
            names = [parameter.name.lstrip(unused) for parameter in function.parameters]
            first = conventions.request_position(names, expected)
            body = function.body if names[first : first + 2] == expected else None
            if body and (found := _unanswered(function, body, first, protocol, file)):
                yield found


def _unanswered(
    function: Function,
    body: Statement,
    position: int,
    protocol: StatedProtocol,
    file: CallFile,
) -> Unanswered | None:
    """``position`` is that of the request, which the response follows."""
    request, given = function.parameters[position].name, function.bindings_from(position + 1)
    uses = [use for parameter in given for use in parameter.references]
    features = {STATED: 1.0, "a request goes unanswered": 1.0}
    if not uses:
        return (
            Unanswered(protocol, given[0], None, features)
            if _never_answers(function, request, protocol)
            else None
        )
    answers = (
        (_is_called_on(use) and any_named(protocol.calls, use.member_name))
        or (use.role == "called" and use.name == file.facts.conventions.next_handler)
        for use in uses
    )
    if not any(answers):
        return None
    walk = _Walk(function, uses, file)
    last = walk.through(body.parts, body)
    silent = walk.bare_return or last
    if silent is None or silent == body or _takes_the_request(silent, request):
        return None
    # What a handler is called about is always there.
    if silent.condition and silent.condition.text == function.parameters[0].name:
        return None
    around = silent.parent
    features |= {
        SKIPPED_BY_AN_EXCEPTION: any(holds(b, silent.start) for b in walk.catches),
        SKIPPED_BY_A_JUMP: silent.kind == "return",
        "an `if` lacks its `else`": silent.kind == "if",
        "at the end of a chain of tests": around is not None and around.kind == silent.kind == "if",
        "in a callback": function.expression.role == "argument",
    }
    return Unanswered(protocol, given[0], silent, features)


def _never_answers(function: Function, request: str, protocol: StatedProtocol) -> bool:
    """A route's handler that never touches its response, and gives back nothing in its place."""
    route, statements = call_given(function.expression), function.all_statements
    if not (route and route.name in protocol.inside and statements):
        return False
    gives = (s.kind == "throw" or (s.kind == "return" and s.expression) for s in statements)
    return not (any(gives) or any(_takes_the_request(s, request) for s in statements))


def _is_called_on(use: Reference) -> bool:
    return use.user is not None and use.user.is_called


def _takes_the_request(statement: Statement, request: str) -> bool:
    """A function that is given the whole request can reach its response."""
    call = statement.expression
    return isinstance(call, CallSite) and any(each.text == request for each in call.arguments)


class _Walk:
    """Each method gives the last statement of a path that gets through without an answer."""

    def __init__(self, function: Function, uses: Sequence[Reference], file: CallFile) -> None:
        self.conventions = file.facts.conventions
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
        if kind in ("return", "throw"):
            return None
        if not self._mentions(statement.start, statement.end):
            return statement
        call = statement.expression
        return self._past_call(call) if isinstance(call, CallSite) else None

    def _past_call(self, call: CallSite) -> Statement | None:
        """Through the callback for its failure, or else through the one for its outcome."""
        conventions, before = self.conventions, call.receiver
        failing = conventions.failure_callback(call)
        if failing and isinstance(before, CallSite) and before.is_given("function"):
            self.catches += failing.statements
            return self._past_callback(failing) or self._past_call(before)
        for maker in (call, before):
            found = conventions.receiver_of_result(maker) if isinstance(maker, CallSite) else None
            is_own = found and call_given(found[0].expression) is call
            if found and is_own and not self._mentions(call.start, found[0].start):
                return self._past_callback(found[0])
        return None

    def _past_callback(self, callback: Function) -> Statement | None:
        """Its `return` ends only the callback."""
        if callback.body is None:
            is_silent = not self._mentions(callback.start, callback.end)
            return callback.statements[0] if is_silent else None
        outer, self.bare_return = self.bare_return, None
        last = self.through(callback.statements, callback.body)
        silent, self.bare_return = self.bare_return or last, outer
        # A test of anything but the outcome, such as a count, mostly says who is to answer.
        asked = silent.condition.references if silent and silent.condition else None
        outcome = callback.scope.parameters
        return silent if asked is None or any(use.declaration in outcome for use in asked) else None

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
