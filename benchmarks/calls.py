"""The call rules on the tuning applications: noise, time, dropped calls and real fixes.

python -m benchmarks.calls CLONES [--profile] [--findings FILE] [--misses]

The findings that are written include those in the commits before the real fixes.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.applications import Application, applications, historical, table
from benchmarks.call_faults import dropped_calls
from benchmarks.call_history import old_files
from naturalize.analysis.calls.habits import habits
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits

SHOWN, ERROR = 0.6, 0.9
RULES = ("missing-call", "call-order", "unusual-call")
FAULTS_A_FILE = 3
MODELS = ModelStore(shipped("models"))


def check(document: Document, profile: Habits) -> list[Finding]:
    context = Context(document, MODELS, profile)
    found = [finding for rule in RULES for finding in load_rule(rule).check(context)]
    shown = [
        f for f in found if round(f.confidence, 3) >= SHOWN and not document.is_damaged(f.start)
    ]
    return list({f.start: f for f in sorted(shown, key=lambda f: f.confidence)}.values())


def pointer(
    repo: str, commit: str | None, path: str, document: Document, found: Finding
) -> dict[str, object]:
    return {
        "repo": repo,
        "commit": commit,
        "path": path,
        "line": document.line(found.start),
        "rule": found.rule,
        "subject": found.subject,
        "message": found.message,
        "suggestion": found.suggestions[0],
        "confidence": round(found.confidence, 3),
    }


def measure(
    app: Application, args: argparse.Namespace, totals: Counter[str]
) -> Iterator[dict[str, object]]:
    """Each file counts once for recall: its few planted faults share one vote."""
    profile = (
        Habits.count(habits(d, MODELS) for _, d in app.documents()) if args.profile else Habits()
    )
    for path, document in app.documents():
        started = time.process_time()
        found = check(document, profile)
        totals["microseconds"] += round((time.process_time() - started) * 1e6)
        totals.update(
            lines=document.line_count,
            findings=len(found),
            errors=sum(f.confidence >= ERROR for f in found),
        )
        yield from (pointer(app.name, None, path, document, finding) for finding in found)
        before = {document.line(finding.start) for finding in found}
        faults = list(dropped_calls(document))
        faults = random.Random(path).sample(faults, min(len(faults), FAULTS_A_FILE))
        totals["planted"] += 6 * bool(faults)
        for fault in faults:
            planted = parse(fault.source, document.dialect)
            spots = ((planted.line(f.start), f) for f in check(planted, profile))
            if any(
                n in fault.lines
                and n not in before
                and (f.subject == fault.variable or n == fault.lines[0])
                for n, f in spots
            ):
                totals["caught"] += 6 // len(faults)
            elif args.misses:
                made = document.line_text(fault.lines[0]).strip()
                print(f"missed {fault.call} {app.name}/{path}:{fault.line} {made}")
        between_files()


def old_findings(clones: Path) -> Iterator[dict[str, object]]:
    """A fault that lasted through several of the commits counts once."""
    seen = set()
    for file in old_files(clones):
        if document := file.document(clones):
            for found in check(document, Habits()):
                fault = Path(file.path).name, _method(document, found), found.subject
                if fault not in seen:
                    seen.add(fault)
                    yield pointer(file.name, file.commit, file.path, document, found)
        between_files()


def real_fixes(clones: Path) -> None:
    """The file's findings that suggest the call must be fewer after the fix, in that function."""
    caught, rows = 0, table("api_fixes")
    for row in rows:
        before, after = (
            parse(historical(clones, row["repo"], row[c], row["path"]) or b"", "java")
            for c in ("parent_commit", "commit")
        )
        old, new = (
            Counter(
                (_method(d, f), f.subject)
                for f in check(d, Habits())
                if row["missing_call"] in f.suggestions
            )
            for d in (before, after)
        )
        caught += bool(old - new)
        verdict = "caught" if old - new else "missed"
        print(f"  {verdict} {row['api_type']}.{row['missing_call']} ({row['shape']})")
    print(f"real call fixes: {caught} of {len(rows)}")


def _method(document: Document, finding: Finding) -> str:
    nodes = (s.node for s in document.scopes if s.node.start <= finding.start < s.node.end)
    return ".".join(node.child_text("name") for node in nodes if node.kind == "method_declaration")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--profile", action="store_true", help="learn from each application first")
    parser.add_argument("--findings", type=Path, help="write them here, as lines of JSON")
    parser.add_argument("--misses", action="store_true", help="list the planted faults not caught")
    parser.add_argument("--group", action="append", choices=("java", "javascript", "typescript"))
    args = parser.parse_args()
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with manual_collection():
        chosen = [a for a in applications(args.clones) if a.group in (args.group or [a.group])]
        pointers = [p for app in chosen for p in measure(app, args, groups[app.group])]
        real_fixes(args.clones)
        pointers += old_findings(args.clones) if args.findings else ()
    for group, t in {**groups, "all": sum(groups.values(), Counter[str]())}.items():
        print(
            f"{group}: {t['findings']} findings ({t['errors']} errors) in {t['lines']:,} lines, "
            f"{1000 * t['findings'] / t['lines']:.3f} per 1,000; "
            f"{t['microseconds'] / t['lines'] / 10:.2f} s per 100,000 lines; "
            f"dropped calls {t['caught'] / max(t['planted'], 1):.0%} in {t['planted'] // 6} files"
        )
    if args.findings:
        args.findings.write_text("".join(json.dumps(p) + "\n" for p in pointers), encoding="utf-8")


if __name__ == "__main__":
    main()
