"""Each slot's marginal distribution over types, and when that is sure enough to answer."""

import numpy as np

from naturalize.scoring.activations import softmax
from naturalize.scoring.hashes import rows_of
from naturalize.scoring.store import Array, ModelStore, Weights
from naturalize.scoring.sums import sum_features, sum_into
from naturalize.scoring.types.encoding import EXTRACTOR, FREE, ROUNDS, Encoded, encode
from naturalize.semantic.slots import NAMED, SlotGraph, TypeLabels
from naturalize.syntax.filetypes import Language

KIND = "types"

CERTAIN = 30.0
"""The score of a given label, which no message can outweigh."""


class TypeModel:
    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays
        self.threshold = float(weights.settings["threshold"])

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "TypeModel":
        return cls(store.read(language, KIND, EXTRACTOR))

    def predict(self, graph: SlotGraph) -> list[str | None]:
        """Each slot's type, or ``None`` where the model abstains."""
        best, confidence = choose(self.marginals(encode(graph)), graph.labels)
        return [
            graph.labels.types[label] if sure else None
            for label, sure in zip(best.tolist(), confidence >= self.threshold, strict=True)
        ]

    def marginals(self, graph: Encoded, rounds: int = ROUNDS) -> Array:
        """Sum-product, with all messages sent at once: every slot has the same labels."""
        unary = self._unary(graph)
        first, second, relation = graph.edges.T
        senders, receivers = np.append(first, second), np.append(second, first)
        tables = np.exp(self.arrays["pairwise"])
        tables = np.concatenate([tables[relation], tables[relation].transpose(0, 2, 1)])
        messages = np.zeros((len(senders), unary.shape[1]), np.float32)
        totals = unary
        for _ in range(rounds):
            beliefs = softmax(totals[senders] - np.roll(messages, len(first), axis=0))
            messages = np.log(np.einsum("ea,eab->eb", beliefs, tables))
            messages[graph.given[receivers] != FREE] = 0
            totals = unary + sum_into(len(unary), receivers, messages)
        return softmax(totals)

    def _unary(self, graph: Encoded) -> Array:
        arrays, size = self.arrays, len(graph.given)
        rows = rows_of(arrays["hashes"], graph.features)
        starts = np.searchsorted(graph.owners, np.arange(size + 1))
        sums = sum_features(arrays, "features", rows, starts)
        hidden = np.maximum(sums @ arrays["inner.weight"].T + arrays["inner.bias"], 0)
        scores: Array = np.hstack([sums, hidden]) @ arrays["outer.weight"].T + arrays["outer.bias"]
        given = graph.given != FREE
        scores[given] = CERTAIN * np.eye(scores.shape[1])[graph.given[given]]
        return scores


def choose(marginals: Array, labels: TypeLabels) -> tuple[Array, Array]:
    """Each slot's likeliest type, and how sure it is."""
    best = marginals[:, : len(labels.types)].argmax(axis=1)
    chance = marginals[np.arange(len(best)), best]
    # Whether a type has a name of its own is the author's choice, which the code hardly shows.
    named = marginals[:, labels.all.index(NAMED)]
    is_instance = best == labels.types.index(labels.of_instances)
    return best, chance / (1 - named * np.where(is_instance, 0.85, 0.5))
