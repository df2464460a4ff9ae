"""Timers, listeners and subscriptions that outlive their function, and that nothing undoes.

The undoing call may be anywhere in the file: in an effect's cleanup, a destroy hook or a handler.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from naturalize.analysis.calls.call_file import CallFile
from naturalize.analysis.calls.screening import ONLY_LOOKS, owner_name
from naturalize.analysis.calls.stated.entries import StatedProtocol
from naturalize.analysis.calls.stated.patterns import CallFacts, any_named
from naturalize.rules.missing_call.hooks import Hook, goes_with_its_component, hook_around
from naturalize.semantic.expressions import CallSite, Expression, Reference, variable_of
from naturalize.semantic.flow import GLOBAL, NEW
from naturalize.semantic.functions import Function
from naturalize.semantic.tokens import within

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
    for call in dict.fromkeys(call for call, _ in file.calls.passing(file.stated.undo_screen)):
        for protocol in file.stated.started_by(_facts(call), ("undo",)):
            started[protocol].append(call)
    for protocol, calls in started.items():
        undoing = [c for each in protocol.calls for c in file.calls.by_name.get(each.name, ())]
        pairing = _Pairing(file, protocol, calls, undoing)
        yield from filter(None, map(pairing.lasting, calls))


def _facts(call: CallSite) -> CallFacts:
    if call.kind == "new":
        return CallFacts(NEW, lambda: [call.name])
    receiver, first = call.receiver, tuple(argument.text for argument in call.arguments[:1])
    return CallFacts(call.name, lambda: _owners(receiver), first)


def _owners(receiver: Expression | None) -> list[str]:
    if receiver is None:
        return [GLOBAL]
    return [owner_name(receiver), _spelled(receiver)]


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
        self.protocol = protocol
        self.undoing = undoing
        self.keys = set(map(_key, calls))

    def lasting(self, call: CallSite) -> Registration | None:
        protocol = self.protocol
        hook = hook_around(call, protocol.inside, self.file)
        is_anywhere = bool(protocol.inside) and not hook
        mistaken = self._for_another_event(call)
        if is_anywhere and not (mistaken or self._handle_is_never_read(call)):
            return None
        if self._is_excused(call, hook):
            return None
        answers = [undo for undo in self.undoing if self._answers(undo, call)]
        flaws = [(undo, _flaw(undo, hook)) for undo in answers]
        if not all(flaw for _, flaw in flaws):
            return None
        if mistaken and not flaws:
            flaws = [(mistaken, "it names an event that the listener was not added for")]
        receiver, function = call.receiver, call.enclosing_function
        conventions = self.file.facts.conventions
        features = {
            "a stated protocol": 1.0,
            "a registration": 1.0,
            "in a set-up hook": hook is not None,
            "outside any set-up hook": is_anywhere,
            "deeper than the hook": bool(hook and function is not hook.function),
            "the hook runs again": bool(hook and hook.runs_again),
            "the hook has a cleanup": bool(hook and _cleanup(hook)),
            "it gives a handle": protocol.of_result,
            "its target is global": receiver is None
            or (
                isinstance(receiver, Reference)
                and receiver.kind == "name"
                and receiver.declaration is None
            ),
            "its target is looked up": receiver is not None and receiver.kind == "call",
            "the file undoes others": bool(self.undoing) and not flaws,
            "the undoing cannot work": bool(flaws),
            "an effect of a function": bool(hook and hook.call),
            "the listener uses the component": bool(hook and hook.is_used_in(call)),
            "the listener has no name": any(each.kind == "new" for each in call.arguments[:1]),
            "its handle goes to a new object": protocol.of_result and _goes_to_a_new_object(call),
            "its handle is given to a call": protocol.of_result and call.role == "argument",
            "the language is compiled": conventions.is_compiled,
        }
        return Registration(call, protocol, hook, features, *(flaws[0] if flaws else (None, "")))

    def _for_another_event(self, call: CallSite) -> CallSite | None:
        """A call that takes this listener off its target, for an event that nothing adds."""
        if len(call.arguments) < 2 or call.arguments[0].kind != "string":
            return None
        added = _spelled(call.receiver), _spelled(call.arguments[1])
        for undo in self.undoing:
            if len(undo.arguments) > 1 and undo.arguments[0].kind == "string":
                removed = _spelled(undo.receiver), _spelled(undo.arguments[1])
                if removed == added and _key(undo) not in self.keys:
                    return undo
        return None

    def _handle_is_never_read(self, call: CallSite) -> bool:
        """A function keeps the handle, which is good for nothing else, and then never undoes it."""
        target, function = call.target, call.enclosing_function
        is_a_mere_handle = self.protocol.of_result and self.protocol.calls[0].owner
        if not (is_a_mere_handle and isinstance(target, Reference) and function):
            return False
        # Another object's timer is that object's to stop.
        if call.receiver and call.receiver.name not in self.file.facts.conventions.global_objects:
            return False
        # What a constructor starts often lasts as long as the program.
        if target.receiver and target.receiver.kind == "this" and _is_in_a_constructor(function):
            return False
        return all(use.is_write for use in self.file.facts.references(target.name))

    def _is_excused(self, call: CallSite, hook: Hook | None) -> bool:
        protocol, conventions = self.protocol, self.file.facts.conventions
        if hook and hook.component in conventions.root_components and not hook.runs_again:
            return True
        # A component's own method or event, which only a base class could make something else.
        if hook and call.receiver and call.receiver.kind == "this" and not conventions.is_compiled:
            return not hook.runs_again
        options = [a for a in call.arguments[1:] if a.kind != "function"]
        if protocol.unless and any(
            any_named(protocol.unless, token.text)
            for option in options
            for token in within(self.file.document.tokens, option.start, option.end)
        ):
            return True
        if protocol.of_result:
            return self._is_given_away(call) or (not hook and _is_returned_in_an_object(call))
        # What gives a result is undone through that, and `registerReceiver(null, …)` only reads.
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
        is_plain_value = bool(self.protocol.calls[0].owner)
        target = call.target
        if target is None:
            return call.role == "returned" or (
                not is_plain_value and call.role not in ("discarded", "receiver")
            )
        uses = self.file.facts.references(target.name) if not self._is_a_holder(target) else ()
        if is_plain_value:
            return any(use.role == "returned" for use in uses)
        return any(use.role not in _KEEPS_IT for use in uses) or not isinstance(target, Reference)

    def _is_a_holder(self, target: Expression) -> bool:
        return target.name in self.file.facts.conventions.anonymous_members

    def _answers(self, undo: CallSite, call: CallSite) -> bool:
        if self.protocol.of_result:
            return self._may_get_the_handle(undo, call)
        if not undo.arguments:
            return _spelled(undo.receiver) == _spelled(call.receiver) or not call.arguments
        key = _key(undo)
        are_events = undo.arguments[0].kind == "string" and all(
            a.kind == "string" for a in call.arguments[:1]
        )
        return key == _key(call) or not (key in self.keys or are_events)

    def _may_get_the_handle(self, undo: CallSite, call: CallSite) -> bool:
        """A handle in a local that only undoing calls read can reach no other call."""
        target = call.target
        variable = variable_of(target)
        if variable is None or variable.kind != "local":
            return call.role != "discarded"
        readers = [use for use in variable.references if not use.is_write]
        is_passed_on = any(
            use.role not in _KEEPS_IT and use.user not in self.undoing for use in readers
        )
        is_given = any(undo.start <= use.start < undo.end for use in readers)
        return (
            is_given or is_passed_on or (not undo.arguments and "*" in self.protocol.calls[0].owner)
        )


def _carriers(call: CallSite) -> Sequence[Expression]:
    """What has its result: itself, a choice around it, or the uses of the local that takes it."""
    value: Expression = call
    while value.user and value.user.kind == "choice":
        value = value.user
    variable = variable_of(value.target)
    return variable.references if variable and variable.kind == "local" else [value]


def _goes_to_a_new_object(call: CallSite) -> bool:
    if call.enclosing_function and call.enclosing_function.is_constructor:
        return any(use.target and use.target.kind == "member" for use in _carriers(call))
    return any(use.user and use.user.kind == "new" for use in _carriers(call))


def _is_returned_in_an_object(call: CallSite) -> bool:
    for use in _carriers(call):
        result = use.enclosing_function.result if use.enclosing_function else None
        if result and result.kind == "object" and result.start <= use.start < result.end:
            return True
    return False


def _is_in_a_constructor(function: Function | None) -> bool:
    """A plain function that is named as a class is one too."""
    while function and not function.is_constructor:
        if function.document.traits.has_types_as_values and function.name[:1].isupper():
            break
        function = function.expression.enclosing_function
    return function is not None


def _cleanup(hook: Hook) -> bool:
    return hook.call is not None and hook.function.result is not None


def _flaw(undo: CallSite, hook: Hook | None) -> str:
    if len(undo.arguments) > 1 and undo.arguments[1].kind == "function":
        return "it is given a new function, not the one that was added"
    holder = undo.enclosing_function
    if not (hook and hook.call and holder) or holder.expression.role != "returned":
        return ""
    returning = holder.expression.enclosing_function
    if returning is hook.function:
        return "an async function returns it, so it is never run" if returning.is_async else ""
    is_inside = returning and hook.function.start < returning.start < hook.function.end
    if returning and is_inside and returning.expression.role == "argument" and not _cleanup(hook):
        return f"a callback returns it instead of `{hook.name}`'s own function, so it is never run"
    return ""
