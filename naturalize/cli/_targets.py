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

    def refuse(self, error: SourceError, meter: Meter) -> None:
        """A named file must be source; in a folder, one that is not is noted and passed."""
        if self.is_named:
            raise error
        meter.say(f"note: {error}")


def inputs(specs: Iterable[str], meter: Meter = UNWATCHED) -> Iterator[Input]:
    here = Project.find()
    for path, line, _ in map(split_place, specs):
        meter.show(f"Reading {path}")
        if not os.path.isdir(path):
            yield Input(shown(located(path)), here.of(path), *read_source(path), line, True)
        elif line is not None:
            raise NaturalizeError(f"{path} is a folder, and has no line {line}")
        else:
            files = here.files([path])
            for done, file in enumerate(files):
                meter.show(f"Reading {path}", done, len(files))
                source, dialect = read_source(file)
                if not machine_made(file, source):
                    yield Input(file, here.of(file), source, dialect, None, False)


def targets(specs: Iterable[str]) -> Iterator[tuple[str, Project, Document, int | None]]:
    """The same, parsed."""
    for each in inputs(specs):
        try:
            document = parse_file(each.path, each.source, each.dialect, each.line)
        except SourceError as error:
            each.refuse(error, UNWATCHED)
        else:
            yield each.path, each.project, document, each.line
