"""Model-labelled verdicts on places in the corpus."""

import csv
from pathlib import Path

FOLDER = Path(__file__).with_name("labels")
AGREEMENT = {"bad": 1.0, "either": 0.5, "fine": 0.0}

Verdicts = dict[tuple[int, str], str]
"""For one file, by line and subject."""


def read_labels(ranker: str) -> dict[str, dict[str, Verdicts]]:
    """By project and path."""
    path = FOLDER / f"{ranker}.tsv"
    labels: dict[str, dict[str, Verdicts]] = {}
    if path.exists():
        with path.open(encoding="utf-8", newline="") as rows:
            for row in csv.DictReader(rows, delimiter="\t"):
                verdicts = labels.setdefault(row["project"], {}).setdefault(row["path"], {})
                verdicts[int(row["line"]), row["subject"]] = row["verdict"]
    return labels
