"""``PATH[:LINE]`` arguments."""

import os
import re
from collections.abc import Iterable, Iterator

from naturalize.errors import NaturalizeError, SourceError
from naturalize.paths import located, shown
from naturalize.project.project import Project
from naturalize.report.progress import UNWATCHED, Meter
from naturalize.semantic.document import Document
from naturalize.syntax.origin import machine_made

# Findings are printed with a column too, and people paste them whole.
_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?::([0-9]{1,9}))?:?", re.DOTALL)


def split_place(spec: str) -> tuple[str, int | None, int | None]:
    """The path, the line and the column."""
    place = None if os.path.lexists(spec) else _PLACE.fullmatch(spec)
    if not place:
        return spec, None, None
    return place[1], int(place[2]), int(place[3]) if place[3] else None


def targets(
    specs: Iterable[str], meter: Meter = UNWATCHED
) -> Iterator[tuple[str, Project, Document, int | None]]:
    """A named file must be readable; in a folder, one that is not source is noted and passed."""
    here = Project.find()
    for path, line, _ in map(split_place, specs):
        meter.show(f"Reading {path}")
        if not os.path.isdir(path):
            document = here.read(path, line)
            yield shown(located(path)), here.of(path), document, line
        elif line is not None:
            raise NaturalizeError(f"{path} is a folder, and has no line {line}")
        else:
            files = here.files([path])
            for done, file in enumerate(files):
                meter.show(f"Reading {path}", done, len(files))
                try:
                    document = here.read(file)
                except SourceError as error:
                    meter.say(f"note: {error}")
                    continue
                if not machine_made(file, document.source):
                    yield file, here.of(file), document, None
