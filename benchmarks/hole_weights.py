"""Fit ``WEIGHTS`` and ``TRUST`` of ``naturalize.tools.complete`` on projects held out of training.

    python -m benchmarks.hole_weights CORPUS

It maximises the likelihood of each true call.
"""

import argparse
from collections.abc import Iterable, Iterator
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.holes import Task, tasks, with_project
from naturalize.engine.memory import between_files, manual_collection
from naturalize.resources import shipped
from naturalize.scoring.calls.model import CallModel
from naturalize.scoring.store import Array, ModelStore
from naturalize.tools.complete.features import WEIGHTS
from naturalize.tools.complete.mixture import TRUST
from naturalize.training.projects import CorpusProject, documents, find_projects

_FILES, _HOLES = 30, 16
_RIDGE = 1.0
_ROUNDS = 15


class Example(NamedTuple):
    """One hole. For each call: its name, its features, and last the language models' score."""

    answer: str
    names: list[str]
    features: Array


def held_out(projects: Iterable[CorpusProject]) -> Iterator[Task]:
    for project in projects:
        if project.split != "train":
            yield from tasks(project.root, documents(project, _FILES), _HOLES, 0)


def examples(holes: Iterable[Task], model: CallModel) -> Iterator[Example]:
    for task in holes:
        singles = [(call, p) for call, p in with_project(task, model).singles if p > 0]
        rows = [[call.features[name] for name in WEIGHTS] for call, _ in singles]
        features = np.array(rows, float).reshape(-1, len(WEIGHTS))
        scores = np.array([log(p) for _, p in singles]) - features @ list(WEIGHTS.values())
        names = [call.name for call, _ in singles]
        yield Example(task.answer, names, np.column_stack([features, scores / TRUST]))
        between_files()


def fit(holes: Iterable[Example]) -> Array:
    """Newton's method. Any overload of the true call is right."""
    answered = [hole for hole in holes if hole.answer in hole.names]
    weights = np.zeros(answered[0].features.shape[1])
    for _ in range(_ROUNDS):
        gradient, curvature = -_RIDGE * weights, _RIDGE * np.eye(len(weights))
        for answer, names, features in answered:
            total = features @ weights
            chances = np.exp(total - np.logaddexp.reduce(total))
            right = chances * (np.array(names) == answer)
            centred = features - chances @ features
            gradient += right @ centred / right.sum()
            curvature += centred.T * chances @ centred
        weights += np.clip(np.linalg.solve(curvature, gradient), -0.3, 0.3)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    projects = find_projects(parser.parse_args().corpus, "java")
    model = CallModel.load(ModelStore(shipped("models")), "java")
    with manual_collection():
        weights = fit(examples(held_out(projects), model))
    for name, weight in zip([*WEIGHTS, "TRUST"], weights, strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
