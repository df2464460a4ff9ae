"""The second look that ``deminify`` takes at each variable's best few names, with the file in view.

``training.deminify.fit`` computes the same probabilities in PyTorch.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from naturalize.scoring.activations import softmax_of_some
from naturalize.scoring.store import Array, ModelStore, Weights
from naturalize.syntax.filetypes import Language

KIND = "deminify"
EXTRACTOR = 3
"""Raise this with any change to the terms in ``tools.deminify.terms``."""


class Shortlists(NamedTuple):
    """Each has a row for each variable. ``names`` and ``terms`` have its candidates next."""

    names: list[list[str]]
    terms: Array
    is_free: Array


class Reranker:
    """The mean of a few like networks, which does better than one large one."""

    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays
        self.networks = range(weights.settings["networks"])

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Reranker":
        return cls(store.read(language, KIND, EXTRACTOR))

    def probabilities(self, shortlists: Shortlists) -> Array:
        """What a row leaves over is for all other names."""
        terms = (shortlists.terms - self.arrays["centres"]) / self.arrays["spreads"]
        scores = [self._scores(network, terms) for network in self.networks]
        chances: Array = softmax_of_some(np.where(shortlists.is_free, scores, -np.inf)).mean(0)
        return chances

    def _scores(self, network: int, inputs: Array) -> Array:
        layer = partial(self._layer, network)
        first = np.maximum(layer("first", inputs), 0)
        mean = layer("others", first.mean(axis=1, keepdims=True))
        second = np.maximum(layer("second", first) + mean, 0)
        scores: Array = (layer("output", second) + layer("direct", inputs))[:, :, 0]
        return scores

    def _layer(self, network: int, name: str, inputs: Array) -> Array:
        key = f"{network}.{name}"
        flat = inputs.reshape(-1, inputs.shape[-1]) @ self.arrays[f"{key}.weight"].T
        outputs: Array = flat.reshape(*inputs.shape[:-1], -1) + self.arrays[f"{key}.bias"]
        return outputs
