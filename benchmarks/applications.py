"""The tuning applications: which of their files are measured."""

import csv
import re
import subprocess
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import is_test_path, known_dialect, language_of
from naturalize.syntax.origin import machine_made

TABLES = Path(__file__).with_name("tuning")
_VENDORED = re.compile(r"(^|/)(node_modules|vendor|third[_-]?party)/|\.d\.ts$")


def table(name: str) -> list[dict[str, str]]:
    with (TABLES / f"{name}.tsv").open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


def is_vendored(path: str) -> bool:
    return bool(_VENDORED.search(path))


@dataclass(frozen=True)
class Application:
    """``group`` is ``java``, ``javascript`` or ``typescript``: figures are reported for each."""

    name: str
    group: str
    root: Path
    folders: tuple[str, ...]

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows of a table that this application counts towards."""
        return (self.name, self.group, *(() if self.group == "java" else ("JS/TS",)))

    def paths(self, tests: bool = False) -> list[str]:
        """The listed source folders without tests or vendored code; or else all the tests."""
        language = "java" if self.group == "java" else "javascript"
        patterns = ["**/*"] if tests else [f"{folder}/**/*" for folder in self.folders]
        found = {p.relative_to(self.root).as_posix() for g in patterns for p in self.root.glob(g)}
        return sorted(
            path
            for path in found
            if language_of(path) == language
            and is_test_path(path) == tests
            and not is_vendored(path)
            and (self.root / path).is_file()
        )

    def documents(
        self, tests: bool = False, sample: Collection[str] = ()
    ) -> Iterator[tuple[str, Document]]:
        for path in sorted(sample) or self.paths(tests):
            source = (self.root / path).read_bytes()
            if not machine_made(path, source):
                yield path, parse(source, known_dialect(path))


def applications(clones: Path, listing: str = "repos") -> list[Application]:
    """``clones`` holds each repository under its own name, checked out at the pinned commit."""
    found = []
    for row in table(listing):
        name = row["repo"].partition("/")[2]
        if not (clones / name).is_dir():
            raise SystemExit(f"{clones / name} is missing: clone {row['repo']} there")
        folders = tuple(row["source_dirs"].split(","))
        found.append(Application(name, row["language"], clones / name, folders))
    return found


def historical(clones: Path, repo: str, commit: str, path: str) -> bytes | None:
    """A file as it was at ``commit``, or ``None`` when the clone does not hold it."""
    command = ["git", "-C", str(clones / repo.partition("/")[2]), "show", f"{commit}:{path}"]
    result = subprocess.run(command, capture_output=True, check=False)
    return None if result.returncode else result.stdout
