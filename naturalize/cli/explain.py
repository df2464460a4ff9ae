"""Print a rule's manual, or why the models think what they do at a line."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from naturalize.analysis.findings import Candidate
from naturalize.analysis.names.graph import name_graph
from naturalize.cli._engine import open_indexes
from naturalize.cli._targets import split_place, targets
from naturalize.engine.baseline import baseline_path, read_baseline
from naturalize.engine.describe import describe
from naturalize.engine.identity import Mark
from naturalize.engine.redaction import accepted
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import (
    Verdict,
    context_for,
    decide,
    ranker_of,
    selected_rules,
    weigh,
)
from naturalize.errors import NaturalizeError
from naturalize.paths import located
from naturalize.project.config import Settings, known_rule
from naturalize.project.project import GENERATED, Project, Target, marked
from naturalize.report import explanation
from naturalize.report.terminal import Line, draw
from naturalize.rules import RULE_IDS, load_rule, page
from naturalize.scoring.names.attribution import predictions
from naturalize.scoring.names.model import NameModel
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of
from naturalize.syntax.origin import machine_made

_CANDIDATES = 5
_MOST_VARIABLES = 12


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="RULE|FILE:LINE", help=", ".join(RULE_IDS))
    parser.add_argument("--dot", action="store_true", help="print the line's graph for Graphviz")


def run(args: argparse.Namespace) -> int:
    path, line, _ = split_place(args.subject)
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
    ((path, project, document, _),) = targets([spec])
    explain = partial(_explain, path, project, document, line, as_graph)
    with open_indexes() as indexes:
        indexes.ask(project, located(path), document, explain)


def _explain(
    path: str, project: Project, document: Document, line: int, as_graph: bool, habits: Habits
) -> None:
    graph = name_graph(document)
    declared = [v for v in graph.variables if document.line(v.binding.start) == line]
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
    if not as_graph:
        lines += _verdict_lines(path, project, document, habits, line)
    model = project.models.get(NameModel.load, document.language)
    for variable, belief in zip(variables, model.predict(graph, variables, habits), strict=True):
        ranked = predictions(model, graph, variable, habits, _CANDIDATES)
        score = belief.log_probability(variable.name)
        lines += explanation.prediction_lines(path, document, variable, score, ranked)
    if not lines:
        raise NaturalizeError(f"{path}:{line} has no variable and no finding to explain")
    draw(lines[:-1], sys.stdout)


def _verdict_lines(
    path: str, project: Project, document: Document, habits: Habits, line: int
) -> Iterator[Line]:
    """Every rule is asked, so that one which is off here can be named as the reason."""
    target = project.target(located(path))
    settings = target.settings if target else Settings(select=())
    selected = selected_rules(settings)
    context = context_for(document, project.models, habits, settings)
    context.explained = line
    verdicts = [
        verdict if rule_id in selected else verdict._replace(silence="the rule is off in this file")
        for rule_id in RULE_IDS
        for verdict in weigh(rule_id, load_rule(rule_id), context)
    ]
    decided = decide(verdicts, document, settings, Suppressions(document))
    withheld = _withheld(target, document, decided) if target else {}
    for index, verdict in enumerate(decided):
        proposal = verdict.proposal
        if document.line(proposal.start) != line:
            continue
        weights = []
        if isinstance(proposal, Candidate) and not proposal.veto:
            weighed = ranker_of(verdict.rule, context).attribution(proposal.features)
            weights = [(name, proposal.features.get(name, 0), weight) for name, weight in weighed]
        silence = withheld.get(index, verdict.silence)
        yield from explanation.candidate_lines(path, document, verdict.finding(), weights, silence)


def _withheld(target: Target, document: Document, verdicts: Sequence[Verdict]) -> dict[int, str]:
    """By index, why a scan does not show those that are not silent.

    It takes all of a file's verdicts, since an entry of the baseline accepts only one finding.
    """
    reported = {index: verdict for index, verdict in enumerate(verdicts) if not verdict.silence}
    is_marked = marked([target], GENERATED)
    if origin := "generated" if is_marked else machine_made(target.name, document.source):
        return dict.fromkeys(reported, f"the file is {origin}, and is not checked")
    marks = [
        Mark.of(describe(document, verdict.finding(), verdict.rule.family, target.settings))
        for verdict in reported.values()
    ]
    stored = read_baseline(baseline_path(target.project.root)).get(target.name, ())
    indexes = list(reported)
    return {indexes[number]: "it is in the baseline" for number in accepted(marks, stored)}
