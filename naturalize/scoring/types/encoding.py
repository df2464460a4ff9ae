"""A graph of slots as arrays. Training and annotating both start from these."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from naturalize.scoring.store import Array
from naturalize.semantic.slots import KINDS, RELATIONS, SlotGraph
from naturalize.text.checksum import checksum

EXTRACTOR = 2
"""Raise this with any change to the slots, their features, their edges or the stored rows."""

FREE = -1
ROUNDS = 4
"""Of message passing. Training runs as many, so the potentials suit them where there are loops."""


class Encoded(NamedTuple):
    """``owners`` is the slot of each feature, in order. An edge is two slots and its table."""

    features: Array
    owners: Array
    edges: Array
    given: Array


def encode(graph: SlotGraph) -> Encoded:
    features = [hashed for own in graph.features for hashed in sorted(map(checksum, own))]
    size = len(graph.kinds)
    kinds = [KINDS.index(kind) for kind in graph.kinds]
    edges = [
        (one, other, (RELATIONS.index(name) * len(KINDS) + kinds[one]) * len(KINDS) + kinds[other])
        for (one, other), name in graph.edges.items()
    ]
    return Encoded(
        np.array(features, np.uint32),
        np.repeat(np.arange(size, dtype=np.int32), [len(own) for own in graph.features]),
        np.array(edges, np.int32).reshape(-1, 3),
        label_numbers(graph, graph.given),
    )


def label_numbers(graph: SlotGraph, labels: Mapping[int, str]) -> Array:
    numbers = np.full(len(graph.kinds), FREE, np.int8)
    numbers[list(labels)] = list(map(graph.labels.all.index, labels.values()))
    return numbers
