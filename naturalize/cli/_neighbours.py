"""The files nearest to one that has holes: they show how the project uses a type."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from naturalize.budget import until_spent
from naturalize.engine.index.members import STAGED, Tree
from naturalize.engine.store import Store
from naturalize.errors import SourceError
from naturalize.languages.sources import parse_source, read_bytes
from naturalize.paths import located
from naturalize.project.project import Project
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import known_dialect, language_of
from naturalize.syntax.lexical import Words

_MOST_FILES = 12
_MOST_BYTES = 160_000
"""Parsing is most of the wait, so a few long files stand for many short ones."""


def neighbours(path: Path, word: bytes) -> Iterator[Document]:
    """A few other files of the same language that spell ``word``, the nearest first."""
    nearest = islice(_nearest_first(Path(located(path)), word), _MOST_FILES)
    for other, source in until_spent(_MOST_BYTES, nearest, lambda file: len(file[1])):
        with suppress(SourceError):
            yield parse_source(source, known_dialect(other.name))


def _nearest_first(path: Path, word: bytes) -> Iterator[tuple[Path, bytes]]:
    """Those of its folder, then those that its project's index counts."""
    language = language_of(path.name)
    beside = (each for each in path.parent.glob("*") if language_of(each.name) == language)
    yield from _spelling((each for each in sorted(beside) if each != path), word)
    project = Project.find(folder=path.parent)
    if not ((top := project.top) and language):
        return
    tree = Tree(top, STAGED, Store(None), "")
    # A large project has thousands of files, so each folder is measured once.
    nearness = cache(lambda folder: len(os.path.commonpath((Path(top, folder), path))))
    names = sorted(tree.paths(project, language), key=lambda n: -nearness(n.rpartition("/")[0]))
    files = (file for name in names if (file := Path(top, name)).parent != path.parent)
    found = _spelling(files, word)
    while some := {f.relative_to(top).as_posix(): (f, s) for f, s in islice(found, _MOST_FILES)}:
        yield from map(some.__getitem__, tree.members(project, language, list(some)))


def _spelling(files: Iterable[Path], word: bytes) -> Iterator[tuple[Path, bytes]]:
    for file in files:
        # Nobody asked about this file, so what is wrong with it is not worth a message.
        with suppress(OSError, SourceError):
            source = read_bytes(str(file))
            if word in source and [*Words(source).offsets(word)]:
                yield file, source
