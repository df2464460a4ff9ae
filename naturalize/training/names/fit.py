"""Fit the name model: each name given its neighbours' names, which needs no partition function."""

from math import ceil

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from naturalize.report.progress import track
from naturalize.training.names.batches import Batch, random_batch
from naturalize.training.names.dataset import Dataset, Vocabulary
from naturalize.training.names.network import Network, Scores
from naturalize.training.names.recipe import Recipe


def fit(data: Dataset, vocabulary: Vocabulary, recipe: Recipe, seed: int) -> Network:
    # One thread gives the same weights on every run, and leaves a core for the other language.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = Network(vocabulary)
    optimiser = torch.optim.AdamW(
        network.parameters(), recipe.rate, (0.9, 0.99), weight_decay=recipe.decay, fused=True
    )
    squares = torch.full((len(network.context),), 1e-7)
    count = len(data.gold)
    size = min(recipe.batch, count)
    steps = max(recipe.fewest_steps, int(recipe.epochs * count / size))
    order = np.concatenate([random.permutation(count) for _ in range(ceil(steps * size / count))])
    for step in track(range(steps), "Fitting names", steps):
        pace = min((step + 1) / 50, 1, 1.5 * (1 - step / steps))
        batch = random_batch(data, order[step * size : (step + 1) * size], random, recipe.dropout)
        touched, places = np.unique(batch.context, return_inverse=True)
        rows = torch.from_numpy(touched)
        context = network.context.index_select(0, rows).requires_grad_()
        loss = _loss(network, network(batch, context, places), batch, recipe) / size
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.param_groups[0]["lr"] = recipe.rate * pace
        optimiser.step()
        # Adagrad with one accumulator a row.
        gradient = context.grad
        assert gradient is not None
        squares[rows] += torch.linalg.vector_norm(gradient, dim=1).square() / gradient.shape[1]
        gradient *= (squares[rows].rsqrt() * (-recipe.context_rate * pace))[:, None]
        network.context.index_copy_(0, rows, gradient.add_(context.detach()))
    return network.eval()


def _loss(network: Network, scores: Scores, batch: Batch, recipe: Recipe) -> Tensor:
    unknown = torch.from_numpy(batch.gold[:, 0] < 0)
    spelled = torch.from_numpy(batch.gold)[unknown, 1:]
    loss = 0.3 * network.spelling_loss(scores.queries[unknown], spelled)
    if recipe.likelihood:
        loss = loss + recipe.likelihood * _surprise(scores)
    if recipe.margin:
        loss = loss + recipe.margin * _hinge(scores, recipe.lead)
    return loss


def _surprise(scores: Scores) -> Tensor:
    """The negative log of the pseudo-likelihood."""
    totals = torch.zeros(len(scores.targets)).index_add(
        0, scores.novel_owners, scores.novel.clamp(max=80).exp()
    )
    right = scores.novel_targets
    within = (totals[scores.novel_owners[right]] + 1e-20).log() - scores.novel[right]
    return functional.cross_entropy(scores.names, scores.targets, reduction="sum") + within.sum()


def _hinge(scores: Scores, lead: float) -> Tensor:
    """The structured hinge over labellings that differ from the true one in one name."""
    names = scores.names[:, :-1]
    last = names.shape[1] - 1
    right = names.gather(1, scores.targets.clamp(max=last)[:, None])[:, 0].index_put(
        (scores.novel_owners[scores.novel_targets],), scores.novel[scores.novel_targets]
    )
    with torch.no_grad():
        top = names.topk(2).indices
        wrong = torch.where(top[:, 0] == scores.targets, top[:, 1], top[:, 0])
    rivals = names.gather(1, wrong[:, None])[:, 0].scatter_reduce(
        0, scores.novel_owners, scores.novel.index_fill(0, scores.novel_targets, -1e4), "amax"
    )
    return torch.relu(lead + rivals - right).sum()
