"""Fit what proposes names: retrieval of names and verbs, then the ranker of the proposals."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch import from_numpy as tensor
from torch.nn.functional import cross_entropy

from naturalize.scoring.matcher.encoding import MatcherVocabulary
from naturalize.scoring.matcher.inputs import Bag
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.proposals import FEATURES
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.scoring.rows import Rows
from naturalize.scoring.store import Array, pack_strings, shrink
from naturalize.semantic.methods import MethodText
from naturalize.training.matcher.data import EncodedPairs, common
from naturalize.training.matcher.network import WIDTH, embed
from naturalize.training.optimising import arrays_of, normal, optimise, shuffled_epochs

_NAMES, _VERBS = 4000, 300
_FEWEST_USES = 3
_RETRIEVAL_EPOCHS, _RANKER_EPOCHS = 3, 20
_DECAY = 0.1
_HIDDEN = 32


class _Retrieval(nn.Module):
    def __init__(self, words: int, names: int, verbs: int) -> None:
        super().__init__()
        self.retrieval = normal(0.03, words, WIDTH)
        self.names, self.verbs = nn.Linear(WIDTH, names), nn.Linear(WIDTH, verbs)


class _Ranker(nn.Module):
    def __init__(self, verbs: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(FEATURES, _HIDDEN), nn.Linear(_HIDDEN, 1)
        self.verbs = normal(0, verbs, _HIDDEN)


def fit_retrieval(data: EncodedPairs, vocabulary: MatcherVocabulary, seed: int) -> dict[str, Array]:
    names = [Phrase.name(text.name).words for text in data.pairs.texts]
    wanted = {"names": [" ".join(n) for n in names], "verbs": ["".join(n[:1]) for n in names]}
    labels, answers = {}, {}
    for kind, most in (("names", _NAMES), ("verbs", _VERBS)):
        kept = common(wanted[kind], data.pairs.projects, lambda w: [w], most, _FEWEST_USES)
        labels[kind] = ["", *filter(None, kept)]
        numbers = {label: number for number, label in enumerate(labels[kind])}
        answers[kind] = torch.tensor([numbers.get(label, 0) for label in wanted[kind]])

    def loss(network: _Retrieval, batch: Array) -> Tensor:
        bodies = embed(network.retrieval, Bag.of(data.bodies.tokens, batch))
        of_names = cross_entropy(network.names(bodies), answers["names"][batch])
        return of_names + cross_entropy(network.verbs(bodies), answers["verbs"][batch])

    sizes = len(vocabulary.body), len(labels["names"]), len(labels["verbs"])
    epochs = shuffled_epochs(len(names), _RETRIEVAL_EPOCHS, seed)
    arrays = arrays_of(optimise(lambda: _Retrieval(*sizes), loss, epochs, _DECAY, seed))
    for name in ("retrieval", "names.weight", "verbs.weight"):
        shrink(arrays, name)
    return arrays | {f"{kind}.labels": pack_strings(labels[kind]) for kind in labels}


def fit_ranker(matcher: Matcher, texts: Sequence[MethodText], seed: int) -> dict[str, Array]:
    """``texts`` should be new to ``matcher``, or the probabilities will be too high."""
    proposed = [matcher.propose(text) for text in texts]
    starts = np.cumsum([0, *(len(proposals.names) for proposals in proposed)])
    rows = Rows(np.arange(starts[-1]), starts)
    features = tensor(np.vstack([proposals.features for proposals in proposed]))
    verbs = tensor(np.concatenate([proposals.verbs for proposals in proposed]))
    chosen = torch.tensor(
        [
            name == own
            for own, proposals in zip(
                (Phrase.name(t.name).words for t in texts), proposed, strict=True
            )
            for name in proposals.names
        ]
    )

    def loss(ranker: _Ranker, batch: Array) -> Tensor:
        places, owners = map(tensor, rows.take(batch))
        hidden = ranker.hidden(features[places]) + ranker.verbs.index_select(0, verbs[places])
        logits: Tensor = ranker.output(hidden.relu())[:, 0].clamp(max=30)
        # The 1 is the weight of all the names that were not proposed.
        totals = torch.ones(len(batch)).scatter_add(0, owners, logits.exp())
        return (totals.log().sum() - (logits * chosen[places]).sum()) / len(batch)

    count, epochs = (
        len(matcher.proposer.verbs.labels),
        shuffled_epochs(len(texts), _RANKER_EPOCHS, seed),
    )
    ranker = optimise(lambda: _Ranker(count), loss, epochs, _DECAY, seed)
    return {f"ranker.{name}": array for name, array in arrays_of(ranker).items()}
