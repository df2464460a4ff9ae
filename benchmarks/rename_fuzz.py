"""Fuzz the parser, the resolvers and the renamer with mutated source.

    python -m benchmarks.rename_fuzz CORPUS [--mutants 20000] [--seed 0]

Mutants come from the tests' example cases and from small files of the corpus. None may crash.
eslint-scope and tsc judge the renamed form of those that are still JavaScript and TypeScript.
"""

import argparse
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.processes import header, row
from naturalize.syntax.filetypes import Dialect, dialect_of
from naturalize.training.projects import find_projects
from tests import judges
from tests.fixes.fuzzing import exercise, mutant
from tests.fixes.seeds import SEEDS

_SMALL = range(300, 3000)
_REAL_SHARE = 0.1


def _small_files(corpus: Path) -> dict[Dialect | None, list[Path]]:
    found: dict[Dialect | None, list[Path]] = {}
    for project in find_projects(corpus, "java") + find_projects(corpus, "javascript"):
        for path in (project.root / name for name in project.files[:50]):
            if path.stat().st_size in _SMALL:
                found.setdefault(dialect_of(path.name), []).append(path)
    return found


def _judge(dialect: Dialect, renamed: dict[bytes, bytes]) -> tuple[int, list[bytes]]:
    """How many changed mutants the judge can read, and those whose meaning it finds changed."""
    changed = {old: new for old, new in renamed.items() if old != new and old.isascii()}
    if dialect == "javascript":
        verdicts = [judges.eslint_scope(changed), judges.eslint_scope(changed.values())]
    else:
        stem, suffix = Path(tempfile.gettempdir(), "mutant"), "tsx" if dialect == "tsx" else "ts"
        versions = [
            {f"{stem.as_posix()}{n}.{suffix}": s for n, s in enumerate(sources)}
            for sources in (changed, changed.values())
        ]
        verdicts = judges.tsc(*versions)
    valid = [row for row in zip(changed, *verdicts, strict=True) if "error" not in row[1]]
    return len(valid), [source for source, old, new in valid if _is_worse(old, new)]


def _is_worse(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """A mutant is full of type errors, and some, such as a reserved name, go with a rename."""
    before, after = judges.meaning(old), judges.meaning(new)
    more = len(after.pop("diagnostics", ())) > len(before.pop("diagnostics", ()))
    return more or before != after


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--mutants", type=int, default=20_000, help="for each grammar")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    files, failed = _small_files(args.corpus), False
    columns = "crashed", "parsed", "judged", "differ"
    header("grammar", "mutants", *columns)
    for dialect, seeds in SEEDS.items():
        random, counts = Random(f"{args.seed}{dialect}"), Counter(crashed=0)
        renamed: dict[bytes, bytes] = {}
        for _ in range(args.mutants):
            real = dialect in files and random.random() < _REAL_SHARE
            original = random.choice(files[dialect]).read_bytes() if real else random.choice(seeds)
            source = mutant(original, random)
            try:
                if result := exercise(source, dialect):
                    renamed[source] = result
            except Exception:
                counts["crashed"] += 1
                print(f"CRASH {source!r}\n{traceback.format_exc(-1)}")
        counts["parsed"] = len(renamed)
        if dialect != "java":
            counts["judged"], differing = _judge(dialect, renamed)
            counts["differ"] = len(differing)
            for source in differing:
                print(f"DIFFERS {source!r}\n     to {renamed[source]!r}")
        row(dialect, f"{args.mutants:,}", *(f"{counts[key]:,}" for key in columns))
        failed = failed or bool(counts["crashed"] or counts["differ"])
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
