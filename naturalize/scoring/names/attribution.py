"""Which pieces of code speak for each predicted name, found by leaving each piece out."""

from collections.abc import Iterator
from typing import NamedTuple

from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import NameGraph, Neighbourhood, Variable, without_position

_MOST_LABELS = 60
_MOST_CONTRIBUTIONS = 3
_LEAST_CONTRIBUTION = 0.3


class Contribution(NamedTuple):
    """``strength`` is what the piece adds to the name's log-probability. ``offset`` is where it
    stands, or ``None`` for the profile."""

    piece: str
    offset: int | None
    strength: float


class Prediction(NamedTuple):
    name: str
    probability: float
    contributions: list[Contribution]


def predictions(
    model: NameModel, graph: NameGraph, variable: Variable, habits: Habits, count: int
) -> list[Prediction]:
    near = graph.neighbourhood(variable)
    (whole,) = model.beliefs(graph, [variable], [near], habits)
    pieces = list(_without_each(model, graph, variable, near, habits))
    found = []
    for name, probability in whole.best(count):
        score = whole.log_probability(name)
        contributions = [
            Contribution(text, at, score - rest.log_probability(name)) for text, at, rest in pieces
        ]
        contributions = sorted(
            (p for p in contributions if p.strength >= _LEAST_CONTRIBUTION),
            key=lambda p: -p.strength,
        )
        found.append(Prediction(name, probability, contributions[:_MOST_CONTRIBUTIONS]))
    return found


def _without(variable: Variable, label: str) -> Variable:
    return variable.with_only(lambda fact: fact.name != label)


def _without_each(
    model: NameModel, graph: NameGraph, variable: Variable, near: Neighbourhood, habits: Habits
) -> Iterator[tuple[str, int | None, Belief]]:
    labels: dict[str, int] = {}
    for link in near.links:
        if link.role:
            labels.setdefault(link.label, link.offset)
    for edge in near.edges:
        labels.setdefault(edge.other.name, edge.offset)
    for label, offset in list(labels.items())[:_MOST_LABELS]:
        links = [link for link in near.links if without_position(link.label) != label]
        edges = [edge for edge in near.edges if edge.other.name != label]
        rest = Neighbourhood(near.shapes, links, edges)
        (belief,) = model.beliefs(graph, [_without(variable, label)], [rest], habits)
        yield f"`{label}`", offset, belief
    twins = {other.name: other for _, others in graph.alike(variable) for other, _ in others[::-1]}
    for name, twin in list(twins.items())[:_MOST_LABELS]:
        if name not in labels:
            hidden = {v.binding for v in graph.variables if v.name == name} | {variable.binding}
            (belief,) = model.beliefs(graph, [variable], [near], habits, hidden)
            yield f"a like variable, `{name}`", twin.binding.start, belief
    if habits.tables:
        yield (
            "the project's other files",
            None,
            model.beliefs(graph, [variable], [near], Habits())[0],
        )
