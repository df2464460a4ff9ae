"""The joint score of several names, as a field for the inference engine."""

from collections.abc import Sequence

import numpy as np

from naturalize.scoring.crf.field import Field
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.features import MOST_EDGES, number_candidates
from naturalize.scoring.names.model import NameModel, turn
from naturalize.scoring.store import Array
from naturalize.semantic.name_graph import Edge, NameGraph, Neighbourhood, Variable


def field_of(
    model: NameModel,
    graph: NameGraph,
    variables: Sequence[Variable],
    domains: Sequence[Sequence[str]],
    neighbourhoods: Sequence[Neighbourhood],
    beliefs: Sequence[Belief],
) -> Field:
    """A node for each of ``variables``, labelled from its domain. All other names stay fixed.

    ``beliefs`` must be formed with all of ``variables`` hidden.
    """
    nodes = {variable.binding: node for node, variable in enumerate(variables)}
    unary = [
        np.array([belief.log_probability(name) for name in domain])
        for belief, domain in zip(beliefs, domains, strict=True)
    ]
    distinct = graph.places_by_group(nodes).values()
    field = Field(domains, unary, distinct=[group for group in distinct if len(group) > 1])
    vectors = [model.vocabulary.embed(domain) for domain in domains]
    for node, near in enumerate(neighbourhoods):
        # Both ends see an edge; it counts once, from its first.
        edges = [e for e in near.edges[:MOST_EDGES] if e.first and e.other.binding in nodes]
        for edge, relation in zip(edges, model.relations(edges) if edges else (), strict=True):
            other = nodes[edge.other.binding]
            table = (vectors[node] * relation) @ turn(vectors[other]).T
            _add_numbers(model, edge, domains[node], domains[other], table)
            field.relate(node, other, table / model.temperature)
    return field


def _add_numbers(
    model: NameModel, edge: Edge, own: Sequence[str], theirs: Sequence[str], table: Array
) -> None:
    for column, other_name in enumerate(theirs):
        for name, way in number_candidates(edge, other_name):
            if name in own:
                table[own.index(name), column] += model.bonuses([way])[0]
