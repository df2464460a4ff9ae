"""Signs that a resource is not this function's to release. Each is true when it applies."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from naturalize.analysis.calls.linking import Linked
from naturalize.analysis.calls.object_events import releases
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.scoring.calls.keys import is_getter, name_of, short_name
from naturalize.semantic import flow as f
from naturalize.semantic.flow import takes_nothing
from naturalize.semantic.history import BORROWED, HELD, RECEIVER, UNKNOWN
from naturalize.text.words import split, stems

_MAKERS = 3
_LAST_MENTIONS = 40
_LAST_OPERATIONS = 200


def is_released_by_annotation(obligation: Obligation) -> bool:
    return any(map(obligation.subject.is_released_by_annotation, obligation.subject.copies))


def released_with_its_maker(obligation: Obligation) -> bool:
    """Closing a statement closes its results, and closing a socket its streams."""
    return _receiver_is_released(obligation, obligation.start.index)


def released_by_its_giver(obligation: Obligation) -> bool:
    op = obligation.start.op
    is_given = op.name != f.NEW and bool(op.owner) and not obligation.stated
    return is_given and _is_released_unnamed(
        obligation, op.result, obligation.start.index + 1, obligation.subject.history.type
    )


def lives_on_its_maker(obligation: Obligation) -> bool:
    """A page ends with its browser, if this function has to close that or does so."""
    subject, op = obligation.subject, obligation.start.op
    file, linked, maker = subject.file, subject.linked, op.inputs[RECEIVER]
    if not maker or not file.facts.conventions.makers_end_what_they_made:
        return False
    source = linked.source(maker, obligation.start.index)
    making = None if source is None else file.call_facts(linked, source)
    protocols = file.stated.started_by(making, ("release",)) if making else []
    later = (linked.flow.ops[index] for index in linked.mentions[maker][-_LAST_MENTIONS:])
    return any(any_named(protocol.views, op.name) for protocol in protocols) or any(
        call.name == name_of(obligation.call) and call.inputs == (maker,) for call in later
    )


def ends_with_its_maker(obligation: Obligation) -> bool:
    """As a statement does with its connection, whenever that is."""
    linked = obligation.subject.linked
    makers = _makers(linked, obligation.start.index)
    return any(linked.is_resource(slot) for slot in makers)


def is_lent_by_its_holder(obligation: Obligation) -> bool:
    """``response.getWriter()`` or ``transaction.getConnection()`` opens nothing new."""
    return _is_lent(obligation, obligation.start.index)


def is_merely_looked_up(obligation: Obligation) -> bool:
    """Only its type speaks for a release, and it comes from a collection or a plain getter."""
    subject, op = obligation.subject, obligation.start.op
    if not obligation.is_by_type_alone:
        return False
    signature = subject.signature_at(obligation.start)
    is_element = signature is not None and not subject.linked.type_names.is_resource(
        signature.returns
    )
    return is_element or (not op.argument_count and _is_named_for_its_result(obligation, op))


def _is_named_for_its_result(obligation: Obligation, op: f.Op) -> bool:
    """``getConnection()`` gives the one it holds, but ``getUnreadCursor()`` makes one to order."""
    nouns = split(short_name(obligation.subject.history.type))
    return is_getter(op.name) and set(split(op.name)[1:]) <= set(nouns)


def wraps_what_is_not_its_own(obligation: Obligation) -> bool:
    """The wrapped object is judged by itself, unless what was written may be stuck in a buffer."""
    made_from = obligation.subject.history.made_from
    if made_from.startswith(HELD):
        return not is_buffering(obligation)
    return made_from.startswith(BORROWED)


def wraps_an_unknown_variable(obligation: Obligation) -> bool:
    """``System.in`` has no known type, but the constructor that takes it usually takes a stream."""
    linked = obligation.subject.linked
    if obligation.subject.history.made_from != UNKNOWN:
        return False
    index = _constructors(obligation)[-1]
    if linked.nested(index) is not None:
        return False
    signature = linked.callees[index].signature
    usual = signature.parameters[0] if signature else UNKNOWN
    return usual != UNKNOWN and linked.type_names.is_resource(usual)


def wraps_a_descriptor(obligation: Obligation) -> bool:
    """Closing a stream on standard output, or on another's descriptor, closes that too."""
    linked, constructors = obligation.subject.linked, _constructors(obligation)
    if not constructors:
        return False
    slot = linked.flow.ops[constructors[-1]].inputs[1]
    conventions = obligation.subject.file.facts.conventions
    return conventions.is_descriptor(linked.types[slot], linked.flow.slots[slot].name)


def wraps_a_lent_stream(obligation: Obligation) -> bool:
    """``new PrintWriter(socket.getOutputStream(), true)`` ends with the socket."""
    linked, constructors = obligation.subject.linked, _constructors(obligation)
    maker = linked.nested(constructors[-1]) if constructors else None
    if maker is None or not _is_plain_getter(linked.flow.ops[maker]):
        return False
    conventions = obligation.subject.file.facts.conventions
    flushes_itself = any(conventions.flushes_itself(linked.flow.ops[i]) for i in constructors)
    if is_buffering(obligation) and not flushes_itself:
        return False
    return _receiver_is_released(obligation, maker) or _is_lent(obligation, maker)


def wraps_memory(obligation: Obligation) -> bool:
    """``new BufferedReader(new StringReader(text))`` holds nothing that needs releasing."""
    linked, constructors = obligation.subject.linked, _constructors(obligation)
    slots = (linked.flow.ops[index].inputs[1] for index in constructors[-1:])
    streams = (slot for slot in slots if linked.is_resource(slot))
    sources = (linked.source(slot, obligation.start.index) for slot in streams)
    makers = [*constructors, *(index for index in sources if index is not None)]
    if not any(obligation.subject.is_stated(index, "managed") for index in makers):
        return False
    # What is released on the usual path has written its buffer out.
    return not is_buffering(obligation) or bool(obligation.meeting)


NOT_ITS_OWN: Sequence[Callable[[Obligation], bool]] = (
    is_released_by_annotation,
    released_with_its_maker,
    released_by_its_giver,
    lives_on_its_maker,
    is_lent_by_its_holder,
    is_merely_looked_up,
    wraps_a_descriptor,
    wraps_a_lent_stream,
    wraps_memory,
)
"""For an object that is to be released."""


def is_buffering(obligation: Obligation) -> bool:
    """It is only written to, and the last call is no ``flush()``."""
    written = [e for e in obligation.subject.events if e.own and not obligation.is_met_by(e)]
    return (
        bool(written) and all(e.command for e in written) and not takes_nothing(written[-1].action)
    )


def _constructors(obligation: Obligation) -> list[int]:
    """The operations of ``new A(new B(x))`` that have an argument, the outermost first."""
    linked, found = obligation.subject.linked, []
    index: int | None = obligation.start.index
    while index is not None and (op := linked.flow.ops[index]).name == f.NEW and op.argument_count:
        found.append(index)
        index = linked.nested(index)
    return found


def _is_plain_getter(op: f.Op) -> bool:
    has_receiver_only = op.argument_count == 0 and op.inputs[RECEIVER] != 0
    return op.kind == f.CALL and has_receiver_only and is_getter(op.name)


def _is_lent(obligation: Obligation, index: int) -> bool:
    subject = obligation.subject
    linked, op = subject.linked, subject.linked.flow.ops[index]
    if subject.is_stated(index, "managed"):
        return True
    if not _is_plain_getter(op) or (obligation.stated and index == obligation.start.index):
        return False
    holder = linked.flow.slots[op.inputs[RECEIVER]]
    is_borrowed = holder.kind in ("parameter", "outer")
    if is_borrowed and linked.is_resource(op.inputs[RECEIVER]):
        return not obligation.is_habit
    if (
        not holder.type
        or obligation.is_habit
        or subject.file.model.methods(linked.callees[index].owner)
    ):
        return False
    if not _is_named_for_its_result(obligation, op):
        return False
    return subject.file.facts.conventions.lends(holder.type, holder.kind == "parameter")


def _makers(linked: Linked, index: int) -> Iterator[int]:
    """The slots of a call's receiver, of what gave that, and so on."""
    for _ in range(_MAKERS):
        if not (slot := linked.flow.ops[index].inputs[RECEIVER]):
            return
        yield slot
        if (source := linked.source(slot, index)) is None:
            return
        index = source


def _receiver_is_released(obligation: Obligation, index: int) -> bool:
    """A project's own maker, such as a database adapter, is not known to track what it made.

    It does end what it only holds, as ``db`` does the connection in ``db.getConnection().f()``.
    """
    linked, model = obligation.subject.linked, obligation.subject.file.model
    for maker in _makers(linked, index):
        if not model.methods(linked.types[maker]):
            holder = None if obligation.is_in_a_loop else _holder(linked, maker, index)
            return holder is not None and _is_released(obligation, holder, index)
        if _is_released(obligation, maker, index):
            return True
    return False


def _holder(linked: Linked, slot: int, index: int) -> int | None:
    """The slot of the object whose plain getter gave what is in ``slot``."""
    source = linked.source(slot, index)
    if source is None or not _is_plain_getter(getter := linked.flow.ops[source]):
        return None
    return getter.inputs[RECEIVER]


def _is_released(obligation: Obligation, slot: int, index: int) -> bool:
    """After an operation. The second of a pair, such as ``endTransaction()``, is no release."""
    linked, file = obligation.subject.linked, obligation.subject.file
    type_, mentions = linked.types[slot], linked.mentions[slot]
    for later in mentions[bisect_right(mentions, index) :][-_LAST_MENTIONS:]:
        op, callee = linked.flow.ops[later], linked.callees.get(later)
        if callee is None or op.name in file.stated.pair_ends:
            continue
        if op.inputs[RECEIVER] == slot:
            if releases(callee.method, type_, file.model):
                return True
        elif linked.is_resource(slot) and file.names_a_release(op.name):
            return True
    return linked.is_resource(slot) and _is_released_unnamed(obligation, slot, index, type_)


def _is_released_unnamed(obligation: Obligation, slot: int, index: int, type_: str) -> bool:
    """``Db.closeConnection()`` needs no argument for what ``Db`` gave, or what a field holds."""
    linked, file = obligation.subject.linked, obligation.subject.file
    ops, source = linked.flow.ops, linked.source(slot, index)
    giver = None if source is None else ops[source]
    nouns = stems(short_name(type_))
    for op in ops[index:][-_LAST_OPERATIONS:]:
        if op.kind != f.CALL or op.argument_count or not file.names_a_release(op.name):
            continue
        if giver is None:
            is_its_keeper = bool(op.flags & f.OWN) and linked.flow.slots[slot].kind == "outer"
        else:
            is_its_keeper = (op.owner, op.inputs[RECEIVER]) == (giver.owner, giver.inputs[RECEIVER])
        rest = stems(" ".join(split(op.name)[1:]))
        if is_its_keeper and (not rest or rest & nouns):
            return True
    return False
