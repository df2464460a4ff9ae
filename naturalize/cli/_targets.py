"""``PATH[:LINE]`` arguments."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from naturalize.errors import NaturalizeError, SourceError
from naturalize.paths import located, shown
from naturalize.project.project import Project, parse_file, read_source
from naturalize.report.progress import UNWATCHED, Meter
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import Dialect
from naturalize.syntax.origin import machine_made

# Findings are printed with a column too, and people paste them whole.
_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?::([0-9]{1,9}))?:?", re.DOTALL)


def split_place(spec: str) -> tuple[str, int | None, int | None]:
    """The path, the line and the column."""
    place = None if os.path.lexists(spec) else _PLACE.fullmatch(spec)
    if not place:
        return spec, None, None
    return place[1], int(place[2]), int(place[3]) if place[3] else None


class Input(NamedTuple):
    """One that is not ``is_named`` was found in a folder."""

    path: str
    project: Project
    source: bytes
    dialect: Dialect
    line: int | None
    is_named: bool

    def parse(self) -> Document:
        return parse_file(self.path, self.source, self.dialect, self.line)

    def refuse(self, error: SourceError, meter: Meter) -> None:
        """A named file must be source; in a folder, one that is not is noted and passed."""
        if self.is_named:
            raise error
        meter.say(f"note: {error}")


def read_input(here: Project, path: str, is_named: bool, line: int | None = None) -> Input | None:
    """``None`` for a file that a program wrote, unless it is named."""
    source, dialect = read_source(path)
    if not is_named and machine_made(path, source):
        return None
    return Input(shown(located(path)), here.of(path), source, dialect, line, is_named)


def inputs(specs: Iterable[str], meter: Meter = UNWATCHED) -> Iterator[Input]:
    here = Project.find()
    for path, line, _ in map(split_place, specs):
        meter.show(f"Reading {path}")
        is_named = not os.path.isdir(path)
        if not is_named and line is not None:
            raise NaturalizeError(f"{path} is a folder, and has no line {line}")
        files = [path] if is_named else here.files([path])
        for done, file in enumerate(files):
            if not is_named:
                meter.show(f"Reading {path}", done, len(files))
            if each := read_input(here, file, is_named, line):
                yield each


def targets(specs: Iterable[str]) -> Iterator[tuple[str, Project, Document, int | None]]:
    """The same, parsed."""
    for each in inputs(specs):
        try:
            document = each.parse()
        except SourceError as error:
            each.refuse(error, UNWATCHED)
        else:
            yield each.path, each.project, document, each.line
