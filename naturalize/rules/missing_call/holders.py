"""Resources that no flow sees being made: a callback is given them, or a field holds them.

Nothing is known of paths here, so no use of the variable may be one that finishes it.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from naturalize.analysis.around import call_given, call_on
from naturalize.analysis.calls import A_RELEASE, NEVER_CALLED, STATED
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.evidence import never_called
from naturalize.analysis.calls.screening import spelled_facts
from naturalize.analysis.calls.sharing import leaves_it_due
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import any_named, any_names
from naturalize.analysis.findings import Candidate, Finding
from naturalize.rules.missing_call import ID
from naturalize.rules.missing_call.hooks import teardown_of
from naturalize.semantic.expressions import CallSite, Reference, variable_of

_FEATURES = {STATED: 1, A_RELEASE: 1, NEVER_CALLED: 1}


def candidates(file: CallFile, calls: Sequence[CallSite]) -> Iterator[Candidate]:
    for call in calls:
        if isinstance(field := call.target, Reference):
            yield from _in_a_field(file, call, field)
        else:
            yield from _in_a_callback(file, call)


def _in_a_field(file: CallFile, call: CallSite, field: Reference) -> Iterator[Candidate]:
    """A class that has a teardown does not mean its resources to last, whatever they do."""
    # A statement ends with its connection.
    maker = variable_of(call.receiver)
    if maker and not all(leaves_it_due(u, file.names_a_release, ()) for u in maker.references):
        return
    if teardown := teardown_of(call, file, file.stated.releases):
        uses = list(file.facts.references(field.name))
        facts = spelled_facts(call)._replace(is_awaited=call.is_awaited)
        for protocol in file.stated.owed_after(facts, "release"):
            if _is_left_open(file, call, protocol, uses):
                note = f"`{teardown.name}` at line {file.facts.line(teardown.name_start)} does not"
                yield _candidate(call, field.name, protocol, f"{note} release it")


def _in_a_callback(file: CallFile, call: CallSite) -> Iterator[Candidate]:
    receiving = file.facts.conventions.receiver_of_result(call)
    if receiving is None:
        return
    function, position = receiving
    parameters = function.bindings_from(position)
    # A further parameter is mostly a function that releases it.
    if not parameters or any(other.use_count for other in parameters[1:]):
        return
    held, facts = parameters[0], spelled_facts(call)
    if call.arguments[:1] == [function.expression]:
        facts = facts._replace(first=())
    for protocol in file.stated.owed_after(facts, "release"):
        is_excused = any(any_named(protocol.unless, use.member_name) for use in held.references)
        if not is_excused and _is_left_open(file, call, protocol, held.references):
            yield _candidate(call, held.name, protocol)


def _is_left_open(
    file: CallFile, call: CallSite, protocol: StatedProtocol, uses: Sequence[Reference]
) -> bool:
    def sounds_final(name: str) -> bool:
        """With no path to go by, any word by which a library releases is enough."""
        return any_named(protocol.calls, name) or file.names_a_release(name)

    def stays(use: Reference) -> bool:
        """``fs.read(fd)`` is to a handle what a method is to an object."""
        if (taker := call_given(use)) and taker.receiver and call.receiver:
            return taker.receiver.text == call.receiver.text and not sounds_final(taker.name)
        return leaves_it_due(use, sounds_final, protocol.views)

    made = map(spelled_facts, filter(None, map(call_on, uses)))
    is_such = not protocol.only_with or any(any_names(protocol.only_with, each) for each in made)
    is_waived = file.facts.is_call_waived(call, protocol.suggested.name, True)
    return protocol.of_result and is_such and not is_waived and all(map(stays, uses))


def _candidate(call: CallSite, name: str, protocol: StatedProtocol, *notes: str) -> Candidate:
    release = protocol.suggested.shown
    evidence = (protocol.demand(), *notes)
    message = never_called(release, name)
    start, end = call.name_span
    report = partial(Finding, ID, start, end, name, message, (release,), evidence, may_block=False)
    return Candidate(start, name, _FEATURES, report)
