"""Timers, listeners and subscriptions that outlive their function, and that nothing undoes.

The undoing call may be anywhere in the file: in an effect's cleanup, a destroy hook or a handler.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from naturalize.analysis.around import (
    call_given,
    functions_outward,
    holds,
    local_taking,
    tokens_in,
    whole_value,
)
from naturalize.analysis.calls import STATED
from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.screening import ONLY_LOOKS, spelled_facts
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import CallFacts, any_named
from naturalize.rules.missing_call.hooks import Hook, goes_with_its_component, hook_around
from naturalize.semantic.expressions import CallSite, Expression, Named, Reference, variable_of
from naturalize.semantic.functions import Function

_KEEPS_IT = (*ONLY_LOOKS, "receiver")


class Registration(NamedTuple):
    """``misplaced`` is an undoing call that cannot work, and ``flaw`` says why."""

    call: CallSite
    protocol: StatedProtocol
    hook: Hook | None
    features: Mapping[str, float]
    misplaced: CallSite | None = None
    flaw: str = ""

    @property
    def name(self) -> str:
        """That of its handle, of what it is made on, or else of the call."""
        named = self.call.target if self.protocol.of_result else self.call.receiver
        return (named.name if named else "") or self.call.name

    @property
    def identity(self) -> tuple[str, int | str]:
        """A hook that lacks its cleanup is one fault, however many listeners it adds."""
        return self.call.name, self.hook.function.start if self.hook else _key(self.call)


def lasting_registrations(file: CallFile) -> Iterator[Registration]:
    started: defaultdict[StatedProtocol, list[CallSite]] = defaultdict(list)
    for call in file.calls.distinct(file.stated.undo_screen):
        owners = spelled_facts(_source(file, call)).owners
        facts = spelled_facts(call)._replace(owners=owners, is_awaited=call.is_awaited)
        for protocol in file.stated.owed_after(facts, "undo"):
            started[protocol].append(call)
    for protocol, calls in started.items():
        undoing = [c for each in protocol.calls for c in file.calls.by_name.get(each.name, ())]
        pairing = _Pairing(file, protocol, calls, undoing)
        yield from filter(None, map(pairing.lasting, calls))


def _source(file: CallFile, call: CallSite) -> CallSite:
    """The first of the calls before it that forward their receiver's events, or else itself."""
    while isinstance(before := call.receiver, CallSite) and file.stated.says(
        CallFacts(before.name), "forwards"
    ):
        call = before
    return call


def _spelled(expression: Expression | None) -> str:
    return expression.path if expression else ""


def _key(call: CallSite) -> str:
    """What tells one registration from another: the event's name, or the listener."""
    first = call.arguments[0] if call.arguments else None
    return first.name if first and first.kind == "string" else _spelled(first)


class _Pairing:
    """One protocol's registrations in a file, and the calls that may undo them."""

    def __init__(
        self,
        file: CallFile,
        protocol: StatedProtocol,
        calls: Sequence[CallSite],
        undoing: Sequence[CallSite],
    ) -> None:
        self.file = file
        self.conventions = file.facts.conventions
        self.protocol = protocol
        self.undoing = undoing
        self.keys = set(map(_key, calls))
        self.is_plain_value = bool(protocol.calls[0].owner)
        """The handle has no method that undoes it, and is given to a function that does."""

    def lasting(self, call: CallSite) -> Registration | None:
        protocol = self.protocol
        hook = hook_around(call, protocol.inside, self.file)
        is_anywhere = bool(protocol.inside) and not hook
        if protocol.only_if_kept and not (hook and (self._is_unread(call) or _repeats(call))):
            return None
        mistaken = self._for_another_event(call)
        if is_anywhere and not (mistaken or self._handle_is_never_read(call)):
            return None
        if self._is_excused(call, hook):
            return None
        answers = [undo for undo in self.undoing if self._answers(undo, call)]
        flaws = [(undo, self._flaw(undo, call, hook)) for undo in answers]
        if not all(flaw for _, flaw in flaws):
            return None
        if mistaken and not flaws:
            flaws = [(mistaken, "it names an event that the listener was not added for")]
        receiver, function = call.receiver, call.enclosing_function
        features = {
            STATED: 1.0,
            "a registration": 1.0,
            "in a set-up hook": hook is not None,
            "outside any set-up hook": is_anywhere,
            "deeper than the hook": bool(hook and function is not hook.function),
            "the hook runs again": bool(hook and hook.runs_again),
            "the hook has a cleanup": bool(hook and self._has_cleanup(hook)),
            "it gives a handle": protocol.of_result,
            "its target is global": receiver is None or call.is_on_a_global,
            "its target is looked up": receiver is not None and receiver.kind == "call",
            "the file undoes others": bool(self.undoing) and not flaws,
            "the undoing cannot work": bool(flaws),
            "an effect of a function": bool(hook and hook.call),
            "the listener uses the component": bool(hook and hook.is_used_in(call)),
            "the listener has no name": not protocol.of_result
            and any(each.kind == "new" for each in call.arguments[:1]),
            "its handle is given to a call": protocol.of_result and call.role == "argument",
            "the language is compiled": call.document.traits.checks_members,
        }
        return Registration(call, protocol, hook, features, *(flaws[0] if flaws else (None, "")))

    def _for_another_event(self, call: CallSite) -> CallSite | None:
        """A call that takes this listener off its target, for an event that nothing adds."""
        listener = self.conventions.listener
        if listener(call) is None:
            return None
        added = _spelled(call.receiver), _spelled(listener(call))
        for undo in self.undoing:
            removed = _spelled(undo.receiver), _spelled(listener(undo))
            if removed == added and _key(undo) not in self.keys:
                return undo
        return None

    def _is_unread(self, call: CallSite) -> bool:
        """Its result is put in a variable or a member, and the file never looks at that."""
        target = call.target
        return isinstance(target, Reference) and all(use.is_write for use in self._uses(target))

    def _uses(self, target: Expression) -> Iterable[Reference]:
        """Of what keeps a handle. Only what no scope resolves is looked for by its name."""
        variable = variable_of(target)
        return variable.references if variable else self.file.facts.references(target.name)

    def _handle_is_never_read(self, call: CallSite) -> bool:
        """A function keeps the handle, which is good for nothing else, and then never undoes it."""
        target, function = call.target, call.enclosing_function
        is_a_mere_handle = self.protocol.of_result and self.is_plain_value
        if not (is_a_mere_handle and isinstance(target, Reference) and function):
            return False
        # Another object's timer is that object's to stop.
        if call.receiver and call.receiver.name not in self.conventions.global_objects:
            return False
        # What a constructor starts often lasts as long as the program.
        if target.is_on_this and _is_in_a_constructor(function):
            return False
        return self._is_unread(call)

    def _is_excused(self, call: CallSite, hook: Hook | None) -> bool:
        protocol, conventions = self.protocol, self.conventions
        if self.file.facts.is_call_waived(call, protocol.suggested.name, False):
            return True
        if hook and hook.component in conventions.root_components and not hook.runs_again:
            return True
        # A component's own method or event, which only a base class could make something else.
        if hook and call.is_on_this and conventions.has_own_events:
            return not hook.runs_again
        options = [a for a in call.arguments[1:] if a.kind != "function"]
        if (source := _source(self.file, call)) is not call:
            options += source.arguments
        if protocol.unless and any(
            any_named(protocol.unless, token.text)
            for option in options
            for token in tokens_in(option)
        ):
            return True
        if protocol.of_result:
            return self._is_given_away(call) or (not hook and _is_sent_out(call))
        # What gives a result is undone through that, and a call without a listener only reads.
        if call.role != "discarded" or _key(call) == call.document.traits.keywords.null:
            return True
        # A wrapper registers what it is given, for its caller to undo.
        first = call.arguments[0] if call.arguments else None
        given = variable_of(first)
        if hook is None and given and given.kind == "parameter":
            return True
        if hook is None:
            return False
        # Added once, and holding nothing of the component, it may be meant to stay.
        is_meant = hook.call and not (hook.runs_again or self.undoing or hook.is_used_in(call))
        return bool(is_meant) or goes_with_its_component(call, hook, self.file)

    def _is_given_away(self, call: CallSite) -> bool:
        """A handle with methods of its own can be finished by whoever gets it."""
        target = call.target
        if target is None:
            return call.role == "returned" or (
                not self.is_plain_value and call.role not in ("discarded", "receiver")
            )
        uses = () if target.name in self.conventions.anonymous_members else self._uses(target)
        if self.is_plain_value:
            return any(use.role == "returned" for use in uses)
        return any(use.role not in _KEEPS_IT for use in uses) or not isinstance(target, Reference)

    def _answers(self, undo: CallSite, call: CallSite) -> bool:
        if self.protocol.of_result:
            return self._may_get_the_handle(undo, call)
        targets = {
            _spelled(each) for each in (undo.receiver, call.receiver) if each and each.is_global
        }
        if len(targets) > 1 and len(targets & self.conventions.global_objects) == 1:
            return False
        if not undo.arguments:
            return _spelled(undo.receiver) == _spelled(call.receiver) or not call.arguments
        key = _key(undo)
        are_events = undo.arguments[0].kind == "string" and all(
            a.kind == "string" for a in call.arguments[:1]
        )
        return key == _key(call) or not (key in self.keys or are_events)

    def _may_get_the_handle(self, undo: CallSite, call: CallSite) -> bool:
        """A handle in a local that only undoing calls read can reach no other call."""
        if not undo.arguments and self.protocol.calls[0].is_on_many_owners:
            return True
        if not (variable := local_taking(call)):
            return call.role != "discarded"
        readers = variable.reads
        is_passed_on = any(
            use.role not in _KEEPS_IT and use.user not in self.undoing for use in readers
        )
        is_given = any(holds(undo, use.start) for use in readers)
        return is_given or is_passed_on

    def _has_cleanup(self, hook: Hook) -> bool:
        return hook.call is not None and self.conventions.cleanup(hook.function) is not None

    def _flaw(self, undo: CallSite, call: CallSite, hook: Hook | None) -> str:
        removed, added = self.conventions.listener(undo), self.conventions.listener(call)
        if removed and self.conventions.is_new_function(removed):
            return "it is given a new function, not the one that was added"
        if removed and added and self.conventions.is_new_function(added) and hook:
            return "the listener was made in place, so this cannot be the same one"
        holder = undo.enclosing_function
        if not (hook and hook.call and holder):
            return ""
        if undo is self.conventions.cleanup(hook.function):
            return "it is made at once, and not left for the cleanup"
        if holder.expression.role != "returned":
            return ""
        returning = holder.expression.enclosing_function
        if returning is hook.function:
            return "an async function returns it, so it is never run" if returning.is_async else ""
        is_inside = (
            returning and holds(hook.function, returning.start) and not self._has_cleanup(hook)
        )
        if returning and is_inside and returning.expression.role == "argument":
            return f"a callback returns it instead of `{hook.name}`'s function, so it is never run"
        return ""


def _repeats(call: CallSite) -> bool:
    """A function that has no way out schedules itself again."""
    function = call.enclosing_function
    if function is None or call.statement.parent != function.body:
        return False
    is_itself = any(each.kind == "name" and each.name == function.name for each in call.arguments)
    return is_itself and not any(each.is_exit for each in function.all_statements)


def _uses_of_result(call: CallSite) -> Sequence[Expression]:
    """What has its result: itself, a choice around it, or the uses of the local that takes it."""
    value = whole_value(call)
    return variable.references if (variable := local_taking(value)) else [value]


def _is_sent_out(call: CallSite) -> bool:
    """Its handle is returned in an object, written into a text or given to another object."""
    function = call.enclosing_function
    for use in _uses_of_result(call):
        taker = call_given(use)
        owner = taker.receiver if taker else None
        is_taken = (taker and taker.kind == "new") or (
            isinstance(owner, Named) and not owner.is_global
        )
        kept_in = use.target.kind if use.target else ""
        is_kept = kept_in == "subscript" or (kept_in == "member" and _is_in_a_constructor(function))
        if is_taken or is_kept or use.is_in_a_string:
            return True
        result = use.enclosing_function.result if use.enclosing_function else None
        if result and result.kind == "object" and holds(result, use.start):
            return True
    return False


def _is_in_a_constructor(function: Function | None) -> bool:
    """A plain function that is named as a class is one too."""
    return any(e.is_constructor or e.is_named_as_a_type for e in functions_outward(function))
