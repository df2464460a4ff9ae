"""The tables of uses as the index would hold them at any commit of a repository."""

import hashlib
import pickle
import sqlite3
import subprocess
from collections import Counter
from pathlib import Path

from benchmarks.applications import is_vendored
from naturalize.analysis.uses import habits as uses
from naturalize.engine.cache import cache_folder
from naturalize.engine.memory import between_files
from naturalize.errors import SourceError
from naturalize.languages.sources import parse_source
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits, Summary
from naturalize.syntax.filetypes import (
    Language,
    is_test_path,
    known_dialect,
    language_of,
)
from naturalize.syntax.origin import machine_made


class Revisions:
    """Summaries are kept by blob, and moving to a commit costs only the files that differ."""

    def __init__(self, root: Path, language: Language, version: int) -> None:
        self._root, self._language = root, language
        self._blobs: dict[str, str] = {}
        self._tables: dict[str, dict[str, Counter[str]]] = {name: {} for name in uses.TABLES}
        key = hashlib.sha256(f"{root.resolve()} {version}".encode()).hexdigest()[:12]
        kept = cache_folder() / "benchmarks" / f"uses-{root.name}-{key}.sqlite"
        kept.parent.mkdir(parents=True, exist_ok=True)
        self._kept = sqlite3.connect(kept)
        self._kept.execute("create table if not exists summaries (blob primary key, summary)")
        command = ["git", "-C", str(root), "cat-file", "--batch"]
        self._reader = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def close(self) -> None:
        self._reader.communicate()
        self._kept.close()

    def move_to(self, commit: str) -> None:
        blobs = {}
        for entry in self._git("ls-tree", "-rz", commit).decode(errors="replace").split("\0")[:-1]:
            head, _, path = entry.partition("\t")
            is_own = not is_test_path(path) and not is_vendored(path)
            if language_of(path) == self._language and is_own and " blob " in head:
                blobs[path] = head.split()[-1]
        for path, blob in self._blobs.items() - blobs.items():
            self._add(self._summary(path, blob), -1)
        for path, blob in blobs.items() - self._blobs.items():
            self._add(self._summary(path, blob), 1)
        self._blobs = blobs
        self._kept.commit()

    def file(self, path: str) -> tuple[Document, Habits] | None:
        """With what the other files tell it; ``None`` for one that is not checked."""
        blob = self._blobs.get(path)
        if blob and (document := self._parse(path, blob)):
            return document, Habits(self._tables).without(self._summary(path, blob))
        return None

    def _add(self, summary: Summary, sign: int) -> None:
        for (table, key, value), count in summary.items():
            row = self._tables[table].setdefault(key, Counter())
            row[value] += sign * count
            if not row[value]:
                del row[value]
                if not row:
                    del self._tables[table][key]

    def _summary(self, path: str, blob: str) -> Summary:
        query = "select summary from summaries where blob = ?"
        if kept := self._kept.execute(query, [blob]).fetchone():
            return dict(pickle.loads(kept[0]))
        summary = {}
        if document := self._parse(path, blob):
            summary = dict(uses.habits(document))
            document.release()
            between_files()
        self._kept.execute("insert into summaries values (?, ?)", [blob, pickle.dumps(summary)])
        return summary

    def _parse(self, path: str, blob: str) -> Document | None:
        ask, answer = self._reader.stdin, self._reader.stdout
        assert ask and answer
        ask.write(f"{blob}\n".encode())
        ask.flush()
        source = answer.read(int(answer.readline().split()[-1]) + 1)[:-1]
        try:
            is_written = not machine_made(path, source)
            return parse_source(source, known_dialect(path)) if is_written else None
        except SourceError:
            return None

    def _git(self, *arguments: str) -> bytes:
        command = ["git", "-C", str(self._root), *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout
