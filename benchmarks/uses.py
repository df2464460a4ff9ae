"""The rules about uses: the real bugs that they find, and their findings on code as it stands.

    python -m benchmarks.uses APPLICATIONS UNREVIEWED [--only PART] [--list]

Each folder holds clones under their own names. The first run summarises every version of every
file that the bugs' commits hold, which takes some minutes; later runs find them in the cache.
"""

import argparse
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.applications import Application, applications, table
from benchmarks.processes import header, row
from benchmarks.revisions import Revisions
from naturalize.analysis.context import Context
from naturalize.engine.memory import between_files, manual_collection
from naturalize.engine.verdicts import weigh
from naturalize.project.config import Settings
from naturalize.resources import shipped
from naturalize.rules import RULE_IDS, load_rule
from naturalize.scoring.store import ModelStore
from naturalize.scoring.uses import EXTRACTOR
from naturalize.syntax.filetypes import Language

MODELS = ModelStore(shipped("models"))
RULES = {name: rule for name in RULE_IDS if (rule := load_rule(name)).family == "uses"}

_CALL_KINDS = ("leak", "leak_on_exception", "missing_call", "call_order")
_WITHIN = 3

Bug = dict[str, str]


class Found(NamedTuple):
    rule: str
    line: int
    confidence: float
    message: str


def bugs(name: str) -> list[Bug]:
    return [bug for bug in table(name) if bug["kind"] not in _CALL_KINDS]


def at_bugs(clones: Path) -> Iterator[tuple[Bug, Context | None]]:
    """Each real bug, with its file as it was just before the fix."""
    by_repo = defaultdict(list)
    for bug in bugs("real_bugs"):
        by_repo[bug["repo"].partition("/")[2], _language(bug["language"])].append(bug)
    for (name, language), rows in by_repo.items():
        with closing(Revisions(clones / name, language, EXTRACTOR)) as revisions:
            for bug in sorted(rows, key=lambda each: _date(clones / name, each["parent_commit"])):
                revisions.move_to(bug["parent_commit"])
                file = revisions.file(bug["path"])
                yield bug, Context(file[0], MODELS, file[1]) if file else None
                between_files()


def at_head(application: Application) -> Iterator[tuple[str, Context]]:
    language = _language(application.group)
    with closing(Revisions(application.root, language, EXTRACTOR)) as revisions:
        revisions.move_to("HEAD")
        for path in application.paths():
            if file := revisions.file(path):
                yield path, Context(file[0], MODELS, file[1])
                file[0].release()
                between_files()


def findings(context: Context) -> list[Found]:
    """At most one at each spot."""
    verdicts = (
        v for name, rule in RULES.items() if rule.by_default for v in weigh(name, rule, context)
    )
    reported = {
        verdict.proposal.start: verdict
        for verdict in sorted(verdicts, key=lambda verdict: verdict.confidence)
        if verdict.confidence >= Settings().min_confidence
        and not context.document.is_damaged(verdict.proposal.start)
    }
    line = context.document.line
    return [
        Found(v.rule_id, line(at), v.confidence, v.finding().message)
        for at, v in sorted(reported.items())
    ]


def _language(group: str) -> Language:
    return "java" if group == "java" else "javascript"


def _date(root: Path, commit: str) -> int:
    command = ["git", "-C", str(root), "show", "-s", "--format=%ct", commit]
    return int(subprocess.run(command, capture_output=True, check=True).stdout)


def _print_recall(title: str, results: Iterable[tuple[Bug, list[Found]]]) -> None:
    hits: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for bug, found in results:
        groups = ["all", _language(bug["language"]), f"kind {bug['kind']}"]
        if not bug["repo"].endswith("/NodeBB"):
            groups.append("all but NodeBB")
        totals.update(groups)
        if any(abs(each.line - int(bug["line"])) <= _WITHIN for each in found):
            hits.update(groups)
    header(title, "found", "of", "share")
    for group, total in sorted(totals.items()):
        row(group, hits[group], total, f"{hits[group] / total:.0%}")


def _scan(title: str, listed: list[Application], shows: bool) -> dict[tuple[str, str], list[Found]]:
    results = {}
    lines: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for application in listed:
        groups = ["all", _language(application.group)]
        for path, context in at_head(application):
            found = results[application.name, path] = findings(context)
            lines.update(dict.fromkeys([*groups, *RULES], context.document.line_count))
            counts.update(group for each in found for group in (*groups, each.rule))
            for each in found if shows else ():
                place = f"{application.name}/{path}:{each.line}"
                print(f"{place}: {each.rule} {each.confidence:.2f} {each.message}")
    header(title, "lines", "findings", "in 1,000 lines")
    for group, total in lines.items():
        row(group, f"{total:,}", counts[group], f"{1000 * counts[group] / total:.3f}")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("applications", type=Path)
    parser.add_argument("unreviewed", type=Path)
    parser.add_argument("--list", action="store_true", help="print each finding, for judging")
    parser.add_argument("--only", choices=("history", "reviewed", "unreviewed"))
    args = parser.parse_args()
    with manual_collection():
        if args.only in (None, "history"):
            fixed = at_bugs(args.applications)
            _print_recall("real bugs", ((bug, findings(c) if c else []) for bug, c in fixed))
        if args.only in (None, "reviewed"):
            _scan("reviewed code", applications(args.applications), args.list)
        if args.only in (None, "unreviewed"):
            listed = applications(args.unreviewed, "unreviewed_repos")
            found, known = _scan("unreviewed code", listed, args.list), bugs("unreviewed_bugs")
            results = ((b, found.get((b["repo"].partition("/")[2], b["path"]), [])) for b in known)
            _print_recall("unreviewed bugs", results)


if __name__ == "__main__":
    main()
