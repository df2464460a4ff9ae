"""Model-labelled verdicts on places in the corpus."""

import csv
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("labels")
AGREEMENT = {"bad": 1.0, "either": 0.5, "fine": 0.0}


class Label(NamedTuple):
    """``kind`` says what is wrong, and ``better`` what the labeller would write instead."""

    verdict: str
    kind: str = ""
    better: tuple[str, ...] = ()


Verdicts = dict[tuple[int, str], Label]
"""For one file, by line and subject."""


def read_labels(table: str) -> dict[str, dict[str, Verdicts]]:
    """By project and path. A row that names neither is about the file of the row before."""
    path = FOLDER / f"{table}.tsv"
    labels: dict[str, dict[str, Verdicts]] = {}
    if path.exists():
        with path.open(encoding="utf-8", newline="") as rows:
            for row in csv.DictReader(rows, delimiter="\t", restval=""):
                if row["path"]:
                    verdicts = labels.setdefault(row["project"], {}).setdefault(row["path"], {})
                better = tuple(filter(None, row.get("better", "").split(",")))
                label = Label(row["verdict"], row.get("kind", ""), better)
                verdicts[int(row["line"]), row["subject"]] = label
    return labels
