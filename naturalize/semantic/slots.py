"""The evidence about a file's types: a graph of slots, each of which holds values of one type."""

from dataclasses import dataclass, field
from typing import NamedTuple

NAMED, MIXED = "named", "mixed"
"""A class or another type with a name of its own, and a union or ``any``, are never answered.
They are labels so that such a slot is not forced into a plain type."""

KINDS = ("parameter", "local", "result", "field", "property")
RELATIONS = ("holds", "may hold", "receives", "equals", "orders", "adds", "namesake")


class TypeLabels(NamedTuple):
    """A language's plain ``types``, and the one of them that is true of any named type."""

    types: tuple[str, ...]
    of_instances: str

    @property
    def all(self) -> tuple[str, ...]:
        return *self.types, NAMED, MIXED


@dataclass
class SlotGraph:
    """Slots are numbered. An edge is a member of ``RELATIONS`` and two slots.

    ``given`` are the labels that the code proves.
    """

    labels: TypeLabels
    kinds: list[str] = field(default_factory=list)
    features: list[set[str]] = field(default_factory=list)
    edges: dict[tuple[int, int], str] = field(default_factory=dict)
    given: dict[int, str] = field(default_factory=dict)

    def add(self, kind: str) -> int:
        self.kinds.append(kind)
        self.features.append({kind})
        return len(self.kinds) - 1

    def relate(self, first: int, relation: str, second: int) -> None:
        """Two slots get one edge, as a repeated statement is no new evidence."""
        if first != second and (second, first) not in self.edges:
            self.edges.setdefault((first, second), relation)
