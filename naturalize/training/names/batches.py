"""Cut a batch from the dataset, hiding evidence at random so the model copes without it."""

from dataclasses import dataclass, replace

import numpy as np

from naturalize.scoring.names.features import ALONE, VISIBLE
from naturalize.scoring.names.hashing import (
    DECLARED,
    KINDS,
    KNOWN,
    NOTE,
    OBSERVED,
    PAIRWISE,
    PROFILE,
    TAG_BITS,
)
from naturalize.scoring.store import Array
from naturalize.training.names.dataset import Dataset
from naturalize.training.names.examples import SHORTHAND
from naturalize.training.names.recipe import NameRecipe

_PROFILE_SHARE = 0.45
_MINIFIED_SHARE = 0.35


@dataclass
class NameBatch:
    """Each ``*_owners`` says which example, or for ways which candidate, an entry belongs to."""

    modes: Array
    terseness: Array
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


def random_batch(
    data: Dataset, rows: Array, random: np.random.Generator, recipe: NameRecipe, kept: Array
) -> NameBatch:
    """``kept`` is how often each context feature is shown, before the recipe's dropout."""
    size = len(rows)
    # Nobody chooses the name in `{ name } = …`, but a minifier replaces it like any other.
    visible = (random.random(size) >= recipe.alone) & (data.sorts[rows] != SHORTHAND)
    allowed = kinds_allowed(visible, random.random(size) < _PROFILE_SHARE)
    allowed[:, DECLARED] = visible | (random.random(size) >= _MINIFIED_SHARE)
    batch = cut_batch(data, rows, allowed)
    keep = random.random(len(batch.context)) < (1 - recipe.dropout) * kept[batch.context]
    return replace(
        batch,
        context=batch.context[keep],
        context_owners=batch.context_owners[keep],
        context_weights=batch.context_weights[keep] / (1 - recipe.dropout),
    )


def kinds_allowed(visible: Array, profiles: Array) -> Array:
    """For each example, which kinds of feature it may use."""
    allowed = np.zeros((len(visible), KINDS + 1), bool)
    allowed[:, KNOWN] = allowed[:, DECLARED] = True
    allowed[:, OBSERVED] = allowed[:, PAIRWISE] = visible
    allowed[:, PROFILE] = visible & profiles
    return allowed


def cut_batch(data: Dataset, rows: Array, allowed: Array) -> NameBatch:
    size, visible = len(rows), allowed[:, OBSERVED]
    masks = np.packbits(allowed, axis=1, bitorder="little")[:, 0]

    context, owners = data.columns["context"].take(rows)
    keep = allowed[owners, context & KINDS] & (context >> TAG_BITS > 0)
    counts = np.bincount(owners[keep], minlength=size)
    context, context_owners = context[keep] >> TAG_BITS, owners[keep]
    weights = (1 / np.sqrt(np.maximum(counts, 1)))[context_owners]

    candidates, owners = data.columns["candidates"].take(rows)
    ways, counts = (
        data.columns["ways"].take(rows)[0],
        data.columns["way_counts"].take(rows)[0].astype(np.int64),
    )
    tags = ways.astype(np.uint8)
    # One bit for each way: that of its kind, if its example may use the kind.
    kinds = np.repeat(masks[owners], counts) & (np.uint8(1) << (tags & KINDS))
    reasons = np.bitwise_or.reduceat(kinds * (tags & NOTE == 0), np.cumsum(counts) - counts)
    spelled = data.spellings[candidates]
    built = reasons % (1 << PAIRWISE) > 0
    keep = built | (reasons > 0) & (spelled[:, 0] >= 0)
    keep &= ~(data.columns["clashes"].take(rows)[0].astype(bool) & visible[owners])
    way_owners = np.repeat(np.cumsum(keep) - 1, counts)
    pairwise = (kinds == 1 << PAIRWISE) & np.repeat(keep, counts)
    unary = (kinds % (1 << PAIRWISE) > 0) & np.repeat(keep & built, counts)
    candidates, owners = candidates[keep], owners[keep]

    seen = rows[visible]
    neighbours, edge_places = data.columns["neighbours"].take(seen)
    barred, barred_places = data.columns["taken"].take(seen)
    taken = data.spellings[barred, 0].astype(np.int64)
    edge_owners, taken_owners = (np.flatnonzero(visible)[at] for at in (edge_places, barred_places))
    return NameBatch(
        modes=np.where(visible, VISIBLE, ALONE),
        terseness=data.terseness[rows] * visible,
        context=context,
        context_owners=context_owners,
        context_weights=weights.astype(np.float32),
        candidates=spelled[keep].astype(np.int64),
        candidate_owners=owners,
        ways=ways[unary] >> TAG_BITS,
        way_owners=way_owners[unary],
        bonuses=(ways[pairwise] >> TAG_BITS).astype(np.int64),
        bonus_owners=way_owners[pairwise],
        relations=data.columns["relations"].take(seen)[0] >> TAG_BITS,
        neighbours=data.spellings[neighbours].astype(np.int64),
        firsts=data.columns["firsts"].take(seen)[0].astype(bool),
        edge_owners=edge_owners,
        taken=taken[taken >= 0],
        taken_owners=taken_owners[taken >= 0],
        gold=data.spellings[data.gold[rows]].astype(np.int64),
        gold_candidates=np.flatnonzero(candidates == data.gold[rows][owners]),
    )
