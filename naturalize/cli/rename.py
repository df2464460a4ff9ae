"""Rename one variable in place, or refuse with the reason."""

import argparse
from bisect import bisect_right

from naturalize.cli._targets import split_place
from naturalize.errors import NaturalizeError
from naturalize.fixes.errors import Refusal
from naturalize.fixes.files import write_checked
from naturalize.fixes.rename import plan, syntax_error
from naturalize.git.staging import Staging
from naturalize.paths import located
from naturalize.project.project import Project, read_document
from naturalize.report.text import printable
from naturalize.semantic.declarations import Declaration
from naturalize.semantic.document import Document
from naturalize.text.edits import apply
from naturalize.text.words import counted

_CHOICES = 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "place",
        metavar="FILE:LINE",
        help="where the variable is declared or used; add :COLUMN to choose between namesakes",
    )
    parser.add_argument("old", metavar="OLD", help="its present name")
    parser.add_argument("new", metavar="NEW", help="the name to give it")


def run(args: argparse.Namespace) -> int:
    path, line, column = split_place(args.place)
    if line is None:
        raise NaturalizeError(f"{args.place} has no line number: write FILE:LINE")
    here = Project.find()
    document = read_document(path, line)
    try:
        binding = _choose(document, args.old, line, column)
        edits = plan(document, {binding: args.new})
        if edits:
            Staging().refuse_partly_staged(located(path), here.of(path).top, document.source)
    except Refusal as refusal:
        raise Refusal(f"{path}:{line}: {refusal}") from None
    if edits:
        write_checked(path, document.source, apply(document.source, edits))
        outcome = f"Renamed `{args.old}` to `{args.new}` in {counted(len(edits), 'place')}"
    else:
        outcome = f"`{args.old}` already has that name"
    print(printable(f"{outcome} in {path}."))
    return 0


def _choose(document: Document, name: str, line: int, column: int | None) -> Declaration:
    namesakes = [binding for binding in document.bindings if binding.name == name]
    found = {
        node.start: binding
        for binding in namesakes
        for node in binding.occurrences
        if document.line(node.start) == line
    }
    starts = sorted(found)
    firsts = sorted({found[start]: start for start in reversed(starts)}.values())
    if not firsts:
        raise Refusal(_absence(document, name, line, namesakes))
    # An earlier rename on the line moves the columns, so one counts only where there is a choice.
    if len(firsts) == 1:
        return found[firsts[0]]
    if column and (passed := bisect_right(starts, (line, column), key=document.position)):
        start = starts[passed - 1]
        if column < document.position(start)[1] + len(name):
            return found[start]
    choices = " or ".join(str(document.position(start)[1]) for start in firsts[:_CHOICES])
    raise Refusal(f"{len(firsts)} variables here are called `{name}`; add a column: {choices}")


def _absence(document: Document, name: str, line: int, namesakes: list[Declaration]) -> str:
    if error := syntax_error(document):
        return error
    if any(n.text == name and document.line(n.start) == line for n in document.unresolved):
        return f"this `{name}` is not declared in the file"
    lines = [document.line(binding.node.start) for binding in namesakes]
    nearest = min(lines, key=lambda other: abs(other - line), default=None)
    hint = f"; one is declared on line {nearest}" if nearest else ""
    return f"no variable here is called `{name}`{hint}"
