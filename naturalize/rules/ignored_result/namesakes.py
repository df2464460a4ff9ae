"""Why a callee may only share its name with one that computes a value."""

from naturalize.analysis.uses.callees import (
    SELF,
    THIS_FIRST,
    Use,
    argument_word,
    calls_counted,
    kind_word,
    placed,
    stated_owner,
)
from naturalize.analysis.uses.habits import ARGUMENTS, CALLEES
from naturalize.analysis.uses.knowledge import Knowledge, Tallies
from naturalize.analysis.uses.targets import is_from_package
from naturalize.rules.ignored_result.effects import (
    KNOWN,
    LEAST_SHARE,
    gives_a_copy,
    is_binding,
    is_on_a_class,
)
from naturalize.semantic.expressions import CallSite, Reference
from naturalize.semantic.habits import commonest

_OFTEN = 0.2


def namesake(
    use: Use, used: Tallies, is_pure: bool, assigned_back: float, knowledge: Knowledge
) -> str:
    """``is_pure`` is by its declaration, and ``assigned_back`` a share of its other calls."""
    call, receiver = use.call, use.call.receiver
    if _has_unusual_arguments(use, knowledge):
        return "it is given other things than its namesakes are"
    is_guessed = receiver is not None and receiver.kind == "member" and not stated_owner(call)
    if is_guessed and knowledge.reached(use).tie == "library":
        return "only its owner's name ties it to a library's class"
    if is_pure and _is_made_by_a_package(use) and not gives_a_copy(use, knowledge):
        return "its owner comes from a package, so the project's method is a namesake"
    is_only_dropped = used.project.total and not used.project.hits
    if is_pure and is_only_dropped and knowledge.reached(use).is_of_the_project:
        return "the project only ever calls it for an effect"
    if is_pure or not use.callee.owner:
        return ""
    traits = call.document.traits
    is_known = used.corpus.total >= KNOWN or used.project.is_enough
    if not is_known and _has_a_class_of_its_own(use):
        return "other projects do not know the method on this class"
    if traits.checks_types:
        if use.callee.owner == SELF:
            return "what other classes call by that name says nothing of this one's method"
        is_used = used.best.share >= LEAST_SHARE
        return "" if is_used else "nothing is known of this method, only of its owner's others"
    is_of_values = call.name in knowledge.sequence_members and call.name != traits.length_member
    is_external = receiver is not None and receiver.is_external
    if is_of_values or is_binding(call) or assigned_back > _OFTEN or is_external:
        return ""
    return "its owner is of no known kind, and may change itself"


def _has_a_class_of_its_own(use: Use) -> bool:
    """It is asked of a class, or of what the file makes and no compiler checks."""
    call, owner = use.call, use.call.receiver_variable
    if call.document.traits.checks_types:
        return is_on_a_class(call)
    return bool(owner and owner.constructed_type)


def _is_made_by_a_package(use: Use) -> bool:
    owner = use.call.receiver_variable
    value = owner.value if owner and not use.call.document.traits.checks_types else None
    return isinstance(value, CallSite) and is_from_package(value)


def _has_unusual_arguments(use: Use, knowledge: Knowledge) -> bool:
    """A router's ``replace`` and a socket's ``bind`` are given other things than namesakes."""
    row, arguments = knowledge.corpus(ARGUMENTS, use.callee.loose), use.call.arguments
    is_known = calls_counted(knowledge.corpus(CALLEES, use.callee.exact)) >= KNOWN
    if not row or is_known or knowledge.reached(use).is_certain:
        return False
    firsts = {word: count for word, count in row.items() if word.startswith(placed(0, ""))}
    usual = commonest(firsts)
    if not arguments:
        return usual in (THIS_FIRST, placed(0, kind_word("function")))
    first = placed(0, argument_word(arguments[0]))
    if len(arguments) > 1:
        has_as_many = any(word.startswith(placed(len(arguments) - 1, "")) for word in row)
        return not has_as_many or first not in row
    if knowledge.is_of_any_function(use) and use.callee.name not in knowledge.sequence_members:
        return arguments[0].kind != "this"
    if usual in (placed(0, kind_word("function")), placed(0, kind_word("string"))):
        return usual != first
    # As with `game.join(user)`. What is often assigned back, as `concat` is, takes variables.
    if isinstance(arguments[0], Reference) and not gives_a_copy(use, knowledge):
        return True
    # Only calls with several arguments are counted there.
    return sum(row.values()) > calls_counted(knowledge.corpus(CALLEES, use.callee.loose))
