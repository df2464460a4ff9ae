"""From a path to bytes to a document, with a clear reason where that cannot be."""

import codecs
import os
import re
import stat

from naturalize.errors import SourceError
from naturalize.languages import parse
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import Dialect
from naturalize.text.lines import conflict_marker

MAX_BYTES = 4 << 20
UNSUPPORTED = "not a Java, JavaScript, TypeScript, Vue or Svelte file"

_HEAD = 8000
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# A string or a comment may hold a NUL.
_BARE_NUL = rb"""(?m)^[^\n"'`/*]*\0"""


def read_bytes(path: str) -> bytes:
    """At most one byte past the limit, which is enough to refuse the file."""
    status = os.stat(path)
    # Reading a pipe or a device may never end.
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "Not a regular file", path)
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1 if status.st_size > MAX_BYTES else -1)


def read_if_there(file: str) -> bytes:
    try:
        return read_bytes(file)
    except OSError:
        return b""


def parse_source(source: bytes, dialect: Dialect) -> Document:
    """Raises ``SourceError`` with a reason that does not name the file."""
    if len(source) > MAX_BYTES:
        raise SourceError(f"larger than the limit of {MAX_BYTES >> 20} MiB")
    if source.startswith(_WIDE):
        raise SourceError("saved as UTF-16 or UTF-32; save it as UTF-8")
    if b"\0" in source and re.search(_BARE_NUL, source[:_HEAD]):
        raise SourceError("binary or UTF-16, not UTF-8 text")
    document = parse(source, dialect)
    if document.errors:
        if (conflict := conflict_marker(source)) is not None:
            raise SourceError(f"merge conflict markers at line {document.line(conflict)}")
        head = (source[start:end] for start, end in document.comments if start < _HEAD)
        if dialect == "javascript" and any(b"@flow" in comment for comment in head):
            raise SourceError("Flow syntax is not supported")
    return document
