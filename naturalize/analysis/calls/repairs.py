"""Which repair a fault needs, if one is sure to be right. The front end writes it."""

from naturalize.analysis.calls import vetoes
from naturalize.analysis.calls.breaches import NeverMet, Replaced, Skipped, Unprotected
from naturalize.analysis.calls.evidence import shows_its_argument
from naturalize.analysis.calls.lifetimes import is_used_in_the_background, needed_until
from naturalize.analysis.calls.object_events import ObjectEvent, signature_of
from naturalize.analysis.calls.obligations import Obligation
from naturalize.analysis.calls.preconditions import EarlyCall
from naturalize.analysis.calls.sharing import is_a_reply, may_be_kept
from naturalize.analysis.calls.subjects import Subject
from naturalize.languages.calls.repairs import NewCall
from naturalize.scoring.calls.keys import BY_MODULE, name_of
from naturalize.semantic import flow as f
from naturalize.semantic.flow import bare, takes_nothing
from naturalize.semantic.history import ONLY_READ, RECEIVER, Signature, Step
from naturalize.text.edits import Edit, Fix, offer

Fixes = tuple[Fix, ...]
_MOST_OPERATIONS = 1500


def add_last_call(breach: NeverMet) -> Fixes:
    obligation = breach.obligation
    subject, repairer = obligation.subject, obligation.subject.file.repairer
    call = _last_call(obligation, obligation.call, obligation.is_habit)
    # Only the author knows where a query's result was meant to go.
    if call is None or obligation.is_query(obligation.call) or _is_shared(obligation):
        return ()
    if not (call.variable or obligation.trigger):
        return _chained(obligation, call)
    # What a pair encloses need not mention the object, so it is taken to be all that follows.
    until = None if obligation.trigger else needed_until(subject)
    if not obligation.trigger and (until is None or _may_be_in_use(obligation)):
        return ()
    title = f"call `{call.name}` {'at the end' if obligation.trigger else 'after the last use'}"
    appended = offer(title, repairer.append(call, until))
    if not obligation.requirement.releases and (appended or not obligation.trigger):
        return appended
    return offer(_on_every_path(call), repairer.protect(call, until)) or appended


def cover_every_path(breach: Skipped | Unprotected) -> Fixes:
    obligation = breach.obligation
    subject, repairer = obligation.subject, obligation.subject.file.repairer
    closing = obligation.meeting
    # A call whose result is used cannot be moved.
    if not all(event.is_made_for_its_effect for event in closing):
        return ()
    is_shown = bool(closing) and not closing[0].call.through
    call = _last_call(obligation, closing[0].action if is_shown else obligation.call, is_shown)
    if call is None or not (call.variable or obligation.trigger) or _may_be_in_use(obligation):
        return ()
    until = needed_until(subject)
    fixes: Fixes = ()
    is_given_away = bool(subject.history.escapes) or any(
        vetoes.settles(obligation, event)
        for event in subject.events
        if event not in closing and event is not obligation.trigger
    )
    openings = filter(obligation.is_begun_by, subject.events)
    if until is not None and not is_given_away and len({e.step.index for e in openings}) <= 1:
        replaced = [event.step.op.start for event in closing]
        fixes += offer(_on_every_path(call), repairer.protect(call, until, replaced))
    if not isinstance(breach, Skipped):
        return fixes
    leak = breach.leak.op
    if leak.kind == f.JUMP and breach.is_only_leak and until is not None:
        title = f"call `{call.name}` before the `{leak.name}`"
        fixes += offer(title, repairer.before_jump(call, leak.start))
    return fixes


def replace_call(breach: Replaced) -> Fixes:
    op, usual = breach.substitute.step.op, name_of(breach.obligation.call)
    subject = breach.obligation.subject
    type_ = subject.linked.types[op.inputs[RECEIVER]]
    # `Runnable job = new Thread(…)` has no `start`.
    if not signature_of(op._replace(name=usual).method, type_, subject.file.model):
        return ()
    return offer(f"call `{usual}` instead", (Edit(op.start, op.end, usual.encode()),))


def add_first_call(early: EarlyCall) -> Fixes:
    """Only the author knows a call's arguments, and what to do with a query's answer."""
    subject, needed = early.subject, early.needed[0]
    if _is_huge(subject):
        return ()
    signature = _signature(subject, subject.history.type, needed)
    if (
        not (signature and subject.variable and takes_nothing(needed))
        or not signature.is_mostly_a_statement
    ):
        return ()
    since = subject.history.first.op.start
    call = NewCall(
        name_of(needed), subject.variable, since, signature.throws, awaited=signature.awaited
    )
    return offer(
        f"call `{call.name}` first", subject.file.repairer.before(call, early.event.step.op.start)
    )


def move_earlier(subject: Subject, moved: ObjectEvent, needing: ObjectEvent) -> Fixes:
    """The calls in between would follow the moved one, which may undo or need them."""
    if any(needing.step.index < e.step.index < moved.step.index for e in subject.events):
        return ()
    places = moved.step.op.start, needing.step.op.start
    title = f"move `{moved.call.name}` before `{needing.call.name}`"
    return offer(title, subject.file.repairer.move_before(*places, subject.name))


def move_to_the_end(subject: Subject, moved: ObjectEvent) -> Fixes:
    until = needed_until(subject)
    is_repeated = any(e.action == moved.action and e is not moved for e in subject.events)
    if until is None or is_repeated or is_used_in_the_background(subject, moved.step):
        return ()
    edits = subject.file.repairer.move_after(moved.step.op.start, until, subject.name)
    return offer(f"move `{moved.call.name}` after the last use", edits)


def _is_huge(subject: Subject) -> bool:
    """A repair reads its whole function, so in a huge one they would take quadratic time."""
    return len(subject.history.flow.ops) > _MOST_OPERATIONS


def _on_every_path(call: NewCall) -> str:
    return f"call `{call.name}` on every way out"


def _is_shared(obligation: Obligation) -> bool:
    """A callback, a field or a function that is not known to borrow may need it for longer."""
    if obligation.trigger:
        return False
    return bool(obligation.subject.history.escapes - ONLY_READ) or may_be_kept(obligation)


def _may_be_in_use(obligation: Obligation) -> bool:
    closing = [event.step for event in obligation.meeting]
    return obligation.is_of_a_resource and is_used_in_the_background(obligation.subject, *closing)


def _chained(obligation: Obligation, call: NewCall) -> Fixes:
    """``Toast.makeText(…);`` has no variable, but its statement still ends with the object."""
    subject = obligation.subject
    last = subject.events[-1].step if subject.events else subject.history.first
    gives_it = last is subject.history.first or subject.linked.callees[last.index].is_fluent
    if obligation.requirement.releases or call.by_module or not gives_it:
        return ()
    return offer(f"call `{call.name}`", subject.file.repairer.chain(call, last.op.start))


def _last_call(obligation: Obligation, action: str, is_attested: bool) -> NewCall | None:
    """``is_attested`` says that the project makes this call on such an object."""
    subject, name = obligation.subject, name_of(action)
    history, file = subject.history, subject.file
    variable, since = (
        ("", obligation.start) if obligation.trigger else (subject.variable, _holding(subject))
    )
    if since is None or (obligation.trigger and not history.name):
        return None
    stated = obligation.stated
    # Where a commit or a response belongs is the author's to say.
    is_open = (
        stated
        and not obligation.requirement.releases
        and (stated.on_error or is_a_reply(obligation) or not obligation.requirement.support.uses)
    )
    # A protocol does not say whether an argument is a text or a constant.
    if is_open or shows_its_argument(name) or _is_huge(subject):
        return None
    is_attested = is_attested or bool(stated and not file.document.traits.checks_members)
    slots = [
        n for n, slot in enumerate(history.flow.slots) if slot.name == (variable or history.name)
    ]
    mentioned = {slot for step in history.steps for slot in (step.op.result, *step.op.inputs)}
    slot = next((slot for slot in slots if slot and variable and slot in mentioned), 0)
    type_ = (slot and subject.linked.types[slot]) or history.type
    by_module = action.endswith(BY_MODULE)
    signature = _signature(subject, type_, bare(name))
    is_bare = bare(name) in (action, *obligation.requirement.calls)
    if not (signature or by_module or (is_bare and is_attested)):
        return None
    signature = signature or Signature(throws=file.facts.conventions.any_exception)
    tested = {op.inputs[0] for op in history.flow.ops[since.index :] if op.kind == f.IS_NULL}
    return NewCall(
        name,
        variable,
        since.op.start,
        signature.throws,
        by_module,
        signature.awaited or bool(stated and stated.suggested.is_awaited),
        may_be_null=slot in tested,
        is_clause=file.facts.conventions.is_clause(name, (type_, *file.model.supertypes(type_))),
    )


def _holding(subject: Subject) -> Step | None:
    """The call whose result goes into ``subject.variable``, if nothing can come between."""
    history = subject.history
    wrappers = [step for step in history.steps if step.index in history.wrappers]
    if subject.variable == history.name or not wrappers:
        return history.first
    stretch = history.flow.ops[history.first.index : wrappers[-1].index]
    return None if any(op.kind >= f.JOIN for op in stretch) else wrappers[-1]


def _signature(subject: Subject, type_: str, method: str) -> Signature | None:
    """A type that is only named after a known one may lack its methods."""
    is_guessed = type_ in subject.file.objects.type_names.guessed
    return None if is_guessed else signature_of(method, type_, subject.file.model)
