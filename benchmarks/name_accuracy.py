"""Name accuracy on the tuning applications, alone and inside their projects, and its plots.

python -m benchmarks.name_accuracy CLONES [--every N] [--models FOLDER] [--plots docs/img]
"""

import argparse
import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.applications import Application, applications
from benchmarks.processes import header, row
from naturalize.analysis.names.graph import name_graph
from naturalize.resources import shipped
from naturalize.scoring.names.features import name_habits
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits
from naturalize.semantic.name_graph import NameGraph


class Guess(NamedTuple):
    is_right: bool
    probability: float
    is_also_a_key: bool


def guesses(graph: NameGraph, model: NameModel, habits: Habits) -> Iterator[Guess]:
    variables = [variable for variable in graph.variables if variable.is_local]
    for variable, belief in zip(variables, model.predict(graph, variables, habits), strict=True):
        ((name, probability),) = belief.best(1)
        yield Guess(name == variable.name, probability, variable.is_also_a_key)


def measure(application: Application, models: ModelStore, every: int) -> dict[str, list[Guess]]:
    """In its project, a file sees the habits of all the other files."""
    model = models.get(NameModel.load, "java" if application.group == "java" else "javascript")
    graphs = [name_graph(document) for _, document in application.documents()]
    summaries = [dict.fromkeys(name_habits(graph), 1) for graph in graphs]
    project = Habits.merged(summaries)
    found: dict[str, list[Guess]] = defaultdict(list)
    for graph, summary in list(zip(graphs, summaries, strict=True))[::every]:
        plain = list(guesses(graph, model, Habits()))
        found["alone"] += plain
        found["alone, without `{ name }`"] += [guess for guess in plain if not guess.is_also_a_key]
        found["in its project"] += guesses(graph, model, project.without(summary))
        gc.collect(0)
    return found


def accuracy(found: Iterable[Guess]) -> str:
    return f"{np.mean([guess.is_right for guess in found]):.1%}"


def plot(groups: dict[str, list[Guess]], folder: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    reliability, curve = figure.subplots(1, 2)
    reliability.plot([0, 1], [0, 1], ":", color="grey")
    header("code", "calibration error")
    for label, found in groups.items():
        right, chances, _ = np.array(sorted(found, key=lambda guess: -guess.probability)).T
        bins = np.minimum(chances * 10, 9).astype(int)
        means = [np.bincount(bins, values) / np.bincount(bins) for values in (chances, right)]
        reliability.plot(*means, "o-", label=label)
        hits = np.cumsum(right)
        curve.plot((hits / len(right))[99:], (hits / np.arange(1, len(right) + 1))[99:])
        error = abs(np.bincount(bins, chances - right)).sum() / len(right)
        row(label, f"{error:.3f}")
    reliability.set(
        title="Reliability", xlabel="probability of the first name", ylabel="share right"
    )
    curve.set(title="Precision against recall", xlabel="recall", ylabel="precision", ylim=(0.4, 1))
    reliability.legend()
    figure.savefig(folder / "names.png", dpi=100, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--every", type=int, default=1, help="measure every Nth file")
    parser.add_argument("--models", type=Path, default=shipped("models"))
    parser.add_argument("--plots", type=Path)
    args = parser.parse_args()
    gc.disable()
    models = ModelStore(args.models)
    rows: dict[str, dict[str, list[Guess]]] = defaultdict(lambda: defaultdict(list))
    for application in applications(args.clones):
        for column, found in measure(application, models, args.every).items():
            for group in application.rows[1:]:
                rows[group][column] += found
    header("code", "variables", *rows["java"])
    for group, columns in rows.items():
        row(group, f"{len(columns['alone']):,}", *map(accuracy, columns.values()))
    if args.plots:
        plot({group: rows[group]["alone"] for group in rows if group != "JS/TS"}, args.plots)


if __name__ == "__main__":
    main()
