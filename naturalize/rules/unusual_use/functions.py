"""A function that is not called, and a length that is."""

from collections.abc import Iterator

from naturalize.analysis.around import (
    beside,
    calls_around,
    holds,
    is_tested,
    key_taken,
    only_decides,
    repeats_in,
    same_members,
)
from naturalize.analysis.findings import Candidate
from naturalize.analysis.uses.callees import (
    EXAMINED,
    SELF,
    USED,
    calls_and_endings,
    exact_key,
    owner_of,
    times,
)
from naturalize.analysis.uses.habits import CALLEES, OWNERS, UNCALLED
from naturalize.analysis.uses.intent import follows_a_comment
from naturalize.analysis.uses.knowledge import Knowledge
from naturalize.analysis.uses.proposals import propose, replacing
from naturalize.analysis.uses.targets import Reached, declared_name, is_from_package
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference, receivers
from naturalize.semantic.habits import MEMBERS
from naturalize.text.casing import folded
from naturalize.text.edits import Fix
from naturalize.text.words import split

ID = "unusual-use"
_WELL_KNOWN = 30
_CALLS_A_READ = 5
_VALUED = ("tested", "operand", "read")


def uncalled_functions(document: Document, knowledge: Knowledge) -> Iterator[Candidate]:
    for binding in document.bindings:
        if binding.kind == "parameter" or not binding.use_count:
            continue
        function = binding.function
        if not function and not (binding.scope.kind == "module" and binding.module):
            continue
        if document.traits.may_name_a_type(binding.name):
            continue
        if not (wanted := list(filter(_wants_value, binding.references))):
            continue
        if function:
            reached = Reached.in_scope(function)
        else:
            wanted = [each for each in wanted if each.role == "tested"]
            if not wanted or not binding.is_from_project:
                continue
            reached = knowledge.among(knowledge.signatures(declared_name(wanted[0])), wanted[0])
        if reached.is_certain and not binding.is_reassigned:
            for use in wanted:
                yield from _uncalled(use, reached, binding.name, knowledge)
    for member in [m for m in document.members if m.role in _VALUED and _wants_value(m)]:
        if member.receiver and not member.is_optional:
            method = _method(member, knowledge)
            if method and not _is_given_a_value(member.name, document):
                yield from _uncalled(member, method, exact_key(member.name, member), knowledge)


def _method(member: Reference, knowledge: Knowledge) -> Reached | None:
    """Without signatures where only other projects show it to be one."""
    name, owner = member.name, owner_of(member)
    if found := knowledge.signatures(name):
        reached = knowledge.among(found, member)
        # An owner known only by its name may be of any class.
        is_known = not member.receiver or folded(member.receiver.name) != owner
        # A framework may make properties of the methods of an object that is written out.
        is_known = member.enclosing_class is not None if owner == SELF else is_known
        if reached.is_certain and is_known:
            return reached._replace(tie="owner")
    # A test of a library's method asks whether it exists.
    row = knowledge.corpus(MEMBERS, name) if not is_tested(member) and owner != SELF else {}
    is_called = row.get("called", 0) > _CALLS_A_READ * (2 + times(row, UNCALLED))
    if not is_called or (member.user and any(e.kind == "boolean" for e in member.user.parts)):
        return None
    # Options and data have keys of one word that others know as methods.
    is_tied = (
        member.is_on_a_global and knowledge.in_corpus(exact_key(name, member), USED, ()).is_enough
    )
    return Reached([], "name") if is_tied or len(split(name)) > 1 else None


def _is_given_a_value(name: str, document: Document) -> bool:
    """Then it is a function only at times, or on another object."""
    return any(
        target.name == name and target.kind != "name" and value.kind != "function"
        for target, value in document.entries
    )


def _wants_value(use: Expression) -> bool:
    misparses = use.document.traits.misparses
    if use.role == "read":
        return use.is_interpolated
    if use.role != "operand":
        # `a.first || a.second` may choose between two functions.
        user = use.user
        is_chosen = user is not None and user.is_disjunction and user.role == "stored"
        is_misparsed = user is not None and misparses.has_wrong_operands(user)
        return use.role == "tested" and not is_chosen and not is_misparsed
    user = use.user
    if user is None:
        return False
    if user.is_equality:
        return any(part.kind in ("number", "string", "boolean") for part in user.parts)
    if only_decides(use) or (user.is_conjunction and user.role == "tested"):
        return True
    if user.is_sum:
        return any(part.kind in ("number", "string") for part in user.parts)
    # As in `size - read<number>(key)`.
    outer = user.user
    if outer and outer.is_ordering and use.position and misparses.may_be_type_arguments(outer):
        return False
    is_generic = use.position == 0 and misparses.may_be_type_arguments(user)
    return user.is_arithmetic or (user.is_ordering and not is_generic)


def _uncalled(
    use: Reference, reached: Reached, key: str, knowledge: Knowledge
) -> Iterator[Candidate]:
    name = use.name
    here, there = knowledge.project(MEMBERS, name), knowledge.corpus(MEMBERS, name)
    calls = knowledge.project(CALLEES, key)
    read = times(here, UNCALLED) - 1 if use.receiver else 0
    if reached.share("accessor") or read > max(1, here.get("called", 0)):
        return
    wider = knowledge.in_corpus(exact_key(name, use) if use.receiver else "", USED, ())
    # Data may have a key that others know as a method, and a slip is not made twice.
    if not reached.signatures and not wider.is_enough and read and "called" not in here:
        return
    # A function that gives nothing can only be tested for being there.
    with_result = reached.share("pure", "value", "promise")
    if reached.signatures and not (with_result or "examined" in calls):
        return
    function = use.enclosing_function
    nearby = calls_around(use, function)
    statement = use.statement
    if any(call.name == name and holds(statement, call.start) for call in nearby):
        return
    # As in `log && log.bind(this)`.
    if any(each.role in ("receiver", "argument") for each in repeats_in(use.user, use)):
        return
    # It becomes a function only further down.
    if any(each.is_write for each in same_members(use, use.end, (function or statement).end)):
        return
    bare = [each for each in reached.signatures if not each.names]
    # A template of styles, for one, is given functions to call.
    if use.is_interpolated and reached.signatures and not bare:
        return
    features = {
        "a function is not called": 1,
        "declared as a function": reached.certainty,
        "declared with a result": with_result * reached.certainty,
        "declared without parameters": len(bare) / max(1, len(reached.signatures)),
        "calls of it here": calls_and_endings(calls),
        "calls whose result is examined": times(calls, EXAMINED),
        "calls of it on this owner in the corpus": wider.hits,
        "it is tested": use.role == "tested",
        "it is made a part of a text": use.is_interpolated or bool(use.user and use.user.is_sum),
        "reads of it here": read,
        "declared otherwise too": here.get("declared", 0) - len(reached.signatures)
        if use.receiver
        else 0,
        "share called in the corpus": there.get("called", 0) / (sum(there.values()) + 1),
        "share tested in the corpus": there.get("tested", 0) / (sum(there.values()) + 1),
        "is called nearby": any(call.name == name for call in nearby),
        "is one of several tried": use.user is not None and use.user.is_disjunction,
        "has an owner": use.receiver is not None,
        "comes from a package": is_from_package(use),
    }
    evidence = [
        f"the project declares `{name}` as a function" if reached.signatures else "",
        "other projects nearly always call it" if not reached.signatures else "",
        "it is called everywhere else" if calls and not read else "",
        "a function is always true" if use.role == "tested" else "",
    ]
    fixes = _calling(use) if bare or not reached.signatures else ()
    message = f"`{name}` is a function, and is not called"
    span, is_certain = use.name_span, reached.tie == "scope"
    yield propose(ID, span, name, features, message, evidence, fixes, may_block=is_certain)


def _calling(use: Reference) -> tuple[Fix, ...]:
    return replacing("call it", (use.end, use.end, use.document.traits.keywords.no_arguments))


def idle_methods(document: Document, knowledge: Knowledge) -> Iterator[Candidate]:
    """A statement that only names a method. Reading a value may be meant, as to force a layout."""
    for member in document.members:
        if member.role != "discarded" or member.statement.expression is not member:
            continue
        # A doc comment may declare a member so.
        if member.is_awaited or follows_a_comment(member.statement):
            continue
        if _is_idle_by_design(member):
            continue
        name = member.name
        called, reads = knowledge.calls_and_reads(name)
        others = reads - 1
        if called > _CALLS_A_READ * (others + 0.5) and not knowledge.declares(name, "accessor"):
            features = {
                "a statement only names a method": 1,
                "calls of it for each read": called / (others + 1),
            }
            fixes = _calling(member)
            message = f"`{name}` is a method, and is not called"
            evidence = ["the statement does nothing", "it is nearly always called elsewhere"]
            yield propose(ID, member.name_span, name, features, message, evidence, fixes)


def _is_idle_by_design(member: Reference) -> bool:
    """As an assertion such as ``expect(a).to.exist`` is, or a run of reads."""
    owners = [each.kind for each in receivers(member)]
    neighbours = (each.expression for each in beside(member.statement) if each.kind == "expression")
    is_in_a_run = any(isinstance(each, Reference) for each in neighbours)
    return is_in_a_run or (owners[:1] == ["member"] and "call" in owners)


def called_lengths(document: Document, knowledge: Knowledge) -> Iterator[Candidate]:
    name = document.traits.length_member
    for call in document.calls:
        if call.name != name or call.kind == "new" or call.argument_count or not call.receiver:
            continue
        here, there = knowledge.project(MEMBERS, name), knowledge.corpus(MEMBERS, name)
        reads, wider = here.get("read", 0), there.get("read", 0)
        if (
            here.get("called", 0) > 2
            or max(reads, wider) < _WELL_KNOWN
            or knowledge.signatures(name)
            or any(t.name == name and v.kind != "number" for t, v in document.entries)
        ):
            continue
        share = there.get("called", 0) / (wider + there.get("called", 0) + 1)
        owner, receiver = owner_of(call), call.receiver
        calls = calls_and_endings(knowledge.project(CALLEES, exact_key(name, call)))
        on_owner = knowledge.project(OWNERS, owner).get(name, 0) - calls
        is_measured = _is_named_as_a_sequence(receiver, knowledge)
        # A vector or a buffer may have a method of that name.
        if _has_own_methods(call, knowledge):
            continue
        if share < 0.05 and (on_owner > 0 or is_measured):
            features = {
                "a value is called": 1,
                "its owner is a member": call.receiver.kind == "member",
                "reads of it here": reads,
                "reads of it on this owner": on_owner,
                "its owner is a sequence": is_measured,
                "reads of it in the corpus": wider,
                "share called in the corpus": share,
                "its owner is a call's result": call.receiver.kind == "call",
                "comes from a package": is_from_package(call),
            }
            fixes = replacing("read it", (call.name_span[1], call.end, ""))
            message = f"`{name}` is called, and is hardly ever a function"
            where = f"{reads:.0f} times here" if reads >= _WELL_KNOWN else "in other projects"
            evidence = [f"it is read without a call {where}"]
            span, is_sure = call.name_span, is_measured and receiver.kind == "call"
            yield propose(ID, span, name, features, message, evidence, fixes, may_block=is_sure)


def _has_own_methods(call: CallSite, knowledge: Knowledge) -> bool:
    """Its owner is asked for something that no array or string has."""
    owner = call.receiver_variable
    members = set(map(key_taken, owner.references)) if owner else set()
    return not knowledge.are_of_sequences(members - {call.name})


def _is_named_as_a_sequence(value: Expression, knowledge: Knowledge) -> bool:
    """It comes from a method of arrays or strings, or other projects measure what has its name."""
    if value.kind == "call":
        return value.name in knowledge.sequence_members
    if value.kind == "member":
        return False
    row = knowledge.corpus(OWNERS, folded(value.name))
    return row.get(value.document.traits.length_member, 0) > 0.1 * sum(row.values())
