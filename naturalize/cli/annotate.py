"""Add predicted JSDoc types to JavaScript functions."""

import argparse
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from naturalize.cli._arguments import add_format
from naturalize.cli._javascript import require
from naturalize.cli._output import print_bytes
from naturalize.cli._targets import read_input
from naturalize.engine.memory import between_files, manual_collection
from naturalize.errors import NaturalizeError
from naturalize.fixes.files import write_checked
from naturalize.git.staging import Staging
from naturalize.paths import located, shown
from naturalize.project.project import Project
from naturalize.report.progress import Meter, open_meter
from naturalize.report.text import print_json, printable
from naturalize.semantic.document import Document
from naturalize.syntax.filetypes import dialect_of
from naturalize.text.edits import apply
from naturalize.text.words import counted

if TYPE_CHECKING:
    from naturalize.tools.annotate.signatures import InferredSignature


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="FILE", help="files, or folders of them")
    parser.add_argument("--write", action="store_true", help="edit in place instead of printing")
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    from naturalize.scoring.types.model import TypeModel
    from naturalize.tools.annotate.signatures import signatures

    here, staging = Project.find(), Staging()
    files = _files(here, args.paths)
    rows: list[dict[str, object]] = []
    status = 0
    with manual_collection(), open_meter() as meter:
        for done, (path, is_named) in enumerate(files.items()):
            meter.show("Predicting types", done, len(files) if len(files) > 1 else None)
            between_files()
            project = here.of(path)
            model = project.models.get(TypeModel.load, "javascript")
            try:
                if (each := read_input(here, path, is_named)) is None:
                    continue
                document = each.parse()
                require(path, document, typescript=False)
            except NaturalizeError as error:
                status = max(status, _complain(str(error), is_named, meter))
                continue
            found = signatures(document, model)
            if args.format == "json":
                rows += _rows(path, document, found)
            try:
                if args.write:
                    outcome = _write(path, document, found, staging, project.top)
                    meter.say(f"{outcome} in {path}.")
                elif args.format == "full":
                    _print(path if len(files) > 1 else "", document, found, meter)
            except NaturalizeError as error:
                status = _complain(f"{path}: {error}", True, meter)
    if args.format == "json":
        print_json(functions=rows)
    return status


def _files(here: Project, paths: list[str]) -> dict[str, bool]:
    """With whether each was named. Unlike ``inputs``: only JavaScript, sorted, and once each."""
    folders = [path for path in paths if os.path.isdir(path)]
    files = {file: False for file in here.files(folders) if dialect_of(file) == "javascript"}
    files |= {shown(located(path)): True for path in paths if path not in folders}
    if not files:
        raise NaturalizeError(f"no JavaScript files in {', '.join(folders)}")
    return dict(sorted(files.items()))


def _complain(message: str, fails: bool, meter: Meter) -> int:
    meter.say(f"{'naturalize' if fails else 'note'}: {message}")
    return 2 if fails else 0


def _write(
    path: str,
    document: Document,
    found: list["InferredSignature"],
    staging: Staging,
    top: str | None,
) -> str:
    from naturalize.tools.annotate.comments import plan_comments

    if edits := plan_comments(document, found):
        staging.refuse_partly_staged(located(path), top, document.source)
        write_checked(path, document.source, apply(document.source, edits))
    return f"Added types in {counted(len(edits), 'place')}" if edits else "No types to add"


def _print(
    heading: str, document: Document, found: list["InferredSignature"], meter: Meter
) -> None:
    from naturalize.tools.annotate.comments import plan_comments

    annotated = apply(document.source, plan_comments(document, found))
    meter.clear()
    if heading:
        print(printable(f"// {heading}"))
    if heading and not annotated.endswith(b"\n"):
        annotated += b"\n"
    print_bytes(annotated)


def _rows(
    path: str, document: Document, found: list["InferredSignature"]
) -> Iterator[dict[str, object]]:
    for signature in found:
        function = signature.function
        yield {
            "path": path,
            "line": document.line(function.node.start),
            "name": function.name or None,
            "returns": signature.result.type,
            "parameters": [
                {"name": parameter.name or None, "type": answer.type}
                for parameter, answer in signature.parameters.items()
            ],
        }
