"""What each objective and each part of the name model gives, on a small training run.

python -m benchmarks.name_ablations CORPUS LANGUAGE [--shards FOLDER]

Each row is trained anew, and measured on the ``calibrate`` projects.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from benchmarks.processes import header, row
from naturalize.scoring.names.composition import UNKNOWN_WORD
from naturalize.scoring.store import ModelStore
from naturalize.training.job import Job
from naturalize.training.names import prepare, shards
from naturalize.training.names.batches import cut_batch, kinds_allowed
from naturalize.training.names.dataset import Dataset, assemble
from naturalize.training.names.examples import LOCAL
from naturalize.training.names.fit import fit
from naturalize.training.names.network import NameNetwork
from naturalize.training.names.recipe import NameRecipe
from naturalize.training.projects import find_projects

SMALL = NameRecipe(quota=30, large_quota=30, large=0, alone=0.05, epochs=2)


def without(*columns: str) -> Callable[[Dataset], Dataset]:
    def emptied(data: Dataset) -> Dataset:
        empty = {
            name: replace(data.columns[name], starts=data.columns[name].starts * 0)
            for name in columns
        }
        return replace(data, columns=data.columns | empty)

    return emptied


def without_words(data: Dataset) -> Dataset:
    spellings = data.spellings.copy()
    spellings[:, 1:4] = np.minimum(spellings[:, 1:4], UNKNOWN_WORD)
    return replace(data, spellings=spellings)


def without_constraints(data: Dataset) -> Dataset:
    clashes = data.columns["clashes"]
    none = replace(clashes, values=np.zeros_like(clashes.values))
    return without("taken")(replace(data, columns=data.columns | {"clashes": none}))


ROWS = {
    "as shipped": (SMALL, without()),
    "pseudo-likelihood alone": (replace(SMALL, margin=0), without()),
    "max-margin alone": (replace(SMALL, likelihood=0), without()),
    "no pairwise potentials": (SMALL, without("relations", "neighbours", "firsts")),
    "no all-different constraints": (SMALL, without_constraints),
    "no built candidates": (SMALL, without("candidates", "ways", "way_counts", "clashes")),
    "no composing from words": (SMALL, without_words),
}


@torch.no_grad()
def accuracy(network: NameNetwork, data: Dataset) -> float:
    rows, right = np.flatnonzero(data.sorts == LOCAL), 0
    for part in np.array_split(rows, len(rows) // 512 + 1):
        allowed = kinds_allowed(np.ones(len(part), bool), np.zeros(len(part), bool))
        batch = cut_batch(data, part, allowed)
        scores = network(batch, network.context, batch.context)
        scores.names[:, scores.unknown] = -torch.inf
        right += int((scores.names.argmax(dim=1) == scores.targets).sum())
    return right / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("language", choices=("java", "javascript"))
    parser.add_argument("--shards", type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    args = parser.parse_args()
    folder = args.shards or args.corpus / ".shards"
    job = Job(args.language, find_projects(args.corpus, args.language), folder, ModelStore(folder))
    vocabulary, data = prepare(job, SMALL)
    held_out = assemble(shards(job, SMALL, "calibrate"), vocabulary, set())
    print(f"{len(data.gold):,} examples, and {(held_out.sorts == LOCAL).sum():,} held out.")
    header("model", "accuracy")
    for title in args.rows:
        recipe, change = ROWS[title]
        words = replace(vocabulary, words=[]) if change is without_words else vocabulary
        network = fit(change(data), words, recipe, seed=0)
        row(title, f"{accuracy(network, change(held_out)):.1%}")


if __name__ == "__main__":
    main()
