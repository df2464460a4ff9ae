"""Blind judging of findings.

python -m benchmarks.judging sheet CLONES SAMPLE.tsv FINDINGS.jsonl... > sheet.md
python -m benchmarks.judging score SAMPLE.tsv [VERDICTS]

``sheet`` draws 100 findings and 20 decoys, keeps their pointers in SAMPLE.tsv, and prints what the
judge sees: the code and the proposal, with no rule and no confidence. ``score`` adds the judge's
lines (``number, yes or no, reason``, separated by tabs) to the sample and prints the figures.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path
from random import Random

from benchmarks.applications import historical, table

COLUMNS = ["number", "repo", "commit", "path", "line", "rule", "subject", "suggestion"]
COLUMNS += ["confidence", "useful", "reason"]
_DECOYS, _MOST_DECOYS_PASSED = 20, 5
_BEFORE, _AFTER = 6, 18


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def write(path: Path, rows: list[dict[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, "", "ignore", delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def sheet(args: argparse.Namespace) -> None:
    random = Random(args.sample.name)
    records = [json.loads(line) for path in args.findings for line in path.read_text().splitlines()]
    random.shuffle(records)
    real = [record for record in records if record["rule"] != "decoy"][: args.size]
    rows = real + [record for record in records if record["rule"] == "decoy"][:_DECOYS]
    random.shuffle(rows)
    pinned = {row["repo"].partition("/")[2]: row for row in table("repos")}
    for number, row in enumerate(rows, 1):
        repo = pinned[row["repo"]]
        row.update(number=number, commit=row["commit"] or repo["head_commit"])
        source = historical(args.clones, repo["repo"], row["commit"], row["path"]) or b""
        lines, line = source.decode(errors="replace").split("\n"), row["line"]
        print(f"## {number}. {row['repo']} {row['commit'][:10]} {row['path']}:{line}")
        print(row.get("message") or f"Rename `{row['subject']}` to `{row['suggestion']}`.")
        for at in range(max(1, line - _BEFORE), min(len(lines), line + _AFTER) + 1):
            print(f"{'>' if at == line else ' '}{at:5} {lines[at - 1].rstrip()[:140]}")
    write(args.sample, rows)


def score(args: argparse.Namespace) -> None:
    rows = read(args.sample)
    if args.verdicts:
        lines = (line.split("\t") for line in args.verdicts.read_text().splitlines())
        verdicts = {number: {"useful": useful, "reason": why} for number, useful, why in lines}
        write(args.sample, rows := [row | verdicts[row["number"]] for row in rows])
    groups: dict[str, list[bool]] = defaultdict(list)
    for row in rows:
        keys = [row["rule"]]
        if row["rule"] != "decoy":
            keys += ["all", Path(row["path"]).suffix.rstrip("x")]
            keys += ["errors" if float(row["confidence"]) >= 0.9 else "warnings"]
        for key in keys:
            groups[key].append(row["useful"] == "yes")
    for key, useful in sorted(groups.items()):
        print(f"{key}: {sum(useful)} of {len(useful)} ({sum(useful) / len(useful):.0%})")
    if sum(groups["decoy"]) > _MOST_DECOYS_PASSED:
        print("Void: the judge passed too many decoys.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(required=True)
    drawing, scoring = verbs.add_parser("sheet"), verbs.add_parser("score")
    drawing.add_argument("clones", type=Path)
    for verb, job in ((drawing, sheet), (scoring, score)):
        verb.add_argument("sample", type=Path)
        verb.set_defaults(job=job)
    drawing.add_argument("findings", type=Path, nargs="+")
    drawing.add_argument("--size", type=int, default=100)
    scoring.add_argument("verdicts", type=Path, nargs="?")
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
