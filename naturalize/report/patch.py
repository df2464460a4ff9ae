"""Fixes as a unified diff that ``git apply`` takes."""

import difflib
import io
import os
from collections.abc import Iterator

from naturalize.report.terminal import Line
from naturalize.report.text import printable_code
from naturalize.text.lines import decoded_lines

_STYLES = {"-": "red", "+": "green", "@": "cyan"}


def patch(path: str, old: bytes, new: bytes) -> bytes:
    lines = difflib.diff_bytes(
        difflib.unified_diff,
        io.BytesIO(old).readlines(),
        io.BytesIO(new).readlines(),
        _quoted(f"a/{path}"),
        _quoted(f"b/{path}"),
    )
    ending = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + ending for line in lines)


def for_display(content: bytes) -> Iterator[Line]:
    for text in map(printable_code, decoded_lines(content)):
        yield [(text, _STYLES.get(text[:1], ""))]


def _quoted(path: str) -> bytes:
    """As git writes a path that holds unusual characters."""
    name = os.fsencode(path)
    escaped = b"".join(
        b"\\%03o" % byte if byte < 32 or byte in b'"\\\x7f' else bytes([byte]) for byte in name
    )
    return name if escaped == name and b" " not in name else b'"%b"' % escaped
