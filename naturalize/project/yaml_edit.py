"""Add to a YAML file that someone wrote, keeping their comments, layout and line ends."""

from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from naturalize.errors import NaturalizeError
from naturalize.files import bytes_of, not_extendable, write_whole
from naturalize.paths import shown
from naturalize.project.config_file import NOT_A_MAPPING, NOT_UTF8, compose, is_null
from naturalize.text.lines import line_end


class YamlFile:
    """An edit is written only if the result reads back as the old data plus what was meant.

    Given a ``draft`` in place of what the file holds, an edit changes only ``content``.
    """

    def __init__(self, path: Path, draft: bytes | None = None) -> None:
        self._path, self._is_draft = path, draft is not None
        self.content = bytes_of(path) if draft is None else draft
        try:
            self._text = self.content.decode()
        except UnicodeDecodeError:
            raise NaturalizeError(f"{shown(path)}: {NOT_UTF8}") from None
        self._newline = line_end(self.content).decode()
        self._root = compose(self._text, path)
        try:
            self.data: Any = yaml.safe_load(self._text) or {}
        except yaml.YAMLError as error:
            raise NaturalizeError(f"{shown(path)}: {' '.join(str(error).split())}") from None
        if not isinstance(self.data, dict):
            raise NaturalizeError(f"{shown(path)}: {NOT_A_MAPPING}")

    def append(self, key: str, value: object) -> None:
        """Add ``value`` to the top-level list ``key``."""
        old = self.data.get(key)
        self.data[key] = [*(old if isinstance(old, list) else [] if old is None else [old]), value]
        node = _child(self._root, key)
        if node is None:
            self._insert_lines(len(self._text), 0, f"{key}:\n" + indent(_block([value]), "  "))
        elif isinstance(node, yaml.SequenceNode) and not node.flow_style:
            self._insert_lines(_end(node), self._dash_column(node), _block([value]))
        elif isinstance(node, yaml.SequenceNode) and node.value:
            end = node.value[-1].end_mark.index
            self._write(end, end, f", {_flow([value])[1:-1]}")
        elif isinstance(node, yaml.ScalarNode) and not isinstance(old, str | None):
            # The config reads `on` as a name, which YAML would write back as `true`.
            start, end = node.start_mark.index, node.end_mark.index
            self._write(start, end, f"[{self._text[start:end]}, {_flow([value])[1:-1]}]")
        else:
            space = " " if is_null(node) and not node.value else ""
            self._write(node.start_mark.index, node.end_mark.index, space + _flow(self.data[key]))

    def add(self, path: tuple[str | int, ...], key: str, value: object) -> None:
        """Add ``key: value`` to the mapping at ``path``, which does not have that key."""
        data, node = self.data, self._root
        for step in path:
            data, node = data[step], _child(node, step)
        data[key] = value
        if not isinstance(node, yaml.MappingNode):
            raise not_extendable(self._path)
        if node.flow_style:
            end = node.value[-1][1].end_mark.index
            self._write(end, end, f", {_flow({key: value})[1:-1]}")
        else:
            self._insert_lines(_end(node), node.value[0][0].start_mark.column, _block({key: value}))

    def _dash_column(self, node: yaml.Node) -> int:
        dash = self._text.rfind("-", 0, node.value[0].start_mark.index)
        return dash - self._text.rfind("\n", 0, dash) - 1

    def _insert_lines(self, after: int, column: int, lines: str) -> None:
        """On the first line that starts at or past ``after``."""
        at = self._text.find("\n", max(0, after - 1)) + 1 or len(self._text)
        unfinished = "\n" if at and self._text[at - 1] != "\n" else ""
        text = unfinished + indent(lines, " " * column)
        self._write(at, at, text.replace("\n", self._newline))

    def _write(self, start: int, end: int, replacement: str) -> None:
        text = self._text[:start] + replacement + self._text[end:]
        try:
            faithful = yaml.safe_load(text) == self.data
        except yaml.YAMLError:
            faithful = False
        if not faithful:
            raise not_extendable(self._path)
        self.content = text.encode()
        if not self._is_draft:
            write_whole(self._path.resolve(), self.content)


def _child(node: yaml.Node | None, step: str | int) -> yaml.Node | None:
    if isinstance(node, yaml.MappingNode):
        return next((value for key, value in node.value if key.value == step), None)
    return node.value[step] if isinstance(node, yaml.SequenceNode) else None


def _end(node: yaml.Node) -> int:
    """A block's own end lies past the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return node.end_mark.index


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _block(value: object) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def _flow(value: object) -> str:
    return yaml.safe_dump(
        value, default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 20
    ).strip()
