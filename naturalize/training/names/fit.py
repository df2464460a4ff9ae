"""Fit the name model: each name given its neighbours' names, which needs no partition function."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from naturalize.report.progress import track
from naturalize.training.counts import paced_order
from naturalize.training.names.batches import NameBatch, random_batch
from naturalize.training.names.dataset import ChosenVocabulary, Dataset
from naturalize.training.names.network import NameNetwork, Scores
from naturalize.training.names.recipe import NameRecipe
from naturalize.training.optimising import Descent, LargeTable, pace_at, start_alone


def fit(data: Dataset, vocabulary: ChosenVocabulary, recipe: NameRecipe, seed: int) -> NameNetwork:
    random = start_alone(seed)
    network = NameNetwork(vocabulary)
    # Steps are too few and too short to learn from scratch how much commoner `i` is than `invoice`.
    places = data.spellings[data.gold, 0].astype(np.int64) % (network.unknown + 1)
    counts = np.bincount(places, data.rates, network.unknown + 1) + 1
    network.name_bias.data[:] = torch.from_numpy(recipe.prior * np.log(counts / counts.mean()))
    matrices = network.matrices()
    descent = Descent(network, recipe.rate, recipe.decay, 0.99, matrices, recipe.matrix_rate)
    table = LargeTable(network.context, recipe.context_rate, 1e-7)
    # What few projects share seldom carries over, so the model must learn to do without it.
    kept = vocabulary.projects / (vocabulary.projects + recipe.few_projects)
    size = min(recipe.batch, len(data.gold))
    steps = max(recipe.fewest_steps, int(recipe.epochs * data.rates.sum() / size))
    order = paced_order(data.rates, steps * size, random)
    for step in track(range(steps), "Fitting names", steps):
        pace = pace_at(step, steps, warm_up=50)
        chosen = order[step * size : (step + 1) * size]
        batch = random_batch(data, chosen, random, recipe, kept)
        scores = network(batch, *table.take(batch.context), random)
        descent.step(_loss(network, scores, batch, recipe) / size, pace)
        table.step(pace)
    return network.eval()


def _loss(network: NameNetwork, scores: Scores, batch: NameBatch, recipe: NameRecipe) -> Tensor:
    # A third of the unknown names is enough for their words, and a third of the cost.
    unknown = torch.from_numpy((batch.gold[:, 0] < 0) & (np.arange(len(batch.gold)) % 3 == 0))
    spelled = torch.from_numpy(batch.gold)[unknown, 1:]
    loss = 0.6 * network.spelling_loss(scores.queries[unknown], spelled)
    if recipe.likelihood:
        loss = loss + recipe.likelihood * functional.cross_entropy(
            scores.names, scores.targets, reduction="sum"
        )
    if recipe.margin:
        loss = loss + recipe.margin * _hinge(scores, recipe.lead)
    return loss


def _hinge(scores: Scores, lead: float) -> Tensor:
    """The structured hinge over labellings that differ from the true one in one name."""
    targets = scores.targets[:, None]
    others = scores.names.detach().scatter(1, targets, -torch.inf)
    wrong = torch.from_numpy(others.numpy().argmax(axis=1))[:, None]
    right, other = scores.names.gather(1, torch.cat([targets, wrong], 1)).T
    return torch.relu(lead + other - right).sum()
