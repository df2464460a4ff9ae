"""The transformer's layers in numpy. ``training.transformer.network`` computes the same."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from naturalize.scoring.activations import NEVER, softmax
from naturalize.scoring.store import Array, restored
from naturalize.scoring.transformer.texts import FORMS, OFFERS, WAYS, Vocabulary
from naturalize.scoring.transformer.window import (
    BLOCK,
    DISTANCES,
    HEAD,
    LOOKS,
    NAMING_SCALE,
    NEARNESS,
    SHIFTS,
    Window,
)


class Scores(NamedTuple):
    """For a name, its last word and its first: each variable's scores of the vocabulary.

    A copy scores the sum of three: the variable's score of the leaf, and the scores that both
    give to the way in which the leaf's text is changed.
    """

    known: list[Array]
    leaves: Array
    ways_by_variable: Array
    ways_by_leaf: Array


class Network:
    def __init__(self, arrays: Mapping[str, Array], vocabulary: Vocabulary) -> None:
        self._weights = weights = {
            name: restored(arrays, name) if f"{name}.scales" in arrays else array
            for name, array in arrays.items()
        }
        self._layers = [name.removesuffix(".distances") for name in arrays if "distances" in name]
        self._layers.sort()
        spelled = weights["words"][vocabulary.spelled_names()]
        self._names = np.hstack([weights["names"], spelled.reshape(len(spelled), -1)])

    def scores(self, window: Window) -> Scores:
        """The window is whole blocks, and its last half block belongs to no file."""
        weights, states = self._weights, self._read(window)
        cuts = np.cumsum([LOOKS * HEAD, LOOKS * HEAD, len(OFFERS) * HEAD])
        keys, values, sources, ways = np.split(self._linear("shown", states), cuts, axis=1)
        pooled = np.hstack([window.shares @ states, states[window.declared]])
        variables = self._linear("pooled", pooled)
        looks = softmax(_attention(window, self._linear("looking", _normed(variables)), keys))
        seen = (looks @ values.reshape(-1, LOOKS, HEAD).swapaxes(0, 1)).swapaxes(0, 1)
        variables += self._linear("seen", seen.reshape(len(variables), -1))
        variables = _normed(self._feed("feeds.1", self._feed("feeds.0", variables)))
        copying, naming = self._linear("copying", variables), self._linear("naming", variables)
        words = weights["words"]
        cuts = self._names.shape[1] + np.array([0, words.shape[1]])
        name, last, first = np.split(NAMING_SCALE * naming, cuts, axis=1)
        known = [
            name @ self._names.T + weights["name_bias"],
            last @ words.T + weights["word_bias"][0],
            first @ words.T + weights["word_bias"][1],
        ]
        leaves = _attention(window, copying[:, :-WAYS], sources)
        return Scores(known, leaves, copying[:, -WAYS:], ways)

    def _read(self, window: Window) -> Array:
        weights, inputs = self._weights, window.inputs
        last, first, before = weights["words"][inputs[:, 1:4].T]
        entered = np.hstack([last, first + before, weights["labels"][inputs[:, 0]]])
        placed = np.vstack([inputs[:, 4], FORMS + window.shapes.T])
        states = self._linear("entry", entered) + weights["shapes"][placed].sum(axis=0)
        is_member = window.groups == np.arange(window.groups.max() + 1)[:, None]
        shares = np.divide(is_member, is_member.sum(axis=1, keepdims=True), dtype=np.float32)
        for number, layer in enumerate(self._layers):
            normed = _normed(states)
            states += self._linear(f"{layer}.grouped", shares @ normed)[window.groups]
            states += self._heard(layer, normed, window.files, SHIFTS[number % 2])
            states = self._feed(f"{layer}.feed", states)
        return _normed(states)

    def _heard(self, layer: str, normed: Array, files: Array, shift: int) -> Array:
        asked = self._linear(f"{layer}.asking", np.roll(normed, shift, axis=0))
        blocks = np.roll(files, shift).reshape(-1, 1, BLOCK, 1)
        queries, keys, values = asked.reshape(len(blocks), BLOCK, 3, -1, HEAD).transpose(
            2, 0, 3, 1, 4
        )
        scores = (queries * HEAD**-0.5) @ keys.swapaxes(2, 3)
        scores += self._weights[f"{layer}.distances"][:, DISTANCES]
        scores += (blocks != blocks.swapaxes(2, 3)) * np.float32(NEVER)
        heard = (softmax(scores) @ values).swapaxes(1, 2).reshape(normed.shape)
        return np.roll(self._linear(f"{layer}.heard", heard), -shift, axis=0)

    def _feed(self, name: str, states: Array) -> Array:
        hidden = np.maximum(self._linear(f"{name}.inner", _normed(states)), 0)
        fed: Array = states + self._linear(f"{name}.outer", hidden)
        return fed

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self._weights[f"{name}.weight"].T
        return outputs


def _normed(states: Array) -> Array:
    centred: Array = states - states.mean(axis=1, keepdims=True)
    centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred) / states.shape[1] + 1e-5)[:, None]
    return centred


def _attention(window: Window, queries: Array, keys: Array) -> Array:
    """For each head and variable, the scores of the leaves: by what they are, and how near."""
    queries, weights = np.split(queries.reshape(len(queries), -1, HEAD + NEARNESS), [HEAD], axis=2)
    near = (weights @ window.nearness).swapaxes(0, 1) + window.foreign
    keys = keys.reshape(len(keys), -1, HEAD).transpose(1, 2, 0)
    scores: Array = near + (queries * HEAD**-0.5).swapaxes(0, 1) @ keys
    return scores
