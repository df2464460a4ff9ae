"""Name accuracy on the tuning applications, without and with a profile, and its plots.

python -m benchmarks.name_accuracy CLONES [--plots docs/img]
"""

import argparse
import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.applications import Application, applications
from naturalize.analysis.names.graph import name_graph
from naturalize.analysis.names.habits import habits
from naturalize.resources import shipped
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits

MODELS = ModelStore(shipped("models"))


class Guess(NamedTuple):
    is_right: bool
    probability: float
    is_also_a_key: bool


def guesses(document: Document, profile: Habits) -> Iterator[Guess]:
    graph = name_graph(document)
    variables = [variable for variable in graph.variables if variable.is_local]
    model = MODELS.get(NameModel.load, document.language)
    for variable, belief in zip(variables, model.predict(graph, variables, profile), strict=True):
        ((name, probability),) = belief.best(1)
        yield Guess(name == variable.name, probability, variable.imposed)


def measure(application: Application) -> dict[str, list[Guess]]:
    paths = application.paths()
    learned = set(Random(0).sample(paths, len(paths) // 2))
    documents = application.documents()
    profile = Habits.count(habits(d, MODELS) for path, d in documents if path in learned)
    found: dict[str, list[Guess]] = defaultdict(list)
    for path, document in application.documents():
        plain = list(guesses(document, Habits()))
        found["all"] += plain
        found["never in `{ name }`"] += [guess for guess in plain if not guess.is_also_a_key]
        if path not in learned:
            found["one half"] += plain
            found["that half, with a profile"] += guesses(document, profile)
        gc.collect(0)
    return found


def accuracy(found: Iterable[Guess]) -> str:
    return f"{np.mean([guess.is_right for guess in found]):.1%}"


def plot(groups: dict[str, list[Guess]], folder: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    reliability, curve = figure.subplots(1, 2)
    reliability.plot([0, 1], [0, 1], ":", color="grey")
    for label, found in groups.items():
        right, chances, _ = np.array(sorted(found, key=lambda guess: -guess.probability)).T
        bins = np.minimum(chances * 10, 9).astype(int)
        means = [np.bincount(bins, values) / np.bincount(bins) for values in (chances, right)]
        reliability.plot(*means, "o-", label=label)
        hits = np.cumsum(right)
        curve.plot((hits / len(right))[99:], (hits / np.arange(1, len(right) + 1))[99:])
        error = abs(np.bincount(bins, chances - right)).sum() / len(right)
        print(f"{label}: calibration error {error:.3f}")
    reliability.set(
        title="Reliability", xlabel="probability of the first name", ylabel="share right"
    )
    curve.set(title="Precision against recall", xlabel="recall", ylabel="precision", ylim=(0.4, 1))
    reliability.legend()
    figure.savefig(folder / "names.png", dpi=100, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--plots", type=Path)
    args = parser.parse_args()
    gc.disable()
    rows: dict[str, dict[str, list[Guess]]] = defaultdict(lambda: defaultdict(list))
    for application in applications(args.clones):
        for column, found in measure(application).items():
            for row in application.rows:
                rows[row][column] += found
    for row, columns in rows.items():
        figures = ", ".join(f"{column} {accuracy(found)}" for column, found in columns.items())
        print(f"{row} ({len(columns['all']):,} variables): {figures}")
    if args.plots:
        plot({row: rows[row]["all"] for row in ("java", "javascript", "typescript")}, args.plots)


if __name__ == "__main__":
    main()
