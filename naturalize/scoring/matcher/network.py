"""The forward pass, in numpy. ``training.matcher.network`` is its twin; a test compares them."""

from collections.abc import Mapping

import numpy as np

from naturalize.scoring.activations import sigmoid
from naturalize.scoring.matcher.inputs import Bag, Batch, Patches, Touches
from naturalize.scoring.store import Array, restored
from naturalize.scoring.sums import sum_into

FILTERS = 3
"""Neurons a patch. In every hidden layer one neuron in three is linear, and the rest sigmoid."""


def embed(arrays: Mapping[str, Array], table: str, bag: Bag) -> Array:
    """A vector for each of the bag's texts."""
    vectors = restored(arrays, table, bag.tokens) * bag.weights[:, None]
    return sum_into(bag.count, bag.owners, vectors)


class Network:
    """A large matrix is in eight bits, beside a ``.scales`` array; only used rows are read."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        self.patches = Patches.from_arrays(arrays)

    def score(self, batch: Batch) -> Array:
        """The input of the logistic output unit, for each pair."""
        weights = self.arrays
        phrases = embed(weights, "phrase_vectors", batch.phrase)
        bodies = embed(weights, "body_vectors", batch.body)
        product = (phrases[batch.phrase_of] * bodies[batch.body_of]).sum(axis=1, keepdims=True)
        votes = np.hstack([self.patch_layers(batch), self._overlap(batch), product])
        committee = activate(votes @ weights["committee.weight"].T + weights["committee.bias"])
        scores: Array = committee @ weights["output.weight"][0]
        return scores

    def patch_layers(self, batch: Batch) -> Array:
        """The output of the second patch layer: zero for a patch that either text misses."""
        gates = batch.gates(self.patches)
        phrase = self._project("phrase_factors", gates.phrase)[gates.phrase_cells]
        body = self._project("body_factors", gates.body)[gates.body_cells]
        products = (phrase * body).reshape(-1, FILTERS, phrase.shape[1] // FILTERS).sum(axis=2)
        first = activate(products + self.arrays["first_bias"][gates.patches])

        width, fan_out = gates.second.shape[1], self.patches.parents.shape[1]
        links = self.arrays["links"][gates.patches].reshape(-1, fan_out, FILTERS, FILTERS)
        votes = (links * first[:, None, None, :]).sum(axis=3).reshape(-1, FILTERS)
        summed = sum_into(batch.size * width, gates.targets, votes)
        second = activate(summed.reshape(batch.size, width, FILTERS) + self.arrays["second_bias"])
        gated: Array = second * gates.second[:, :, None]
        return gated.reshape(batch.size, width * FILTERS)

    def _overlap(self, batch: Batch) -> Array:
        overlap = batch.overlap(self.arrays["body.rarity"])
        hidden = overlap.features @ self.arrays["probe.weight"].T
        hidden = np.maximum(hidden + restored(self.arrays, "probe_words", overlap.words), 0)
        pooled = sum_into(batch.size, overlap.pairs, hidden * overlap.weights[:, None])
        return np.hstack([pooled, overlap.coverage])

    def _project(self, name: str, touches: Touches) -> Array:
        return sum_into(touches.count, touches.cells, restored(self.arrays, name, touches.slots))


def activate(inputs: Array) -> Array:
    linear = inputs.shape[-1] // FILTERS
    return np.concatenate([inputs[..., :linear], sigmoid(inputs[..., linear:])], axis=-1)
