"""The doc summaries that fit worst, as ``suggest --docs`` prints them."""

import sys
from collections.abc import Iterator, Sequence

from naturalize.report.rankings import Row, introduced
from naturalize.report.terminal import Line, draw
from naturalize.report.text import print_json, printable


def print_summaries(worst: Sequence[Row], scored: int, format: str) -> None:
    if format == "json":
        print_json(scored=scored, summaries=list(worst))
    else:
        draw(_lines(worst, scored), sys.stdout)


def _lines(worst: Sequence[Row], scored: int) -> Iterator[Line]:
    for row in worst:
        yield introduced(row, printable(f' ({row["score"]:.1f}) "{row["summary"]}"'))
        if other := row["fits"]:
            yield [(printable(f"  fits `{other['name']}` (line {other['line']}) better"), "dim")]
    closing = f"The {len(worst):,} worst of {scored:,}; a lower score is a worse fit."
    yield [(closing if scored else "No doc summaries to score.", "bold")]
