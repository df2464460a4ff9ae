"""What the networks share."""

import numpy as np

from naturalize.scoring.store import Array


def sigmoid(inputs: Array) -> Array:
    """By way of ``tanh``, which cannot overflow."""
    outputs: Array = 0.5 + 0.5 * np.tanh(0.5 * inputs)
    return outputs


def softmax(scores: Array) -> Array:
    """Along the last axis."""
    weights: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    normalised: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return normalised
