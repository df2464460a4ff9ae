"""``suggest --methods`` and ``suggest --docs``."""

import argparse
from collections.abc import Iterator
from functools import partial

from naturalize.analysis.context import Context
from naturalize.analysis.methods.naming import ranked_names
from naturalize.analysis.methods.texts import method_text
from naturalize.cli._inquiries import rows_of_files
from naturalize.errors import NaturalizeError
from naturalize.report.rankings import Row, placed, print_rankings, ranked
from naturalize.report.summaries import print_summaries
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.summaries import summary_fits
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.semantic.comments import DOC_OPENING
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function


def run(args: argparse.Namespace) -> int:
    wanted = _summaries if args.docs else partial(_names, args.top)
    rows = rows_of_files(args.paths, wanted, with_index=False)
    if args.docs:
        worst = sorted(rows, key=lambda row: row["score"])
        print_summaries(worst[: args.top], len(worst), args.format)
    else:
        print_rankings(rows, args.format)
    return 0


def _names(top: int, path: str, line: int | None, context: Context) -> Iterator[Row]:
    document = context.document
    for method in _chosen(path, document, document.methods, line):
        matcher = context.model(Matcher.load)
        text = method_text(document, method)
        [score] = matcher.score([(Phrase.name(method.name), text)])
        names = ranked_names(document, text, matcher)[:top]
        yield {**_place(path, document, method), **ranked(score, names)}


def _summaries(path: str, line: int | None, context: Context) -> Iterator[Row]:
    document = context.document
    methods = document.methods
    chosen = set(_chosen(path, document, methods, line))
    if DOC_OPENING not in document.source:
        return
    # Without a body, a summary has too little to disagree with.
    methods = [method for method in methods if method.statements]
    texts = [method_text(document, method) for method in methods]
    for fit in summary_fits(context.model(Matcher.load), texts):
        if methods[fit.method] in chosen:
            origin = None if fit.origin is None else methods[fit.origin]
            yield {
                **_place(path, document, methods[fit.method]),
                "summary": texts[fit.method].summary,
                "score": round(fit.score, 2),
                "fits": origin and {"name": origin.name, "line": document.line(origin.name_start)},
            }


def _chosen(
    path: str, document: Document, methods: list[Function], line: int | None
) -> list[Function]:
    """A line means the methods named on it, or else the innermost that holds it."""
    if line is None:
        return methods
    named = [method for method in methods if document.line(method.name_start) == line]
    around = [
        method
        for method in methods
        if document.line(method.start) <= line <= document.line(method.end)
    ]
    if not named and not around:
        raise NaturalizeError(f"{path}:{line} is in no named method")
    return named or around[-1:]


def _place(path: str, document: Document, method: Function) -> Row:
    return placed(path, document.position(method.name_start), method.name, "method")
