"""A project's config, models and profile, and the files that belong to it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from naturalize.errors import NaturalizeError, SourceError, cause_of
from naturalize.git.repository import Git, repository_top
from naturalize.languages.sources import UNSUPPORTED, parse_source, read_bytes
from naturalize.paths import is_inside, located, relative, shown, working_folder
from naturalize.project.config import CONFIG_NAME, Config, Settings
from naturalize.project.discovery import walk
from naturalize.project.profile import profile_path, read_profile
from naturalize.project.stored import FOLDER
from naturalize.semantic.document import Document
from naturalize.semantic.habits import Habits
from naturalize.syntax.filetypes import Dialect, Language, dialect_of, is_test_path, known_dialect
from naturalize.syntax.origin import is_named_minified, is_vendored

if TYPE_CHECKING:
    from naturalize.scoring.store import ModelStore

GENERATED = "linguist-generated"
NOT_OWN = (GENERATED, "linguist-vendored")
"""The attributes of files that show nothing of a project's habits."""

_MARKERS = (CONFIG_NAME, FOLDER, ".git")


class Target(NamedTuple):
    """``file`` is absolute, ``path`` is as shown, and ``name`` is relative to the project."""

    file: str
    path: str
    name: str
    project: Project

    @property
    def is_test(self) -> bool:
        return is_test_path(self.name)

    @property
    def settings(self) -> Settings:
        return self.project.config.settings_for(self.name, self.is_test)

    @property
    def shows_habits(self) -> bool:
        """As far as its name tells. Git's attributes and its content may say otherwise."""
        return not is_vendored(self.name) and not is_named_minified(self.name)

    def parse(self, source: bytes) -> Document:
        """For a file that was chosen by its extension."""
        return parse_source(source, known_dialect(self.name))


class Project:
    """A project: the nearest folder with a config, a ``.naturalize`` folder or a repository.

    One run may span several, as in a monorepo. :meth:`of` gives the one that holds a file.
    """

    def __init__(self, root: Path, config_path: Path | None, known: dict[str, Project | None]):
        self.root = root
        self.config_path = config_path or root / CONFIG_NAME
        self._given = config_path
        self._known = known
        self._unmarked: dict[str, Project] = {}
        self._profiles: dict[Language, Habits] = {}

    @classmethod
    def find(cls, config_path: str | Path | None = None, folder: Path | None = None) -> Project:
        """That of ``folder``, or the working directory. ``config_path`` stands in for any found."""
        root = folder or Path(working_folder())
        here = cls(root, Path(config_path).absolute() if config_path else None, {})
        project = here._nearest(str(here.root)) or here
        project.config  # noqa: B018 (a bad config is an error even with no file to check)
        return project

    @cached_property
    def config(self) -> Config:
        if not self._given and not os.path.lexists(self.config_path):
            return Config()
        from naturalize.project.config_file import read_config

        return read_config(self.config_path)

    @cached_property
    def models(self) -> ModelStore:
        from naturalize.scoring.store import ModelStore

        return ModelStore(self.config.models)

    @cached_property
    def top(self) -> str | None:
        """The repository that holds the project."""
        return repository_top(str(self.root))

    @cached_property
    def prefix(self) -> str:
        """The project's place in its repository: ``web/``, or nothing."""
        return "" if self.top in (None, str(self.root)) else relative(self.root, self.top) + "/"

    def profile(self, language: Language) -> Habits:
        if language not in self._profiles:
            self._profiles[language] = read_profile(profile_path(self.root, language))
        return self._profiles[language]

    def of(self, path: str | Path) -> Project:
        """The project of a file or a folder."""
        file = located(path)
        return self._of_folder(file) if os.path.isdir(file) else self.holder(file)

    def holder(self, file: str) -> Project:
        """The project of a file, given its absolute path without links."""
        return self._of_folder(os.path.dirname(file))

    def _of_folder(self, folder: str) -> Project:
        return self._nearest(folder) or self._unmarked_project(folder)

    @cached_property
    def with_outer(self) -> list[Project]:
        """This project, and those of the same repository that lie around it."""
        outer = self._nearest(str(self.root.parent)) if self.prefix else None
        return [self, *(outer.with_outer if outer else ())]

    def target(self, file: str) -> Target | None:
        """``file`` is absolute. ``None`` when a config excludes it."""
        project = self.holder(file)
        if project._excludes(file, ""):
            return None
        return Target(file, shown(file), relative(file, project.root), project)

    def targets(
        self, paths: Iterable[str | Path], failed: Callable[[str, str], None]
    ) -> list[Target]:
        """The named files, and the source files below the named folders, sorted and once each.

        ``failed`` is given each path that cannot be read, with the reason.
        """
        found: set[str] = set()
        for path in paths:
            try:
                os.stat(path)
            except OSError as error:
                failed(shown(path or "."), cause_of(error))
                continue
            if os.path.isdir(path):
                found.update(self.of(path)._walk(located(path), failed))
            else:
                found.add(located(path))
        return sorted(filter(None, map(self.target, sorted(found))), key=lambda t: t.path)

    def files(self, folders: Iterable[str | Path]) -> list[str]:
        """The paths of the :meth:`targets` not marked as generated. An unreadable one raises."""
        targets = self.targets(folders, refuse)
        generated = marked(targets, GENERATED)
        return [target.path for target in targets if target.file not in generated]

    def _walk(self, folder: str, failed: Callable[[str, str], None]) -> Iterable[str]:
        return walk(
            folder,
            lambda path: (self._nearest(os.path.dirname(path)) or self)._excludes(path, "/"),
            lambda error: failed(shown(error.filename), cause_of(error)),
        )

    def _excludes(self, path: str, suffix: str) -> bool:
        """What an outer project of the same repository excludes stays excluded."""
        return any(
            exclude(relative(path, project.root) + suffix)
            for project in self.with_outer
            if (exclude := project.config.exclude)
        )

    def _nearest(self, folder: str) -> Project | None:
        if folder not in self._known:
            parent = os.path.dirname(folder)
            if any(os.path.lexists(os.path.join(folder, marker)) for marker in _MARKERS):
                self._known[folder] = Project(Path(folder), self._given, self._known)
            else:
                self._known[folder] = self._nearest(parent) if parent != folder else None
        return self._known[folder]

    def _unmarked_project(self, folder: str) -> Project:
        """With nothing to mark a project, it is the working directory, or the folder named."""
        if is_inside(folder, str(self.root)):
            return self
        for root, project in self._unmarked.items():
            if is_inside(folder, root):
                return project
        self._unmarked[folder] = Project(Path(folder), self._given, self._known)
        return self._unmarked[folder]


def read_source(path: str | Path) -> tuple[bytes, Dialect]:
    try:
        source = read_bytes(str(path))
    except OSError as error:
        raise NaturalizeError(f"{path}: {error.strerror}") from None
    if (dialect := dialect_of(str(path))) is None:
        raise SourceError(f"{path}: {UNSUPPORTED}")
    return source, dialect


def read_document(path: str | Path, line: int | None = None) -> Document:
    return parse_file(path, *read_source(path), line)


def parse_file(path: str | Path, source: bytes, dialect: Dialect, line: int | None) -> Document:
    """The file must have ``line``. A ``SourceError`` names it."""
    try:
        document = parse_source(source, dialect)
    except SourceError as error:
        raise SourceError(f"{path}: {error}") from None
    require_line(path, document, line)
    return document


def require_line(path: str | Path, document: Document, line: int | None) -> None:
    if line is not None and not 1 <= line <= document.line_count:
        raise NaturalizeError(f"{path} has no line {line}")


def marked(targets: Iterable[Target], *attributes: str) -> set[str]:
    """The files to which their repository gives one of these attributes."""
    by_top: dict[str, dict[str, str]] = {}
    for target in targets:
        top = target.project.top
        if top and is_inside(target.file, top):
            by_top.setdefault(top, {})[relative(target.file, top)] = target.file
    found: set[str] = set()
    for top, files in by_top.items():
        found.update(files[path] for path in Git(top).marked(files, *attributes))
    return found


def refuse(path: str, reason: str) -> None:
    raise NaturalizeError(f"{path}: {reason}")
