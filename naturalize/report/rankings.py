"""Ranked names, as ``suggest`` prints them."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from naturalize.report.terminal import Line, draw
from naturalize.report.text import print_json, printable, printable_place

Row = Mapping[str, Any]


def placed(path: str, position: tuple[int, int], name: str, kind: str) -> Row:
    line, column = position
    return {"path": path, "line": line, "column": column, "name": name, "kind": kind}


def ranked(score: float, candidates: Iterable[tuple[str, float]]) -> Row:
    rows = [{"name": name, "probability": round(chance, 4)} for name, chance in candidates]
    return {"score": round(score, 2), "candidates": rows}


def introduced(row: Row, remark: str) -> Line:
    """A line about what is ``placed``."""
    place = printable_place(row["path"], row["line"], row["column"])
    return [(f"{place}: {row['kind']} ", ""), (printable(row["name"]), "bold"), (remark, "")]


def print_rankings(rows: Iterable[Row], format: str) -> None:
    ordered = sorted(rows, key=lambda row: (row["path"], row["line"], row["column"]))
    if format == "json":
        print_json(names=ordered)
    else:
        draw(map(_line, ordered) if ordered else [[("No names to rank.", "bold")]], sys.stdout)


def _line(row: Row) -> Line:
    line = introduced(row, f" ({row['score']:.1f}) ->")
    for rank, candidate in enumerate(row["candidates"]):
        style = "bold green" if candidate["name"] == row["name"] else "bold" if rank == 0 else ""
        line.append((", " if rank else " ", ""))
        line += [(printable(candidate["name"]), style), (f" {candidate['probability']:.0%}", "dim")]
    return line
