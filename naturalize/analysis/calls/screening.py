"""Pick out the calls of a file that pass a screen, from the semantic model and without flows."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from itertools import takewhile

from naturalize.analysis.around import alternatives, call_given, local_taking
from naturalize.analysis.calls.stated.patterns import CallFacts
from naturalize.analysis.uses.callees import stated_owner
from naturalize.languages.calls.facts import SourceFacts
from naturalize.scoring.calls.screen import AND, DECLARED, Condition, Screen
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.semantic.expressions import CallSite, Expression, Reference
from naturalize.semantic.flow import CONSTRUCTED, GLOBAL, NEW

ONLY_LOOKS = ("written", "tested", "operand")
"""Uses of a variable that give its object to nobody."""
GIVEN_AWAY = ("returned", "thrown", "stored")


class NamedCalls:
    """A file's calls, under the names that screens know them by."""

    def __init__(self, document: Document, source: SourceFacts) -> None:
        self._document = document
        self._source = source
        self._contains = cache(source.contains)
        self._holders: dict[str, dict[int | None, int]] = {}
        self.by_name: dict[str, list[CallSite]] = {}
        for call in document.calls:
            self.by_name.setdefault(screened_name(call), []).append(call)
            # A module's one class is imported under any name.
            if call.kind == "new" and call.declaration and (module := call.declaration.module):
                self.by_name.setdefault(CONSTRUCTED + module, []).append(call)

    def passing(self, screen: Screen) -> Iterator[tuple[CallSite, Condition]]:
        """Each call with every condition that it meets."""
        for name, calls in () if screen.is_empty else self.by_name.items():
            if conditions := screen.conditions(name):
                yield from self._meeting(conditions, calls)
        for name, variables in self._by_type.items() if screen.has_declared_types else ():
            if conditions := screen.conditions(name):
                calls = [call for variable in variables for call in calls_stored_in(variable)]
                yield from self._meeting(conditions, calls)

    def distinct(self, screen: Screen) -> list[CallSite]:
        """Those that pass, each once."""
        return list(dict.fromkeys(call for call, _ in self.passing(screen)))

    def functions(self, screen: Screen) -> set[int]:
        return self._source.around(self.distinct(screen))

    def is_spelled(self, condition: Condition) -> bool:
        return all(map(self._contains, condition.text.split(AND)))

    def _meeting(
        self, conditions: Sequence[Condition], calls: Sequence[CallSite]
    ) -> Iterator[tuple[CallSite, Condition]]:
        for condition in conditions:
            for call in calls if self.is_spelled(condition) else ():
                if condition.other_calls and not self._is_beside_any(call, condition.other_calls):
                    continue
                if not (condition.last_calls and _is_finished(call, condition.last_calls)):
                    yield call, condition

    def _is_beside_any(self, call: CallSite, names: Sequence[str]) -> bool:
        number = self._source.functions.holding(call.start)
        made = (
            self._count_by_function(name).get(number, 0) > fnmatchcase(call.name, name)
            for name in names
            if "*" in name or name in self.by_name
        )
        return any(made)

    def _count_by_function(self, wanted: str) -> dict[int | None, int]:
        if wanted not in self._holders:
            counts = self._holders[wanted] = {}
            names = (
                [n for n in self.by_name if fnmatchcase(n, wanted)] if "*" in wanted else [wanted]
            )
            for call in (call for name in names for call in self.by_name[name]):
                number = self._source.functions.holding(call.start)
                counts[number] = counts.get(number, 0) + 1
        return self._holders[wanted]

    @cached_property
    def _by_type(self) -> dict[str, list[Declaration]]:
        found: dict[str, list[Declaration]] = {}
        for variable in self._document.bindings:
            if variable.kind in ("local", "field") and (word := variable.type_name):
                found.setdefault(DECLARED + word, []).append(variable)
        return found


def screened_name(call: CallSite) -> str:
    return CONSTRUCTED + call.name if call.kind == "new" else call.name


def owner_name(receiver: Expression) -> str:
    """As a stated protocol writes it: ``pool``, or ``getPool()``."""
    return receiver.name + ("()" if receiver.kind == "call" else "")


def spelled_facts(call: CallSite) -> CallFacts:
    """What the source shows of a call, where no flow is at hand."""
    if call.kind == "new":
        return CallFacts(NEW, lambda: [call.name], _first(call))
    return CallFacts(call.name, partial(_owners, call), _first(call))


def _first(call: CallSite) -> tuple[str, ...]:
    unquoted = call.document.traits.keywords.unquoted
    return tuple(unquoted(argument.text) for argument in call.arguments[:1])


def _owners(call: CallSite) -> list[str]:
    receiver = call.receiver
    return [owner_name(receiver), receiver.path, owner_word(call)] if receiver else [GLOBAL]


def owner_word(call: CallSite) -> str:
    """The declared type of what it is called on, or the class of a static call."""
    receiver = call.receiver
    is_undeclared = isinstance(receiver, Reference) and not receiver.declaration
    return receiver.name if receiver and is_undeclared else stated_owner(call)


def calls_stored_in(variable: Declaration) -> Iterator[CallSite]:
    for value in reversed(variable.values):
        yield from (each for each in alternatives(value) if isinstance(each, CallSite))


def _is_finished(call: CallSite, last_calls: Sequence[str]) -> bool:
    """Whether its result gets one of these calls, or leaves the function's hands."""
    end = _end_of_chain(call, last_calls)
    if end is None:
        return True
    if (variable := local_taking(end)) is None:
        return _is_given_away(end)
    uses = variable.references
    # A variable that holds one object after another may finish only some of them.
    if sum(use.is_write for use in uses) > (variable.value is None):
        return False
    ends = (_end_of_chain(use, last_calls) for use in uses if use.role == "receiver")
    return None in ends or any(use.role != "stored" and _is_given_away(use) for use in uses)


def _end_of_chain(start: Expression, last_calls: Sequence[str]) -> Expression | None:
    """``None`` where the chain makes one of these calls."""
    for link in takewhile(lambda link: link.kind != "subscript", start.chain):
        if link.name in last_calls:
            return None
        start = link
    return start


def _is_given_away(value: Expression) -> bool:
    """A function of the same file is looked into, and so is not given it for good."""
    if call := call_given(value):
        return call.receiver is not None and not call.is_on_this
    return value.role in GIVEN_AWAY


def is_made_here(variable: Declaration) -> bool:
    return variable.kind == "local" and any(calls_stored_in(variable))
