"""Give minified JavaScript readable names and layout."""

import argparse
import base64
import os
from functools import partial
from typing import TYPE_CHECKING

from naturalize.cli._javascript import require
from naturalize.cli._output import names_a_source, print_bytes, write_output
from naturalize.engine.memory import between_files, manual_collection
from naturalize.errors import NaturalizeError
from naturalize.paths import as_url, identity, relative
from naturalize.project.project import Project, read_document
from naturalize.report.progress import Meter, open_meter
from naturalize.report.text import print_aside
from naturalize.text.words import counted

if TYPE_CHECKING:
    from naturalize.tools.deminify.readable import Readable

_REASONS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE", help="never changed")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    where.add_argument("--out-dir", metavar="FOLDER", help="write each file into this folder")
    parser.add_argument("--types", action="store_true", help="also add JSDoc types")
    parser.add_argument(
        "--source-map",
        nargs="?",
        const="",
        metavar="MAP",
        help="write a map back to the input; default: OUTPUT.map, or inline on standard output",
    )


def run(args: argparse.Namespace) -> int:
    from naturalize.tools.deminify.readable import deminify

    here, status = Project.find(), 0
    with manual_collection(), open_meter() as meter:
        for path, (output, map_path) in _destinations(args).items():
            progress = partial(_show, meter, path)
            progress("reading", 0, None)
            between_files()
            try:
                document = read_document(path)
                require(path, document, typescript=not args.types)
            except NaturalizeError as error:
                meter.say(f"naturalize: {error}")
                status = 2
                continue
            source, mapped = document.source, args.source_map is not None
            readable = deminify(
                document, here.of(path).models, types=args.types, mapped=mapped, progress=progress
            )
            content = readable.source
            if mapped:
                content = _with_map(readable, source, path, output, map_path)
            meter.clear()
            if output:
                write_output(output, content)
            else:
                print_bytes(content)
            _report(path, readable)
            del document, readable
    return status


def _show(meter: Meter, path: str, doing: str, done: int, total: int | None) -> None:
    meter.show(f"{os.path.basename(path)}: {doing}", done, total)


def _destinations(args: argparse.Namespace) -> dict[str, tuple[str | None, str | None]]:
    """For each input, where its output and its map go. Nothing may land on an input."""
    paths = list(dict.fromkeys(map(os.path.normpath, args.paths)))
    if args.source_map and (names_a_source(args.source_map) or len(paths) > 1):
        raise NaturalizeError(
            f"--source-map {args.source_map}: name a map only for one input, and not as a source "
            "file; for the default, put --source-map after the files"
        )
    if len(paths) > 1 and not args.out_dir:
        raise NaturalizeError("several files need --out-dir")
    # Below their common folder the paths are kept, as many bundles are called `index.js`.
    top = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in paths])
    found = {}
    for path in paths:
        output = args.output
        if args.out_dir:
            output = os.path.join(args.out_dir, os.path.relpath(path, top))
        beside = f"{output}.map" if output and args.source_map is not None else None
        found[path] = output, args.source_map or beside
    taken = {identity(path): "an input" for path in paths}
    for target in filter(None, (target for pair in found.values() for target in pair)):
        if clash := taken.get(identity(target)):
            raise NaturalizeError(f"{target} is {clash}, and would be overwritten")
        taken[identity(target)] = "another output"
    return found


def _with_map(
    readable: "Readable", source: bytes, path: str, output: str | None, map_path: str | None
) -> bytes:
    """Writes the map, and returns the output with the comment that leads to it."""
    from naturalize.tools.deminify.sourcemap import source_map

    name = os.path.basename(output or path)
    content = source_map(readable.marks, readable.source, source, name, _url(path, map_path))
    if map_path:
        write_output(map_path, content)
        url = _url(map_path, output)
    else:
        url = f"data:application/json;base64,{base64.b64encode(content).decode()}"
    return readable.source.rstrip() + f"\n//# sourceMappingURL={url}\n".encode()


def _url(target: str, referrer: str | None) -> str:
    return as_url(relative(os.path.abspath(target), os.path.dirname(referrer or "") or "."))


def _report(path: str, readable: "Readable") -> None:
    notes = [
        f"kept {counted(count, 'short name')}: {reason}"
        for reason, count in readable.kept.most_common(_REASONS)
    ]
    if rest := sum(count for _, count in readable.kept.most_common()[_REASONS:]):
        notes.append(f"kept {counted(rest, 'short name')} for other reasons")
    if not readable.is_laid_out:
        notes.append("kept the layout, as the formatter cannot read this code")
    for note in notes:
        print_aside(f"note: {path}: {note}")
