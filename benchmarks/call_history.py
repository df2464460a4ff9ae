"""The Java sources of the applications as they were just before each real call fix."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.applications import historical, table
from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import is_test_path
from naturalize.syntax.origin import machine_made


class OldFile(NamedTuple):
    repo: str
    commit: str
    path: str
    blob: str

    @property
    def name(self) -> str:
        return self.repo.partition("/")[2]

    def document(self, clones: Path) -> Document | None:
        source = historical(clones, self.repo, self.commit, self.path)
        return parse(source, "java") if source and not machine_made(self.path, source) else None


def old_files(clones: Path) -> list[OldFile]:
    """Each version once, however many of the commits hold it."""
    commits = dict.fromkeys((row["repo"], row["parent_commit"]) for row in table("api_fixes"))
    found: dict[str, OldFile] = {}
    for repo, commit in commits:
        for file in _listed(clones, repo, commit):
            found.setdefault(file.blob, file)
    return list(found.values())


def _listed(clones: Path, repo: str, commit: str) -> Iterator[OldFile]:
    command = ["git", "-C", str(clones / repo.partition("/")[2]), "ls-tree", "-r", commit]
    for line in subprocess.check_output(command, text=True).splitlines():
        entry, _, path = line.partition("\t")
        if path.endswith(".java") and not is_test_path(path):
            yield OldFile(repo, commit, path, entry.split()[2])
