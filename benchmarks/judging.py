"""Blind judging of what ``scan`` reports.

python -m benchmarks.judging sheet CLONES SAMPLE.tsv [OPTIONS] > sheet.md
python -m benchmarks.judging score SAMPLE.tsv [VERDICTS]

``sheet`` draws up to 100 findings of each family of rules and 20 decoys, keeps their pointers in
SAMPLE.tsv, and prints what the judge sees: the code and the proposal, with no rule and no
confidence. ``score`` adds the judge's lines (``number, yes or no, reason``, separated by tabs) to
the sample and prints the figures.
"""

import argparse
import csv
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.applications import Application, applications
from benchmarks.processes import header
from benchmarks.processes import row as table_row
from naturalize.analysis.names.graph import name_graph
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore
from naturalize.semantic.habits import Habits

COLUMNS = ["number", "repo", "path", "line", "rule", "subject", "suggestion", "confidence"]
COLUMNS += ["severity", "useful", "reason"]
_SIZE, _DECOYS, _MOST_DECOYS_PASSED = 100, 20, 5
_DECOY_FILES, _NAIVE_GAP = 25, 7
_BEFORE, _AFTER = 6, 18

Row = dict[str, Any]


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def write(path: Path, rows: list[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, "", "ignore", delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _findings(application: Application, rules: str) -> Iterator[Row]:
    scan = [sys.executable, "-m", "naturalize", "scan", "--format=json", "--select", rules]
    command = [*scan, "--", *application.paths()]
    done = subprocess.run(command, cwd=application.root, capture_output=True, check=False)
    report = json.loads(done.stdout)
    families = Counter(load_rule(found["rule"]).family for found in report["findings"])
    print(f"{application.name}: {report['lines']:,} lines, {dict(families)}", file=sys.stderr)
    for found in report["findings"]:
        yield found | {"repo": application.name, "suggestion": (*found["suggestions"], "")[0]}


def _decoys(application: Application, models: ModelStore, random: Random) -> Iterator[Row]:
    """Findings of the naive rule: a name that scores far below the model's first choice."""
    paths = application.paths()
    sample = random.sample(paths, min(_DECOY_FILES, len(paths)))
    for path, document in application.documents(sample=sample):
        graph, model = name_graph(document), models.get(NameModel.load, document.language)
        variables = [variable for variable in graph.variables if variable.is_local]
        beliefs = model.predict(graph, variables, Habits())
        for variable, belief in zip(variables, beliefs, strict=True):
            ((best, _),) = belief.best(1)
            if belief.log_probability(best) - belief.log_probability(variable.name) > _NAIVE_GAP:
                yield {
                    "repo": application.name,
                    "path": path,
                    "line": document.line(variable.binding.start),
                    "rule": "decoy",
                    "subject": variable.name,
                    "suggestion": best,
                    "message": f"`{variable.name}` does not say what it holds",
                }


def _group(row: Row) -> str:
    return "decoy" if row["rule"] == "decoy" else load_rule(row["rule"]).family


def sheet(args: argparse.Namespace) -> None:
    random, models = Random(args.sample.name), ModelStore(shipped("models"))
    groups: dict[str, dict[object, Row]] = defaultdict(dict)
    listed = applications(args.clones, args.listing)
    if args.unreviewed:
        listed += applications(args.unreviewed, "unreviewed_repos")
    roots = {application.name: application.root for application in listed}
    for application in listed:
        for row in (*_findings(application, args.select), *_decoys(application, models, random)):
            # A spot that is repeated counts once.
            groups[_group(row)].setdefault((row["repo"], row["subject"], row["message"]), row)
    rows: list[Row] = []
    for group, spots in groups.items():
        size = _DECOYS if group == "decoy" else _SIZE
        rows += random.sample(list(spots.values()), min(size, len(spots)))
    random.shuffle(rows)
    for number, row in enumerate(rows, 1):
        row["number"], line = number, row["line"]
        lines = (roots[row["repo"]] / row["path"]).read_text(errors="replace").split("\n")
        print(f"## {number}. {row['repo']}/{row['path']}:{line}")
        print(row["message"] + (f". Suggested: `{row['suggestion']}`" if row["suggestion"] else ""))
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
    for found in rows:
        keys = [_group(found)]
        if found["rule"] != "decoy":
            keys += [f"{keys[0]}: `{found['rule']}`"]
            keys += [f"{keys[0]}, errors only"] if found["severity"] == "error" else []
        for key in keys:
            groups[key].append(found["useful"] == "yes")
    header("findings", "judged", "useful")
    for key, useful in sorted(groups.items()):
        table_row(key, len(useful), f"{sum(useful)} ({sum(useful) / len(useful):.0%})")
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
    drawing.add_argument("--listing", default="unseen_repos", help="a table of benchmarks/tuning")
    drawing.add_argument("--unreviewed", type=Path, help="draw from these clones too")
    drawing.add_argument("--select", default="default")
    scoring.add_argument("verdicts", type=Path, nargs="?")
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
