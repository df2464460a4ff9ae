"""The name rules on the tuning applications.

python -m benchmarks.name_rules CLONES noise|planted|renames|vetoes [--findings FILE [--tests]]

``noise --findings`` also writes what ``benchmarks.judging`` draws its sample from.
"""

import argparse
import gc
import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.applications import applications, historical, table
from benchmarks.planting import PLANTERS
from naturalize.analysis.context import Context
from naturalize.analysis.names import idioms
from naturalize.analysis.names.evidence import stems
from naturalize.analysis.names.file_names import Names
from naturalize.engine.checker import Checker
from naturalize.engine.results import Diagnostic
from naturalize.engine.tasks import Task
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import cryptic_name
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of

RULES = ("cryptic-name", "misspelled-name", "misleading-name", "inconsistent-name")
CATEGORIES = (
    "typo",
    "case_convention",
    "cryptic_to_descriptive",
    "abbreviation_expanded",
    "generic_to_specific",
    "plural_singular",
)
_NAIVE_GAP = 7
_CHECKER = Checker()
_MODELS = ModelStore(shipped("models"))


def check(path: str, source: bytes) -> tuple[Diagnostic, ...]:
    gc.collect(0)
    dialect, no_profile = dialect_of(path) or "java", _MODELS.folder / "no profile"
    task = Task(
        source, Path(path).name, dialect, Settings(RULES), _MODELS.folder, no_profile, False
    )
    outcome = _CHECKER(task)
    assert not outcome.failures and not outcome.setup_failures, (path, outcome)
    return outcome.diagnostics


def noise(args: argparse.Namespace) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    records, random = [], Random(0)
    for application in applications(args.clones):
        for tests in (False, True):
            for path, document in application.documents(tests):
                found = check(path, document.source)
                for row in application.rows:
                    tally = counts[f"{row} tests" if tests else row]
                    tally.update([d.rule for d in found] + [f"{d.severity}s" for d in found])
                    tally["lines"] += document.line_count
                place = {"repo": application.name, "commit": None, "path": path}
                if args.findings and tests == args.tests:
                    records += [place | _record(diagnostic) for diagnostic in found]
                    records += [place | decoy for decoy in _decoys(document, random)]
    for row, tally in counts.items():
        lines = tally.pop("lines")
        rate = 1000 * (tally["errors"] + tally["warnings"]) / lines
        print(f"{row}: {rate:.2f} in 1,000 of {lines:,} lines {dict(sorted(tally.items()))}")
    if args.findings:
        args.findings.write_text("".join(json.dumps(record) + "\n" for record in records))


def _record(found: Diagnostic) -> dict[str, object]:
    fields = {key: getattr(found, key) for key in ("line", "rule", "subject", "confidence")}
    return fields | {"suggestion": (*found.suggestions, "")[0]}


def _decoys(document: Document, random: Random) -> list[dict[str, object]]:
    """Findings of the naive rule, among one variable in fifty."""
    names = Names(Context(document, _MODELS, Habits()))
    found = []
    for variable in (v for v in names.chosen if v.is_local and random.random() < 0.02):
        belief = names.belief(variable)
        ((best, _),) = belief.best(1)
        if belief.log_probability(best) - belief.log_probability(variable.name) > _NAIVE_GAP:
            line = document.line(variable.binding.start)
            found.append(
                {"line": line, "rule": "decoy", "subject": variable.name, "suggestion": best}
            )
    return found


def planted(args: argparse.Namespace) -> None:
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for application in applications(args.clones):
        paths = application.paths()
        sample = set(Random(0).sample(paths, min(args.files, len(paths))))
        for path, document in application.documents():
            for kind, planter in PLANTERS.items() if path in sample else ():
                if not (plant := planter(document, Random(f"{kind} {path}"))):
                    continue
                found = [d for d in check(path, plant.source) if d.start in plant.spots]
                outcomes = {kind: bool(found), f"{kind}, {plant.variety}": bool(found)}
                if kind == "swapped":
                    outcomes["swapped, named as a swap"] = any(
                        "other's" in d.message for d in found
                    )
                if kind == "cryptic" and found:
                    first = (*found[0].suggestions, "")[0]
                    outcomes["cryptic, a word back"] = bool(stems(first) & stems(plant.original))
                for row in application.rows[1:]:
                    for what, outcome in outcomes.items():
                        results[row, what].append(outcome)
    for (row, what), outcomes in sorted(results.items()):
        print(f"{row}: {what}: {sum(outcomes) / len(outcomes):.0%} of {len(outcomes)}")


def renames(args: argparse.Namespace) -> None:
    results: dict[str, list[bool]] = defaultdict(list)
    for row in table("renames"):
        if row["category"] not in CATEGORIES:
            continue
        source = historical(args.clones, row["repo"], row["parent_commit"], row["path"])
        spot = (int(row["line"]), row["old_name"])
        hit = any((d.line, d.subject) == spot for d in check(row["path"], source or b""))
        pooled = "java" if row["language"] == "java" else "JS/TS"
        for key in {"all", pooled, row["language"], row["category"]}:
            results[key].append(hit)
        if not hit:
            print("missed" if source else "not in the clone", row["old_name"], row["new_name"])
    for key, hits in sorted(results.items()):
        print(f"{key}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})")


def vetoes(args: argparse.Namespace) -> None:
    """How many more findings there are without each veto."""
    lists = [(cryptic_name, idioms, "VETOES")]
    more: Counter[str] = Counter()
    least = Settings().min_confidence
    for application in applications(args.clones):
        for _, document in application.documents():
            gc.collect(0)
            context = Context(document, _MODELS, Habits())
            for rule, module, name in lists:
                usual = sum(found.confidence >= least for found in rule.check(context))
                for veto in (every := getattr(module, name)):
                    with patch.object(module, name, tuple(v for v in every if v is not veto)):
                        count = sum(found.confidence >= least for found in rule.check(context))
                    more[veto.__name__] += count - usual
    print(dict(more))


def main() -> None:
    jobs = {job.__name__: job for job in (noise, planted, renames, vetoes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("figure", choices=jobs)
    parser.add_argument("--findings", type=Path)
    parser.add_argument("--tests", action="store_true", help="write the findings in test code")
    parser.add_argument("--files", type=int, default=150, help="planted in each application")
    args = parser.parse_args()
    gc.disable()
    jobs[args.figure](args)


if __name__ == "__main__":
    main()
