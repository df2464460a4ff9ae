"""The ranker of the call rules: verdicts on the corpus's own faults, and planted ones.

Corpus code leaks often, so an untouched place is no example of a false alarm. Only labels are.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random

from naturalize.analysis.calls import (
    A_RELEASE,
    GUESSED_TYPE,
    RELIABILITY,
    SECOND_OF_A_PAIR,
    SKIPPED_ON_A_PATH,
    STATED,
    USUAL_RELEASE,
)
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.habits import CallHabits
from naturalize.analysis.calls.helpers import Helpers
from naturalize.analysis.calls.object_events import ObjectEvent
from naturalize.analysis.calls.obligations import BY_TYPE, MANY_MAKERS, MANY_TYPES, obligations
from naturalize.analysis.calls.pairs import sequenced_subjects
from naturalize.analysis.calls.screening import spelled_facts
from naturalize.analysis.calls.stated.patterns import any_named
from naturalize.analysis.calls.subjects import Subject
from naturalize.analysis.calls.survey import survey
from naturalize.analysis.context import Context
from naturalize.analysis.summary import call_summary
from naturalize.scoring.calls.keys import name_of
from naturalize.scoring.calls.model import KIND
from naturalize.scoring.calls.steps import usual_step
from naturalize.scoring.ranker import Features
from naturalize.semantic import flow as f
from naturalize.semantic.expressions import CallSite
from naturalize.semantic.statements import Statement
from naturalize.text.edits import Edit
from naturalize.training.projects import CorpusProject
from naturalize.training.rankers.labels import read_labels
from naturalize.training.rankers.recipe import Fault, Recipe, apart, directed

_FAULTS_A_FILE = 3
_EARLY_RETURN = b"if (ignore()) return; "
_WELL_PLANTED = (
    "a registration",
    "a request goes unanswered",
    SKIPPED_ON_A_PATH,
    "a call too early",
    "a call after the last",
    "proposed by the language model",
)
_labels = cache(read_labels)


def plant(context: Context, random: Random) -> Iterator[Fault]:
    """A few faults whose edits lie apart."""
    found = context.shared(survey)
    habits, helpers = CallHabits(found.file), Helpers(found.file)
    faults = [*_dropped_undoing(found.file), *_dropped_replies(found.file)]
    for subject in found.subjects:
        faults += [*_dropped(subject, habits, helpers), *_misordered(subject)]
    for subject in sequenced_subjects(found.file):
        faults += _dropped_steps(subject)
    random.shuffle(faults)
    return islice(apart(faults, _offsets), _FAULTS_A_FILE)


def _offsets(fault: Fault) -> range:
    edges = [fault.start, fault.end, *(n for edit in fault.edits for n in (edit.start, edit.end))]
    return range(min(edges), max(edges) + 1)


def _dropped(subject: Subject, habits: CallHabits, helpers: Helpers) -> Iterator[Fault]:
    """The calls that meet a requirement go, or the first of them, or those for a failure.

    Or a return skips the last.
    """
    for obligation in obligations(subject, habits, helpers):
        requirement = obligation.requirement
        is_due = requirement.releases or requirement.support.is_reliable
        # An object that is never read is only dead code.
        if obligation.is_of_a_learned_query:
            continue
        undoing = subject.calls(obligation.on_error)
        if edits := [_without(call) for e in undoing if (call := _call(subject, e))]:
            yield Fault(
                list(dict.fromkeys(edits)), obligation.start.op.start, obligation.start.op.end
            )
        if obligation.stated or obligation.is_of_the_project or is_due:
            meeting = obligation.meeting
            calls = list(dict.fromkeys(_call(subject, event) for event in meeting))
            edits, op = [_without(call) for call in calls if call], obligation.start.op
            if edits and len(edits) == len(calls) and all(edit.start > op.end for edit in edits):
                yield Fault(edits, op.start, op.end)
                if len(edits) > 1:
                    yield Fault(edits[:1], op.start, op.end)
                if requirement.releases and (last := _statement(subject, meeting[-1])):
                    yield Fault([Edit(last.start, last.start, _EARLY_RETURN)], op.start, op.end)


def _misordered(subject: Subject) -> Iterator[Fault]:
    model, events = subject.file.model, subject.events
    ordered: list[tuple[list[ObjectEvent], list[ObjectEvent]]] = []
    for event, protocol in subject.stated:
        if protocol.kind == "needs":
            ordered.append((subject.calls(protocol.calls), subject.calls(protocol.needing)))
        elif protocol.kind == "never" and event:
            ordered.append((subject.calls(protocol.calls), [event]))
    orders = [
        ((o.call,), o.last)
        for o in model.protocol(subject.history.type).orders
        if model.ends_in_a_release(o)
    ]
    early = [p for key in subject.keys for p in model.protocol(key).preconditions]
    for firsts, second in (*orders, *((p.earlier, p.call) for p in early)):
        ordered.append(
            ([e for e in events if e.action in firsts], [e for e in events if e.action == second])
        )
    for earlier, later in ordered:
        before = [e for e in earlier if later and e.step.index < later[0].step.index]
        one, other = (
            (_statement(subject, before[-1]), _statement(subject, later[0]))
            if before
            else (None, None)
        )
        if one and other and one.end <= other.start and one.parent == other.parent:
            text = subject.file.document.source[one.start : one.end]
            moved = Edit(one.start, one.end, b";"), Edit(other.end, other.end, b";" + text)
            yield Fault(moved, one.start, other.end + 1)


def _dropped_steps(subject: Subject) -> Iterator[Fault]:
    """A call goes that most histories have at its point, and that later calls build on."""
    history, model = subject.history, subject.file.model
    sentences, methods = model.sentences(history.type), subject.methods
    if sentences is None or history.origin is None:
        return
    names = [event.call.name for event in subject.events]
    lasts = [history.origin.action, *(event.action for event in subject.events)]
    for last, event in zip(lasts, subject.events[:-1], strict=False):
        step, statement = usual_step(sentences.trigram, last, methods), _statement(subject, event)
        if step and name_of(step.word) == event.call.name and names.count(event.call.name) == 1:
            op = history.first.op
            if statement and statement.kind == "expression" and statement.start > op.end:
                yield Fault([Edit(statement.start, statement.end, b";")], op.start, op.end)


def _dropped_undoing(file: CallFile) -> Iterator[Fault]:
    for call in file.calls.distinct(file.stated.undo_screen):
        named = (p for _, p in file.stated.named(spelled_facts(call).name))
        protocol = next((p for p in named if p.kind == "undo"), None)
        if protocol:
            names = {undo.name for undo in protocol.calls}
            undoing = (c for c in file.document.calls if c.name in names and c.start >= call.end)
            if undo := next(undoing, None):
                yield Fault([_without(undo)], *call.name_span)


def _dropped_replies(file: CallFile) -> Iterator[Fault]:
    """The answer goes from a ``catch`` block, or from before a ``return``."""
    for protocol in file.handler_protocols:
        for use in file.facts.references(protocol.starts[1].name):
            statement = use.statement
            call, block, after = statement.expression, statement.parent, statement.following
            if not (isinstance(call, CallSite) and block and statement.kind == "expression"):
                continue
            is_handler = block.parent is not None and block in block.parent.handlers
            if any_named(protocol.calls, call.name) and (is_handler or (after and after.is_exit)):
                yield Fault([_without(call)], block.start, block.end)


def _call(subject: Subject, event: ObjectEvent) -> CallSite | None:
    is_written = not (event.call.through == "helper" or event.step.op.flags & f.IMPLICIT)
    return subject.file.document.call_at(event.step.op.start) if is_written else None


def _statement(subject: Subject, event: ObjectEvent) -> Statement | None:
    call = _call(subject, event)
    return call.statement if call and call.statement.kind in ("expression", "declaration") else None


def _without(call: CallSite) -> Edit:
    return Edit(call.start, call.end, b"ignore()")


def _rarity(features: Features) -> float:
    """The kinds that the corpus has the fewest places for count most, so that none drowns."""
    if any(map(features.get, _WELL_PLANTED)):
        return 3.3
    if features.get(STATED):
        if features.get(SECOND_OF_A_PAIR) or not features.get(A_RELEASE):
            return 25
    elif features.get("share of the project that agrees"):
        return 20
    if features.get(SECOND_OF_A_PAIR):
        return 8
    return 3.3 if features.get(A_RELEASE) else 13


def _is_worth_planting(project: CorpusProject) -> bool:
    """JavaScript's packages make few objects that a protocol concerns, and are slow to read."""
    return project.language == "java" or project.name in _labels("calls")


RECIPE = Recipe(
    ("missing-call", "call-order", "unusual-call"),
    plant,
    planted_weight=0.15,
    untouched_weight=0,
    rarity=_rarity,
    files=40,
    summarised_files=60,
    models=(KIND,),
    reads=_is_worth_planting,
    summarize=call_summary,
    directions=directed(
        (
            STATED,
            "it rests on no guess",
            "a helper returns it open",
            RELIABILITY,
            "share of uses that agree",
            "uses that agree (log)",
            "projects that agree (log)",
            "share of the project that agrees",
            "uses in the project that agree",
            "gain of the edit",
            "share of the expected call",
            "calls between that throw",
            "the file undoes others",
            "the undoing cannot work",
            "the hook runs again",
            "the earlier call follows",
            A_RELEASE,
            "a pair on its own object",
            USUAL_RELEASE,
            "it is written to",
            "projects with this step (log)",
            "the listener uses the component",
        ),
        (
            GUESSED_TYPE,
            "a callee may keep it",
            "a callback uses it",
            "it is kept in a field",
            MANY_TYPES,
            MANY_MAKERS,
            "the project does the same",
            "share of the present call",
            "the expected call is a setter",
            "at the top of a program",
            BY_TYPE,
            "only other callers show it",
            "it is lent to an unknown function",
            "a borrower's result may hold it",
            "its maker takes no argument",
            "its maker is a parameter's",
            "its maker is given a resource",
            "it may be prepared elsewhere",
            "the listener has no name",
            "the call is a query",
            "it gets no call",
        ),
    ),
    trees=280,
    depth=4,
    random_cuts=True,
    anchors=(0.57, 0.9),
    smallest_leaf=6,
    penalty=1.0,
)
