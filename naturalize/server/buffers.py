"""A file's text as the editor holds it, and places in it as the editor counts them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from naturalize.engine.results import Diagnostic, TextEdit
from naturalize.text.edits import Edit
from naturalize.text.lines import Lines

_BOM = "\ufeff"


@dataclass(eq=False)
class Buffer(Lines):
    """One version of a file. ``folder`` is the workspace folder that holds it, if any.

    pygls also ends lines at form feeds and U+2028, where the protocol and editors do not.
    """

    uri: str
    path: Path
    version: int | None
    source: bytes
    codec: PositionCodec
    folder: Path | None = None

    def position(self, offset: int) -> lsp.Position:
        before = self.source[self.line_start(offset) : offset].decode(errors="replace")
        return lsp.Position(self.line(offset) - 1, self.codec.client_num_units(before))

    def offset(self, position: lsp.Position) -> int:
        """A place past the end of its line is that end."""
        line = position.line + 1
        offset, units = self.lines_span(line, line)[0], 0
        for character in self.line_bytes(line).decode():
            if units >= position.character:
                break
            units += self.codec.client_num_units(character)
            offset += len(character.encode())
        return offset

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def place(self, found: Diagnostic) -> lsp.Range:
        """A finding's end is known as a column of characters, which leaves out a BOM."""
        start, end = self.lines_span(found.end_line, found.end_line)
        text = self.source[start:end].decode()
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
