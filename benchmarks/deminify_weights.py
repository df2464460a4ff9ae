"""Fit ``WEIGHTS`` of ``naturalize.tools.deminify.naming`` on the projects held out for calibration.

    python -m benchmarks.deminify_weights CORPUS

It maximises the likelihood of each true name among the model's best candidates.
"""

import argparse
import gc
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.deminify import Case, packages, scrambled
from naturalize.resources import shipped
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import Array, ModelStore
from naturalize.tools.deminify.minified_names import meaningless
from naturalize.tools.deminify.naming import Naming

_CANDIDATES = 40
_RIDGE = 3


def examples(cases: Iterable[Case], model: NameModel) -> tuple[list[str], Array, Array]:
    """The terms' names; their values by variable and candidate; and which candidates are right."""
    values, right = [], []
    for document, truth in cases:
        naming = Naming(document, meaningless(document, model.vocabulary.places), model)
        for batch in naming.batches():
            terms, barred = naming.terms(batch), naming.barred(batch)
            if (~barred).sum(axis=1).min() < _CANDIDATES:
                continue
            best = np.argsort(99 * barred - terms["model"], axis=1)[:, :_CANDIDATES]
            stacked = np.stack(np.broadcast_arrays(*terms.values()), axis=2, dtype=np.float32)
            values.append(np.take_along_axis(stacked, best[:, :, None], axis=1))
            wanted = np.array([batch.columns.get(truth.get(b, ""), -1) for b in batch.rows])
            right.append(best == wanted[:, None])
    return list(terms), np.concatenate(values), np.concatenate(right)


def fit(values: Array, right: Array) -> Array:
    """Newton's method, with short steps at first."""
    values, right = values[right.any(axis=1)], right[right.any(axis=1)]
    values = values - values.mean(axis=1, keepdims=True)
    size = values.shape[2]
    weights, flat = np.zeros(size), values.reshape(-1, size)
    for step in range(10):
        scores = values @ weights
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        expected = (chances[:, :, None] * values).sum(axis=1)
        gradient = (values[right] - expected).sum(axis=0) - _RIDGE * weights
        curvature = (flat * chances.reshape(-1, 1)).T @ flat - expected.T @ expected
        weights += np.linalg.solve(curvature + _RIDGE * np.eye(size), gradient) * (
            0.4 if step < 4 else 1
        )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    gc.disable()
    model = NameModel.load(ModelStore(shipped("models")), "javascript")
    cases = filter(None, map(scrambled, packages(parser.parse_args().corpus, "calibrate")))
    terms, values, right = examples(cases, model)
    for term, weight in zip(terms, fit(values, right), strict=True):
        print(f'    "{term}": {weight:.2f},')


if __name__ == "__main__":
    main()
