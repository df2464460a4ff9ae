"""MAP labels and marginals: exact where the field is small, approximate where it is not."""

from math import log

import numpy as np

from naturalize.scoring.activations import softmax
from naturalize.scoring.crf.field import Assignment, Field
from naturalize.scoring.crf.search import search
from naturalize.scoring.store import Array

_LOG_MOST_STATES = log(20_000)
_MOST_AXES = 24
_FLOOR = -700.0


def best_assignment(field: Field) -> Assignment:
    """The MAP labelling. Where the labels allow no legal one, some constraint is broken."""
    if not _is_small(field):
        return search(field)
    table = joint_table(field)
    return [int(at) for at in np.unravel_index(table.argmax(), table.shape)]


def marginals(field: Field) -> list[Array]:
    if not _is_small(field):
        return sum_product(field)
    table = joint_table(field)
    chances = softmax(table.ravel()).reshape(table.shape)
    axes = range(table.ndim)
    return [chances.sum(tuple(a for a in axes if a != node)) for node in axes]


def joint_table(field: Field) -> Array:
    """The score of every labelling, with an axis for each node."""
    sizes = [len(labels) for labels in field.labels]

    def along(potential: Array, *nodes: int) -> Array:
        return potential.reshape([size if n in nodes else 1 for n, size in enumerate(sizes)])

    table = np.zeros(sizes)
    for node, scores in enumerate(field.unary):
        table += along(scores, node)
    for nodes, potential in field.with_constraints_as_potentials().pairwise.items():
        table += along(potential, *nodes)
    return table


def sum_product(field: Field, rounds: int = 50) -> list[Array]:
    """Marginals by message passing: exact on a tree, and an estimate where there are loops."""
    neighbours = field.with_constraints_as_potentials().neighbours
    has_loops = sum(map(len, neighbours)) >= 2 * len(neighbours)
    inbox = [
        {sender: np.zeros(len(field.labels[node])) for sender in senders}
        for node, senders in enumerate(neighbours)
    ]
    for _ in range(rounds):
        change = 0.0
        for node, senders in enumerate(neighbours):
            total = field.unary[node] + sum(inbox[node].values())
            for receiver, table in senders.items():
                message = np.logaddexp.reduce((total - inbox[node][receiver])[:, None] + table)
                # Around a loop, messages that are not rescaled grow without bound.
                message = np.maximum(message - has_loops * message.max(), _FLOOR)
                change = max(change, float(np.abs(message - inbox[receiver][node]).max()))
                inbox[receiver][node] = message
        if change < 1e-9:
            break
    return [softmax(field.unary[node] + sum(own.values())) for node, own in enumerate(inbox)]


def _is_small(field: Field) -> bool:
    sizes = [len(labels) for labels in field.labels]
    return 0 < len(sizes) <= _MOST_AXES and sum(map(log, sizes)) <= _LOG_MOST_STATES
