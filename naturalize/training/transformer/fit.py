"""Fit the transformer to the likelihood of each hidden name, of its last word and of its first."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch import from_numpy as tensor

from naturalize.report.progress import track
from naturalize.scoring.activations import NEVER
from naturalize.scoring.store import Array, shrink
from naturalize.scoring.transformer.texts import OFFERS, WAY_COLUMNS
from naturalize.scoring.transformer.window import COPY_COST
from naturalize.training.optimising import HAS_BFLOAT, Descent, arrays_of, pace_at, start_alone
from naturalize.training.transformer.examples import Corpus, SolvedWindow
from naturalize.training.transformer.network import Scores, TransformerNetwork

WIDTH, DEPTH = 192, 4
EPOCHS = 2.1

_BATCH = 8
_FEWEST_STEPS = 10
_STEPS_A_CHECKPOINT = 100
_RATE, _MATRIX_RATE = 0.015, 0.01
_DECAY = 0.03
_PARTS = torch.tensor([1, 0.3, 0.3])
_VARIABLES_A_WINDOW = 50
_LEVELS = 47
"""On each side of zero. The file is compressed, and more would make it larger and no better."""


def fit(corpus: Corpus, seed: int, checkpoint: Path) -> TransformerNetwork:
    """Goes on from the ``checkpoint``, if there is one, to the same weights."""
    random = start_alone(seed)
    network = TransformerNetwork(corpus.vocabulary, WIDTH, DEPTH)
    matrices = [m.weight for m in network.modules() if isinstance(m, torch.nn.Linear)]
    descent = Descent(network, _RATE, _DECAY, 0.99, matrices, _MATRIX_RATE, longest=5)
    steps = max(_FEWEST_STEPS, int(EPOCHS * corpus.epoch / _BATCH))
    done = descent.restore(checkpoint)
    windows = islice(corpus.windows(steps * _BATCH, random), done * _BATCH, None)
    for step in track(range(done, steps), "Fitting the transformer", steps - done):
        if step % _STEPS_A_CHECKPOINT == 0:
            descent.save(checkpoint, step)
        batch = list(islice(windows, _BATCH))
        with torch.autocast("cpu", enabled=HAS_BFLOAT):
            scores = network([solved.window for solved in batch])
        weights = tensor(np.concatenate([solved.weights for solved in batch]))
        loss = -weights @ log_likelihoods(scores, batch) @ _PARTS / (_BATCH * _VARIABLES_A_WINDOW)
        descent.step(loss, pace_at(step, steps, warm_up=50, decline=1.25))
    return network


def exported(network: TransformerNetwork) -> dict[str, Array]:
    arrays = arrays_of(network)
    for name in [name for name in arrays if not name.endswith(("bias", "distances"))]:
        shrink(arrays, name, _LEVELS)
    return arrays


def log_likelihoods(scores: Scores, batch: Sequence[SolvedWindow]) -> Tensor:
    """For each variable and each part. All the ways to the right text count together."""
    copies = [_copies(*each) for each in zip(batch, *scores[1:], strict=True)]
    right, total = torch.cat(copies, 1)
    places = tensor(np.concatenate([solved.places for solved in batch]))
    columns = []
    for part, known in enumerate(scores.known):
        known, place = known.float(), places[:, part]
        # A text that can be copied is not an unknown one.
        own = known.gather(1, place[:, None])[:, 0] + NEVER * (place == 0) * (right[:, part] > 0)
        found = torch.logaddexp(own, (right[:, part] + 1e-20).log())
        columns.append(found - torch.logaddexp(known.logsumexp(1), (total[:, part] + 1e-20).log()))
    return torch.stack(columns, 1)


def _copies(solved: SolvedWindow, leaves: Tensor, by_variable: Tensor, by_leaf: Tensor) -> Tensor:
    """The odds of all copies that give the right text, and of all copies."""
    leaves, by_variable, by_leaf = (
        scores.float().clamp(max=20).exp() for scores in (leaves - COPY_COST, by_variable, by_leaf)
    )
    found = []
    for part, (answers, columns) in enumerate(zip(solved.answers.T, WAY_COLUMNS, strict=True)):
        odds, own, theirs = leaves[part], by_variable[:, columns], by_leaf[:, columns]
        offers = solved.window.offers[:, OFFERS[part]]
        total = ((odds @ (theirs * tensor(offers > 0))) * own).sum(1)
        leaf, way = np.nonzero(offers)
        variable, offer = np.nonzero(offers[leaf, way] == answers[:, None])
        variables, sources, ways = map(tensor, (variable, leaf[offer], way[offer]))
        each = odds[variables, sources] * own[variables, ways] * theirs[sources, ways]
        found.append(torch.stack([torch.zeros_like(total).index_add(0, variables, each), total]))
    return torch.stack(found, 2)
