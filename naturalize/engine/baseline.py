"""The baseline on disk: accepted findings, one a line, without line numbers."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from naturalize.engine.identity import Mark
from naturalize.engine.redaction import scrubbed
from naturalize.project.stored import FOLDER, damaged, decode

FORMAT = 1

Baseline = Mapping[str, Sequence[Mark]]
"""Marks by the name of their file within the project."""


def baseline_path(root: Path) -> Path:
    return root / FOLDER / "baseline.json"


def encode_baseline(baseline: Baseline) -> bytes:
    rows = ",".join(
        "\n  " + json.dumps({"path": name, **mark._asdict()}, ensure_ascii=False)
        for name in sorted(baseline)
        for mark in sorted(map(scrubbed, baseline[name]))
    )
    return f'{{"format": {FORMAT}, "findings": [{rows}\n]}}\n'.encode("utf-8", "backslashreplace")


def read_baseline(path: Path) -> Baseline:
    if not path.is_file():
        return {}
    rows = decode(path.read_bytes(), path, FORMAT, "baseline").get("findings")
    if not isinstance(rows, list) or not all(map(_is_row, rows)):
        raise damaged(path, "is damaged (it is not a list of findings)", "baseline")
    baseline: dict[str, list[Mark]] = {}
    for row in rows:
        baseline.setdefault(row["path"], []).append(Mark(*(row[key] for key in Mark._fields)))
    return baseline


def _is_row(row: object) -> bool:
    keys = ("path", *Mark._fields)
    return isinstance(row, dict) and all(isinstance(row.get(key), str) for key in keys)
