"""A file's doubtful names, and what the name model expects in their place.

A small ranker reads every variable's cheap features and picks those worth asking about. They are
then all hidden and inferred together, so that one bad name cannot vouch for another.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from naturalize.analysis.context import Context
from naturalize.analysis.findings import RankerKey
from naturalize.analysis.names.file_names import Names
from naturalize.analysis.names.signs import Features, is_copied, signs
from naturalize.analysis.names.surprise import Expectation, add_surprise, swap_gain
from naturalize.scoring.crf.inference import best_assignment
from naturalize.scoring.names.features import VISIBLE
from naturalize.scoring.names.joint import field_of
from naturalize.scoring.ranker import Ranker
from naturalize.semantic.name_graph import Neighbourhood, Variable
from naturalize.semantic.scopes import Scope

_EXTRACTOR = 1
CRYPTIC = RankerKey("cryptic-name", _EXTRACTOR)
MISLEADING = RankerKey("misleading-name", _EXTRACTOR)
SCREEN = RankerKey("name-screen", _EXTRACTOR)
APTNESS = RankerKey("name-aptness", _EXTRACTOR)

_WORTH_ASKING = 0.6
SWAP = "gain from exchanging it with a neighbour"
_BATCH = 64
_CHOICES = 3
_LARGEST_FIELD = 6


@dataclass(eq=False)
class Doubt:
    """``partner`` is a variable whose name suits this one, and whom this one's name suits."""

    variable: Variable
    features: Features
    near: Neighbourhood
    expected: Expectation
    partner: Variable | None = None


class Doubts:
    def __init__(self, context: Context) -> None:
        self.names = context.shared(Names)

    @cached_property
    def signs(self) -> dict[Variable, Features]:
        """Of each name that its author was free to choose."""
        names = self.names
        free = [v for v in names.chosen if not v.binding.is_imposed and not is_copied(names, v)]
        return dict(zip(free, signs(names, free), strict=True))

    @cached_property
    def all(self) -> dict[Variable, Doubt]:
        chances = self.chances(SCREEN, list(self.signs.values()))
        pairs = zip(self.signs, chances, strict=True)
        return self._infer([variable for variable, chance in pairs if chance >= _WORTH_ASKING])

    def about(self, variable: Variable) -> Doubt:
        """Also for one that was not thought worth asking about."""
        if variable in self.all:
            return self.all[variable]
        if variable not in self.signs:
            (self.signs[variable],) = signs(self.names, [variable])
        return self._infer([variable])[variable]

    def chances(self, key: RankerKey, rows: Sequence[Features]) -> list[float]:
        return self.names.models.get(Ranker.load, key).probabilities(rows) if rows else []

    def _infer(self, variables: Sequence[Variable]) -> dict[Variable, Doubt]:
        """A doubtful word is still evidence about a letter, as `orders` is about its `q`."""
        short: list[Variable] = []
        others: list[Variable] = []
        for variable in variables:
            is_word = self.names.looks.of(variable.name).is_readable and variable.name.isalpha()
            (others if is_word else short).append(variable)
        doubts = [*self._ask(short, short), *self._ask(others, variables)]
        for members in _by_function(doubts):
            _pair(members)
        for doubt in doubts:
            add_surprise(self.names, doubt.variable, doubt.expected, doubt.features)
        return {doubt.variable: doubt for doubt in doubts}

    def _ask(self, variables: Sequence[Variable], unknown: Sequence[Variable]) -> list[Doubt]:
        names, graph = self.names, self.names.graph
        # A pasted fault must not vouch for the first either.
        spelled = {variable.name for variable in unknown}
        hidden = {other.binding for other in graph.variables if other.name in spelled}
        doubts = []
        for start in range(0, len(variables), _BATCH):
            batch = variables[start : start + _BATCH]
            nears = list(map(graph.neighbourhood, batch))
            beliefs = names.model.beliefs(graph, batch, nears, names.habits, VISIBLE, hidden)
            doubts += [
                Doubt(variable, dict(self.signs[variable]), near, Expectation(names.model, belief))
                for variable, near, belief in zip(batch, nears, beliefs, strict=True)
            ]
        for members in _by_function(doubts):
            for start in range(0, len(members), _LARGEST_FIELD):
                self._agree(members[start : start + _LARGEST_FIELD])
        return doubts

    def _agree(self, doubts: Sequence[Doubt]) -> None:
        """Expect of each the name that it has in their likeliest labelling."""
        domains = [[name for name, _ in doubt.expected.good[:_CHOICES]] for doubt in doubts]
        variables, nears = [doubt.variable for doubt in doubts], [doubt.near for doubt in doubts]
        is_linked = any(edge.other in variables for near in nears for edge in near.edges)
        if len(doubts) > 1 and (is_linked or len({domain[0] for domain in domains}) < len(doubts)):
            beliefs = [doubt.expected.among_good for doubt in doubts]
            field = field_of(self.names.model, self.names.graph, variables, domains, nears, beliefs)
            for doubt, domain, label in zip(doubts, domains, best_assignment(field), strict=True):
                doubt.expected.name = domain[label]


def _by_function(doubts: Sequence[Doubt]) -> list[list[Doubt]]:
    functions: dict[Scope | None, list[Doubt]] = {}
    for doubt in doubts:
        functions.setdefault(doubt.variable.binding.scope.function, []).append(doubt)
    return list(functions.values())


def _pair(doubts: Sequence[Doubt]) -> None:
    by_name = {doubt.variable.name: doubt for doubt in doubts}
    for doubt in doubts:
        for name, _ in doubt.expected.likely:
            other = by_name.get(name)
            if other and other is not doubt and not doubt.partner and not other.partner:
                gain = swap_gain(doubt.variable, doubt.expected, other.variable, other.expected)
                if gain > 0:
                    doubt.partner, other.partner = other.variable, doubt.variable
                    doubt.features[SWAP] = other.features[SWAP] = gain
