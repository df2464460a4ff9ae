"""The second look that ``deminify`` takes at each variable's best few names, with the file in view.

``training.deminify.fit`` computes the same probabilities in PyTorch.
"""

from typing import NamedTuple

import numpy as np

from naturalize.scoring.names.vocabulary import NameVocabulary
from naturalize.scoring.store import Array, ModelStore, Weights
from naturalize.syntax.filetypes import Language

KIND = "deminify"
EXTRACTOR = 1
"""Raise this with any change to the terms in ``tools.deminify.terms``."""


class Shortlists(NamedTuple):
    """Each has a row for each variable. ``names`` and ``terms`` have its candidates next."""

    names: list[list[str]]
    terms: Array
    contexts: Array
    is_free: Array


class Reranker:
    def __init__(self, weights: Weights) -> None:
        self.arrays = weights.arrays

    @classmethod
    def load(cls, store: ModelStore, language: Language) -> "Reranker":
        return cls(store.read(language, KIND, EXTRACTOR))

    def probabilities(self, shortlists: Shortlists, vocabulary: NameVocabulary) -> Array:
        """What a row leaves over is for all other names."""
        terms = (shortlists.terms - self.arrays["centres"]) / self.arrays["spreads"]
        context = self._layer("context", shortlists.contexts)[:, None]
        vectors = vocabulary.embed([name for own in shortlists.names for name in own])
        name = self._layer("name", vectors.reshape(*shortlists.is_free.shape, -1))
        inputs = np.concatenate([terms, context * name], axis=2)
        first = np.maximum(self._layer("first", inputs), 0)
        mean = self._layer("others", first.mean(axis=1, keepdims=True))
        second = np.maximum(self._layer("second", first) + mean, 0)
        scores = (self._layer("output", second) + self._layer("direct", inputs))[:, :, 0]
        odds = np.exp(np.minimum(scores, 30)) * shortlists.is_free
        probabilities: Array = odds / (1 + odds.sum(axis=1, keepdims=True))
        return probabilities

    def _layer(self, name: str, inputs: Array) -> Array:
        flat = inputs.reshape(-1, inputs.shape[-1]) @ self.arrays[f"{name}.weight"].T
        outputs: Array = flat.reshape(*inputs.shape[:-1], -1) + self.arrays[f"{name}.bias"]
        return outputs
