"""Read a folder of projects as training data: which files count, and what is held out."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from naturalize.engine.memory import between_files
from naturalize.errors import NaturalizeError, SourceError
from naturalize.languages import parse
from naturalize.paths import relative
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import (
    COMPONENTS,
    LANGUAGES,
    Language,
    dialect_of,
    known_dialect,
    language_of,
)
from naturalize.syntax.origin import PACKAGE_FOLDERS, VENDOR_FOLDER, machine_made
from naturalize.training.manifest import Kind, listed
from naturalize.training.manifest import Split as Split
from naturalize.training.snippets import SNIPPETS

_HELD_OUT_SHARE = 0.08
_SIZES = range(200, 200_000)
_FOREIGN = re.compile(rf"(^|/)({'|'.join(PACKAGE_FOLDERS)}|{VENDOR_FOLDER}|locales?|\.\w+)/")
_BUILD_FOLDER = r"(dist|build|lib|es[m\d]*|esnext|cjs|commonjs|umd)([-_.][\w.-]+)?"
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
# Compilers' output is formatted like source but has names that no person chose.
_TRANSPILED = re.compile(
    rb"__esModule|_interopRequire|__awaiter|__toESM|_classCallCheck|\bvar _[ab]\b|\w\$1\b[ ,.(]"
    rb"|/\* ?[@#]__PURE__ ?\*/|\bvoid 0\b"
)


@dataclass(frozen=True)
class CorpusProject:
    """``files`` are relative to ``root`` and in a seeded random order, so a prefix is a sample.

    ``kind``, and the ``edition`` of the corpus, are known only for the manifest's packages.
    """

    name: str
    root: Path
    language: Language
    split: Split
    files: tuple[str, ...]
    kind: Kind | None = None
    edition: int | None = None

    def read(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    @property
    def weight(self) -> float:
        """Large projects count for less than their size, and applications twice."""
        return sqrt(len(self.files)) * (2 if self.kind == "application" else 1)


def find_projects(corpus: Path, language: Language, seed: int = 0) -> list[CorpusProject]:
    """Each folder of ``corpus`` is a project; they may be grouped under ``java/`` and so on."""
    if not corpus.is_dir():
        raise NaturalizeError(f"{corpus} is not a folder of projects")
    grouped = any((corpus / name).is_dir() for name in LANGUAGES)
    folders = sorted((corpus / language if grouped else corpus).glob("[!.]*/"))
    files = {folder: _files(folder, language, seed) for folder in folders}
    names = [folder.name for folder in folders if files[folder]]
    splits = assign_splits(names, seed)
    packages = {package.folder(corpus): package for package in listed(corpus)}
    latest = max((package.edition for package in packages.values()), default=None)
    projects = []
    for folder in folders:
        if not files[folder]:
            continue
        package = packages.get(folder)
        # The manifest's split stays put when packages come and go. Another seed asks for another.
        split = package.split if package and seed == 0 else splits[folder.name]
        kind, edition = (package.kind, latest) if package else (None, None)
        projects.append(
            CorpusProject(folder.name, folder, language, split, files[folder], kind, edition)
        )
    return projects


def assign_splits(names: Sequence[str], seed: int) -> dict[str, Split]:
    """Related packages (``d3-array`` and ``d3-geo``, or one npm scope) stay on one side."""
    family = {name: re.split(r"[-+._]", name.lstrip("@"))[0] for name in names}
    # An organisation's repositories may all share a prefix.
    if len(set(family.values())) < 3:
        family = {name: name for name in names}
    families = sorted(set(family.values()), key=lambda name: _rank(name, seed))
    count = max(1, round(len(families) * _HELD_OUT_SHARE + 0.49)) if len(families) >= 3 else 0
    held: dict[str, Split] = dict.fromkeys(families[:count], "test")
    held.update(dict.fromkeys(families[count : 2 * count], "calibrate"))
    return {name: held.get(family[name], "train") for name in names}


def sources(project: CorpusProject, limit: int | None = None) -> Iterator[tuple[str, bytes]]:
    """Up to ``limit`` files that people wrote, without copies."""
    seen: set[str] = set()
    for path in project.files:
        if len(seen) == limit:
            return
        source = project.read(path)
        if len(source) not in _SIZES or machine_made(path, source):
            continue
        if dialect_of(path) == "javascript" and _TRANSPILED.search(source):
            continue
        # Packages often ship one module several times, with other imports and exports.
        key = re.sub(rf"\.\w+$|^(dist/)?(src|{_BUILD_FOLDER})/", "", path)
        if key not in seen:
            seen.add(key)
            yield path, source


def parsed(path: str, source: bytes) -> Document | None:
    """``None`` for a file that does not parse without an error."""
    try:
        document = parse(source, known_dialect(path))
    except SourceError:
        return None
    return None if document.errors else document


def documents(project: CorpusProject, limit: int | None = None) -> Iterator[tuple[str, Document]]:
    """The files of :func:`sources` that parse."""
    for path, source in sources(project, limit):
        if document := parsed(path, source):
            yield path, document


def one_at_a_time(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Document]]:
    """Those that parse. Each is released before the next is read."""
    for path, source in files:
        if document := parsed(path, source):
            yield path, document
            document.release()
        between_files()


def examples(project: CorpusProject) -> Iterator[tuple[str, bytes]]:
    """Code from the manuals and doc comments: good for calls, poor for names. Some won't parse."""
    return ((path, project.read(path)) for path in _example_paths(project))


def declarations(project: CorpusProject) -> Iterator[tuple[str, bytes]]:
    """The ``.d.ts`` files, which list members and parameters but hold no code."""
    return ((path, project.read(path)) for path in _declaration_paths(project))


def readable_paths(project: CorpusProject) -> list[str]:
    """All that :func:`sources`, :func:`examples` and :func:`declarations` may read."""
    return [*project.files, *_example_paths(project), *_declaration_paths(project)]


def _example_paths(project: CorpusProject) -> list[str]:
    paths = _paths(project.root / SNIPPETS, project.language)
    return sorted(f"{SNIPPETS}/{path}" for path in paths if not _FOREIGN.search(path))


def _declaration_paths(project: CorpusProject) -> list[str]:
    paths = _paths(project.root, project.language)
    return sorted(p for p in paths if p.endswith(_DECLARATIONS) and not _FOREIGN.search(p))


def _paths(root: Path, language: Language) -> list[str]:
    return [
        relative(os.path.join(folder, name), root)
        for folder, _, names in os.walk(root)
        for name in names
        if language_of(name) == language and dialect_of(name) not in COMPONENTS
    ]


def _files(root: Path, language: Language, seed: int) -> tuple[str, ...]:
    code = [path for path in _paths(root, language) if not path.endswith(_DECLARATIONS)]
    own = [path for path in code if not _FOREIGN.search(path)]
    # Where a package ships both, its build folders hold compiled copies of `src`.
    if sum(path.startswith("src/") for path in own) >= 5:
        own = [p for p in own if not re.match(f"{_BUILD_FOLDER}/", p)]
    return tuple(sorted(own, key=lambda path: _rank(path, seed)))


def _rank(name: str, seed: int) -> bytes:
    return hashlib.sha1(os.fsencode(f"{seed}/{name}")).digest()
