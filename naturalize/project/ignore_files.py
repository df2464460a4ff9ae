"""Read ``.gitignore`` files where there is no git to ask, as in an unpacked archive."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from naturalize.git.repository import is_repository
from naturalize.paths import relative

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Rule(NamedTuple):
    folder: str
    line: str
    pattern: Any

    def matches(self, path: str, is_folder: bool) -> bool:
        """pathspec also matches all below a folder, and so `!*/` would let every file in."""
        name, shape = relative(path, self.folder), self.line.lstrip("!").rstrip("/ ")
        if "/" not in shape:
            name = name.rpartition("/")[2]
        elif "**" not in shape and name.count("/") != shape.lstrip("/").count("/"):
            return False
        return self.pattern.match_file(f"{name}/" if is_folder else name) is not None


class IgnoreFiles(NamedTuple):
    """The rules that hold in one folder. The last that matches decides."""

    rules: tuple[_Rule, ...] = ()

    @classmethod
    def above(cls, folder: str, top: str) -> IgnoreFiles:
        ignores = cls()
        for place in reversed((Path(folder), *Path(folder).parents)):
            # Whoever names an ignored folder wants it checked.
            if ignores.match(str(place), is_folder=True):
                return cls()
            if place.is_relative_to(top) and place != Path(folder):
                ignores = ignores.entering(str(place))
        return ignores

    def entering(self, folder: str) -> IgnoreFiles:
        inherited = () if is_repository(folder) else self.rules
        return IgnoreFiles((*inherited, *_read(folder)))

    def match(self, path: str, is_folder: bool) -> bool:
        for rule in reversed(self.rules):
            if rule.matches(path, is_folder):
                return bool(rule.pattern.include)
        return False


def compile_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """Raises ``ValueError`` for a malformed one."""
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except re.error as error:
        raise ValueError(f"invalid pattern: {error.msg}") from None


def _read(folder: str) -> Iterator[_Rule]:
    files = [Path(folder, ".git", "info", "exclude"), Path(folder, ".gitignore")]
    text = "\n".join(f.read_text("utf-8-sig", "surrogateescape") for f in files if f.is_file())
    for line in filter(None, text.split("\n")):
        try:
            patterns = compile_patterns([line]).patterns
        except ValueError:
            continue  # To git, a malformed pattern is one that never matches.
        yield from (_Rule(folder, line, each) for each in patterns if each.include is not None)
