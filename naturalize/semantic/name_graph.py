"""The evidence about a file's variable names: a graph with no trace of the language in it."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from naturalize.semantic.declarations import Declaration

_NEAREST = 8
_MOST_GROUPS = 12
_MOST_RIVALS = 100


class Cue(NamedTuple):
    """One plain fact about a variable, such as ``type``: ``Position`` or ``from``: ``getId``.

    Profiles store cues, so unlike syntax paths their roles keep their meaning across releases.
    ``about`` is set when the label is the name of something that the file declares.
    """

    role: str
    label: str
    about: Declaration | None
    offset: int

    @property
    def key(self) -> str:
        # An argument and the parameter that receives it are alike.
        return f"{'into' if self.role == 'parameter' else self.role} {self.label}"


class Link(NamedTuple):
    """A known label near one occurrence. ``role`` is the last step of ``path``."""

    path: str
    role: str
    label: str
    about: Declaration | None
    offset: int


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


@dataclass(eq=False)
class Group:
    """An all-different constraint. ``members`` are in source order, and of every kind."""

    members: list[Declaration]
    free: set[str]

    @cached_property
    def names(self) -> Counter[str]:
        return Counter([binding.name for binding in self.members] + sorted(self.free))


@dataclass(eq=False, slots=True)
class Variable:
    """An unknown node. ``imposed`` marks ``{ name }``, whose spelling is also a property's."""

    index: int
    binding: Declaration
    name: str
    cues: list[Cue]
    imposed: bool

    def cue(self, role: str) -> Cue | None:
        for cue in self.cues:
            if cue.role == role:
                return cue
        return None

    @property
    def is_shorthand(self) -> bool:
        """Declared by shorthand destructuring, so that nobody chose the name here."""
        return self.binding.is_shorthand

    @property
    def is_local(self) -> bool:
        """A variable or parameter of a function, named by whoever wrote the function."""
        binding = self.binding
        in_function = binding.kind in ("local", "parameter") and binding.scope.function is not None
        return in_function and not self.is_shorthand


@dataclass(eq=False)
class NameGraph:
    """Cues are cheap and always present; the rest is worked out for the variables that need it."""

    variables: list[Variable]
    neighbourhood: Callable[[Variable], Neighbourhood]
    first_shapes: Callable[[Variable], list[str]]
    """The shortest few of its neighbourhood's shapes, at a tenth of the cost."""
    find_groups: Callable[[], list[Group]]
    reserved: frozenset[str]
    _by_key: dict[str, list[tuple[int, Cue]]] = field(default_factory=dict)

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

    def barred(self, variable: Variable, unknown: Collection[Declaration] = ()) -> set[str]:
        """All such names, or in a very large scope those of the closest declarations."""
        barred = set(self.reserved)
        binding = variable.binding
        for group in self.groups[binding][:_MOST_GROUPS]:
            middle = bisect_left(group.members, binding.node.start, key=lambda b: b.node.start)
            near = group.members[max(0, middle - _MOST_RIVALS) : middle + _MOST_RIVALS]
            barred.update([b.name for b in near if b is not binding and b not in unknown])
            if len(group.free) <= _MOST_RIVALS:
                barred |= group.free
        return barred

    def alike(
        self, variable: Variable, unknown: Collection[Declaration] = ()
    ) -> Iterator[tuple[Cue, list[tuple[Variable, Cue]]]]:
        """For each cue, the closest other variables that share it, nearest first."""
        if not self._by_key:
            for other in self.variables:
                for cue in other.cues:
                    self._by_key.setdefault(cue.key, []).append((other.index, cue))
        index, binding = variable.index, variable.binding
        for cue in variable.cues:
            sharers = self._by_key[cue.key]
            if len(sharers) > 1:
                middle = bisect_left(sharers, (index,))
                near = sharers[max(0, middle - _NEAREST) : middle + _NEAREST + 1]
                others = [(i, c) for i, c in near if i != index and c.about is not binding]
                if unknown:
                    others = [(i, c) for i, c in others if self.variables[i].binding not in unknown]
                others.sort(key=lambda sharer: abs(sharer[0] - index))
                if others:
                    yield cue, [(self.variables[i], theirs) for i, theirs in others]
