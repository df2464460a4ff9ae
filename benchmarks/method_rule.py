"""``misleading-method-name`` and ``suggest --methods`` on the tuning applications.

python -m benchmarks.method_rule CLONES noise|swapped|renames|suggest|docs
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.applications import Application, applications, historical, table
from benchmarks.processes import header, row
from naturalize.analysis.context import Context
from naturalize.analysis.findings import Finding
from naturalize.analysis.methods.naming import ranked_names
from naturalize.analysis.methods.texts import method_text
from naturalize.engine.memory import between_files, manual_collection
from naturalize.languages import parse
from naturalize.resources import shipped
from naturalize.rules import misleading_method_name
from naturalize.scoring.matcher.model import Matcher
from naturalize.scoring.matcher.summaries import summary_fits
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import known_dialect

Tallies = defaultdict[str, Counter[str]]

_MODELS = ModelStore(shipped("models"))
_GROUPS = ("java", "JS/TS")
_SURE = 0.7
_WORST_SHARE = 0.05


def check(document: Document) -> list[Finding]:
    return list(misleading_method_name.RULE.check(Context(document, _MODELS, Habits())))


def noise(args: argparse.Namespace, tallies: Tallies) -> None:
    for application, _, document in _documents(args):
        _add(tallies, application, lines=document.line_count, findings=len(check(document)))
    header("code", "lines", "findings", "in 1,000 lines")
    for group in _GROUPS:
        lines, found = tallies[group]["lines"], tallies[group]["findings"]
        row(group, f"{lines:,}", found, f"{1000 * found / lines:.3f}")


def swapped(args: argparse.Namespace, tallies: Tallies) -> None:
    """One swap a file, between the declarations of two methods drawn at random."""
    for application, path, document in _documents(args):
        methods = [method for method in document.methods if method.statements]
        free = [method for method in methods if not method.is_imposed]
        for variety, pool in (("own names", free), ("with overrides", methods)):
            if len({method.name for method in pool}) < 2:
                continue
            random = Random(f"{application.name}/{path}")
            first = random.choice(pool)
            second = random.choice([method for method in pool if method.name != first.name])
            source, spots = _swap(document, first, second)
            found = [f for f in check(parse(source, document.dialect)) if f.start in spots]
            for key, hits in (
                (variety, found),
                (f"{variety}, sure", [f for f in found if f.confidence >= _SURE]),
            ):
                _add(tallies, application, **{key: 1, f"{key} hit": bool(hits)})
    _print_shares(tallies, "own names", "own names, sure", "with overrides")


def renames(args: argparse.Namespace, tallies: Tallies) -> None:
    for case in table("method_renames"):
        between_files()
        source = historical(args.clones, case["repo"], case["parent_commit"], case["path"])
        if source is None:
            raise SystemExit(f"the clone of {case['repo']} lacks {case['parent_commit']}")
        found = check(parse(source, known_dialect(case["path"])))
        hit = any(finding.subject == case["old_name"] for finding in found)
        group = "java" if case["language"] == "java" else "JS/TS"
        tallies[group].update({"real renames": 1, "real renames hit": hit})
    _print_shares(tallies, "real renames")


def suggest(args: argparse.Namespace, tallies: Tallies) -> None:
    """Whether the proposals hold the author's name, for every fifth method that is no override."""
    free = (
        (application, document, method)
        for application, _, document in _documents(args)
        for method in document.methods
        if method.statements and not method.is_imposed
    )
    for number, (application, document, method) in enumerate(free):
        if number % 5 == 0:
            matcher = _MODELS.get(Matcher.load, document.language)
            names = [n for n, _ in ranked_names(document, method_text(document, method), matcher)]
            for label, top in (("first", 1), ("in five", 5)):
                _add(tallies, application, **{label: 1, f"{label} hit": method.name in names[:top]})
    _print_shares(tallies, "first", "in five")


def docs(args: argparse.Namespace, tallies: Tallies) -> None:
    """One summary a file is replaced by a sibling's. Is it among its application's worst 5%?"""
    clean: defaultdict[Application, list[float]] = defaultdict(list)
    planted = []
    for application, path, document in _documents(args):
        texts = [method_text(document, h) for h in document.methods if h.statements]
        matcher = _MODELS.get(Matcher.load, document.language)
        fits = list(summary_fits(matcher, texts))
        clean[application] += [fit.score for fit in fits]
        if len({texts[fit.method].summary for fit in fits}) < 2:
            continue
        random = Random(f"{application.name}/{path}")
        target = random.choice(fits).method
        others = [f.method for f in fits if texts[f.method].summary != texts[target].summary]
        origin = random.choice(others)
        texts[target] = replace(texts[target], summary=texts[origin].summary)
        # A stale summary is like a copy whose origin is gone.
        alone = [*texts[:origin], replace(texts[origin], summary=""), *texts[origin + 1 :]]
        for variety, file in (("copied", texts), ("stale", alone)):
            score = next(f.score for f in summary_fits(matcher, file) if f.method == target)
            planted.append((application, variety, score))
    bars = {app: sorted(s)[int(len(s) * _WORST_SHARE)] for app, s in clean.items() if s}
    for application, variety, score in planted:
        _add(tallies, application, **{variety: 1, f"{variety} hit": score < bars[application]})
    _print_shares(tallies, "copied", "stale")


def _documents(args: argparse.Namespace) -> Iterator[tuple[Application, str, Document]]:
    for application in applications(args.clones):
        for path, document in application.documents():
            yield application, path, document
            between_files()


def _add(tallies: Tallies, application: Application, **counts: int) -> None:
    for group in application.rows:
        tallies[group].update(counts)


def _print_shares(tallies: Tallies, *keys: str) -> None:
    header("code", *keys)
    for group in _GROUPS:
        tally = tallies[group]
        row(group, *(f"{tally[f'{key} hit'] / tally[key]:.1%} of {tally[key]:,}" for key in keys))


def _swap(document: Document, one: Function, other: Function) -> tuple[bytes, set[int]]:
    first, second = sorted((one.name_node, other.name_node), key=lambda node: node.start)
    source = document.source
    before = source[: first.start] + second.text.encode() + source[first.end : second.start]
    return before + first.text.encode() + source[second.end :], {first.start, len(before)}


def main() -> None:
    figures = {figure.__name__: figure for figure in (noise, swapped, renames, suggest, docs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("figure", choices=figures)
    args = parser.parse_args()
    with manual_collection():
        figures[args.figure](args, defaultdict(Counter))


if __name__ == "__main__":
    main()
