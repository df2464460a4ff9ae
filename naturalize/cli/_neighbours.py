"""The files beside one that has holes: they show how the project uses a type."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from naturalize.errors import SourceError
from naturalize.languages.sources import parse_source, read_bytes
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import dialect_of, language_of

_MOST_FILES = 12


def neighbours(path: Path, word: bytes) -> list[Document]:
    """A few other files of the same folder and language that spell ``word``."""
    return list(islice(_spelling(path, word), _MOST_FILES))


def _spelling(path: Path, word: bytes) -> Iterator[Document]:
    for other in sorted(path.parent.glob("*")):
        dialect = dialect_of(other.name)
        if dialect and other != path and language_of(other.name) == language_of(path.name):
            # Nobody asked about this file, so what is wrong with it is not worth a message.
            with suppress(OSError, SourceError):
                if word in (source := read_bytes(str(other))):
                    yield parse_source(source, dialect)
