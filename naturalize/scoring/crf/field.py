"""A field: one joint score over the labels of all its nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import inf

import numpy as np

from naturalize.scoring.store import Array

Assignment = list[int]
"""For each node, the position of its label in that node's ``labels``."""


@dataclass(eq=False)
class Field:
    """Potentials are logarithms. The nodes of one ``distinct`` group need different labels."""

    labels: Sequence[Sequence[str]]
    unary: Sequence[Array]
    pairwise: dict[tuple[int, int], Array] = field(default_factory=dict)
    distinct: Sequence[Sequence[int]] = ()

    def relate(self, first: int, second: int, table: Array) -> None:
        """Add a potential with a row for each label of ``first``."""
        key, table = ((first, second), table) if first < second else ((second, first), table.T)
        self.pairwise[key] = self.pairwise.get(key, 0) + table

    @cached_property
    def neighbours(self) -> list[dict[int, Array]]:
        """For each node, its potentials with a row for each of its own labels."""
        found: list[dict[int, Array]] = [{} for _ in self.labels]
        for (first, second), table in self.pairwise.items():
            found[first][second], found[second][first] = table, table.T
        return found

    def with_constraints_as_potentials(self) -> "Field":
        """The same distribution with no groups. Its size is quadratic in theirs."""
        plain = Field(self.labels, self.unary, dict(self.pairwise))
        for group in self.distinct:
            for first, second in combinations(group, 2):
                same = np.array(self.labels[first])[:, None] == np.array(self.labels[second])
                if same.any():
                    plain.relate(first, second, np.where(same, -inf, 0.0))
        return plain
