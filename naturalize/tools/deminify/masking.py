"""A file's name graph with the meaningless names taken out of the evidence."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import fields, replace

from naturalize.scoring.names.features import MOST_EDGES
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.name_graph import Cue, NameGraph, Neighbourhood, Variable


class MaskedGraph(NameGraph):
    """The model can hide names itself, but at a cost for each variable that grows with their
    number. That suits a pair of names, and not a bundle's thousands."""

    def __init__(self, graph: NameGraph, unknown: Collection[Declaration]) -> None:
        super().__init__(**{field.name: getattr(graph, field.name) for field in fields(graph)})
        self.unknown = frozenset(unknown)
        known = [v for v in self.variables if v.binding not in self.unknown]
        self.name_counts = Counter([variable.name for variable in known])
        self._known_cues = {cue.key for variable in known for cue in variable.cues}

    def mask(self, variable: Variable, near: Neighbourhood) -> tuple[Variable, Neighbourhood]:
        unknown = self.unknown
        cues = [cue for cue in variable.cues if cue.about not in unknown]
        links = [link for link in near.links if link.about not in unknown]
        edges = [edge for edge in near.edges[:MOST_EDGES] if edge.other.binding not in unknown]
        return replace(variable, name="", cues=cues), Neighbourhood(near.shapes, links, edges)

    def barred(self, variable: Variable, unknown: Collection[Declaration] = ()) -> set[str]:
        """Nothing: clashes are settled afterwards, for all names together."""
        return set()

    def alike(
        self, variable: Variable, unknown: Collection[Declaration] = ()
    ) -> Iterator[tuple[Cue, list[tuple[Variable, Cue]]]]:
        shared = [cue for cue in variable.cues if cue.key in self._known_cues]
        return super().alike(replace(variable, cues=shared), self.unknown)
