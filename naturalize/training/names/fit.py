"""Fit the name model: each name given its neighbours' names, which needs no partition function."""

from math import ceil

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from naturalize.report.progress import track
from naturalize.scoring.store import Array
from naturalize.training.names.batches import NameBatch, random_batch
from naturalize.training.names.dataset import ChosenVocabulary, Dataset
from naturalize.training.names.network import NameNetwork, Scores
from naturalize.training.names.recipe import NameRecipe
from naturalize.training.optimising import pace_at, start_alone, step_rows


def fit(data: Dataset, vocabulary: ChosenVocabulary, recipe: NameRecipe, seed: int) -> NameNetwork:
    # One thread gives the same weights on every run, and leaves a core for the other language.
    random = start_alone(seed)
    network = NameNetwork(vocabulary)
    # Steps are too few and too short to learn from scratch how much commoner `i` is than `invoice`.
    places = data.spellings[data.gold, 0].astype(np.int64) % (network.unknown + 1)
    counts = np.bincount(places, data.rates, network.unknown + 1) + 1
    network.name_bias.data[:] = torch.from_numpy(recipe.prior * np.log(counts / counts.mean()))
    optimisers = _optimisers(network, recipe)
    # What few projects share seldom carries over, so the model must learn to do without it.
    kept = vocabulary.projects / (vocabulary.projects + recipe.few_projects)
    squares = torch.full((len(network.context),), 1e-7)
    size = min(recipe.batch, len(data.gold))
    steps = max(recipe.fewest_steps, int(recipe.epochs * data.rates.sum() / size))
    order = _order(data.rates, steps * size, random)
    for step in track(range(steps), "Fitting names", steps):
        pace = pace_at(step, steps, warm_up=50)
        chosen = order[step * size : (step + 1) * size]
        batch = random_batch(data, chosen, random, recipe, kept)
        is_touched = np.bincount(batch.context) > 0
        places = (np.cumsum(is_touched) - 1)[batch.context]
        rows = torch.from_numpy(np.flatnonzero(is_touched))
        context = network.context.index_select(0, rows).requires_grad_()
        loss = _loss(network, network(batch, context, places, random), batch, recipe) / size
        network.zero_grad()
        torch.autograd.backward(loss)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
            optimiser.step()
        step_rows(network.context, rows, context, squares, recipe.context_rate * pace)
    return network.eval()


def _optimisers(network: NameNetwork, recipe: NameRecipe) -> list[torch.optim.Optimizer]:
    matrices = network.matrices()
    rest = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
    decay = recipe.decay * recipe.rate / recipe.matrix_rate
    return [
        torch.optim.AdamW(rest, recipe.rate, (0.9, 0.99), weight_decay=recipe.decay, fused=True),
        torch.optim.Muon(matrices, recipe.matrix_rate, decay, momentum=0.9),
    ]


def _order(rates: Array, length: int, random: np.random.Generator) -> Array:
    """Shuffled epochs. An example with a rate of one third is in every third of them."""
    phases, epochs = random.random(len(rates)), []
    for epoch in range(ceil(length / rates.sum()) + 1):
        is_due = (phases + epoch * rates) % 1 + rates >= 1
        epochs.append(random.permutation(np.flatnonzero(is_due)))
    return np.resize(np.concatenate(epochs), length)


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
