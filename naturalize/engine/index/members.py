"""Which files of a repository an index counts, and what each holds in the version being checked."""

import os
import stat
import time
from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path

from naturalize.analysis.names.surroundings import repository_habits
from naturalize.engine.cache import content_stamp, key_of
from naturalize.engine.index.summaries import packed, unpacked
from naturalize.engine.store import Store
from naturalize.errors import NaturalizeError
from naturalize.files import version_of
from naturalize.git.repository import Git, blob_ids, is_checkout_of
from naturalize.languages.sources import read_bytes
from naturalize.project.discovery import is_in_skipped_folder
from naturalize.project.project import NOT_OWN, Project
from naturalize.semantic.habits import Summary
from naturalize.syntax.filetypes import DIALECTS, Language, dialect_of, language_of

STAGED, WORK_TREE = "staged", "work tree"
"""The versions besides commits."""

_SETTLED_NANOSECONDS = 3 * 10**9
_WORTH_SAVING = 20


def blob_of(member: str) -> str:
    return member.partition(" ")[0]


def is_test(member: str) -> bool:
    return member.split()[1] == "test"


def with_content(member: str, source: bytes) -> str:
    """The member that its file would be if it held ``source``."""
    blob = blob_of(member)
    return blob_ids(source, blob)[0] + member.removeprefix(blob)


class Tree:
    """A repository's tracked files in one version. Paths are relative to ``top``.

    ``memo`` keeps what is slow to work out for thousands of files, and quick to tell unchanged.
    """

    def __init__(self, top: str, version: str, memo: Store, stamp: str) -> None:
        self._top = top
        self._git = Git(top)
        self._version = version
        self._memo = memo
        self._stamp = stamp

    def paths(self, project: Project, language: Language) -> list[str]:
        """All that may be members."""
        endings = tuple(f".{end}" for end in DIALECTS if language_of(f".{end}") == language)
        prefix = project.prefix
        return [path for path in self._blobs if path.endswith(endings) and path.startswith(prefix)]

    def members(
        self, project: Project, language: Language, among: list[str] | None = None
    ) -> dict[str, str]:
        """By path: the file's blob, then all else that its summary depends on."""
        paths = self.paths(project, language) if among is None else among
        roles = self._roles(project, language, paths)
        tracked = self._blobs
        blobs = {path: tracked[path] for path in paths if roles[path]}
        if self._version == WORK_TREE:
            blobs = self._on_disk(key_of(str(project.root), language), blobs)
        return {path: f"{blob} {roles[path]}" for path, blob in blobs.items()}

    @cached_property
    def summary(self) -> Summary:
        """Of the repository as a whole."""
        return repository_habits(chain(*self._listing))

    def file(self, path: str) -> str:
        return self._git.file(path)

    def read(self, path: str, blob: str) -> bytes | None:
        """``None`` for a file that has changed since, or that a partial clone does not hold."""
        try:
            if self._version != WORK_TREE:
                return self._git.blob(blob)
            source = read_bytes(self.file(path))
        except (NaturalizeError, OSError):
            self._git.close()
            return None
        return source if is_checkout_of(source, blob) else None

    def close(self) -> None:
        self._git.close()

    @property
    def _blobs(self) -> Mapping[str, str]:
        return self._listing[0]

    @cached_property
    def _listing(self) -> tuple[Mapping[str, str], Collection[str]]:
        """The blobs by path, and the paths that a sparse checkout leaves out."""
        try:
            blobs, sparse = self._git.tracked()
            if self._version in (STAGED, WORK_TREE):
                return blobs, sparse
            tree = self._git.tree(self._version)
        except NaturalizeError:  # Without a git that answers, files are judged alone.
            return {}, ()
        return {p: blob for p, blob in tree.items() if p not in sparse}, tree.keys() & sparse

    def _roles(self, project: Project, language: Language, paths: list[str]) -> dict[str, str]:
        """``test`` or ``main`` and the dialect; nothing for a file that is not counted."""
        key = key_of(self._stamp, str(project.root), language, self._layout(project, paths))
        roles: dict[str, str] = self._recall(key)
        new = [path for path in paths if path not in roles]
        may_be_marked = new and b"linguist-" in self._attributes
        marked = set(self._git.marked(new, *NOT_OWN) if may_be_marked else ())
        for path in new:
            roles[path] = "" if path in marked else self._role(project, path)
        if len(new) > _WORTH_SAVING:
            self._memo.put(key, packed({path: roles[path] for path in paths}))
        return roles

    def _role(self, project: Project, path: str) -> str:
        file = self.file(path)
        if is_in_skipped_folder(path) or project.holder(file) is not project:
            return ""
        target = project.target(file)
        if target is None or not target.shows_habits:
            return ""
        return f"{'test' if target.is_test else 'main'} {dialect_of(path)}"

    def _layout(self, project: Project, paths: list[str]) -> object:
        """All that a path's role depends on: the projects, their configs and git's attributes."""
        folders = {path.rpartition("/")[0] for path in paths}
        files = (os.path.normpath(f"{self._top}/{folder}/file") for folder in folders)
        roots = sorted(str(each.root) for each in set(map(project.holder, files)))
        configs = [content_stamp(each.config_path) for each in project.with_outer]
        return roots, configs, self._attributes

    @cached_property
    def _attributes(self) -> bytes:
        """The repository's own files: marks that only one clone has are no reason to ask git."""
        paths = {".gitattributes", *(p for p in self._blobs if p.endswith("/.gitattributes"))}
        files = (Path(self._top, path) for path in sorted(paths))
        return b"\0".join(bytes(file) + file.read_bytes() for file in files if file.is_file())

    def _on_disk(self, key: bytes, staged: Mapping[str, str]) -> dict[str, str]:
        """Files are hashed here, since git would run the repository's filters to compare them."""
        known: dict[str, str] = self._recall(key)
        settled, blobs = {}, {}
        # A file can change again within one tick of its file system's clock.
        recently = time.time_ns() - _SETTLED_NANOSECONDS
        for path, blob in staged.items():
            file = f"{self._top}/{path}"
            try:
                status = os.lstat(file)
                if not stat.S_ISREG(status.st_mode):
                    continue
                seen = f"{blob} {version_of(status)}"
                if seen in known:
                    blobs[path] = known[seen] or blob
                else:
                    forms = blob_ids(read_bytes(file), blob)
                    blobs[path] = blob if blob in forms else forms[-1]
            except OSError:
                continue
            if max(status.st_mtime_ns, status.st_ctime_ns) < recently:
                settled[seen] = "" if blobs[path] == blob else blobs[path]
        if len(settled.keys() - known.keys()) > _WORTH_SAVING:
            self._memo.put(key, packed(settled))
        return blobs

    def _recall(self, key: bytes) -> dict[str, str]:
        kept = self._memo.get(key)
        return unpacked(kept) if kept else {}
