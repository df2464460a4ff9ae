"""Rank names for variables, or for methods."""

import argparse
from collections.abc import Iterator
from functools import partial

from naturalize.cli._arguments import add_format, whole_number
from naturalize.cli._engine import open_indexes
from naturalize.cli._targets import targets
from naturalize.engine.index.indexes import Indexes
from naturalize.engine.memory import between_files
from naturalize.errors import NaturalizeError
from naturalize.paths import located
from naturalize.report.progress import Meter, open_meter
from naturalize.report.rankings import Row, print_rankings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH[:LINE]")
    parser.add_argument("--methods", action="store_true", help="rank names for methods")
    parser.add_argument(
        "--docs", action="store_true", help="list the doc summaries that fit their method worst"
    )
    parser.add_argument(
        "--top", type=whole_number, default=5, metavar="N", help="how many to list (default 5)"
    )
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    if args.methods or args.docs:
        from naturalize.cli import _suggest_methods

        return _suggest_methods.run(args)
    with open_indexes() as indexes, open_meter() as meter:
        rows = list(_rows(args.paths, args.top, meter, indexes))
    print_rankings(rows, args.format)
    return 0


def _rows(specs: list[str], top: int, meter: Meter, indexes: Indexes) -> Iterator[Row]:
    from naturalize.analysis.names.graph import name_graph
    from naturalize.scoring.names.model import NameModel

    for path, project, document, line in targets(specs, meter):
        between_files()
        graph = name_graph(document)
        variables = [
            variable
            for variable in graph.variables
            if variable.binding.kind in ("local", "parameter")
            and line in (None, document.line(variable.binding.start))
        ]
        if line and not variables:
            raise NaturalizeError(f"{path}:{line} declares no variable or parameter")
        model = project.models.get(NameModel.load, document.language)
        if not indexes.is_current(project, document.language):
            meter.clear()  # Indexing has a progress bar of its own.
        predict = partial(model.predict, graph, variables)
        beliefs = indexes.ask(project, located(path), document, predict)
        for variable, belief in zip(variables, beliefs, strict=True):
            number, column = document.position(variable.binding.start)
            yield {
                "path": path,
                "line": number,
                "column": column,
                "name": variable.name,
                "kind": variable.binding.kind,
                "score": round(belief.log_probability(variable.name), 2),
                "candidates": [
                    {"name": name, "probability": round(probability, 4)}
                    for name, probability in belief.best(top)
                ],
            }
