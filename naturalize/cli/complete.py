"""Fill holes written `/*? camera */` or `/*? smsMgr, list */` with calls."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from naturalize.cli._arguments import add_format
from naturalize.cli._targets import targets
from naturalize.report.terminal import Line, draw
from naturalize.report.text import print_aside, print_json, printable, printable_path

if TYPE_CHECKING:
    from naturalize.tools.complete.completion import Completion

Placed = tuple[str, int, "Completion"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE[:LINE]", help="no file is changed")
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    from naturalize.cli._neighbours import neighbours
    from naturalize.engine.memory import manual_collection
    from naturalize.scoring.calls.model import CallModel
    from naturalize.tools.complete.completion import HOLE_OPENING, complete

    holes: list[Placed] = []
    for path, project, document, wanted in targets(args.paths):
        if HOLE_OPENING.encode() in document.source:
            model = project.models.get(CallModel.load, document.language)
            with manual_collection():
                filled = complete(document, model, neighbours=partial(neighbours, Path(path)))
            placed = ((path, document.line(c.hole.start), c) for c in filled)
            holes += [hole for hole in placed if wanted in (None, hole[1])]
    holes.sort(key=lambda hole: hole[:2])
    if args.format == "json":
        print_json(holes=[_record(*hole) for hole in holes])
    else:
        draw(_lines(holes), sys.stdout)
    for path, line, completion in holes:
        if completion.problem:
            print_aside(f"naturalize: {path}:{line}: {completion.problem}")
    return 2 if any(completion.problem for _, _, completion in holes) else 0


def _record(path: str, line: int, completion: "Completion") -> dict[str, object]:
    candidates = [
        c._replace(probability=round(c.probability, 4))._asdict() for c in completion.candidates
    ]
    return {"path": path, "line": line, "candidates": candidates}


def _lines(holes: Sequence[Placed]) -> Iterator[Line]:
    if not holes:
        yield [("No holes found. Write one as a comment, such as /*? camera */.", "bold")]
    for path, line, (hole, candidates, problem, _) in holes:
        if not problem:
            yield [
                (printable_path(path), "bold"),
                (printable(f":{line}: {', '.join(hole.names)}"), ""),
            ]
            for rank, candidate in enumerate(candidates):
                yield [
                    (f"{candidate.probability:6.0%}  ", "dim"),
                    (printable(candidate.code), "" if rank else "bold green"),
                ]
            if not candidates:
                yield [("  neither the corpus nor this project has a call that fits", "")]
