"""The call rules on the tuning applications: noise, time, dropped calls and real bugs.

python -m benchmarks.calls CLONES [--unreviewed CLONES] [--misses]

Each file is judged with the index of its project's other files, but a file from history is judged
alone. `benchmarks.judging` samples findings for a verdict on their usefulness.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.applications import Application, applications, historical, table
from benchmarks.call_faults import Fault, dropped_calls
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.summary import call_summary
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.suppressions import Suppressions
from naturalize.engine.verdicts import decide, weigh
from naturalize.languages import parse
from naturalize.languages.sources import parse_source
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import load_rule
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import known_dialect

RULES = ("missing-call", "call-order", "unusual-call")
KINDS = ("leak", "leak_on_exception", "missing_call", "call_order")
NEAR = 3
MODELS = ModelStore(shipped("models"))
SETTINGS = Settings()


def check(document: Document, habits: Habits) -> list[Finding]:
    context = Context(document, MODELS, habits)
    verdicts = [verdict for rule in RULES for verdict in weigh(rule, load_rule(rule), context)]
    decided = decide(verdicts, document, SETTINGS, Suppressions(document))
    return [verdict.finding() for verdict in decided if not verdict.silence]


def is_error(finding: Finding) -> bool:
    return finding.may_block and finding.confidence >= SETTINGS.fail_confidence


def checked(
    app: Application, totals: Counter[str]
) -> Iterator[tuple[str, Document, Habits, list[Finding]]]:
    documents = dict(app.documents())
    for document in documents.values():
        # Other rules list a file's calls anyway, so that is no cost of these.
        totals.update(lines=document.line_count, calls=len(document.calls))
    started = time.process_time()
    summaries = {path: call_summary(d, MODELS, False) for path, d in documents.items()}
    whole = Habits.merged(summaries.values())
    habits = {path: whole.without(summary) for path, summary in summaries.items()}
    found = {path: check(document, habits[path]) for path, document in documents.items()}
    totals["microseconds"] += round((time.process_time() - started) * 1e6)
    for path, document in documents.items():
        totals.update(findings=len(found[path]), errors=sum(map(is_error, found[path])))
        totals["by the language model"] += sum("of the time" in f.evidence[0] for f in found[path])
        yield path, document, habits[path], found[path]
        document.release()
    between_files()


def dropped_call(path: str, document: Document) -> Fault | None:
    faults = list(dropped_calls(document))
    return random.Random(path).choice(faults) if faults else None


def is_caught(fault: Fault, document: Document, habits: Habits, found: list[Finding]) -> bool:
    """``found`` is what the document gives without the fault."""
    before = {(document.line(finding.start), finding.message) for finding in found}
    planted = parse(fault.source, document.dialect)
    spots = ((planted.line(f.start), f) for f in check(planted, habits))
    return any(
        n in fault.lines
        and (n, f.message) not in before
        and (f.subject == fault.variable or n == fault.lines[0])
        for n, f in spots
    )


def measure(app: Application, show_misses: bool, totals: Counter[str]) -> None:
    """One call is dropped from each file that has any."""
    for path, document, habits, found in checked(app, totals):
        if not (fault := dropped_call(path, document)):
            continue
        caught = is_caught(fault, document, habits, found)
        totals.update(planted=1, caught=caught)
        if show_misses and not caught:
            made = document.line_text(fault.lines[0]).strip()
            print(f"missed {fault.call} {app.name}/{path}:{fault.line} {made}")


def real_bugs(clones: Path) -> Iterator[tuple[dict[str, str], bytes, bool]]:
    for row in table("real_bugs"):
        if row["kind"] in KINDS:
            source = historical(clones, row["repo"], row["parent_commit"], row["path"]) or b""
            document = parse_source(source, known_dialect(row["path"]))
            lines = (document.line(finding.start) for finding in check(document, Habits()))
            yield row, source, any(abs(line - int(row["line"])) <= NEAR for line in lines)


def unreviewed_bugs(clones: Path, totals: Counter[str]) -> Iterator[tuple[dict[str, str], bool]]:
    spots = {
        (app.name, path, document.line(finding.start))
        for app in applications(clones, "unreviewed_repos")
        for path, document, _, found in checked(app, totals)
        for finding in found
    }
    for row in table("unreviewed_bugs"):
        if row["kind"] in KINDS:
            name, line = row["repo"].partition("/")[2], int(row["line"])
            near = range(line - NEAR, line + NEAR + 1)
            yield row, any((name, row["path"], n) in spots for n in near)


def bug_row(title: str, outcomes: Iterable[tuple[dict[str, str], bool]], show_misses: bool) -> str:
    found: dict[str, list[bool]] = {"Java": [], "JS/TS": [], "all": []}
    for row, is_found in outcomes:
        for group in ("Java" if row["language"] == "java" else "JS/TS", "all"):
            found[group].append(is_found)
        if show_misses and not is_found:
            print(f"missed {row['repo']}/{row['path']}:{row['line']}")
    return f"| {title} | {' | '.join(f'{sum(each)} of {len(each)}' for each in found.values())} |"


def code_row(title: str, t: Counter[str]) -> str:
    caught, planted = t["caught"], t["planted"]
    cells = (
        title,
        f"{t['lines']:,}",
        f"{t['findings']} ({t['errors']}; {t['by the language model']})",
        f"{1000 * t['findings'] / t['lines']:.3f}",
        f"{caught} of {planted} ({caught / planted:.0%})" if planted else "",
        f"{t['microseconds'] / t['lines'] / 10:.2f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--unreviewed", type=Path, metavar="CLONES")
    parser.add_argument("--misses", action="store_true", help="list the faults not caught")
    args = parser.parse_args()
    groups = {"Java": Counter[str](), "JS/TS": Counter[str]()}
    with manual_collection():
        for app in applications(args.clones):
            measure(app, args.misses, groups["Java" if app.group == "java" else "JS/TS"])
        groups["all reviewed"] = groups["Java"] + groups["JS/TS"]
        fixed = ((row, is_found) for row, _, is_found in real_bugs(args.clones))
        bugs = [bug_row("fixed later", fixed, args.misses)]
        if args.unreviewed:
            outcomes = unreviewed_bugs(args.unreviewed, groups.setdefault("unreviewed", Counter()))
            bugs.append(bug_row("in unreviewed code", outcomes, args.misses))
    print(
        "| code | lines | findings (errors; by the language model alone) | per 1,000 lines"
        " | dropped calls found | CPU s per 100,000 lines |"
    )
    print("| --- " * 6 + "|", *(code_row(*group) for group in groups.items()), sep="\n")
    print("\n| call bugs found | Java | JS/TS | all |", "| --- " * 4 + "|", *bugs, sep="\n")


if __name__ == "__main__":
    main()
