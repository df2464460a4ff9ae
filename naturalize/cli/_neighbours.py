"""The files nearest to one that has holes: they show how the project uses a type."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from naturalize.engine.index.members import STAGED, Tree
from naturalize.engine.store import Store
from naturalize.errors import SourceError
from naturalize.languages.sources import parse_source, read_bytes
from naturalize.paths import located
from naturalize.project.project import Project
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import dialect_of, language_of

_MOST_FILES = 12


def neighbours(path: Path, word: bytes) -> list[Document]:
    """A few other files of the same language that spell ``word``, the nearest first."""
    return list(islice(_spelling(Path(located(path)), word), _MOST_FILES))


def _nearest_first(path: Path) -> Iterator[Path]:
    """Those of its folder, then those that its project's index counts."""
    yield from sorted(path.parent.glob("*"))
    project, language = Project.find(folder=path.parent), language_of(path.name)
    if (top := project.top) and language:
        names = Tree(top, STAGED, Store(None), "").members(project, language)
        # A large project has thousands of files, so each folder is measured once.
        nearness = cache(lambda folder: len(os.path.commonpath((Path(top, folder), path))))
        for name in sorted(names, key=lambda name: -nearness(name.rpartition("/")[0])):
            if (file := Path(top, name)).parent != path.parent:
                yield file


def _spelling(path: Path, word: bytes) -> Iterator[Document]:
    for other in _nearest_first(path):
        dialect = dialect_of(other.name)
        if dialect and other != path and language_of(other.name) == language_of(path.name):
            # Nobody asked about this file, so what is wrong with it is not worth a message.
            with suppress(OSError, SourceError):
                if word in (source := read_bytes(str(other))):
                    yield parse_source(source, dialect)
