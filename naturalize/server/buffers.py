"""A file's text as the editor holds it, and places in it as the editor counts them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from naturalize.engine.results import Diagnostic, TextEdit
from naturalize.text.edits import Edit
from naturalize.text.lines import line_starts

_BOM = "\ufeff"


@dataclass(eq=False)
class Buffer:
    """One version of a file. ``folder`` is the workspace folder that holds it, if any."""

    uri: str
    path: Path
    version: int | None
    source: bytes
    codec: PositionCodec
    folder: Path | None = None

    @cached_property
    def _starts(self) -> list[int]:
        # pygls also ends lines at form feeds and U+2028, where the protocol and editors do not.
        return line_starts(self.source)

    def line(self, number: int) -> tuple[int, bytes]:
        """Where a line starts, counting from 0, and what it holds with its line end."""
        start, end, *_ = (*self._starts[number : number + 2], len(self.source), len(self.source))
        return start, self.source[start:end]

    def position(self, offset: int) -> lsp.Position:
        number = bisect_right(self._starts, offset) - 1
        before = self.source[self._starts[number] : offset].decode(errors="replace")
        return lsp.Position(number, self.codec.client_num_units(before))

    def offset(self, position: lsp.Position) -> int:
        """A place past the end of its line is that end."""
        offset, line = self.line(position.line)
        units = 0
        for character in line.rstrip(b"\r\n").decode():
            if units >= position.character:
                break
            units += self.codec.client_num_units(character)
            offset += len(character.encode())
        return offset

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def place(self, found: Diagnostic) -> lsp.Range:
        """A finding's end is known as a column of characters, which leaves out a BOM."""
        start, line = self.line(found.end_line - 1)
        text = line.decode()
        before = text[: found.end_column - 1 + text.startswith(_BOM)]
        return self.range(found.start, start + len(before.encode()))

    def text_edits(self, edits: Iterable[Edit | TextEdit]) -> list[lsp.TextEdit]:
        return [
            lsp.TextEdit(self.range(edit.start, edit.end), edit.replacement.decode())
            for edit in edits
        ]


def encoded(text: str) -> bytes:
    """An editor can hold half of a surrogate pair. A `?` takes its place, and its one column."""
    return text.encode(errors="replace")
