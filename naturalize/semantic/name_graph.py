"""The evidence about a file's variable names: a graph with no trace of the language in it."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from naturalize.semantic.declarations import LOCALS, Declaration

_NEAREST = 8
_MOST_GROUPS = 12
_MOST_NEIGHBOURS = 100
# An argument is like the parameter that receives it, and a result like the variable it goes into.
_COUNTERPARTS = {"parameter": "into", "returned": "from"}

ELEMENT_MARK = "[]"
"""What follows the name in a label, for an element of what it names."""
TYPE_ARGUMENT_MARK = "<>"
"""What ends the role of a link to a type's argument."""
WITHIN = " in "
"""What stands in the role of a link to the function or the class around a variable."""


def position_mark(place: int) -> str:
    """What follows a function's name in a label, for one of its parameters or results."""
    return f"#{place}"


def without_position(label: str) -> str:
    name, _, place = label.rpartition("#")
    return name if name and place.isdigit() else label


def slot_label(place: int, count: int) -> str:
    """For a parameter: its position, and how many there are."""
    return f"#{place}/{count}"


def read_slot(label: str) -> tuple[int, int]:
    place, count = label.removeprefix("#").split("/")
    return int(place), int(count)


class Fact(NamedTuple):
    """One plain fact about a variable, such as ``type``: ``Position`` or ``from``: ``getId``.

    Profiles store facts, so unlike syntax paths their roles keep their meaning across releases.
    ``about`` is set when the label is the name of something that the file declares.
    """

    role: str
    label: str
    about: Declaration | None
    offset: int

    @property
    def shared_role(self) -> str:
        """The same at both ends of a flow."""
        return _COUNTERPARTS.get(self.role, self.role)

    @property
    def key(self) -> str:
        return f"{self.shared_role} {self.label}"

    @property
    def is_end_of_flow(self) -> bool:
        return self.shared_role in _COUNTERPARTS.values()

    @property
    def name(self) -> str:
        return without_position(self.label)

    @property
    def position(self) -> int:
        """Of a label that has one."""
        return int(self.label[len(self.name) + 1 :])

    @property
    def spells_a_local(self) -> bool:
        return self.about is not None and self.about.kind in LOCALS

    @property
    def is_indexed(self) -> bool:
        """The value is an element of what the label names."""
        return self.label.endswith(ELEMENT_MARK)


FactLists = tuple[list[Fact], list[Fact]]


class Link(NamedTuple):
    """A known label near one occurrence. ``role`` is the last step of ``path``.

    A ``faint`` label is far off, and so is only ever copied whole or by its last words.
    """

    path: str
    role: str
    label: str
    about: Declaration | None
    offset: int
    faint: bool = False


class Edge(NamedTuple):
    """A relation to another variable. Both ends give it the same ``path`` and ``role``."""

    path: str
    role: str
    first: bool
    other: Variable
    offset: int


class Neighbourhood(NamedTuple):
    """``shapes`` are syntax paths that lead to no label, each with where it starts."""

    shapes: list[tuple[str, int]]
    links: list[Link]
    edges: list[Edge]


@dataclass
class Labels:
    """The file's properties, keys, types and short strings, each spelled as a variable would be.

    The three lists run in source order; ``places`` says where in them each name stands.
    """

    names: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    places: dict[str, list[int]] = field(default_factory=dict)

    def add(self, name: str, role: str, offset: int) -> None:
        self.places.setdefault(name, []).append(len(self.names))
        self.names.append(name)
        self.roles.append(role)
        self.offsets.append(offset)


@dataclass(eq=False)
class Group:
    """An all-different constraint. ``members`` are in source order, and of every kind."""

    members: list[Declaration]
    free: set[str]

    @cached_property
    def names(self) -> Counter[str]:
        return Counter([binding.name for binding in self.members] + sorted(self.free))


class Variable:
    """An unknown node. Its facts are found on first use, since most variables need none.

    ``earlier`` and ``later`` are its scope's adjacent declarations of the same kind.
    """

    __slots__ = ("_find", "_found", "binding", "earlier", "index", "later", "name")

    def __init__(
        self, index: int, binding: Declaration, find: Callable[[Variable], FactLists]
    ) -> None:
        self.index, self.binding, self.name = index, binding, binding.name
        self.earlier: Declaration | None = None
        self.later: Declaration | None = None
        self._find = find
        self._found: FactLists | None = None

    def _lists(self) -> FactLists:
        self._found = self._found or self._find(self)
        return self._found

    @property
    def facts(self) -> list[Fact]:
        return (self._found or self._lists())[0]

    @property
    def minor_facts(self) -> list[Fact]:
        """Too slight to quote in a finding: only the model reads them."""
        return (self._found or self._lists())[1]

    @property
    def all_facts(self) -> list[Fact]:
        facts, minor_facts = self._found or self._lists()
        return facts + minor_facts

    def with_only(self, is_kept: Callable[[Fact], bool]) -> Variable:
        """A copy that knows less."""
        other = Variable(self.index, self.binding, self._find)
        other.name = self.name
        other._found = [*filter(is_kept, self.facts)], [*filter(is_kept, self.minor_facts)]
        return other

    @property
    def is_also_a_key(self) -> bool:
        return self.binding.is_also_a_key

    def fact(self, role: str) -> Fact | None:
        for fact in self.facts:
            if fact.role == role:
                return fact
        return None

    @property
    def is_shorthand(self) -> bool:
        """Declared by shorthand destructuring, so that nobody chose the name here."""
        return self.binding.is_shorthand

    @property
    def is_local(self) -> bool:
        return self.binding.is_a_chosen_local


@dataclass(eq=False)
class NameGraph:
    """Each part is worked out for the variables that need it."""

    variables: list[Variable]
    by_binding: dict[Declaration, Variable]
    neighbourhood: Callable[[Variable], Neighbourhood]
    first_shapes: Callable[[Variable], list[str]]
    """The shortest few of its neighbourhood's shapes, at a tenth of the cost."""
    find_groups: Callable[[], list[Group]]
    reserved: frozenset[str]
    labels: Callable[[], Labels]
    _fact_keys: dict[int, frozenset[str]] = field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, list[int]]:
        """The indices of the variables that have each name."""
        found: dict[str, list[int]] = {}
        for variable in self.variables:
            found.setdefault(variable.name, []).append(variable.index)
        return found

    @cached_property
    def _by_key(self) -> dict[str, list[tuple[int, Variable, Fact]]]:
        found: dict[str, list[tuple[int, Variable, Fact]]] = {}
        for variable in self.variables:
            for fact in variable.all_facts:
                found.setdefault(fact.key, []).append((variable.index, variable, fact))
        return found

    def fact_keys(self, variable: Variable) -> frozenset[str]:
        """The keys of all its facts that do not spell another variable's name."""
        if variable.index not in self._fact_keys:
            self._fact_keys[variable.index] = frozenset(
                fact.key for fact in variable.all_facts if not fact.spells_a_local
            )
        return self._fact_keys[variable.index]

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter([variable.name for variable in self.variables])

    @cached_property
    def groups(self) -> dict[Declaration, list[Group]]:
        found: dict[Declaration, list[Group]] = {}
        for group in self.find_groups():
            for binding in group.members:
                found.setdefault(binding, []).append(group)
        return found

    def is_taken(self, variable: Variable, name: str) -> bool:
        """Whether something else that ``variable`` must differ from has this name now."""
        own = name == variable.name
        for group in self.groups[variable.binding]:
            if group.names.get(name, 0) > own:
                return True
        return name in self.reserved

    def places_by_group(self, bindings: Iterable[Declaration]) -> dict[Group, list[int]]:
        """For each group that has some of ``bindings``, their places among those."""
        found: dict[Group, list[int]] = {}
        for place, binding in enumerate(bindings):
            for group in self.groups[binding]:
                found.setdefault(group, []).append(place)
        return found

    def barred(self, variable: Variable, unknown: Collection[Declaration] = ()) -> set[str]:
        """All such names, or in a very large scope those of the closest declarations."""
        barred = set(self.reserved)
        binding = variable.binding
        for group in self.groups[binding][:_MOST_GROUPS]:
            middle = bisect_left(group.members, binding.node.start, key=lambda b: b.node.start)
            near = group.members[max(0, middle - _MOST_NEIGHBOURS) : middle + _MOST_NEIGHBOURS]
            barred.update([b.name for b in near if b is not binding and b not in unknown])
            if len(group.free) <= _MOST_NEIGHBOURS:
                barred |= group.free
        return barred

    def alike(
        self, variable: Variable, unknown: Collection[Declaration] = ()
    ) -> Iterator[tuple[Fact, list[tuple[Variable, Fact]]]]:
        """For each fact, the closest other variables that share it, nearest first."""
        for fact in variable.facts:
            if others := self.sharers(variable, fact, unknown):
                yield fact, others

    def sharers(
        self, variable: Variable, fact: Fact, unknown: Collection[Declaration] = ()
    ) -> list[tuple[Variable, Fact]]:
        sharers = self._by_key[fact.key]
        if len(sharers) == 1:
            return []
        index, binding = variable.index, variable.binding
        middle = bisect_left(sharers, (index,))
        near = sharers[max(0, middle - _NEAREST) : middle + _NEAREST + 1]
        near.sort(key=lambda sharer: abs(sharer[0] - index))
        return [
            (other, theirs)
            for place, other, theirs in near
            if place != index and theirs.about is not binding and other.binding not in unknown
        ]
