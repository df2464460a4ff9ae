"""``misleading-method-name`` and ``suggest --methods`` on the tuning applications.

python -m benchmarks.method_rule CLONES noise|swapped|renames|suggest|docs [--findings FILE]

``noise --findings`` also writes what ``benchmarks.judging`` draws its sample from.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.applications import Application, applications, historical, table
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
from naturalize.scoring.matcher.tokens import Phrase
from naturalize.scoring.store import ModelStore
from naturalize.semantic.document import Document
from naturalize.semantic.functions import Function
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import dialect_of

Tallies = defaultdict[str, Counter[str]]

_MODELS = ModelStore(shipped("models"))
_DECOYS = 20
_SURE = 0.7
_WORST_SHARE = 0.05


def check(document: Document) -> list[Finding]:
    return list(misleading_method_name.RULE.check(Context(document, _MODELS, Habits())))


def noise(args: argparse.Namespace, tallies: Tallies) -> None:
    records, naive = [], []
    for application, path, document in _documents(args):
        started = time.process_time()
        found = check(document)
        spent = round(1e6 * (time.process_time() - started))
        _add(tallies, application, lines=document.line_count, findings=len(found), micros=spent)
        place = {"repo": application.name, "commit": None, "path": path}
        records += [place | _record(document, finding) for finding in found]
        if args.findings and (worst := _naive(document)):
            naive.append((worst[0], place | worst[1]))
    for row, tally in sorted(tallies.items()):
        lines = tally["lines"]
        print(
            f"{row}: {tally['findings']} in {lines:,} lines, {1000 * tally['findings'] / lines:.3f}"
            f" per 1,000; {tally['micros'] / lines / 10:.2f} s per 100,000"
        )
    if args.findings:
        records += [record for _, record in sorted(naive, key=lambda pair: pair[0])[:_DECOYS]]
        args.findings.write_text("".join(f"{json.dumps(record)}\n" for record in records))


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
    for row in table("method_renames"):
        between_files()
        source = historical(args.clones, row["repo"], row["parent_commit"], row["path"])
        if source is None:
            raise SystemExit(f"the clone of {row['repo']} lacks {row['parent_commit']}")
        found = check(parse(source, dialect_of(row["path"]) or "java"))
        hit = any(finding.subject == row["old_name"] for finding in found)
        if hit:
            print(row["repo"], row["old_name"], "became", row["new_name"])
        for key in (row["language"], "all"):
            tallies[key].update({"renames": 1, "renames hit": hit})
    _print_shares(tallies, "renames")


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
    for row in application.rows:
        tallies[row].update(counts)


def _print_shares(tallies: Tallies, *keys: str) -> None:
    for row, tally in sorted(tallies.items()):
        for key in filter(tally.get, keys):
            hits = int(tally[f"{key} hit"])
            print(f"{row}, {key}: {hits} of {tally[key]} ({hits / tally[key]:.1%})")


def _swap(document: Document, one: Function, other: Function) -> tuple[bytes, set[int]]:
    first, second = sorted((one.name_node, other.name_node), key=lambda node: node.start)
    source = document.source
    before = source[: first.start] + second.text.encode() + source[first.end : second.start]
    return before + first.text.encode() + source[second.end :], {first.start, len(before)}


def _record(document: Document, finding: Finding) -> dict[str, object]:
    suggestion = finding.suggestions[0] if finding.suggestions else None
    advice = f"Rename it to `{suggestion}`" if suggestion else "Correct the body"
    return {
        "line": document.line(finding.start),
        "rule": finding.rule,
        "subject": finding.subject,
        "message": f"{finding.message}: {finding.evidence[0]}. {advice}.",
        "suggestion": suggestion,
        "confidence": round(finding.confidence, 3),
    }


def _naive(document: Document) -> tuple[float, dict[str, object]] | None:
    """The file's lowest score, and the decoy that a rule with no other evidence would make."""
    matcher = _MODELS.get(Matcher.load, document.language)
    methods = [method for method in document.methods if method.statements]
    texts = [method_text(document, method) for method in methods]
    scores = matcher.score([(Phrase.name(text.name), text) for text in texts])
    if not scores:
        return None
    worst = scores.index(min(scores))
    name, node = methods[worst].name, methods[worst].name_node
    better = next(n for n, _ in ranked_names(document, texts[worst], matcher) if n != name)
    message, evidence = f"`{name}` does not say what it does", f"this body fits `{better}`"
    decoy = Finding("decoy", node.start, node.end, name, message, (better,), (evidence,), 0)
    return scores[worst], _record(document, decoy)


def main() -> None:
    figures = {figure.__name__: figure for figure in (noise, swapped, renames, suggest, docs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--findings", type=Path)
    args = parser.parse_args()
    with manual_collection():
        figures[args.figure](args, defaultdict(Counter))


if __name__ == "__main__":
    main()
