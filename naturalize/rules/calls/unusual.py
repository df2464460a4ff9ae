"""A call that stands where an object's usual last call belongs."""

from collections.abc import Sequence

from naturalize.core.findings import Edit, Finding, offer
from naturalize.core.flow import IN_FINALLY, NEW
from naturalize.rules.calls import vetoes
from naturalize.rules.calls.acts import Act
from naturalize.rules.calls.debts import Debt
from naturalize.scoring.calls.keys import name_of

RULE = "unusual-call"
_RARE = 0.03


def stranger(debt: Debt, done: Sequence[Act]) -> Finding | None:
    """``done`` are the acts since the duty fell due, none of which meets it."""
    odd = [act for act in done if any(veto(debt, act) for veto in vetoes.SETTLING)]
    act = next((act for act in done if _is_misspelled(debt, act)), None)
    if act is None and odd and _is_a_callback(debt, odd[0]):
        act = odd[0]
    if act is None and done and _opens_again(debt, done[-1]):
        act = done[-1]
    if act is None or any(other is not act for other in odd):
        return None
    op, name, usual = act.step.op, debt.subject.name, name_of(debt.call)
    return Finding(
        RULE,
        op.start,
        op.end,
        name,
        f"`{op.name}()` is called on `{name}` where `{usual}()` is expected",
        (usual,),
        (debt.evidence,),
        debt.confidence,
        fixes=offer(f"call `{usual}`", (Edit(op.start, op.end, usual.encode()),)),
    )


def _is_candidate(debt: Debt, act: Act) -> bool:
    return (
        act.own and act.command and not act.event.through and act.action not in debt.duty.companions
    )


def _is_a_callback(debt: Debt, act: Act) -> bool:
    """``Thread.run``: a method that the type has for a supertype's sake, and that clients avoid."""
    model, type_ = debt.subject.file.model, debt.subject.history.type
    if (
        debt.duty.releases
        or debt.trigger
        or not _is_candidate(debt, act)
        or not act.action.endswith("/0")
    ):
        return False
    sentences = model.sentences(type_)
    if sentences is None or name_of(debt.call) in act.event.name:
        return False
    counts = sentences.trigram.unigrams
    *parents, root = model.supertypes(type_) or ("",)
    declared = (
        {m for m in model.methods(p).keys() - model.methods(root) if name_of(m) != NEW}
        for p in parents
    )
    inherited = {act.action} in declared
    return inherited and counts[act.action] <= _RARE * counts[debt.duty.call]


def _opens_again(debt: Debt, act: Act) -> bool:
    """``save(); draw(); save();``: the first of a pair, written where the second belongs."""
    if debt.trigger is None or act.action != debt.trigger.action or act.step is debt.start:
        return False
    again = debt._replace(trigger=act)
    is_last = bool(act.step.op.flags & IN_FINALLY) or vetoes.acquires_for_its_caller(again)
    return is_last and not any(veto(debt) for veto in (*vetoes.ALWAYS, *vetoes.WHEN_ABSENT))


def _is_misspelled(debt: Debt, act: Act) -> bool:
    """No compiler tells JavaScript that ``restor()`` does not exist."""
    file, usual = debt.subject.file, name_of(debt.call)
    methods = file.model.methods(debt.subject.history.type)
    if file.document.language == "java" or not methods or not _is_candidate(debt, act):
        return False
    return all(name_of(m) != act.event.name for m in methods) and _one_slip(
        act.event.name.lower(), usual.lower()
    )


def _one_slip(name: str, usual: str) -> bool:
    """Equal but for one letter left out, added, changed or moved."""
    shorter = [
        {word, *(word[:n] + word[n + 1 :] for n in range(len(word)))} for word in (name, usual)
    ]
    return len(usual) > 3 and not shorter[0].isdisjoint(shorter[1])
