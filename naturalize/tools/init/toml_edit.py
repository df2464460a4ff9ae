"""Add to a TOML file that someone wrote, as `YamlFile` does to YAML."""

from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from naturalize.errors import NaturalizeError
from naturalize.files import not_extendable, write_whole
from naturalize.paths import shown
from naturalize.text.lines import line_end


class TomlFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        content = path.read_bytes()
        self._newline = line_end(content).decode()
        try:
            self.data: Any = tomlkit.parse(content.decode("utf-8-sig").replace("\r\n", "\n"))
        except (TOMLKitError, UnicodeDecodeError) as error:
            raise NaturalizeError(f"{shown(path)}: {error}") from None

    def append(self, key: str, value: dict[str, object]) -> None:
        """Add a table to the top-level list ``key``."""
        if isinstance(self.data.get(key), Array):
            self.data[key].append(value)
            self._write(self.data.as_string())
        else:
            text = self.data.as_string().rstrip("\n")
            self._write(f"{text}\n\n{tomlkit.dumps({key: [value]})}".lstrip("\n"))

    def add(self, path: tuple[str | int, ...], key: str, value: object) -> None:
        table = self.data
        for step in path:
            table = table[step]
        table[key] = value
        self._write(self.data.as_string())

    def _write(self, text: str) -> None:
        try:
            self.data = tomlkit.parse(text)
        except TOMLKitError:
            raise not_extendable(self._path) from None
        write_whole(self._path.resolve(), text.replace("\n", self._newline).encode())
