"""What the networks share."""

import numpy as np

from naturalize.scoring.store import Array


def sigmoid(inputs: Array) -> Array:
    """By way of ``tanh``, which cannot overflow."""
    outputs: Array = 0.5 + 0.5 * np.tanh(0.5 * inputs)
    return outputs
