"""A gated recurrent network over call words, run in numpy."""

from collections.abc import Mapping, Sequence

import numpy as np

from naturalize.scoring.activations import sigmoid, softmax
from naturalize.scoring.store import Array, restored


class Recurrent:
    """One row of ``words`` both feeds a word in and scores it as the next.

    A type's words are consecutive rows, and the softmax is over those alone. The cell is
    PyTorch's GRU, with the gates in its order: reset, update, new.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = {name[4:]: array for name, array in arrays.items() if name[:4] == "rnn."}
        self._arrays["words.scales"] = self._arrays["scales"]

    def probabilities(self, rows: range, sentences: Sequence[Sequence[int]]) -> list[list[float]]:
        """For each sentence of positions in ``rows``, the probability of all but its first word."""
        arrays, span = self._arrays, slice(rows.start, rows.stop)
        words = restored(arrays, "words", span)
        bias = arrays["bias"][span].astype(np.float32)
        padded = np.zeros((len(sentences), max(map(len, sentences))), np.intp)
        for row, sentence in zip(padded, sentences, strict=True):
            row[: len(sentence)] = sentence
        state = np.zeros((len(sentences), arrays["projection"].shape[1]), np.float32)
        columns = []
        for given, following in zip(padded.T, padded.T[1:], strict=False):
            state = self._advance(state, words[given])
            scores = state @ arrays["projection"].T @ words.T + bias
            columns.append(softmax(scores)[np.arange(len(scores)), following])
        table = np.stack(columns, axis=1).tolist()
        return [row[: len(sentence) - 1] for row, sentence in zip(table, sentences, strict=True)]

    def _advance(self, state: Array, inputs: Array) -> Array:
        arrays, size = self._arrays, state.shape[1]
        fed = inputs @ arrays["weight_ih"].T + arrays["bias_ih"]
        kept = state @ arrays["weight_hh"].T + arrays["bias_hh"]
        gates = sigmoid((fed + kept)[:, : 2 * size])
        new = np.tanh(fed[:, 2 * size :] + gates[:, :size] * kept[:, 2 * size :])
        advanced: Array = new + gates[:, size:] * (state - new)
        return advanced
