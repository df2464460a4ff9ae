"""Signs that a resource is not this function's to release. Each is true when it applies."""

from collections.abc import Callable, Sequence

from naturalize.analysis.calls.linking import Linked
from naturalize.analysis.calls.object_events import releases
from naturalize.analysis.calls.obligations import Obligation
from naturalize.scoring.calls.keys import name_of, simple_name
from naturalize.semantic import flow as f
from naturalize.semantic.history import BORROWED, HELD, RECEIVER, UNKNOWN
from naturalize.text.words import split

# The last word of a type's name is all there is to go by when the corpus lacks the type.
_SUPPLIERS = frozenset(
    {"source", "pool", "factory", "provider", "supplier", "manager", "connector", "driver"}
    | {"database", "db", "helper", "util", "utils", "config", "service", "client", "dao"}
)
_HOLDERS = frozenset({"work", "transaction", "tx", "session", "scope", "holder"})


def is_released_by_annotation(obligation: Obligation) -> bool:
    source = obligation.subject.file.source
    copies = (step.op for step in obligation.subject.history.steps if step.op.kind == f.COPY)
    return any(source.is_released_by_annotation(copy.start) for copy in copies)


def released_with_its_maker(obligation: Obligation) -> bool:
    """Closing a statement closes its results, and closing a socket its streams."""
    return _receiver_is_released(obligation, obligation.start.index)


def is_lent_by_its_holder(obligation: Obligation) -> bool:
    """``response.getWriter()`` or ``transaction.getConnection()`` opens nothing new."""
    return _is_lent(obligation, obligation.start.index)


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
    if _maker(linked, index) is not None:
        return False
    signature = linked.callees[index].signature
    return bool(signature and linked.type_names.releases_of(signature.parameters[0]))


def wraps_a_descriptor(obligation: Obligation) -> bool:
    """Closing a stream on standard output, or on another's descriptor, closes that too."""
    linked, constructors = obligation.subject.linked, _constructors(obligation)
    if not constructors:
        return False
    slot = linked.flow.ops[constructors[-1]].inputs[1]
    conventions = obligation.subject.file.source.conventions
    return conventions.is_descriptor(linked.types[slot], linked.flow.slots[slot].name)


def wraps_a_lent_stream(obligation: Obligation) -> bool:
    """``new PrintWriter(socket.getOutputStream(), true)`` ends with the socket."""
    linked, constructors = obligation.subject.linked, _constructors(obligation)
    maker = _maker(linked, constructors[-1]) if constructors else None
    if maker is None or not _is_getter(linked.flow.ops[maker]):
        return False
    true = obligation.subject.file.document.traits.keywords.true
    flushes_itself = any(true in linked.flow.ops[index].constants for index in constructors)
    if is_buffering(obligation) and not flushes_itself:
        return False
    return _receiver_is_released(obligation, maker) or _is_lent(obligation, maker)


def wraps_memory(obligation: Obligation) -> bool:
    """``new BufferedReader(new StringReader(text))`` holds nothing that needs releasing."""
    subject = obligation.subject
    facts = (subject.file.call_facts(subject.linked, i) for i in _constructors(obligation))
    makers = (_maker(subject.linked, index) for index in _constructors(obligation)[-1:])
    inner = [
        subject.file.call_facts(subject.linked, i)
        for i in makers
        if i in subject.linked.callees and i
    ]
    return not is_buffering(obligation) and any(
        subject.file.stated.says(call, "managed") for call in (*facts, *inner)
    )


NOT_ITS_OWN: Sequence[Callable[[Obligation], bool]] = (
    is_released_by_annotation,
    released_with_its_maker,
    is_lent_by_its_holder,
    wraps_a_descriptor,
    wraps_a_lent_stream,
    wraps_memory,
)
"""For an object that is to be released."""


def is_buffering(obligation: Obligation) -> bool:
    """It is only written to, and the last call is no ``flush()``."""
    written = [e for e in obligation.subject.events if e.own and not obligation.is_met_by(e)]
    return (
        bool(written) and all(e.command for e in written) and not written[-1].action.endswith("/0")
    )


def _constructors(obligation: Obligation) -> list[int]:
    """The operations of ``new A(new B(x))`` that have an argument, the outermost first."""
    linked, found = obligation.subject.linked, []
    index: int | None = obligation.start.index
    while index is not None and (op := linked.flow.ops[index]).name == f.NEW and len(op.inputs) > 1:
        found.append(index)
        index = _maker(linked, index)
    return found


def _maker(linked: Linked, index: int) -> int | None:
    """The operation that computes a call's first argument in place."""
    slot = linked.flow.ops[index].inputs[1]
    is_computed = slot and linked.flow.slots[slot].kind == "temporary"
    return linked.mentions[slot][0] if is_computed else None


def _is_getter(op: f.Op) -> bool:
    has_receiver_only = len(op.inputs) == 1 and op.inputs[RECEIVER] != 0
    return op.kind == f.CALL and has_receiver_only and op.name.startswith("get")


def _is_lent(obligation: Obligation, index: int) -> bool:
    subject = obligation.subject
    linked, op = subject.linked, subject.linked.flow.ops[index]
    if subject.file.stated.says(subject.file.call_facts(linked, index), "managed"):
        return True
    if not _is_getter(op) or (obligation.stated and index == obligation.start.index):
        return False
    holder = linked.flow.slots[op.inputs[RECEIVER]]
    is_borrowed = holder.kind in ("parameter", "outer")
    if is_borrowed and linked.type_names.releases_of(linked.types[op.inputs[RECEIVER]]):
        return not obligation.is_habit
    if (
        not holder.type
        or obligation.is_habit
        or subject.file.model.methods(linked.callees[index].owner)
    ):
        return False
    # `getConnection()` gives the one it holds, but `getUnreadCursor()` makes one to order.
    if not set(split(op.name)[1:]) <= set(split(simple_name(subject.history.type))):
        return False
    noun = "".join(split(holder.type)[-1:])
    return noun in _HOLDERS or (holder.kind == "parameter" and noun not in _SUPPLIERS)


def _receiver_is_released(obligation: Obligation, index: int) -> bool:
    """A project's own maker, such as a database adapter, is not known to track what it made.

    And the second of a pair leaves the maker open: ``endTransaction()`` closes no cursor.
    """
    linked = obligation.subject.linked
    maker, library = linked.flow.ops[index].inputs[RECEIVER], linked.type_names.library
    return bool(maker) and any(
        later > index
        and (callee := linked.callees.get(later)) is not None
        and linked.flow.ops[later].inputs[RECEIVER] == maker
        and bool(library.methods(callee.owner))
        and releases(callee.method, callee.owner, library)
        and name_of(callee.method) not in obligation.subject.file.stated.pair_ends
        for later in linked.mentions[maker]
    )
