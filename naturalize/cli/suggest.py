"""Rank names for variables, or for methods."""

import argparse
from collections.abc import Iterator
from functools import partial

from naturalize.analysis.context import Context
from naturalize.cli._arguments import add_format, whole_number
from naturalize.cli._inquiries import rows_of_files
from naturalize.errors import NaturalizeError
from naturalize.report.rankings import Row, placed, print_rankings, ranked
from naturalize.semantic.declarations import LOCALS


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
    rows = rows_of_files(args.paths, partial(_rows, args.top), with_index=True)
    print_rankings(rows, args.format)
    return 0


def _rows(top: int, path: str, line: int | None, context: Context) -> Iterator[Row]:
    from naturalize.analysis.names.graph import name_graph
    from naturalize.scoring.names.model import NameModel

    document = context.document
    graph = name_graph(document)
    variables = [
        variable
        for variable in graph.variables
        if variable.binding.kind in LOCALS and line in (None, document.line(variable.binding.start))
    ]
    if line and not variables:
        raise NaturalizeError(f"{path}:{line} declares no variable or parameter")
    beliefs = context.model(NameModel.load).predict(graph, variables, context.habits)
    for variable, belief in zip(variables, beliefs, strict=True):
        binding, score = variable.binding, belief.log_probability(variable.name)
        place = placed(path, document.position(binding.start), variable.name, binding.kind)
        yield {**place, **ranked(score, belief.best(top))}
