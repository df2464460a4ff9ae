"""The name rules on the reviewed applications.

python -m benchmarks.name_rules CLONES noise|renames [--tests] [--files N]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.applications import applications, historical, table
from benchmarks.indexed import with_habits
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import decide, weigh
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
from naturalize.syntax.filetypes import known_dialect

RULES = ("cryptic-name", "misspelled-name", "misleading-name", "inconsistent-name")
CATEGORIES = (
    "typo",
    "case_convention",
    "cryptic_to_descriptive",
    "abbreviation_expanded",
    "generic_to_specific",
    "plural_singular",
)
_MODELS = ModelStore(shipped("models"))
_DEFAULTS = Settings()


def reported(context: Context, thresholds: Iterable[float]) -> Iterator[tuple[float, Finding]]:
    """What the name rules report at each ``--min-confidence``."""
    document, weighed = context.document, {}
    for least in thresholds:
        # The rules look further for a lower one, and no less far for a higher one.
        reach = min(least, _DEFAULTS.min_confidence)
        if reach not in weighed:
            asked = replace(context, min_confidence=reach)
            weighed[reach] = [v for rule in RULES for v in weigh(rule, load_rule(rule), asked)]
        settings = Settings(min_confidence=least)
        for verdict in decide(weighed[reach], document, settings, Suppressions(document)):
            if not verdict.silence:
                yield least, verdict.finding()


def _by_default(context: Context) -> list[Finding]:
    return [finding for _, finding in reported(context, [_DEFAULTS.min_confidence])]


def print_table(*rows: Iterable[object]) -> None:
    head, *body = ([str(cell) for cell in row] for row in rows)
    for cells in (head, ["---", *["---:"] * (len(head) - 1)], *body):
        print("|", " | ".join(cells), "|")


def noise(args: argparse.Namespace) -> None:
    measured = applications(args.clones)
    rows = *(application.name for application in measured), "java", "JS/TS", "all"
    counts: dict[str, Counter[str]] = {row: Counter() for row in rows}
    for application in measured:
        paths = application.paths(args.tests)
        sample = set(Random(0).sample(paths, min(args.files or len(paths), len(paths))))
        documents = application.documents(args.tests, sample)
        for _, document, habits in with_habits(application.root, documents):
            found = _by_default(Context(document, _MODELS, habits))
            errors = sum(f.may_block and f.confidence >= _DEFAULTS.fail_confidence for f in found)
            for row in counts.keys() & {*application.rows, "all"}:
                counts[row].update([finding.rule for finding in found])
                counts[row].update(lines=document.line_count, findings=len(found), errors=errors)
            between_files()
    columns = [*RULES, "errors"]
    print_table(
        ["code", "lines", "findings in 1,000 lines", *columns],
        *(
            [row, f"{tally['lines']:,}", f"{1000 * tally['findings'] / tally['lines']:.2f}"]
            + [tally[column] for column in columns]
            for row, tally in counts.items()
        ),
    )


def renames(args: argparse.Namespace) -> None:
    """The pinned commit's other files stand for those of the parent commit."""
    results: dict[str, list[bool]] = defaultdict(list)
    by_repo = defaultdict(list)
    for row in table("renames"):
        if row["category"] in CATEGORIES:
            by_repo[row["repo"]].append(row)
    for repo, rows in by_repo.items():
        sources = [historical(args.clones, repo, r["parent_commit"], r["path"]) for r in rows]
        documents = (
            (row["path"], parse(source or b"", known_dialect(row["path"])))
            for row, source in zip(rows, sources, strict=True)
        )
        indexed = with_habits(args.clones / repo.partition("/")[2], documents)
        for row, (_, document, habits) in zip(rows, indexed, strict=True):
            found = _by_default(Context(document, _MODELS, habits))
            spot = int(row["line"]), row["old_name"]
            hit = any((document.line(each.start), each.subject) == spot for each in found)
            pooled = "Java" if row["language"] == "java" else "JS/TS"
            for key in ("all", pooled, row["category"]):
                results[key].append(hit)
            between_files()
    shares = [(key, sum(hits), len(hits)) for key, hits in sorted(results.items())]
    print_table(
        ["renames", "reported", "of", "share"],
        *([key, count, total, f"{count / total:.0%}"] for key, count, total in shares),
    )


def main() -> None:
    jobs = {job.__name__: job for job in (noise, renames)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("figure", choices=jobs)
    parser.add_argument("--tests", action="store_true", help="measure the tests instead")
    parser.add_argument("--files", type=int, help="a sample of each application")
    args = parser.parse_args()
    with manual_collection():
        jobs[args.figure](args)


if __name__ == "__main__":
    main()
