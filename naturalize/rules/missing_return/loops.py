"""Loops after a branch that make it right to go on."""

from collections.abc import Sequence

from naturalize.analysis.uses.branches import BranchEnd
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.semantic.expressions import CallSite


def is_repeated(again: CallSite, end: BranchEnd) -> bool:
    """With the same arguments, in a later loop that goes on after it."""
    if [e.text for e in again.arguments] != [e.text for e in end.call.arguments]:
        return False
    statement = again.statement
    if statement.is_exit or ((following := statement.following) and following.is_exit):
        return False
    return _is_in_a_later_loop(again, end)


def guards_an_empty_loop(end: BranchEnd, later: Sequence[CallSite], knowledge: Knowledge) -> bool:
    """The branch finds a count to be 0, and all the function's later calls are a loop's."""
    test = end.holder.condition
    test = test.parts[0] if test and test.is_conjunction and end.is_first else test
    finds_no_more = test and (test.is_at_most if end.is_first else test.is_more)
    if not test or not finds_no_more or test.parts[-1].text != "0":
        return False
    own = [each for each in later if each.enclosing_function is end.call.enclosing_function]
    return bool(own) and all(
        (each.name in knowledge.sequence_members and each.is_given("function"))
        or _is_in_a_later_loop(each, end)
        for each in own
    )


def _is_in_a_later_loop(call: CallSite, end: BranchEnd) -> bool:
    return any(each.kind == "loop" for each in end.opened_later(call))
