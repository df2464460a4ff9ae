"""Local search for the MAP labelling of a large field, after Nice2Predict.

A greedy pass labels the surest nodes first. Then passes over nodes and over edges try each one's
best labels, with a beam that widens; a label that another node holds is taken if that can move.
"""

from math import inf

import numpy as np

from naturalize.scoring.activations import log_softmax
from naturalize.scoring.crf.field import Assignment, Field

_BEAMS = (4, 16, 64)
_GAIN = 1e-6
_UNLABELLED = -1


def search(field: Field, passes: int = 8) -> Assignment:
    state = _State(field)
    nodes = range(len(field.labels))
    for node in sorted(nodes, key=lambda node: -float(log_softmax(field.unary[node]).max())):
        state.put(node, state.best_free(node))
    for number in range(passes):
        beam = _BEAMS[min(number, len(_BEAMS) - 1)]
        gains = [state.improve_node(node, beam) for node in nodes]
        gains += [state.improve_edge(*edge, beam) for edge in field.pairwise]
        if not any(gains):
            break
    return state.chosen


class _State:
    """``local[node]`` is each label's score given the neighbours that are labelled."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.chosen = [_UNLABELLED] * len(field.labels)
        self.local = [scores.astype(np.float64) for scores in field.unary]
        self.holders: list[list[dict[str, int]]] = [[] for _ in field.labels]
        for group in field.distinct:
            holders: dict[str, int] = {}
            for node in group:
                self.holders[node].append(holders)

    def put(self, node: int, at: int) -> float:
        self.chosen[node] = at
        for holders in self.holders[node]:
            holders.setdefault(self.field.labels[node][at], node)
        for other, table in self.field.neighbours[node].items():
            self.local[other] += table[at]
        return float(self.local[node][at])

    def lift(self, node: int) -> float:
        at, self.chosen[node] = self.chosen[node], _UNLABELLED
        label = self.field.labels[node][at]
        for holders in self.holders[node]:
            if holders.get(label) == node:
                del holders[label]
        for other, table in self.field.neighbours[node].items():
            self.local[other] -= table[at]
        return float(self.local[node][at])

    def conflicts(self, node: int, at: int) -> list[int]:
        label = self.field.labels[node][at]
        found = {holders[label] for holders in self.holders[node] if label in holders}
        return sorted(found - {node})

    def best_free(self, node: int) -> int:
        order = np.argsort(-self.local[node], kind="stable").tolist()
        return int(next((at for at in order if not self.conflicts(node, at)), order[0]))

    def attempt(self, moves: dict[int, int | None]) -> bool:
        """Relabel the nodes, those with ``None`` as well as they can; undo it unless it gains."""
        before = {node: self.chosen[node] for node in moves}
        was_legal = not any(self.conflicts(node, at) for node, at in before.items())
        gain = 0.0 if was_legal else inf
        for node in moves:
            gain -= self.lift(node)
        is_legal = True
        for node, wanted in moves.items():
            at = self.best_free(node) if wanted is None else wanted
            is_legal &= not self.conflicts(node, at)
            gain += self.put(node, at)
        if is_legal and gain > _GAIN:
            return True
        for node in moves:
            self.lift(node)
        for node, at in before.items():
            self.put(node, at)
        return False

    def improve_node(self, node: int, beam: int) -> bool:
        scores, now = self.local[node], self.chosen[node]
        clashes = bool(self.conflicts(node, now))
        if not clashes and scores.argmax() == now:
            return False
        for at in np.argsort(-scores, kind="stable")[:beam].tolist():
            if at == now and not clashes:
                break
            conflicts = self.conflicts(node, at)
            if len(conflicts) <= 2 and self.attempt({node: at, **dict.fromkeys(conflicts)}):
                return True
        return False

    def improve_edge(self, first: int, second: int, beam: int) -> bool:
        table = self.field.pairwise[first, second]
        row, column = self.chosen[first], self.chosen[second]
        pairs = (
            table
            + (self.local[first] - table[:, column])[:, None]
            + (self.local[second] - table[row])
        )
        better = np.flatnonzero(pairs > pairs[row, column] + _GAIN)
        for place in better[np.argsort(-pairs.flat[better], kind="stable")][:beam].tolist():
            new_row, new_column = divmod(place, table.shape[1])
            conflicts = {*self.conflicts(first, new_row), *self.conflicts(second, new_column)}
            if conflicts <= {first, second} and self.attempt({first: new_row, second: new_column}):
                return True
        return False
