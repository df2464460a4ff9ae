"""Read ``.naturalize.yaml``.

The file is composed into nodes and never constructed. So no tag can run code, every error has a
line, and a name such as ``no`` stays a name.
"""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import yaml

from naturalize.analysis.calls.stated import entries
from naturalize.errors import NaturalizeError
from naturalize.paths import shown
from naturalize.project.config import (
    GROUPS,
    Config,
    Override,
    PathFilter,
    Settings,
    confidence,
    known_rule,
    unknown,
)
from naturalize.project.ignore_files import compile_patterns

VERSION = 1
NOT_UTF8 = "not plain UTF-8 text; save it as UTF-8"
NOT_A_MAPPING = "expected `key: value` lines"
_READERS: dict[str, Callable[[yaml.Node], object]] = {
    "select": lambda node: _list(node, lambda rule: known_rule(rule, GROUPS)),
    "ignore": lambda node: _list(node, known_rule),
    "warn": lambda node: _list(node, known_rule),
    "allow-names": lambda node: _list(node, _name),
    "words": lambda node: _list(node, _word),
    "min-confidence": lambda node: _scalar(node, confidence),
    "fail-confidence": lambda node: _scalar(node, confidence),
}
_SETTINGS = (*_READERS, "protocols", "managed")
T = TypeVar("T")


class _Mistake(Exception):
    def __init__(self, node: yaml.Node, message: str) -> None:
        super().__init__(f"{node.start_mark.line + 1}: {message}")


def read_config(path: Path) -> Config:
    if not path.is_file():
        raise NaturalizeError(f"{shown(path)}: no such config file")
    root = compose(path.read_bytes(), path)
    try:
        return _config(root, path.parent) if root else Config()
    except _Mistake as mistake:
        raise NaturalizeError(f"{shown(path)}:{mistake}") from None


def compose(content: bytes | str, path: Path) -> yaml.Node | None:
    """``None`` for a file with nothing but comments."""
    try:
        root: yaml.Node | None = yaml.compose(content, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(filter(None, (error.context, error.problem)))
        raise NaturalizeError(f"{shown(path)}{line}: not valid YAML: {cause}") from None
    except yaml.YAMLError:
        raise NaturalizeError(f"{shown(path)}: {NOT_UTF8}") from None
    except RecursionError:
        raise NaturalizeError(f"{shown(path)}: nested too deeply") from None
    return None if root is None or is_null(root) else root


def is_null(node: yaml.Node) -> bool:
    return bool(node.tag == "tag:yaml.org,2002:null")


def _config(root: yaml.Node, folder: Path) -> Config:
    # A newer file is told apart first, since its keys may be unknown here.
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        if key.value == "version" and _scalar(value, str) != str(VERSION):
            raise _Mistake(value, f"this naturalize reads version {VERSION}, not {value.value}")
    keys = _mapping(root, (*_SETTINGS, "version", "exclude", "models", "overrides"))
    more: dict[str, Any] = {}
    if "exclude" in keys:
        more["exclude"] = _matcher(keys["exclude"])
    if "overrides" in keys:
        more["overrides"] = [_override(node) for node in _items(keys["overrides"])]
    if "models" in keys:
        more["models"] = folder / _scalar(keys["models"], os.path.expanduser)
        if not more["models"].is_dir():
            raise _Mistake(keys["models"], f"the models folder {shown(more['models'])} is missing")
    return Config(Settings().updated(_changes(keys)), **more)


def _override(node: yaml.Node) -> Override:
    keys = _mapping(node, (*_SETTINGS, "paths"))
    if "paths" not in keys:
        raise _Mistake(node, "an override needs `paths`")
    return Override(_matcher(keys["paths"]), _changes(keys))


def _changes(keys: dict[str, yaml.Node]) -> dict[str, Any]:
    changes = {key.replace("-", "_"): _READERS[key](keys[key]) for key in _READERS if key in keys}
    stated = [*map(_protocol, _items(keys["protocols"]))] if "protocols" in keys else []
    stated += _list(keys["managed"], entries.managed_entry) if "managed" in keys else ()
    return {**changes, "protocols": tuple(stated)} if stated else changes


def _protocol(node: yaml.Node) -> entries.StatedProtocol:
    keys = _mapping(node, entries.KEYS)
    try:
        return entries.read_entry({key: _list(value, str) for key, value in keys.items()})
    except ValueError as error:
        raise _Mistake(node, str(error)) from None


def _name(text: str) -> str:
    if any(character in ",;" or character.isspace() for character in text):
        raise ValueError(f"`{text}` is not one name; write a list, such as [db, tx]")
    return text


def _word(text: str) -> str:
    if not text.isalpha():
        raise ValueError(
            f"`{text}` is not one word of letters; write a list, such as [acme, payor]"
        )
    return text.lower()


def _matcher(node: yaml.Node) -> PathFilter:
    try:
        return compile_patterns(_list(node, str)).match_file
    except ValueError as error:
        raise _Mistake(node, str(error)) from None


def _mapping(node: yaml.Node, known: Collection[str]) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _Mistake(node, NOT_A_MAPPING)
    found: dict[str, yaml.Node] = {}
    for key, value in node.value:
        name = _scalar(key, str)
        if name not in known:
            raise _Mistake(key, unknown("key", name, known))
        if name in found:
            raise _Mistake(key, f"`{name}` is given twice")
        found[name] = value
    return {name: value for name, value in found.items() if not is_null(value)}


def _items(node: yaml.Node) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else [node]


def _list(node: yaml.Node, convert: Callable[[str], T]) -> tuple[T, ...]:
    return tuple(_scalar(item, convert) for item in _items(node))


def _scalar(node: yaml.Node, convert: Callable[[str], T]) -> T:
    if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
        raise _Mistake(node, f"YAML reads `{node.tag}` as a tag; put it in quotes")
    if not isinstance(node, yaml.ScalarNode):
        raise _Mistake(node, "expected a single value")
    try:
        return convert(node.value)
    except ValueError as error:
        raise _Mistake(node, str(error)) from None
