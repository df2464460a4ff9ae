"""The name rules on the reviewed applications.

python -m benchmarks.name_rules CLONES noise|renames [--findings FILE] [--tests] [--files N]

``noise --findings`` also writes what ``benchmarks.judging`` draws its sample from.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from benchmarks.applications import applications, historical, table
from benchmarks.indexed import with_habits
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.names.file_names import Names
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import decide, weigh
from naturalize.languages import parse
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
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
_MODELS = ModelStore(shipped("models"))
_DEFAULTS = Settings()


def reported(
    context: Context, thresholds: Iterable[float] = (_DEFAULTS.min_confidence,)
) -> Iterator[tuple[float, Finding]]:
    """What the name rules report at each ``--min-confidence``."""
    verdicts = [each for rule in RULES for each in weigh(rule, load_rule(rule), context)]
    suppressions, worded = Suppressions(context.document), {}
    for least in thresholds:
        settings = Settings(min_confidence=least)
        for verdict in decide(verdicts, context.document, settings, suppressions):
            if not verdict.silence:
                if id(verdict.proposal) not in worded:
                    worded[id(verdict.proposal)] = verdict.finding()
                yield least, worded[id(verdict.proposal)]


def noise(args: argparse.Namespace) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    records, random = [], Random(0)
    for application in applications(args.clones):
        paths = application.paths(args.tests)
        sample = set(Random(0).sample(paths, min(args.files or len(paths), len(paths))))
        documents = application.documents(args.tests, sample)
        for path, document, habits in with_habits(application.root, documents):
            context = Context(document, _MODELS, habits)
            found = [finding for _, finding in reported(context)]
            errors = sum(f.may_block and f.confidence >= _DEFAULTS.fail_confidence for f in found)
            for row in (*application.rows, "all"):
                counts[row].update([finding.rule for finding in found])
                counts[row].update(lines=document.line_count, findings=len(found), errors=errors)
            if args.findings:
                place = {"repo": application.name, "commit": None, "path": path}
                records += [place | _record(context, finding) for finding in found]
                records += [place | decoy for decoy in _decoys(context, random)]
            between_files()
    for row, tally in counts.items():
        lines = tally.pop("lines")
        rate = 1000 * tally["findings"] / lines
        print(f"{row}: {rate:.2f} in 1,000 of {lines:,} lines {dict(sorted(tally.items()))}")
    if args.findings:
        args.findings.write_text("".join(json.dumps(record) + "\n" for record in records))


def _record(context: Context, found: Finding) -> dict[str, object]:
    fields = {key: getattr(found, key) for key in ("rule", "subject", "confidence")}
    fields |= {
        "line": context.document.line(found.start),
        "suggestion": (*found.suggestions, "")[0],
    }
    return fields if found.suggestions else fields | {"message": found.message}


def _decoys(context: Context, random: Random) -> Iterator[dict[str, object]]:
    """Findings of the naive rule, among one variable in fifty."""
    names = context.shared(Names)
    drawn = [variable for variable in names.chosen if variable.is_local and random.random() < 0.02]
    beliefs = names.model.predict(names.graph, drawn, context.habits)
    for variable, belief in zip(drawn, beliefs, strict=True):
        ((best, _),) = belief.best(1)
        if belief.log_probability(best) - belief.log_probability(variable.name) > _NAIVE_GAP:
            line = context.document.line(variable.binding.start)
            yield {"line": line, "rule": "decoy", "subject": variable.name, "suggestion": best}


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
            (row["path"], parse(source or b"", dialect_of(row["path"]) or "java"))
            for row, source in zip(rows, sources, strict=True)
        )
        indexed = with_habits(args.clones / repo.partition("/")[2], documents)
        for row, (_, document, habits) in zip(rows, indexed, strict=True):
            found = reported(Context(document, _MODELS, habits))
            spot = int(row["line"]), row["old_name"]
            hit = any((document.line(each.start), each.subject) == spot for _, each in found)
            pooled = "java" if row["language"] == "java" else "JS/TS"
            for key in {"all", pooled, row["language"], row["category"]}:
                results[key].append(hit)
            between_files()
    for key, hits in sorted(results.items()):
        print(f"{key}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})")


def main() -> None:
    jobs = {job.__name__: job for job in (noise, renames)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("figure", choices=jobs)
    parser.add_argument("--findings", type=Path)
    parser.add_argument("--tests", action="store_true", help="measure the tests instead")
    parser.add_argument("--files", type=int, help="a sample of each application")
    args = parser.parse_args()
    with manual_collection():
        jobs[args.figure](args)


if __name__ == "__main__":
    main()
