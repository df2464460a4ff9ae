"""Whether a call does nothing but give its result."""

from naturalize.analysis.around import is_branching
from naturalize.analysis.uses.callees import (
    DROPPED,
    SELF,
    USED,
    Use,
    getter_key,
    owner_key,
    stated_owner,
    times,
    uses,
    verb_key,
)
from naturalize.analysis.uses.habits import OWNERS
from naturalize.analysis.uses.knowledge import Knowledge, Tallies, Tally
from naturalize.analysis.uses.signatures import EXPORTED
from naturalize.semantic.expressions import CallSite, Expression, Reference, receivers, variable_of
from naturalize.semantic.tokens import within
from naturalize.text.words import split

LEAST_SHARE = 0.75
USUAL = 0.9
FEW = 3
KNOWN = 10
_METHODS = 15
_ALWAYS = 0.96
_SURELY = 0.99
_AWAITED = 0.2
_SELDOM = 0.05
_WELL_KNOWN = 50
_ASSIGNED_BACK = 0.025


def may_only_compute(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    """By its declaration, or else by how other projects call it."""
    reached = knowledge.reached(use)
    if reached.is_of_the_project:
        return _has_a_subject(use.call) and knowledge.only_computes(use)
    if knowledge.tallies(use, ["awaited"], USED, "").best.share > _AWAITED:
        return False
    # A library's method may load or check something, whatever its declaration suggests.
    if used.corpus.total >= KNOWN:
        return _is_known_to(use, used, knowledge)
    if reached.share("pure") > 0.5 and reached.tie == "library":
        return True
    return use.callee.owner not in ("", SELF) and _is_like_those_that_do(use, used, knowledge)


def _has_a_subject(call: CallSite) -> bool:
    """Something that its author may have expected it to change."""
    is_of_a_value = call.receiver is not None and not call.receiver.is_external
    return is_of_a_value or any(isinstance(each, Reference) for each in call.arguments)


def _is_known_to(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    call, is_usual = use.call, used.corpus.share > USUAL
    if knowledge.reached(use).share("pure") > 0.5:
        return is_usual
    if gives_a_copy(use, knowledge) and call.name not in knowledge.sequence_members:
        return is_usual
    if not call.receiver:
        return is_usual and _is_a_global(call)
    if call.origin.name in call.document.traits.module_loaders:
        return False
    if call.name in knowledge.sequence_members:
        return is_usual and used.corpus_by_name.share > USUAL
    # Callers use what `next` and `spawn` give nearly as often, but some only want the effect.
    is_sure = used.corpus.hits > _SURELY * used.corpus.total
    is_like_others = _of_the_owner(use, knowledge).share > USUAL or _is_a_step(call)
    is_of_a_library = call.is_on_a_global
    return (is_sure and (is_like_others or is_of_a_library)) or _is_a_getter(use, used, knowledge)


def _is_like_those_that_do(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    """By its owner's other methods, or by its namesakes on other owners."""
    call, declared = use.call, knowledge.reached(use).signatures
    # The project has a method of that name and shape that does something.
    namesakes = [each for each in declared if len(each.names) == call.argument_count]
    namesakes = [each for each in namesakes if each.owner != EXPORTED]
    is_typed = call.document.traits.checks_types
    if namesakes and not is_typed and knowledge.share_computing(namesakes) < 1:
        return False
    if is_typed and (stated_owner(call) or isinstance(call.receiver, CallSite)):
        owned, verb = _of_the_owner(use, knowledge), _of_the_verb(use, knowledge)
        is_like_others = owned.total >= _METHODS and owned.share > USUAL
        if is_like_others and (verb.share >= LEAST_SHARE or (call.arguments and not verb.total)):
            return True
        if stated_owner(call):
            return _is_a_getter(use, used, knowledge)
    if used.corpus.total > 2 * used.corpus.hits or _is_of_an_object(use, knowledge):
        return False
    # Without its owner, a name says little: `get` or `description` also fetch and set.
    is_of_values = use.callee.name in knowledge.sequence_members or gives_a_copy(use, knowledge)
    if is_of_values:
        return used.corpus_by_name.share > USUAL
    is_telling = _is_a_step(call) or is_binding(call)
    is_telling = is_telling or (not call.argument_count and not is_typed)
    is_usual = used.corpus_by_name.share > _ALWAYS
    return is_usual and (is_telling or _is_a_getter(use, used, knowledge))


def _is_of_an_object(use: Use, knowledge: Knowledge) -> bool:
    """Other projects know its owner, and not as an array or a string, as with a class list."""
    members, of_sequences = knowledge.corpus(OWNERS, use.callee.owner), knowledge.sequence_members
    total = sum(members.values())
    is_plain = times(members, [each for each in members if each in of_sequences]) < _SELDOM * total
    return use.callee.name in of_sequences and total >= _WELL_KNOWN and is_plain


def is_binding(call: CallSite) -> bool:
    """It is given only the object that it stands in, and its owner may be a function."""
    is_given_this = call.argument_count == 1 and call.is_given("this")
    return is_given_this and call.document.traits.has_functions_as_values


def is_on_a_class(call: CallSite) -> bool:
    receiver = call.receiver
    return receiver is not None and receiver.is_external and receiver.name[:1].isupper()


def _is_a_step(call: CallSite) -> bool:
    """As a stream's is, which is given a function and follows another call."""
    return call.is_given("function") and isinstance(call.receiver, CallSite)


def _is_a_getter(use: Use, used: Tallies, knowledge: Knowledge) -> bool:
    """It is named as one, and this project always takes its result."""
    verb = _of_the_verb(use, knowledge) if len(split(use.callee.name)) > 1 else used.corpus
    is_used = used.project.is_enough and not used.project.misses
    is_plain = not use.call.is_given("function") and use.call.argument_count < 2
    return is_used and is_plain and verb.share > _ALWAYS


def gives_a_copy(use: Use, knowledge: Knowledge) -> bool:
    """Of its owner, as callers show by assigning it back."""
    return share_of(use, "assigned back", knowledge) > _ASSIGNED_BACK


def share_of(use: Use, outcome: str, knowledge: Knowledge) -> float:
    return knowledge.tallies(use, [outcome], (*USED, *DROPPED), use.outcome).best.share


def _is_a_global(call: CallSite) -> bool:
    """A module may be loaded for its effect."""
    is_loader = call.name in call.document.traits.module_loaders
    return not call.declaration and not is_loader and call.name.isalpha()


def _of_the_verb(use: Use, knowledge: Knowledge) -> Tally:
    return knowledge.in_corpus(verb_key(use.callee.loose), USED, DROPPED)


def _of_the_owner(use: Use, knowledge: Knowledge) -> Tally:
    return knowledge.in_corpus(owner_key(use.callee.exact), USED, DROPPED)


def of_the_callee(use: Use, knowledge: Knowledge) -> dict[str, float]:
    name, reached = use.callee.name, knowledge.reached(use)
    computing = knowledge.share_computing(reached.signatures) if use.call.kind == "call" else 0
    is_of_sequences = name in knowledge.sequence_members
    return {
        "declared only to compute": computing * reached.certainty,
        "the project has a namesake": reached.certainty == 1 and not is_of_sequences,
        "share used of its owner's methods": _of_the_owner(use, knowledge).share,
        "share used of calls named as its first word": _of_the_verb(use, knowledge).share,
        "is of arrays or strings": is_of_sequences,
        "other projects drop it on this owner": knowledge.in_corpus(
            use.callee.exact, DROPPED, USED
        ).share,
    }


def has_other_work(call: CallSite, knowledge: Knowledge) -> bool:
    return _is_given_statements(call, knowledge) or _ends_a_chain_of_effects(call, knowledge)


def _ends_a_chain_of_effects(call: CallSite, knowledge: Knowledge) -> bool:
    """The statement is there for an earlier call, as with a builder."""
    earlier = (each for each in receivers(call) if isinstance(each, CallSite))
    return not all(_is_called_for_its_result(each, LEAST_SHARE, knowledge) for each in earlier)


def _is_called_for_its_result(call: CallSite, least: float, knowledge: Knowledge) -> bool:
    if not (use := uses(call.document).get(call)):
        return False
    if knowledge.only_computes(use):
        return True
    used = knowledge.in_corpus(use.callee.loose, USED, DROPPED)
    return (used if used.total >= FEW else _of_the_verb(use, knowledge)).share >= least


def _is_given_statements(call: CallSite, knowledge: Knowledge) -> bool:
    """As a ``map`` is that serves as a loop. A lone call may be a statement too."""
    inner = within(call.document.functions, call.start, call.end)
    named = map(variable_of, call.arguments)
    if any(each and (each.function or each.kind == "import") for each in named):
        return True
    if any(each.kind == "member" and knowledge.signatures(each.name) for each in call.arguments):
        return call.name in knowledge.sequence_members
    methods = (each for each in call.arguments if each.is_method_reference and not inner)
    for method in methods:
        keys = getter_key(method.name), verb_key(method.name)
        if all(knowledge.in_corpus(key, USED, DROPPED).share < USUAL for key in keys):
            return True
    return any(len(each.statements) > 1 or _may_act(each.result, knowledge) for each in inner)


def _may_act(result: Expression | None, knowledge: Knowledge) -> bool:
    if isinstance(result, CallSite) and result.kind == "call":
        return not _is_called_for_its_result(result, USUAL, knowledge)
    if result is None or result.kind == "assignment" or result.is_deletion:
        return True
    # As in `isDue && send()`.
    return is_branching(result) and any(_may_act(part, knowledge) for part in result.parts[1:])
