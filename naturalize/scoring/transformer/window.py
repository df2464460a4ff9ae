"""One stretch of leaves as the network takes it, in training and in use."""

from typing import NamedTuple

import numpy as np

from naturalize.scoring.activations import NEVER
from naturalize.scoring.store import Array
from naturalize.semantic.declarations import Declaration

LENGTH = 2048
"""Training takes half as many leaves at a time, which is quicker. More than this gains nothing."""
BLOCK = 64
"""A leaf attends to the others of its block."""
SHIFTS = 0, BLOCK // 2
"""Of the blocks, in the even and in the odd layers."""
DISTANCES = np.arange(BLOCK) - np.arange(BLOCK)[:, None] + BLOCK - 1
"""From each leaf of a block to each other one, as columns of a layer's ``distances``."""
HEAD = 32
LOOKS = 4
"""How many heads a variable has to look over its window."""
NEARNESS = 5
NAMING_SCALE = 0.3
COPY_COST = 3.0
"""A window offers thousands of copies, which would drown the vocabulary when training starts."""

_STEPS = np.arange(3 * LENGTH, dtype=np.float32)
_LOGS, _SHARES = -0.5 * np.log1p(_STEPS), 2 / (1 + _STEPS)


Shape = tuple[str, str, str, str]


class Leaf(NamedTuple):
    """``shape`` stands in for the inner nodes of the tree, which would double the row."""

    text: str
    shape: Shape
    variable: Declaration | None = None
    declares: bool = False


class Window(NamedTuple):
    """``inputs``, ``shapes``, ``offers``, ``files`` and ``groups`` have a row for each leaf. A
    group is one variable's leaves, or those of one text.

    The others have a row for each variable that is asked about: the leaf that declares it, the
    share of each leaf in its mean, how near each leaf is to it, and ``NEVER`` for those of another
    file.
    """

    inputs: Array
    shapes: Array
    offers: Array
    files: Array
    groups: Array
    declared: Array
    shares: Array
    nearness: Array
    foreign: Array


def window_of(
    inputs: Array, shapes: Array, offers: Array, files: Array, keys: Array, declared: Array
) -> Window:
    """Leaves of one file with equal ``keys`` form a group."""
    groups = np.unique(files.astype(np.int64) << 32 | keys, return_inverse=True)[1]
    size, places = len(keys), np.arange(len(keys), dtype=np.int16)
    is_own = groups == groups[declared, None]
    behind = places - np.maximum.accumulate(np.where(is_own, places, -size), axis=1)
    ahead = np.minimum.accumulate(np.where(is_own, places, 2 * size)[:, ::-1], axis=1)[:, ::-1]
    ahead, after = ahead - places, places - declared[:, None]
    nearness = [
        _LOGS[np.minimum(behind, ahead)],
        _SHARES[behind],
        _SHARES[ahead],
        _LOGS[abs(after)],
        np.sign(after) / (1 + abs(after) / 4),
    ]
    return Window(
        inputs,
        shapes,
        offers,
        files,
        groups,
        declared,
        (is_own / is_own.sum(axis=1, keepdims=True)).astype(np.float32),
        np.stack(nearness, axis=1, dtype=np.float32),
        (files != files[declared, None]) * np.float32(NEVER),
    )
