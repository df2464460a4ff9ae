"""Source maps, version 3 (ECMA-426)."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from naturalize.semantic.document import Document
from naturalize.text.edits import Edit, mover

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_LINE_END = re.compile("\r\n?|[\n\u2028\u2029]")


class TokenOrigin(NamedTuple):
    """One token's offsets in the output and in the input, and its old name if it has one."""

    output: int
    input: int
    name: str


def marks_between(source: Document, output: Document) -> list[TokenOrigin]:
    """A mark where each node starts. The two must have the same tree."""
    marks = {
        new.start: TokenOrigin(new.start, old.start, old.text if old.scope else "")
        for old, new in zip(source.root.walk(), output.root.walk(), strict=True)
        if old is not source.root
    }
    return list(marks.values())


def moved(marks: Sequence[TokenOrigin], edits: Sequence[Edit]) -> list[TokenOrigin]:
    """Where the marks are after ``edits``."""
    move = mover(edits)
    after = [mark._replace(output=move(mark.output)) for mark in marks]
    # The mark of a deleted token gives way to that of the next.
    return list({mark.output: mark for mark in after}.values())


def source_map(
    marks: Sequence[TokenOrigin], output: bytes, source: bytes, file: str, url: str
) -> bytes:
    """``marks`` are in the order of both texts. ``url`` leads from the map to the input."""
    names: dict[str, int] = {}
    pieces = []
    line, last = 0, [0] * 5
    theres = _positions(source, (mark.input for mark in marks))
    heres = _positions(output, (mark.output for mark in marks))
    for mark, here, there in zip(marks, heres, theres, strict=True):
        if here[0] > line:
            pieces.append(";" * (here[0] - line))
            line, last[0] = here[0], 0
        elif pieces:
            pieces.append(",")
        fields = [here[1], 0, *there]
        if mark.name:
            fields.append(names.setdefault(mark.name, len(names)))
        pieces += [_vlq(now - before) for now, before in zip(fields, last, strict=False)]
        last[: len(fields)] = fields
    content = {
        "version": 3,
        "file": file,
        "sources": [url],
        "sourcesContent": [source.decode("utf-8-sig", "replace")],
        "names": list(names),
        "mappings": "".join(pieces),
    }
    return json.dumps(content).encode()


def _positions(text: bytes, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Lines and columns from 0, the columns in UTF-16 units as JavaScript counts them."""
    line = column = done = 0
    for offset in offsets:
        passed = text[done:offset].decode("utf-8" if done else "utf-8-sig", "replace")
        *whole, rest = _LINE_END.split(passed)
        line += len(whole)
        column = (0 if whole else column) + len(rest.encode("utf-16-le")) // 2
        done = offset
        yield line, column


def _vlq(number: int) -> str:
    rest = -number << 1 | 1 if number < 0 else number << 1
    digits = ""
    while rest > 31:
        digits += _DIGITS[rest & 31 | 32]
        rest >>= 5
    return digits + _DIGITS[rest]
