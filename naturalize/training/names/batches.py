"""Cut a batch from the dataset, hiding evidence at random so the model copes without it."""

from dataclasses import dataclass

import numpy as np

from naturalize.scoring.names.features import (
    ALONE,
    KNOWN,
    NEIGHBOURS_ONLY,
    OBSERVED,
    PAIRWISE,
    PROFILE,
    VISIBLE,
)
from naturalize.scoring.store import Array
from naturalize.training.names.dataset import Dataset
from naturalize.training.names.examples import SHORTHAND

_MODE_SHARES = {VISIBLE: 0.72, NEIGHBOURS_ONLY: 0.16, ALONE: 0.12}
_PROFILE_SHARE = 0.7


@dataclass
class Batch:
    """Each ``*_owners`` says which example, or for ways which candidate, an entry belongs to."""

    modes: Array
    context: Array
    context_owners: Array
    context_weights: Array
    candidates: Array
    candidate_owners: Array
    ways: Array
    way_owners: Array
    bonuses: Array
    bonus_owners: Array
    relations: Array
    neighbours: Array
    firsts: Array
    edge_owners: Array
    taken: Array
    taken_owners: Array
    gold: Array
    gold_candidates: Array
    """The candidates that spell their example's name."""


def random_batch(data: Dataset, rows: Array, random: np.random.Generator, dropout: float) -> Batch:
    modes = random.choice(list(_MODE_SHARES), len(rows), p=list(_MODE_SHARES.values()))
    # Nobody chooses the name in `{ name } = …`, but a minifier replaces it like any other.
    modes[(data.sorts[rows] == SHORTHAND) & (modes == VISIBLE)] = NEIGHBOURS_ONLY
    profiles = random.random(len(rows)) < _PROFILE_SHARE
    return cut_batch(data, rows, modes, profiles, random, dropout)


def cut_batch(
    data: Dataset,
    rows: Array,
    modes: Array,
    profiles: Array,
    random: np.random.Generator,
    dropout: float,
) -> Batch:
    size = len(rows)
    allowed = np.zeros((size, 4), bool)
    allowed[:, KNOWN] = True
    allowed[:, OBSERVED] = modes == VISIBLE
    allowed[:, PROFILE] = (modes == VISIBLE) & profiles
    allowed[:, PAIRWISE] = modes != ALONE

    context, owners = data.cut("context", rows)
    keep = allowed[owners, context & 3] & (context > 3)
    counts = np.bincount(owners[keep], minlength=size)
    keep &= random.random(len(keep)) >= dropout
    context, context_owners = context[keep] >> 2, owners[keep]
    weights = (1 / np.sqrt(np.maximum(counts, 1)) / (1 - dropout))[context_owners]

    taken, taken_owners = data.cut("taken", rows)
    keep = modes[taken_owners] != ALONE
    taken, taken_owners = taken[keep], taken_owners[keep]

    candidates, owners = data.cut("candidates", rows)
    ways, way_rows = data.cut("ways", rows)
    way_owners = (
        data.cut("way_owners", rows)[0] + np.searchsorted(owners, np.arange(size))[way_rows]
    )
    usable = allowed[way_rows, ways & 3]
    pairwise = ways & 3 == PAIRWISE
    spelled = data.spellings[candidates]
    built = np.bincount(way_owners[usable & ~pairwise], minlength=len(candidates)) > 0
    related = np.bincount(way_owners[usable], minlength=len(candidates)) > 0
    clashes = np.isin(candidates * size + owners, taken * size + taken_owners)
    keep = (built | related & (spelled[:, 0] >= 0)) & ~clashes
    usable &= keep[way_owners]
    way_owners = (np.cumsum(keep) - 1)[way_owners]
    candidates, owners = candidates[keep], owners[keep]

    neighbours, edge_owners = data.cut("neighbours", rows)
    linked = modes[edge_owners] != ALONE
    taken_names = data.spellings[taken, 0].astype(np.int64)
    return Batch(
        modes=modes,
        context=context,
        context_owners=context_owners,
        context_weights=weights.astype(np.float32),
        candidates=spelled[keep].astype(np.int64),
        candidate_owners=owners,
        ways=ways[usable & ~pairwise] >> 2,
        way_owners=way_owners[usable & ~pairwise],
        bonuses=ways[usable & pairwise] >> 2,
        bonus_owners=way_owners[usable & pairwise],
        relations=(data.cut("relations", rows)[0] >> 2).reshape(-1, 2)[linked],
        neighbours=data.spellings[neighbours[linked]].astype(np.int64),
        firsts=data.cut("firsts", rows)[0][linked].astype(bool),
        edge_owners=edge_owners[linked],
        taken=taken_names[taken_names >= 0],
        taken_owners=taken_owners[taken_names >= 0],
        gold=data.spellings[data.gold[rows]].astype(np.int64),
        gold_candidates=np.flatnonzero(candidates == data.gold[rows][owners]),
    )
