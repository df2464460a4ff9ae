"""Whether a call does nothing but give its result."""

from naturalize.analysis.uses.callees import (
    DROPPED,
    SELF,
    Use,
    argument_word,
    placed,
    stated_owner,
    uses,
)
from naturalize.analysis.uses.habits import ARGUMENTS, CALLEES
from naturalize.analysis.uses.knowledge import Knowledge, Tallies
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.tokens import within

USED = ("examined", "measured", "kept", "assigned back", "thrown")
"""Not ``returned``: a short callback returns whatever its one call gives."""
LEAST_SHARE = 0.75
FEW = 3
KNOWN = 10
USUAL = 0.9
ALWAYS = 0.97
ASSIGNED_BACK = 0.03


def has_no_effect(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    """That callers use a result does not show that the call does nothing else."""
    reached = knowledge.reached(use)
    call, name = use.call, use.callee.name
    if _is_given_statements(call, knowledge) or _ends_a_chain_of_effects(call, knowledge):
        return False
    if reached.certainty > 1:
        return reached.share("pure") > 0.5
    # The project has a method of that name and shape that does something.
    namesakes = [e for e in reached.signatures if e.owner and len(e.names) == call.argument_count]
    if not call.document.traits.checks_members and any(e.result != "pure" for e in namesakes):
        return False
    by_name = used.corpus_by_name.share
    is_of_values = name in knowledge.sequence_members
    is_of_values = is_of_values or share_assigned_back(use, knowledge) > ASSIGNED_BACK
    # Callers use what `next` and `read` give nearly as often, but some only want to move on.
    if by_name <= (USUAL if is_of_values else ALWAYS):
        return False
    # Without its owner, a name says little: `keys` or `get` also set, fetch and wait.
    is_telling = (is_of_values or not call.argument_count) and _has_usual_arguments(use, knowledge)
    is_usual = used.corpus.share > USUAL or is_telling
    # A getter or a parser may be called for its effect, unless this project never does so.
    is_usual = is_usual and (is_of_values or used.project.is_enough or is_pipeline(call))
    if call.document.traits.checks_members and stated_owner(call):
        is_usual = is_usual and (used.corpus.is_enough or used.project.is_enough)
    awaited = knowledge.tallies(use, ["awaited"], USED, "").best.share
    return use.callee.owner not in ("", SELF) and is_usual and awaited <= 0.2


def _has_usual_arguments(use: Use, knowledge: Knowledge) -> bool:
    """A router's ``replace`` and a socket's ``bind`` are given other things than namesakes."""
    row, arguments = knowledge.corpus(ARGUMENTS, use.callee.loose), use.call.arguments
    first = placed(0, argument_word(arguments[0])) if arguments else ""
    if len(arguments) > 1:
        has_as_many = any(word.startswith(placed(len(arguments) - 1, "")) for word in row)
        return not row or (has_as_many and first in row)
    if (
        arguments
        and placed(0, "<this>") in row
        and use.callee.name not in knowledge.sequence_members
    ):
        return arguments[0].kind == "this"
    firsts = {word: count for word, count in row.items() if word.startswith(placed(0, ""))}
    usual = max(firsts, key=firsts.__getitem__, default="")
    if arguments and usual in (placed(0, "<function>"), placed(0, "<string>")):
        return usual == first
    # As with `game.join(user)`. What is often assigned back, as `concat` is, takes variables.
    is_variable = bool(arguments) and isinstance(arguments[0], Reference)
    if is_variable and share_assigned_back(use, knowledge) <= ASSIGNED_BACK:
        return False
    return sum(row.values()) < sum(knowledge.corpus(CALLEES, use.callee.loose).values())


def is_pipeline(call: CallSite) -> bool:
    """As a stream's step is, which is given a function and follows another call."""
    is_given_one = call.is_given("function")
    return is_given_one and isinstance(call.receiver, CallSite)


def _ends_a_chain_of_effects(call: CallSite, knowledge: Knowledge) -> bool:
    """The statement is there for an earlier call, as with a builder."""
    earlier = call.receiver
    while isinstance(earlier, CallSite):
        use = uses(call.document).get(earlier)
        used = knowledge.tallies(use, USED, DROPPED, "") if use else None
        if not used or used.corpus_by_name.share < LEAST_SHARE:
            return True
        earlier = earlier.receiver
    return False


def share_assigned_back(use: Use, knowledge: Knowledge) -> float:
    return knowledge.tallies(use, ["assigned back"], (*USED, *DROPPED), use.outcome).best.share


def _is_given_statements(call: CallSite, knowledge: Knowledge) -> bool:
    """As a ``map`` is that serves as a loop. A lone call may be a statement too."""
    inner = within(call.document.functions, call.name_span[1], call.end)
    if any(len(each.statements) > 1 for each in inner):
        return True
    given = (each for each in inner if each.expression.user is call)
    named = (each.declaration for each in call.arguments if isinstance(each, Reference))
    if any(each and (each.function or each.kind == "import") for each in named):
        return True
    if any(each.kind == "member" and knowledge.signatures(each.name) for each in call.arguments):
        return call.name in knowledge.sequence_members
    return any(function.body or _may_act(function.result, knowledge) for function in given)


def _may_act(result: Expression | None, knowledge: Knowledge) -> bool:
    use = uses(result.document).get(result) if isinstance(result, CallSite) else None
    if use is None:
        return result is not None and (result.kind == "assignment" or result.is_deletion)
    is_pure = knowledge.reached(use).share("pure") > 0.5
    return not is_pure and knowledge.tallies(use, USED, DROPPED, "").corpus_by_name.share < USUAL
