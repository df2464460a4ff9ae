"""Measure the name model on held-out projects, and fit its temperature there."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from naturalize.analysis.names.graph import name_graph
from naturalize.budget import until_spent
from naturalize.report.progress import track
from naturalize.scoring.names.belief import Belief
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import NameGraph, Variable
from naturalize.training.counts import evenly
from naturalize.training.job import Job
from naturalize.training.projects import Split, documents

_MOST_FILES = 100
_MOST_A_FILE = 25
_TEMPERATURES = np.arange(0.7, 2, 0.02)
_BINS = 10


def held_out(job: Job, model: NameModel, split: Split, size: int) -> Iterator[tuple[str, Belief]]:
    """About ``size`` variables, each with its true name. A project gives the root of its files."""
    projects = job.projects_in(split)
    whole = sum(sqrt(len(project.files)) for project in projects)
    for project in track(projects, f"Predicting names ({split})", len(projects)):
        wanted = size * sqrt(len(project.files)) / whole
        files = (_sample(document) for _, document in documents(project, _MOST_FILES))
        for graph, variables in until_spent(wanted, files, lambda file: len(file[1])):
            names = [variable.name for variable in variables]
            yield from zip(names, model.predict(graph, variables, Habits()), strict=True)


def _sample(document: Document) -> tuple[NameGraph, list[Variable]]:
    graph = name_graph(document)
    variables = [variable for variable in graph.variables if variable.is_local]
    return graph, variables[evenly(len(variables), _MOST_A_FILE)]


def fit_temperature(job: Job, model: NameModel) -> float:
    """The one under which the first candidate's probability best says whether it is right."""
    losses = np.zeros(len(_TEMPERATURES))
    for name, belief in held_out(job, model, "calibrate", 4000):
        ((first, _),) = belief.best(1)
        scores = belief.all_scores() - belief.log_total
        leading = scores[scores > -14]
        totals = np.exp(leading / _TEMPERATURES[:, None]).sum(axis=1)
        chance = np.exp(belief.log_probability(first) / _TEMPERATURES) / totals
        losses += (chance - (first == name)) ** 2
    return round(float(_TEMPERATURES[losses.argmin()]), 2) if losses.any() else 1.0


def evaluate(job: Job) -> dict[str, float]:
    model = job.store.get(NameModel.load, job.language)
    firsts, fives, chances = [], [], []
    for name, belief in held_out(job, model, "test", 20_000):
        best = belief.best(5)
        firsts.append(best[0][0] == name)
        fives.append(name in dict(best))
        chances.append(best[0][1])
    if not firsts:
        return {"variables": 0}
    bins = np.minimum(np.array(chances) * _BINS, _BINS - 1).astype(int)
    gaps = np.bincount(bins, np.array(chances) - firsts)
    return {
        "variables": len(firsts),
        "accuracy": float(np.mean(firsts)),
        "in the first five": float(np.mean(fives)),
        "calibration error": float(np.abs(gaps).sum() / len(firsts)),
    }
