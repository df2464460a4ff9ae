"""Find the source files below a folder. In a repository, git says which there are."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from naturalize.errors import NaturalizeError
from naturalize.git.repository import Git, is_repository, repository_top
from naturalize.paths import is_inside, relative, working_folder
from naturalize.project.ignore_files import IgnoreFiles
from naturalize.syntax.filetypes import dialect_of
from naturalize.syntax.origin import PACKAGE_FOLDERS

T = TypeVar("T")

_SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", *PACKAGE_FOLDERS})


def is_in_skipped_folder(path: str) -> bool:
    """``path`` uses ``/``."""
    return not _SKIPPED_FOLDERS.isdisjoint(path.split("/"))


def walk(
    folder: str, excluded: Callable[[str], bool], failed: Callable[[OSError], None]
) -> Iterator[str]:
    """Links are not followed: they may loop, lead out of the project, or repeat a file.

    ``excluded`` is asked about each subfolder, and ``failed`` is told of those that do not open.
    """
    return _Walk(excluded, failed).files(folder)


def reaches(folder: str, path: str, is_folder: bool = False) -> bool:
    """Whether a walk that excludes nothing comes to ``path``, which need not exist yet."""
    name, top = relative(path, folder), repository_top(os.path.dirname(path))
    if is_in_skipped_folder(name):
        return False
    if top and not is_inside(folder, top):
        return reaches(folder, top, is_folder=True) and reaches(top, path, is_folder)
    ignored = _ask_git(
        folder, lambda git: git.ignores(relative(path, git.top), even_if_tracked=False)
    )
    if ignored is not None:
        return not ignored
    with suppress(OSError):  # Rules that cannot be read hide nothing.
        ignores, place = IgnoreFiles.above(folder, top or folder), folder
        for part in name.split("/"):
            ignores, place = ignores.entering(place), os.path.join(place, part)
            if ignores.match(place, is_folder or place != path):
                return False
    return True


def _ask_git(folder: str, question: Callable[[Git], T]) -> T | None:
    """``None`` where git is not installed, opens no repository, or is overruled."""
    if top := repository_top(folder):
        with suppress(NaturalizeError):
            # Whoever names an ignored folder wants it checked.
            if not (git := Git(top)).ignores_folder(folder):
                return question(git)
    return None


@dataclass
class _Walk:
    excluded: Callable[[str], bool]
    failed: Callable[[OSError], None]

    def files(self, folder: str) -> Iterator[str]:
        listed = _ask_git(folder, lambda git: self._from_git(git, folder))
        if listed is None:
            top = repository_top(folder) or working_folder()
            yield from self._from_disk(folder, IgnoreFiles.above(folder, top))
            return
        for path in listed:
            try:
                mode = os.lstat(path).st_mode
            except (FileNotFoundError, NotADirectoryError):
                continue  # deleted, or outside a sparse checkout
            except OSError as error:
                self.failed(error)
                continue
            if stat.S_ISREG(mode) and dialect_of(path):
                yield path
            elif stat.S_ISDIR(mode) and is_repository(path) and self._enters(path):
                yield from self.files(path)

    def _from_git(self, git: Git, folder: str) -> list[str]:
        name = relative(folder, git.top)
        names, closed = git.files(name, _SKIPPED_FOLDERS.difference(name.split("/")))

        @cache
        def is_reached(below: str) -> bool:
            if len(below) <= len(folder):
                return True
            return is_reached(os.path.dirname(below)) and self._enters(below)

        for name, reason in closed:
            if is_reached(path := os.path.normpath(git.file(name))):
                self.failed(OSError(0, reason, path))
        paths = (os.path.normpath(git.file(name)) for name in names)
        return [path for path in paths if is_reached(os.path.dirname(path))]

    def _from_disk(self, start: str, inherited: IgnoreFiles) -> Iterator[str]:
        pending = [(start, inherited)]
        while pending:
            folder, ignores = pending.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = {entry.name: entry for entry in listing}
                if ".git" in entries or ".gitignore" in entries:
                    ignores = ignores.entering(folder)
            except OSError as error:
                self.failed(error)
                continue
            for name, entry in entries.items():
                path = entry.path
                if entry.is_file(follow_symlinks=False):
                    if dialect_of(name) and not ignores.match(path, is_folder=False):
                        yield path
                elif not entry.is_dir(follow_symlinks=False) or ignores.match(path, is_folder=True):
                    continue
                elif self._enters(path) and is_repository(path):
                    yield from self.files(path)
                elif self._enters(path):
                    pending.append((path, ignores))

    def _enters(self, folder: str) -> bool:
        skipped = os.path.basename(folder) in _SKIPPED_FOLDERS or os.path.islink(folder)
        return not skipped and not self.excluded(folder)
