"""``suggest --methods`` and ``suggest --docs``."""

import argparse
from collections.abc import Iterator

from naturalize.analysis.methods.naming import ranked_names
from naturalize.analysis.methods.texts import method_heads, method_text
from naturalize.cli._targets import targets
from naturalize.engine.memory import between_files, manual_collection
from naturalize.errors import NaturalizeError
from naturalize.report.progress import Meter, open_meter
from naturalize.report.rankings import Row, print_rankings
from naturalize.report.summaries import print_summaries
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.summaries import summary_fits
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.semantic.document import Document
from naturalize.semantic.methods import MethodHead


def run(args: argparse.Namespace) -> int:
    with manual_collection(), open_meter() as meter:
        rows = list(
            _summaries(args.paths, meter) if args.docs else _names(args.paths, args.top, meter)
        )
    if args.docs:
        worst = sorted(rows, key=lambda row: row["score"])
        print_summaries(worst[: args.top], len(worst), args.format)
    else:
        print_rankings(rows, args.format)
    return 0


def _names(specs: list[str], top: int, meter: Meter) -> Iterator[Row]:
    for path, project, document, line in targets(specs, meter):
        between_files()
        for head in _chosen(path, document, method_heads(document), line):
            matcher = project.models.get(Matcher.load, document.language)
            text = method_text(document, head)
            [score] = matcher.score([(Phrase.name(head.name), text)])
            yield {
                **_place(path, document, head),
                "score": round(score, 2),
                "candidates": [
                    {"name": name, "probability": round(probability, 4)}
                    for name, probability in ranked_names(document, text, matcher)[:top]
                ],
            }


def _summaries(specs: list[str], meter: Meter) -> Iterator[Row]:
    for path, project, document, line in targets(specs, meter):
        between_files()
        heads = method_heads(document)
        chosen = set(_chosen(path, document, heads, line))
        if b"/**" not in document.source:
            continue
        # Without a body, a summary has too little to disagree with.
        heads = [head for head in heads if head.statements]
        texts = [method_text(document, head) for head in heads]
        for fit in summary_fits(project.models.get(Matcher.load, document.language), texts):
            if heads[fit.method] in chosen:
                origin = None if fit.origin is None else heads[fit.origin]
                yield {
                    **_place(path, document, heads[fit.method]),
                    "summary": texts[fit.method].summary,
                    "score": round(fit.score, 2),
                    "fits": origin
                    and {"name": origin.name, "line": document.line(origin.node.start)},
                }


def _chosen(
    path: str, document: Document, heads: list[MethodHead], line: int | None
) -> list[MethodHead]:
    """A line means the methods named on it, or else the innermost that holds it."""
    if line is None:
        return heads
    named = [head for head in heads if document.line(head.node.start) == line]
    around = [
        head
        for head in heads
        if document.line(head.function.start) <= line <= document.line(head.function.end)
    ]
    if not named and not around:
        raise NaturalizeError(f"{path}:{line} is in no named method")
    return named or around[-1:]


def _place(path: str, document: Document, head: MethodHead) -> Row:
    line, column = document.position(head.node.start)
    return {"path": path, "line": line, "column": column, "name": head.name, "kind": "method"}
