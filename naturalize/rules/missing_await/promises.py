"""Whether a call gives a promise, by its declaration or by how others treat it."""

from collections.abc import Mapping
from typing import NamedTuple

from naturalize.analysis.around import awaited_calls
from naturalize.analysis.uses.callees import (
    EXAMINED,
    SELF,
    USED,
    CalleeKeys,
    Use,
    calls_counted,
    owner_key,
    times,
    verb_key,
)
from naturalize.analysis.uses.habits import CALLEES, FUNCTIONS
from naturalize.analysis.uses.knowledge import Knowledge, Tallies, Tally
from naturalize.analysis.uses.signatures import ResultKind
from naturalize.analysis.uses.targets import is_from_package
from naturalize.scoring.uses import Row
from naturalize.semantic.expressions import CallSite, Expression, variable_of
from naturalize.semantic.habits import rough_counts
from naturalize.text.words import split

UNAWAITED = (*EXAMINED, "floating", "kept", "assigned back")
_LOOKED_INTO = ("examined", "measured")
"""Not ``chained``: a query, for one, has methods and is a promise too."""
_NO_PROMISE: tuple[ResultKind, ...] = ("pure", "self", "nothing", "never")
_LEAST_SHARE = 0.45
_USUAL = 0.75
NEARLY_ALL = 0.9
_WELL_KNOWN = 100
_OFTEN = 0.35
_SELDOM = 0.15
_FEW = 3
"""Authors also await what is no promise, so fewer calls show nothing."""


class PromiseSigns(NamedTuple):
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


def may_promise(knowledge: Knowledge, callee: CalleeKeys, declared_as: str) -> bool:
    """A cheap question: it is declared so, or somewhere it is awaited as often as examined."""
    keys = callee.loose, callee.exact
    wider = [knowledge.corpus(CALLEES, key) for key in keys]
    if any(map(_is_awaited_enough, wider)) or knowledge.declares(declared_as, "promise"):
        return True
    # The project's counts of a name such as `slice` change with every edit, and say nothing new.
    if calls_counted(wider[0]) >= _WELL_KNOWN and "awaited" not in wider[0]:
        return False
    return any(knowledge.ask(_is_awaited_enough_here, CALLEES, key) for key in keys)


def _is_awaited_enough_here(row: Mapping[str, int]) -> bool:
    return _is_awaited_enough(rough_counts(row))


def _is_awaited_enough(row: Row) -> bool:
    return row.get("awaited", 0) > 0.8 * times(row, _LOOKED_INTO)


def _is_a_habit(awaited: Tally) -> bool:
    """Other projects' namesakes may be any, so more of them must be awaited."""
    return awaited.share >= (_USUAL if awaited.place == "corpus" else _LEAST_SHARE)


def promise_signs(use: Use, misuse: dict[str, float], knowledge: Knowledge) -> PromiseSigns | None:
    """``misuse`` has the features of what becomes of the result."""
    call, is_dropped = use.call, "the promise is dropped" in misuse
    reached = knowledge.reached(use)
    promised, is_own = reached.share("promise"), reached.is_certain
    if is_own and reached.share(*_NO_PROMISE) == 1:
        return None
    # A promise that is kept is mostly awaited later, so it speaks for neither side.
    has_method = misuse.get("the promise has a method called")
    alike = ("floating",) if is_dropped else EXAMINED if has_method else _LOOKED_INTO
    waited = knowledge.tallies(use, ["awaited"], alike, use.outcome)
    awaited = knowledge.tallies(use, ["awaited"], (*UNAWAITED, "discarded"), use.outcome)
    is_own_name = not awaited.corpus_by_name.is_enough or awaited.corpus_by_name.share > 0.5
    is_declared = promised == 1 and (is_own or is_own_name) and not is_from_package(call)
    inferred = 0.0
    if reached.signatures and promised < 1:
        habits = _habits_against_a_declaration(use, waited, awaited, knowledge)
    elif is_dropped and not is_declared and _is_on_a_parameter(call) and not is_own_name:
        # It may be anything of its name, as a server's `response` is no client's.
        habits = []
    else:
        # Unrelated things share a name of one word, such as `all`.
        is_own_name = is_own_name and len(split(use.callee.name)) > 1
        habits = [waited.project, *([waited.project_by_name] if is_own_name else [])]
        habits += (
            [] if is_own else _habits_of_the_corpus(use, waited, awaited, is_dropped, knowledge)
        )
        if is_dropped and is_own_name and awaited.project_by_name.share > _SELDOM:
            # What is awaited somewhere, and never taken for its result, is a promise.
            elsewhere = knowledge.in_other_files(use, ["awaited"], EXAMINED)
            inferred = 0 if elsewhere.misses else elsewhere.hits
    if not habits:
        return None
    best = max(habits, key=lambda tally: (_is_a_habit(tally), tally.place == "project"))
    if not is_declared and not inferred and (not _is_a_habit(best) or best.hits < _FEW):
        return None
    # Where nothing can be awaited, a namesake that gives no promise is the likelier callee.
    if not call.can_await and not (is_own and promised == 1):
        return None
    # Its name alone ties it to a declaration, and no call shows that it is that one.
    if is_dropped and not is_own and not inferred and best.share < _LEAST_SHARE:
        return None
    if _may_be_no_promise(use, misuse, is_own and is_declared, knowledge):
        return None
    features = waited.features("awaited") | {
        **_of_the_callee(use, knowledge),
        "is known to give a promise": is_declared or bool(inferred),
        "declared to give a promise": promised * reached.certainty,
        "declared to give no promise": reached.share(*_NO_PROMISE) * reached.certainty,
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
    return PromiseSigns(promised == 1, inferred, best, awaited.project, waited, features)


def _habits_against_a_declaration(
    use: Use, waited: Tallies, awaited: Tallies, knowledge: Knowledge
) -> list[Tally]:
    """A function of its name is not declared to give a promise, so the name alone shows nothing."""
    reached = knowledge.reached(use)
    if reached.certainty == 1:
        return [] if use.callee.owner in ("", SELF) else [waited.project]
    # It may hand on another's promise, but authors also await what is none.
    is_awaited_here = reached.tie != "scope" or "awaited" in knowledge.own(
        CALLEES, use.callee.exact
    )
    return [awaited.project] if is_awaited_here and awaited.project.share > NEARLY_ALL else []


def _is_on_a_parameter(call: CallSite) -> bool:
    owner = variable_of(call.receiver)
    return owner is not None and owner.kind == "parameter"


def _habits_of_the_corpus(
    use: Use, waited: Tallies, awaited: Tallies, is_dropped: bool, knowledge: Knowledge
) -> list[Tally]:
    habits = [awaited.corpus] if awaited.corpus.is_enough else []
    if is_dropped:
        return habits
    # Whoever else makes use of its result awaits it, whatever namesakes they call for effect.
    is_named = len(split(use.callee.name)) > 1 and not waited.corpus.is_enough
    is_named = is_named and knowledge.in_corpus(use.callee.loose, ["awaited"], USED).share > _OFTEN
    wider = waited.corpus_by_name if is_named else waited.corpus
    return [*habits, wider] if wider.share > NEARLY_ALL else habits


def _may_be_no_promise(
    use: Use, features: dict[str, float], is_certain: bool, knowledge: Knowledge
) -> bool:
    """``is_certain`` says that the project's declaration of it is known, and gives a promise."""
    call = use.call
    # A library's promise may have methods of its own, and its function may take a callback.
    usual = knowledge.in_corpus(use.callee.exact, ["awaited"], USED)
    is_well_known = usual.total >= _WELL_KNOWN and usual.share > NEARLY_ALL
    has_method = features.get("the promise has a method called") and not is_well_known
    is_special = has_method or _may_take_a_callback(call, knowledge) or is_in_awaited_chain(call)
    if (is_special or call.is_converted) and not is_certain:
        return True
    # A wrapper and what it wraps often have one name, and a declared promise may be a library's.
    if has_method and call.receiver and not call.can_await and not _of_the_callee(use, knowledge):
        return True
    # A fault that shows at once is not made twice, so the callee is another than it seems.
    is_in_doubt = features.get("the promise is looked into") and not (is_certain and call.receiver)
    return bool(is_in_doubt) and _is_never_awaited_here(use, knowledge)


def _is_never_awaited_here(use: Use, knowledge: Knowledge) -> bool:
    """In this file, which calls it again and does not declare it."""
    row = knowledge.own(CALLEES, use.callee.exact)
    is_repeated = times(row, (*EXAMINED, "kept")) > 1
    return is_repeated and "awaited" not in row and not knowledge.own(FUNCTIONS, use.callee.name)


def _may_take_a_callback(call: CallSite, knowledge: Knowledge) -> bool:
    """A usual name is enough to doubt a habit, though ``error`` is one and mostly a value."""
    last = call.arguments[-1] if call.argument_count else None
    return last is not None and (last.kind == "function" or knowledge.is_callback(last.name))


def _of_the_callee(use: Use, knowledge: Knowledge) -> dict[str, float]:
    """What its body shows, where it is a variable's or a method of ``this`` in this file."""
    variable = use.call.declaration
    is_at_hand = use.callee.owner == SELF or (variable and variable.function)
    callee = next(iter(knowledge.functions_reached(use)), None) if is_at_hand else None
    if not callee or not callee.is_async:
        return {}
    return {
        "the callee is in this file": 1,
        "the callee awaits nothing": not awaited_calls(callee),
        "the callee gives a result": callee.result is not None,
    }


def is_in_awaited_chain(value: Expression) -> bool:
    """Some promises have methods of their own, as in ``await get(url).json()``."""
    return value.chain_end.is_awaited
