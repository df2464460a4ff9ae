"""The second look that ``deminify`` takes at each variable's best few names, with the file in view.

``training.deminify.fit`` computes the same probabilities in PyTorch.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import Array, ModelStore, Weights, restored
from naturalize.syntax.filetypes import Language

KIND = "deminify"
EXTRACTOR = 2
"""Raise this with any change to the terms in ``tools.deminify.terms``."""


class Shortlists(NamedTuple):
    """Each has a row for each variable. ``names`` and ``terms`` have its candidates next."""

    names: list[list[str]]
    terms: Array
    contexts: Array
    is_free: Array


class Reranker:
    """The mean of a few like networks, which does better than one large one."""

    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays
        self.networks = range(weights.settings["networks"])

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Reranker":
        return cls(store.read(language, KIND, EXTRACTOR))

    def probabilities(self, shortlists: Shortlists, vocabulary: NameVocabulary) -> Array:
        """What a row leaves over is for all other names."""
        terms = (shortlists.terms - self.arrays["centres"]) / self.arrays["spreads"]
        vectors = vocabulary.embed([name for own in shortlists.names for name in own])
        vectors = vectors.reshape(*shortlists.is_free.shape, -1)
        scores = [self._scores(n, terms, shortlists.contexts, vectors) for n in self.networks]
        odds = np.exp(np.minimum(scores, 30)) * shortlists.is_free
        probabilities: Array = (odds / (1 + odds.sum(axis=2, keepdims=True))).mean(axis=0)
        return probabilities

    def _scores(self, network: int, terms: Array, contexts: Array, vectors: Array) -> Array:
        layer = partial(self._layer, network)
        fits = layer("context", contexts)[:, None] * layer("name", vectors)
        inputs = np.concatenate([terms, fits], axis=2)
        first = np.maximum(layer("first", inputs), 0)
        mean = layer("others", first.mean(axis=1, keepdims=True))
        second = np.maximum(layer("second", first) + mean, 0)
        scores: Array = (layer("output", second) + layer("direct", inputs))[:, :, 0]
        return scores

    def _layer(self, network: int, name: str, inputs: Array) -> Array:
        key = f"{network}.{name}"
        flat = inputs.reshape(-1, inputs.shape[-1]) @ restored(self.arrays, f"{key}.weight").T
        outputs: Array = flat.reshape(*inputs.shape[:-1], -1) + self.arrays[f"{key}.bias"]
        return outputs
