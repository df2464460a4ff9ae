"""Print a rule's manual, or why the models think what they do at a line."""

import argparse
import os
import sys

from naturalize.cli._targets import split_place, targets
from naturalize.core.errors import NaturalizeError
from naturalize.core.filetypes import dialect_of
from naturalize.engine.config import known_rule
from naturalize.languages.names import name_graph
from naturalize.report import explanation
from naturalize.report.terminal import Line, draw
from naturalize.rules import Context, load_rule, page, rule_ids
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.names.pulls import candidates

_CANDIDATES = 5
_MOST_VARIABLES = 12


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="RULE|FILE:LINE", help=", ".join(rule_ids()))
    parser.add_argument("--dot", action="store_true", help="print the line's graph for Graphviz")


def run(args: argparse.Namespace) -> int:
    path, line = split_place(args.subject)
    if line is not None:
        _explain_line(args.subject, line, args.dot)
    elif args.dot or dialect_of(path) or os.path.isfile(path):
        raise NaturalizeError(f"give a file and a line, as in src/app.js:12, not {path}")
    else:
        try:
            explanation.print_manual(page(known_rule(path, ())))
        except ValueError as error:
            raise NaturalizeError(str(error)) from None
    return 0


def _explain_line(spec: str, line: int, as_graph: bool) -> None:
    ((path, workspace, document, _),) = targets([spec])
    graph, habits = name_graph(document), workspace.habits(document.language)
    declared = [v for v in graph.variables if document.line(v.binding.node.start) == line]
    variables = declared or [
        variable
        for variable in graph.variables
        if any(document.line(use.start) == line for use in variable.binding.uses)
    ]
    del variables[_MOST_VARIABLES:]
    if as_graph and variables:
        print(*explanation.dot(graph, variables), sep="\n")
        return
    lines: list[Line] = []
    context = Context(document, workspace.models, habits)
    for rule in () if as_graph else rule_ids():
        for finding in load_rule(rule).check(context):
            if document.line(finding.start) == line:
                lines += explanation.finding_lines(path, document, finding)
    model = workspace.models.get(NameModel.load, document.language)
    for variable, belief in zip(variables, model.predict(graph, variables, habits), strict=True):
        ranked = candidates(model, graph, variable, habits, _CANDIDATES)
        score = belief.log_probability(variable.name)
        lines += explanation.prediction_lines(path, document, variable, score, ranked)
    if not lines:
        raise NaturalizeError(f"{path}:{line} has no variable and no finding to explain")
    draw(lines[:-1], sys.stdout)
