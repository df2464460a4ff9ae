"""What the networks share."""

import numpy as np

from naturalize.scoring.store import Array

NEVER = -1e4
"""The score of what must get no probability. Unlike infinity, it survives arithmetic."""


def sigmoid(inputs: Array) -> Array:
    """By way of ``tanh``, which cannot overflow."""
    outputs: Array = 0.5 + 0.5 * np.tanh(0.5 * inputs)
    return outputs


def softmax(scores: Array) -> Array:
    """Along the last axis."""
    weights: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def softmax_of_some(scores: Array) -> Array:
    """Where all that is not listed scores 0 together, and gets what the others leave over."""
    return softmax(np.insert(scores, 0, 0, axis=-1))[..., 1:]


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    normalised: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return normalised
