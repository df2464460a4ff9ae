"""Why a call may be made although its result is dropped."""

from naturalize.analysis.around import beside
from naturalize.analysis.uses.branches import kinds_around
from naturalize.analysis.uses.callees import Use
from naturalize.analysis.uses.intent import is_commented
from naturalize.analysis.uses.knowledge import Tallies
from naturalize.rules.ignored_result.effects import FEW, USUAL, is_on_a_class
from naturalize.scoring.calls.keys import verb
from naturalize.semantic.expressions import CallSite


def purpose(use: Use, used: Tallies, gives_a_copy: bool, is_pure: bool) -> str:
    """What the call may be there for."""
    call = use.call
    if _is_asked_first(call):
        return "it may be called to move on, as its loop asks whether there is more"
    if not (is_pure and gives_a_copy) and any(
        is_commented(call.document, at) for at in (call.start, call.end)
    ):
        return "a comment may say why it is called"
    is_short = (block := call.statement.parent) is not None and len(block.parts) <= 2
    if (is_tried(call) and is_short) or (not gives_a_copy and _is_tried_further_out(call)):
        return "it may be called to see whether it throws"
    if not gives_a_copy and (_may_initialize(call) or _is_all_there_is(call)):
        return "it may be called to have something loaded"
    if not gives_a_copy and _is_in_a_run(call):
        return "a run of reads may be there to have things loaded"
    function = call.enclosing_function
    is_whole = function and function.gives_nothing and function.statements == [call.statement]
    if is_whole and not gives_a_copy and not is_pure:
        return "it may be called to see whether it throws"
    by_name = used.project_by_name
    if by_name.misses >= FEW and used.corpus.share <= USUAL and not is_pure:
        return "the project often drops the result of a call of that name"
    if not (gives_a_copy or is_pure or call.is_given("function")):
        return "it gives no changed copy and may have an effect, and a needless read does no harm"
    return ""


def is_tried(call: CallSite) -> bool:
    return kinds_around(call)[1:2] == ["try"]


def _is_tried_further_out(call: CallSite) -> bool:
    around = (kind for kind in kinds_around(call) if kind not in ("block", "loop", "if"))
    return next(around, None) == "try"


def _is_asked_first(call: CallSite) -> bool:
    holder = call.statement.parent
    holder = holder.parent if holder and holder.kind == "block" else holder
    test = holder.condition if holder and holder.kind == "loop" else None
    if not isinstance(test, CallSite) or not test.receiver or not call.receiver:
        return False
    return not test.argument_count and test.receiver.text == call.receiver.text


def _is_in_a_run(call: CallSite) -> bool:
    """Its neighbour asks the same object for something else, by the same verb."""
    neighbours = (each.expression for each in beside(call.statement))
    return not call.argument_count and any(
        isinstance(each, CallSite)
        and each.role == "discarded"
        and not each.argument_count
        and verb(each.name) == verb(call.name)
        and each.receiver_text == call.receiver_text
        for each in neighbours
    )


def _may_initialize(call: CallSite) -> bool:
    """It stands in an initialiser, or asks a class for something."""
    is_static = is_on_a_class(call) and not call.argument_count
    return call.document.traits.has_class_initializers and (
        is_static or not call.enclosing_function
    )


def _is_all_there_is(call: CallSite) -> bool:
    """A method or a loop that only reads something is there to have it loaded.

    Not so where a function may lack its ``return``.
    """
    function = call.enclosing_function
    if beside(call.statement) or call.argument_count or not function:
        return False
    if isinstance(call.receiver, CallSite) and not call.origin.declaration:
        return False
    return bool(function.result_type) or function.is_constructor
