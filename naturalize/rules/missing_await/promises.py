"""Whether a call gives a promise, by its declaration or by how others treat it."""

from collections.abc import Mapping
from typing import NamedTuple

from naturalize.analysis.uses.callees import (
    EXAMINED,
    SELF,
    USED,
    CalleeKeys,
    Use,
    can_await,
    owner_key,
    times,
    verb_key,
)
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS
from naturalize.analysis.uses.knowledge import Knowledge, Tallies, Tally, is_from_package
from naturalize.analysis.uses.signatures import decode
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, variable_of
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import rough_counts
from naturalize.semantic.tokens import within
from naturalize.text.words import split

UNAWAITED = (*EXAMINED, "floating", "kept", "assigned back")
_LOOKED_INTO = ("examined", "measured")
"""Not ``chained``: a query, for one, has methods and is a promise too."""
_LEAST_SHARE = 0.45
_USUAL = 0.75
NEARLY_ALL = 0.9
_WELL_KNOWN = 100
_OFTEN = 0.35
_SELDOM = 0.15
_FEW = 3
"""Authors also await what is no promise, so fewer calls show nothing."""


class Grounds(NamedTuple):
    """``best`` is the habit that speaks most for it, and ``inferred`` how often other files await
    what nothing declares."""

    is_declared: bool
    inferred: float
    best: Tally
    awaited: Tally
    """Of all its other calls in the project."""
    waited: Tallies
    """Of those that are awaited or fare as this one does."""
    features: dict[str, float]

    @property
    def habit(self) -> str:
        if self.best.share >= _LEAST_SHARE:
            return self.best.sentence("awaited")
        if self.inferred > 1:
            return f"other files await it, {self.inferred:.0f} times"
        return "another file awaits it" if self.inferred else ""


def may_promise(knowledge: Knowledge, callee: CalleeKeys) -> bool:
    """A cheap question: it is declared so, or somewhere it is awaited as often as examined."""
    keys = callee.loose, callee.exact
    wider = [knowledge.corpus(CALLEES, key) for key in keys]
    if any(map(_is_awaited_enough, wider)) or knowledge.declares(callee.name, "promise"):
        return True
    # The project's counts of a name such as `slice` change with every edit, and say nothing new.
    if sum(wider[0].values()) >= _WELL_KNOWN and "awaited" not in wider[0]:
        return False
    return any(knowledge.ask(_is_awaited_enough_here, CALLEES, key) for key in keys)


def _is_awaited_enough_here(row: Mapping[str, int]) -> bool:
    return _is_awaited_enough(rough_counts(row))


def _is_awaited_enough(row: Row) -> bool:
    return row.get("awaited", 0) > 0.8 * times(row, _LOOKED_INTO)


def _is_a_habit(awaited: Tally) -> bool:
    """Other projects' namesakes may be any, so more of them must be awaited."""
    return awaited.share >= (_USUAL if awaited.place == "corpus" else _LEAST_SHARE)


def grounds_for(use: Use, misuse: dict[str, float], knowledge: Knowledge) -> Grounds | None:
    """``misuse`` has the features of what becomes of the result."""
    call, is_dropped = use.call, "the promise is dropped" in misuse
    has_method = misuse.get("the promise has a method called")
    # A promise that is kept is mostly awaited later, so it speaks for neither side.
    alike = ("floating",) if is_dropped else EXAMINED if has_method else _LOOKED_INTO
    waited = knowledge.tallies(use, ["awaited"], alike, use.outcome)
    awaited = knowledge.tallies(use, ["awaited"], (*UNAWAITED, "discarded"), use.outcome)
    reached = knowledge.reached(use)
    promised, is_own = reached.share("promise"), reached.certainty > 1
    is_own_name = not awaited.corpus_by_name.is_enough or awaited.corpus_by_name.share > 0.5
    is_declared = promised > 0.5 and (is_own or is_own_name) and not is_from_package(call)
    # Unrelated things share a name of one word, such as `all`.
    is_own_word = len(split(use.callee.name)) > 1
    is_own_name = is_own_name and is_own_word
    inferred = 0.0
    if is_dropped and is_own_name and awaited.project_by_name.share > _SELDOM:
        # What is awaited somewhere, and never taken for its result, is a promise.
        abroad = knowledge.in_other_files(use, ["awaited"], EXAMINED)
        inferred = abroad.hits if abroad.hits == abroad.total else 0
    habits = [waited.project, *([waited.project_by_name] if is_own_name else [])]
    # What other projects call by that name is not this project's own function.
    # A parameter may be anything of its name, as a server's `response` is no client's.
    owner = variable_of(call.receiver)
    is_foreign = is_own or (is_dropped and owner is not None and owner.kind == "parameter")
    habits += [awaited.corpus] if awaited.corpus.is_enough and not is_foreign else []
    # Whoever else makes use of its result awaits it, whatever namesakes they call for effect.
    is_named = (
        is_own_word and knowledge.in_corpus(use.callee.loose, ["awaited"], USED).share > _OFTEN
    )
    wider = waited.corpus_by_name if is_named and not waited.corpus.is_enough else waited.corpus
    is_plain = is_own and reached.share("promise", "value") < 1
    habits += [] if is_plain or is_dropped or wider.share <= NEARLY_ALL else [wider]
    best = max(habits, key=lambda tally: (_is_a_habit(tally), tally.place == "project"))
    if not is_declared and not inferred and (not _is_a_habit(best) or best.hits < _FEW):
        return None
    # Authors also await a function of their own that gives no promise.
    if is_own and not promised and not is_dropped and not best.is_enough:
        return None
    # Where nothing can be awaited, a namesake that gives no promise is the likelier callee.
    if not can_await(call) and not (is_own and promised == 1):
        return None
    # Its name alone ties it to a declaration, and no call shows that it is that one.
    if is_dropped and not is_own and not inferred and best.share < _LEAST_SHARE:
        return None
    if _may_be_no_promise(use, misuse, is_own and is_declared, knowledge):
        return None
    features = waited.features("awaited") | {
        "is known to give a promise": is_declared or bool(inferred),
        "declared to give a promise": promised * reached.certainty,
        "declared to give no promise": reached.share("pure", "self", "nothing") * reached.certainty,
        "declared without saying": reached.share("value", "unknown") * reached.certainty,
        "share awaited of all its calls here": awaited.project.share,
        "share awaited of all its calls in the corpus": awaited.corpus.share,
        "share awaited of all calls of that name in the corpus": awaited.corpus_by_name.share,
        "share awaited of its owner's methods in the corpus": knowledge.in_corpus(
            owner_key(use.callee.exact), ["awaited"], EXAMINED
        ).share,
        "share awaited of calls named as its first word": knowledge.in_corpus(
            verb_key(use.callee.loose), ["awaited"], EXAMINED
        ).share,
        "times that other files await it": inferred,
        "the callee catches its failures": any(each.catches for each in reached.signatures),
        "the corpus does not know the name": not awaited.corpus_by_name.total,
    }
    return Grounds(promised > 0.5, inferred, best, awaited.project, waited, features)


def _may_be_no_promise(
    use: Use, features: dict[str, float], is_certain: bool, knowledge: Knowledge
) -> bool:
    """``is_certain`` says that the project's declaration of it is known, and gives a promise."""
    call, reached = use.call, knowledge.reached(use)
    if _has_plain_namesake(use, knowledge):
        return True
    # The function is this file's own, and other files' calls are of a namesake.
    if reached.tie == "scope" and reached.signatures and not reached.share("promise"):
        return "awaited" not in knowledge.own(CALLEES, use.callee.exact)
    # A library's promise may have methods of its own, and its function may take a callback.
    usual = knowledge.in_corpus(use.callee.exact, ["awaited"], USED)
    is_well_known = usual.total >= _WELL_KNOWN and usual.share > NEARLY_ALL
    has_method = features.get("the promise has a method called") and not is_well_known
    is_special = has_method or _takes_callback(call, knowledge) or is_in_awaited_chain(call)
    if (is_special or call.whole_span != (call.start, call.end)) and not is_certain:
        return True
    # A wrapper and what it wraps often have one name, and a declared promise may be a library's.
    if has_method and call.receiver and not can_await(call) and not of_the_callee(use):
        return True
    # A fault that shows at once is not made twice, so the callee is another than it seems.
    is_in_doubt = features.get("the promise is looked into") and not (is_certain and call.receiver)
    return bool(is_in_doubt) and _is_never_awaited_here(use, knowledge)


def _is_never_awaited_here(use: Use, knowledge: Knowledge) -> bool:
    """In this file, which calls it again and does not declare it."""
    row = knowledge.own(CALLEES, use.callee.exact)
    is_repeated = times(row, (*EXAMINED, "kept")) > 1
    return is_repeated and "awaited" not in row and not knowledge.own(FUNCTIONS, use.callee.name)


def _has_plain_namesake(use: Use, knowledge: Knowledge) -> bool:
    """Its owner is an object that this file writes out, and no such method here gives a promise."""
    owner = use.call.receiver_variable
    value = owner.value if owner else None
    own = knowledge.own(FUNCTIONS, use.callee.name) if value and value.kind == "object" else {}
    return bool(own) and all(decode(each).result != "promise" for each in own)


def _takes_callback(call: CallSite, knowledge: Knowledge) -> bool:
    last = call.arguments[-1] if call.argument_count else None
    return last is not None and (last.kind == "function" or knowledge.is_callback(last.name))


def awaits(function: Function) -> list[CallSite]:
    calls = within(function.document.calls, function.start, function.end)
    return [call for call in calls if call.is_awaited and call.enclosing_function is function]


def of_the_callee(use: Use) -> dict[str, float]:
    """What its body shows, where this file has it."""
    call = use.call
    callee = call.declaration.function if call.declaration else None
    if not callee and use.callee.owner == SELF:
        callee = next((each for each in call.document.functions if each.name == call.name), None)
    if not callee or not callee.is_async:
        return {}
    return {
        "the callee is in this file": 1,
        "the callee awaits nothing": not awaits(callee),
        "the callee gives a result": callee.result is not None,
    }


def is_in_awaited_chain(value: Expression) -> bool:
    """Some promises have methods of their own, as in ``await get(url).json()``."""
    return value.chain_end.is_awaited
