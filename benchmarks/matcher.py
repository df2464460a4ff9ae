"""DeepMatch against its baselines and its own parts, on the corpus's held-out projects.

python -m benchmarks.matcher CORPUS java|javascript [--baselines] [--shards FOLDER]

Every scorer is trained on the same triples. The bilinear and Siamese baselines each get the better
of two weight decays, chosen on the calibration projects.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.matcher_baselines import Bilinear, Siamese, word_overlap
from benchmarks.processes import header, row
from naturalize.resources import shipped
from naturalize.scoring.matcher.inputs import Batch
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.store import Array, ModelStore
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.training.job import Job
from naturalize.training.matcher.data import EncodedPairs, load_pairs, training_data
from naturalize.training.matcher.fitting import fit
from naturalize.training.matcher.network import MatcherNetwork, Part
from naturalize.training.matcher.ranking import Scorer, figures, ndcg, pools, score_pools
from naturalize.training.projects import find_projects

_DECAYS = (0.2, 1.0)
_SAME_WORDS = 0.98
_PARTS: dict[str, tuple[Part, ...]] = {
    "DeepMatch, as in the paper": ("patches",),
    "DeepMatch + overlap": ("patches", "overlap"),
    "overlap + bilinear, no patches": ("overlap", "bilinear"),
}


def scorer_of(network: nn.Module) -> Scorer:
    return torch.no_grad()(lambda batch: network(batch).numpy())


def baselines(job: Job, matcher: Matcher) -> Iterator[tuple[str, Scorer]]:
    vocabulary, (fresh, data) = matcher.vocabulary, training_data(job)
    # A newer parser reads a few files differently, which moves the rarest words.
    if len(set(fresh.body) & set(vocabulary.body)) < _SAME_WORDS * len(vocabulary.body):
        raise SystemExit("the shipped weights were trained on another corpus")
    data = EncodedPairs.of(data.pairs, vocabulary)
    tuning = EncodedPairs.of(load_pairs(job, "calibrate", 0), vocabulary)
    rows = pools(tuning.pairs, summaries=False, same_file=False, seed=job.seed)
    for label, baseline in (("bilinear", Bilinear), ("Siamese", Siamese)):
        fitted = [scorer_of(fit(partial(baseline, vocabulary), data, job.seed, d)) for d in _DECAYS]
        yield label, max(fitted, key=lambda scorer: ndcg(score_pools(scorer, tuning, rows), 1))
    for label, parts in _PARTS.items():
        build = partial(MatcherNetwork, vocabulary, matcher.network.patches, parts)
        yield label, scorer_of(fit(build, data, job.seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--shards", type=Path)
    parser.add_argument("--baselines", action="store_true", help="also train the other scorers")
    args = parser.parse_args()
    projects, store = find_projects(args.corpus, args.language), ModelStore(shipped("models"))
    job = Job(args.language, projects, args.shards or args.corpus / ".shards", store)
    matcher = Matcher.load(store, job.language)
    vocabulary, patches = matcher.vocabulary, matcher.network.patches
    test = EncodedPairs.of(load_pairs(job, "test", 0), vocabulary)

    def show(label: str, scorer: Scorer) -> None:
        found = figures(scorer, test, job.seed)
        if label == "word overlap":
            header("scorer", *found)
        row(label, *(f"{value:.3f}" for value in found.values()))

    show("word overlap", partial(word_overlap, vocabulary))
    if args.baselines:
        for label, scorer in baselines(job, matcher):
            show(label, scorer)
    show("DeepMatch + overlap + bilinear (shipped)", matcher.network.score)

    def active(batch: Batch) -> Array:
        return np.bincount(batch.gates(patches).pairs, minlength=batch.size) / len(patches.parents)

    share = score_pools(active, test, pools(test.pairs, False, False, job.seed)).mean()
    print(f"\n{share:.1%} of the {len(patches.parents)} finer patches are active for a pair.")


if __name__ == "__main__":
    main()
