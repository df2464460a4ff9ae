"""Rename every variable of many real files, and have javac, eslint-scope and tsc judge the result.

    python -m benchmarks.renames CORPUS [--only java|javascript|typescript] [--scale 0.1]

Each file is renamed twice: to fresh names, and to names that are already in use around each
variable. The exit status is 1 if any result differs from its original.
"""

import argparse
import gc
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from random import Random

from benchmarks.processes import header, row
from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import dialect_of
from naturalize.training.projects import find_projects, sources
from tests import judges
from tests.fixes.adversary import rename_all, variables

Files = dict[str, bytes]

_JDK = {
    "java.base": (
        450,
        r"java/(io|lang|math|net|nio|security|text|time|util)/"
        r"(?!logging|prefs|management|instrument|http)",
    ),
    "java.desktop": (150, r"javax/swing/|java/beans/"),
}


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.failures: list[str] = []

    def rename(self, document: Document) -> tuple[bytes, bytes]:
        fresh, hostile = rename_all(document), rename_all(document, Random(document.source))
        self.counts.update(
            {
                "files": 1,
                "variables": len(variables(document)),
                "refused": len(fresh.refused),
                "names in use accepted": hostile.hostile_taken,
                "names in use refused": hostile.hostile_refused,
            }
        )
        self.reasons.update(re.sub(r"`.*?`|\d+", "…", why) for why in fresh.refused.values())
        return fresh.source, hostile.source

    def report(self, title: str) -> None:
        counts = self.counts
        sizes = (f"{counts[key]:,}" for key in ("files", "variables"))
        in_use = (f"{counts[f'names in use {key}']:,}" for key in ("accepted", "refused"))
        refused = f"{counts['refused'] / counts['variables']:.1%}"
        row(title, *sizes, refused, ", ".join(in_use), len(self.failures))
        for reason, count in self.reasons.most_common():
            print(f"{count:9,} refused: {reason}", file=sys.stderr)
        for failure in self.failures:
            print(f"DIFFERS {failure}", file=sys.stderr)


def java(corpus: Path, scale: float) -> Tally:
    tally, root = Tally(), corpus / "java" / "openjdk-17-source"
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("[A-Z]*.java"))
    Random(0).shuffle(paths)
    for module, (count, folders) in _JDK.items():
        versions: tuple[Files, Files, Files] = {}, {}, {}
        for path in filter(re.compile(folders).match, paths):
            document = parse((root / path).read_bytes(), "java")
            if variables(document):
                results = document.source, *tally.rename(document)
                for version, source in zip(versions, results, strict=True):
                    version[path] = source
            if len(versions[0]) >= count * scale:
                break
        with tempfile.TemporaryDirectory() as scratch:
            original, *renamed = (
                judges.javac(Path(scratch, str(number)), version, module)
                for number, version in enumerate(versions)
            )
            for classes in renamed:
                tally.failures += judges.bytecode_differences(original, classes)
    return tally


def javascript(corpus: Path, scale: float) -> Tally:
    tally, wanted = Tally(), round(2000 * scale)
    sample = _sample(corpus, typescript=False)
    while batch := dict(islice(sample, min(500, wanted - tally.counts["files"]))):
        verdicts = dict(zip(batch, judges.eslint_scope(batch.values()), strict=True))
        renamed: list[tuple[str, bytes]] = []
        for path, verdict in verdicts.items():
            document = parse(batch[path], "javascript")
            if "error" in verdict or not variables(document):
                continue
            if not document.errors and not verdict["dynamic"]:
                lines = judges.graph_differences(document, verdict)
                tally.failures += [f"{path}:{line} (bindings)" for line in lines[:1]]
            renamed += [(path, source) for source in tally.rename(document)]
        after = judges.eslint_scope(source for _, source in renamed)
        for (path, _), verdict in zip(renamed, after, strict=True):
            if judges.meaning(verdict) != judges.meaning(verdicts[path]):
                tally.failures.append(f"{path} {verdict.get('error', '')}")
    return tally


def typescript(corpus: Path, scale: float) -> Tally:
    tally = Tally()
    versions: tuple[Files, Files, Files] = {}, {}, {}
    for path, original in _sample(corpus, typescript=True):
        document = parse(original, dialect_of(path) or "typescript")
        if variables(document):
            results = original, *tally.rename(document)
            for version, source in zip(versions, results, strict=True):
                version[path] = source
        if len(versions[0]) >= 300 * scale:
            break
    for path, before, *renamed in zip(versions[0], *judges.tsc(*versions), strict=True):
        for after in renamed:
            if judges.meaning(after) != judges.meaning(before):
                changed = set(before["diagnostics"]) ^ set(after["diagnostics"])
                tally.failures.append(f"{path} {sorted(changed)}")
    return tally


def _sample(corpus: Path, typescript: bool) -> Iterator[tuple[str, bytes]]:
    """One file of each package in turn, so that no style of code dominates."""
    queues = []
    for project in find_projects(corpus, "javascript"):
        files = tuple(f for f in project.files if (dialect_of(f) != "javascript") == typescript)
        queues.append(_rooted(project.root, sources(replace(project, files=files))))
    for turn in zip_longest(*queues):
        yield from filter(None, turn)


def _rooted(root: Path, files: Iterator[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    # The judges are handed text.
    for path, source in files:
        if source.decode(errors="ignore").encode() == source:
            yield (root / path).resolve().as_posix(), source


def main() -> int:
    parts = {"java": java, "javascript": javascript, "typescript": typescript}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the files to take")
    args = parser.parse_args()
    gc.set_threshold(200_000, 2, 2)
    failed = False
    counted = "files", "variables", "refused", "names in use: accepted, refused", "differences"
    header("code", *counted)
    for name in [args.only] if args.only else parts:
        tally = parts[name](args.corpus, args.scale)
        tally.report(name)
        failed = failed or bool(tally.failures)
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
