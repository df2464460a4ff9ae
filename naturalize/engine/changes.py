"""Select what a change touches: the index, a range of commits, or the work tree since a base."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from naturalize.engine.index.members import STAGED
from naturalize.engine.items import Item, MoveSource, Selection, Version
from naturalize.errors import NaturalizeError
from naturalize.git.repository import DiffEntry, Git, is_checkout_of
from naturalize.languages.sources import read_if_there
from naturalize.paths import is_inside, located, relative, shown
from naturalize.project.discovery import is_in_skipped_folder
from naturalize.project.project import Project, Target
from naturalize.syntax.filetypes import dialect_of


class Changes:
    """``paths`` narrow a selection to some files and folders; ``failed`` hears of bad ones."""

    def __init__(
        self,
        git: Git,
        project: Project,
        paths: Sequence[str],
        failed: Callable[[str, str], None],
    ) -> None:
        self._git = git
        self._project = project
        self._failed = failed
        self._paths = dict.fromkeys(map(located, paths or [git.top]))

    def staged(self, unstaged_whole: bool = False) -> Selection:
        """With ``unstaged_whole``, a named file with nothing staged is checked whole.

        That is how ``pre-commit run --all-files`` looks from here. In a merge it is how a file
        that only one parent changed looks, so there it is not.
        """
        diffs = [self._git.diff(parent) for parent in self._git.parents()]
        selection = self._between(diffs, STAGED)
        touched = {self._git.file(entry.path) for entry in diffs[0]}
        rest = self._existing(path for path in self._paths if path not in touched)
        if not unstaged_whole or len(diffs) > 1:
            return selection
        targets = (self._target(relative(f, self._git.top)) for f in rest if not os.path.isdir(f))
        whole = [Item.on_disk(target) for target in targets if target]
        return replace(selection, items=[*selection.items, *whole])

    def commits(self, since: str, until: str) -> Selection:
        commit = self._commit(until)
        return self._between([self._git.diff(self._base(since, commit), commit)], commit)

    def since(self, revision: str) -> Selection:
        """Files are compared here, by hash: git would run the repository's filters to do it."""
        git = self._git
        base = self._base(revision, "HEAD")
        tree = {path: blob for path, blob in git.tree(base).items() if _is_source(path)}
        indexed = git.diff(base)
        origins = {entry.path: entry.old_path for entry in indexed}
        moves = {entry.old_path: entry.path for entry in indexed}
        # A walk passes over ignored files, and some of those are tracked all the same.
        paths = {relative(t.file, git.top) for t in self._walked()} | {*tree, *origins}
        items, edited = [], set()
        for path in sorted(filter(_is_source, paths)):
            file, origin = self._git.file(path), origins.get(path, path)
            if not os.path.isfile(file) or os.path.islink(file):
                continue
            if origin in tree and is_checkout_of(read_if_there(file), tree[origin]):
                continue
            edited.add(origin)
            if self._is_wanted(file) and (target := self._target(path)):
                items.append(Item.on_disk(target, (self._version(origin, tree.get(origin)),)))
        move_sources = [
            MoveSource(before, partial(read_if_there, self._git.file(moves.get(path, path))))
            for path in sorted({*edited, *moves, *git.deleted()})
            if (before := self._version(path, tree.get(path)))
        ]
        return Selection(items, move_sources)

    def _between(self, diffs: list[list[DiffEntry]], version: str) -> Selection:
        by_path = [{entry.path: entry for entry in diff} for diff in diffs]
        items = []
        for path, entry in by_path[0].items():
            target = self._target(path) if self._is_wanted(self._git.file(path)) else None
            if target and entry.unmerged:
                self._failed(target.path, "has unresolved conflicts; resolve them and `git add` it")
            elif target and entry.blob and all(path in entries for entries in by_path):
                olds = [entries[path] for entries in by_path]
                if not any(old.old_blob == entry.blob and dialect_of(old.old_path) for old in olds):
                    bases = tuple(self._version(old.old_path, old.old_blob) for old in olds)
                    items.append(Item(target, partial(self._git.blob, entry.blob), bases))
        move_sources = [
            MoveSource(before, partial(self._git.blob, entry.blob) if entry.blob else bytes)
            for diff in diffs
            for entry in diff
            if entry.old_blob != entry.blob
            and (before := self._version(entry.old_path, entry.old_blob))
        ]
        return Selection(items, move_sources, (self._git.top, version))

    def _base(self, revision: str, head: str) -> str:
        # Forges send all zeros as the base of a first push: there is nothing before it.
        if len(revision) >= 40 and not revision.strip("0"):
            return self._git.empty_tree()
        base = self._git.run("merge-base", self._commit(revision), head, may_fail=True).strip()
        if base:
            return base
        if self._is_shallow():
            raise NaturalizeError(
                f"this shallow clone ends before the merge base with {revision}: "
                "run `git fetch --unshallow`"
            )
        raise NaturalizeError(f"{revision} shares no history with {head}: name another base")

    def _commit(self, revision: str) -> str:
        if commit := self._git.commit(revision):
            return commit
        branch = revision.removeprefix("origin/")
        wanted = branch if branch == revision else f"{branch}:refs/remotes/{revision}"
        if any(sign in revision for sign in "~^"):
            wanted = ""
        deepen = "--unshallow" if self._is_shallow() else ""
        command = " ".join(filter(None, ("git fetch", deepen, "origin", wanted)))
        raise NaturalizeError(f"cannot find the revision `{revision}`: fetch it with `{command}`")

    def _is_shallow(self) -> bool:
        return self._git.run("rev-parse", "--is-shallow-repository").strip() == "true"

    def _walked(self) -> Iterable[Target]:
        """A submodule has a history of its own, and is checked in its own repository."""
        targets = self._project.targets(self._existing(self._paths), self._failed)
        return (target for target in targets if target.project.top in (self._git.top, None))

    def _existing(self, files: Iterable[str]) -> list[str]:
        found = []
        for file in files:
            if not is_inside(file, self._git.top):
                self._failed(shown(file), "outside the repository")
            elif not os.path.lexists(file):
                self._failed(shown(file), "No such file or directory")
            else:
                found.append(file)
        return found

    def _is_wanted(self, file: str) -> bool:
        while file not in self._paths and len(file) > len(self._git.top):
            file = os.path.dirname(file)
        return file in self._paths

    def _target(self, path: str) -> Target | None:
        return self._project.target(self._git.file(path)) if _is_source(path) else None

    def _version(self, path: str, blob: str | None) -> Version | None:
        return Version(path, partial(self._git.blob, blob)) if blob and _is_source(path) else None


def _is_source(path: str) -> bool:
    return dialect_of(path) is not None and not is_in_skipped_folder(path)
