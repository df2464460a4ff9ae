"""What ``explain`` prints: a rule's manual, a prediction's reasons, or its graph."""

import sys
from collections.abc import Iterator, Sequence

from naturalize.analysis.findings import Finding
from naturalize.report.rankings import introduced, placed
from naturalize.report.terminal import Line
from naturalize.report.text import printable, printable_place
from naturalize.report.wording import percent
from naturalize.scoring.names.attribution import Prediction
from naturalize.semantic.document import Document
from naturalize.semantic.name_graph import NameGraph, Variable

_WIDTH = 70
_MOST_WEIGHTS, _LEAST_WEIGHT = 4, 0.05
_MOST_OTHERS = 8


def print_manual(page: str) -> None:
    if not sys.stdout.isatty():
        print(page, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(page))


def candidate_lines(
    path: str,
    document: Document,
    finding: Finding,
    weights: Sequence[tuple[str, float, float]],
    silence: str,
) -> Iterator[Line]:
    """``weights`` are features, each with its value and what it adds to the log-odds."""
    place = printable_place(path, *document.position(finding.start))
    message = f" {printable(finding.message)} ({percent(finding.confidence)} confident)"
    yield [(f"{place}: ", ""), (finding.rule, "bold"), (message, "")]
    yield from ([(f"  {printable(evidence)}", "")] for evidence in finding.evidence)
    for sign, label, colour in ((1, "for", "green"), (-1, "against", "red")):
        side = [each for each in weights if sign * each[2] >= _LEAST_WEIGHT]
        for feature, value, weight in side[:_MOST_WEIGHTS]:
            yield [(f"  {label:<7} {weight:>+5.1f} ", colour), (f"{feature}: {value:.3g}", "")]
    yield [(f"  not reported: {printable(silence)}" if silence else "  reported", "bold")]
    yield []


def prediction_lines(
    path: str, document: Document, variable: Variable, score: float, ranked: Sequence[Prediction]
) -> Iterator[Line]:
    binding = variable.binding
    place = placed(path, document.position(binding.start), variable.name, binding.kind)
    yield introduced(place, f" scores {score:.1f}. With its name hidden, the model expects:")
    for name, probability, contributions in ranked:
        yield [(f"  {probability:>4.0%} ", ""), (printable(name), "bold green")]
        for piece, offset, strength in contributions:
            row = [(f"       {strength:>+5.1f} ", "green"), (printable(piece), "")]
            if offset is not None:
                number = document.line(offset)
                code = printable(" ".join(document.line_text(number).split())[:_WIDTH])
                row += [(f"  {number} | ", "bold blue"), (code, "dim")]
            yield row
    yield []


def dot(graph: NameGraph, variables: Sequence[Variable]) -> Iterator[str]:
    """Ellipses are variables and boxes known labels. Dashed lines join names that must differ."""
    nodes: dict[str, str] = {}
    lines: dict[tuple[str, ...], str] = {}

    def unknown(variable: Variable) -> str:
        look = ", style=filled, fillcolor=gold" if variable in variables else ""
        nodes[f"v{variable.index}"] = f"label={_quoted(variable.name)}{look}"
        return f"v{variable.index}"

    by_binding = graph.by_binding
    for variable in variables:
        here, near = unknown(variable), graph.neighbourhood(variable)
        for edge in near.edges:
            lines.setdefault(
                tuple(sorted((here, unknown(edge.other)))), f"label={_quoted(edge.role)}"
            )
        for link in near.links:
            if link.role and link.about not in by_binding:
                known = _quoted(f"known {link.label}")
                nodes[known] = f"label={_quoted(link.label)}, shape=box"
                lines.setdefault((here, known), f"label={_quoted(link.role)}")
        members = (binding for group in graph.groups[variable.binding] for binding in group.members)
        others = [by_binding[b] for b in members if b in by_binding and b is not variable.binding]
        for other in list(dict.fromkeys(others))[:_MOST_OTHERS]:
            lines[*sorted((here, unknown(other))), "differ"] = "style=dashed"
    yield "graph names {"
    yield "  rankdir=LR; edge [fontsize=9];"
    yield from (f"  {node} [{look}];" for node, look in nodes.items())
    yield from (f"  {ends[0]} -- {ends[1]} [{look}];" for ends, look in lines.items())
    yield "}"


def _quoted(text: str) -> str:
    # Graphviz also reads HTML entities in a label.
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
